import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  battle,
  confirm,
  IN_ORDER,
  look,
  lookClosely,
  pickTeam,
  playOn,
  presses,
  ROOT,
  scene,
  sees,
  tap,
} from "./support.js";

const ON_ITS_SIDE = { width: 740, height: 360 };

/** Holds back all that the page sends, from `hold` until `release`. Its clock stands still, so that it waits. */
const SLOW_LINK = `{
  const [send, now, held] = [WebSocket.prototype.send, Date.now, []];
  window.hold = () => {
    const time = now();
    Date.now = () => time;
    WebSocket.prototype.send = function (line) { held.push([this, line]); };
  };
  window.release = () => {
    WebSocket.prototype.send = send;
    for (const [socket, line] of held.splice(0)) socket.send(line);
  };
}`;

function boxOf(page, name) {
  return page.getByRole("button", { name }).first().boundingBox();
}

/** Ana's whole battle against a bot. */
async function playedBattle(room) {
  const ana = await room.student("Ana");
  const rui = room.run("batalha", "bot", room.address, "--name", "Rui", "--lang", "en");
  await tap(ana, "Sit down: Rui");
  await pickTeam(ana);
  await playOn(ana);
  await rui.prints(/Winner/);
  return ana;
}

scene("the end, the analysis and the saved replay have the terminal's figures", [], async (room) => {
  const ana = await playedBattle(room);
  const tiles = await ana.locator(".figures > div").allTextContents();
  await lookClosely(ana, "ending");
  await tap(ana, "Replay");
  await sees(ana, /^Ana was (neither|lucky|unlucky)/);
  const [download] = await Promise.all([ana.waitForEvent("download"), tap(ana, "Save the replay")]);
  assert.equal(download.suggestedFilename(), "batalha-1.jsonl");
  const terminal = room.run("batalha", "replay", await download.path(), "--lang", "en");
  terminal.stdin.end();
  for (const [index, label] of [/^Total turns/, /^Critical hits/, /^Critical misses/].entries()) {
    assert.equal(tiles[index], (await terminal.prints(label)).replace(": ", ""));
  }
  const [, pokemon, trainer, damage] = (await terminal.prints(/most damage/)).match(/: (\w+) \((\w+)\), (\d+)/);
  assert(tiles[3].includes(`${trainer}'s ${pokemon}${damage}`), tiles[3]);
});

scene("a replay's buttons stay put, its turn is the mistake's, and its address is spared", [], async (room) => {
  const ana = await playedBattle(room);
  await tap(ana, "Replay");
  await sees(ana, "Step 1 of");
  assert(await ana.locator("header button").isVisible());
  const before = await boxOf(ana, "Next");
  await ana.locator(".mistake").first().waitFor();
  for (const mistake of await ana.locator(".mistake").all()) {
    const words = await mistake.textContent();
    await mistake.press("Enter");
    await ana.getByRole("status").getByText(words).waitFor();
    assert.equal(await ana.locator(".arena .turn").textContent(), words.split(":")[0]);
    assert.deepEqual(await boxOf(ana, "Next"), before);
    const shares = (await ana.locator(".share").allTextContents()).join().match(/\d+(?=%)/g);
    assert.equal(
      shares.reduce((sum, share) => sum + Number(share), 0),
      100,
    );
  }
  const changes = await ana.getByRole("slider").evaluate((slider) => {
    let count = 0;
    const replace = history.replaceState.bind(history);
    history.replaceState = (...values) => replace(...values, count++);
    for (let step = 0; step < 150; step++) {
      slider.value = 1 + (step % 5);
      slider.dispatchEvent(new Event("input"));
    }
    return count;
  });
  assert.equal(changes, 0);
  await ana.waitForURL(/replay\/1\/5$/);
});

scene("a match that is voided afterwards is won by nobody, even after a reload", [], async (room) => {
  const { ana, rui } = await battle(room);
  const watcher = await room.open("#/watch/1");
  await sees(watcher, "Waiting for Ana…");
  rui.sends({ type: "forfeit" });
  await sees(ana, "You won!");
  await sees(watcher, "Victory for Ana!");
  await room.puppet("Oak", { type: "void", match: 1 });
  for (const page of [ana, watcher]) await sees(page, "counts for nobody");
  await ana.reload();
  await sees(ana, "counts for nobody");
  assert.equal(await ana.getByText(/won/).count(), 0);
});

scene("a match that was lost while away is announced", ["--grace-seconds", "1"], async (room) => {
  const { ana, rui } = await battle(room);
  const lobby = new URL("/", ana.url()).href;
  await ana.goto("about:blank");
  await rui.gets("ended");
  await ana.goto(lobby);
  await sees(ana, "Your match is over. Rui won");
});

scene("a turn does not wait for the animation, and the result does", ["--rolls", "50"], async (room) => {
  const prepare = (page) => page.addInitScript(SLOW_LINK);
  const { ana, rui } = await battle(room, { reducedMotion: "no-preference", prepare });
  await ana.evaluate("hold(); release()");
  await presses(ana, "a");
  await rui.gets("attacked");
  rui.sends({ type: "attack" });
  await ana.locator('.attack[aria-disabled="false"]').waitFor();
  assert.equal(await ana.locator(".status p").textContent(), "Your turn!");
  await ana.locator(".attack").press("Enter");
  await rui.gets("attacked");
  await rui.gets("attacked");
  rui.sends({ type: "forfeit" });
  await ana.getByRole("link", { name: "Lobby" }).waitFor();
  assert.equal(await ana.getByText("You won!").count(), 0);
  await ana.locator(".picture").click();
  await sees(ana, "You won!");
});

scene("chat on a slow link is sent once, erases nothing and covers nothing", [], async (room) => {
  const { ana, rui } = await battle(room, { prepare: (page) => page.addInitScript(SLOW_LINK) });
  await tap(ana, "Chat");
  await ana.evaluate("hold()");
  await ana.keyboard.type("oi\n\nboa sor");
  await ana.evaluate("release()");
  rui.sends({ type: "chat", text: "long ".repeat(39).trim() });
  await ana.getByRole("log").getByText("Rui: long").waitFor();
  await ana.getByRole("log").locator("p:not(.muted)", { hasText: "Ana: oi" }).waitFor();
  assert.equal(await ana.getByLabel("Message").inputValue(), "boa sor");
  assert.equal(ana.sent.filter(({ type }) => type === "chat").length, 1);
  rui.sends({ type: "chat", text: "more ".repeat(39).trim() });
  const said = await ana.locator(".just-said", { hasText: "more" }).boundingBox();
  assert(said.y + said.height <= (await ana.locator(".picture").boundingBox()).y);
  await room.puppet("Oak", { type: "mute", name: "Ana", on: true }).then((host) => host.gets("done"));
  await ana.keyboard.press("Enter");
  await ana.locator(".toast").waitFor();
  assert.equal(await ana.getByLabel("Message").inputValue(), "boa sor");
});

scene("a phone on its side has every button in sight, and an absence moves none", [], async (room) => {
  const { ana, rui } = await battle(room);
  await ana.setViewportSize(ON_ITS_SIDE);
  const last = await ana.locator(".switch").last().boundingBox();
  assert(last.y + last.height <= ON_ITS_SIDE.height, JSON.stringify(last));
  rui.hangsUp();
  await sees(ana, "Rui lost the connection.");
  assert.deepEqual(await ana.locator(".switch").last().boundingBox(), last);
  await look(ana, "battle", { side: ON_ITS_SIDE });
});

scene("a series cuts no short name, and says who is ready for its next battle", [], async (room) => {
  const ana = await room.student("Web", { viewport: { width: 320, height: 568 } });
  const tom = await room.puppet("Tom", { type: "challenge", name: "Web", best_of: 3 });
  await tap(ana, "Accept");
  await tom.gets("request");
  tom.sends(IN_ORDER);
  await pickTeam(ana);
  await sees(ana, "Best of 3: 0 × 0");
  assert(await ana.locator("h1").evaluate((title) => title.scrollWidth <= title.clientWidth));
  await confirm(ana, "Give up");
  await sees(ana, "Best of 3: 0 × 1");
  const before = await boxOf(ana, "Next battle");
  assert(before.y + before.height <= 568);
  tom.sends({ type: "rematch" });
  await sees(ana, "Tom is ready for the next battle.");
  assert.deepEqual(await boxOf(ana, "Next battle"), before);
});

scene(
  "a win has one cup, and the narrowest phone shows its names and every figure",
  ["--rolls", "50"],
  async (room) => {
    const ana = await room.student("Maria Eduarda", { viewport: { width: 320, height: 568 } });
    const rui = await room.puppet("João Pedro Lima", { type: "challenge", name: "Maria Eduarda" });
    await tap(ana, "Accept");
    await rui.gets("request");
    rui.sends(IN_ORDER);
    await pickTeam(ana);
    await rui.gets("request");
    rui.sends({ type: "attack" });
    await sees(ana, "Your turn!");
    const isCut = (name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2;
    for (const name of await ana.locator("h1, .side h2").all()) assert(!(await name.evaluate(isCut)));
    rui.sends({ type: "forfeit" });
    await sees(ana, "You won!");
    assert.equal(await ana.locator(".cup, .verdict svg").count(), 1);
    assert.equal(await ana.locator(".confetti").count(), 1);
    const figures = await ana.locator(".figures").boundingBox();
    assert(figures.y + figures.height <= (await ana.locator(".what-next").boundingBox()).y);
  },
);

scene("in Portuguese, the computer has its article", [], async (room) => {
  const ana = await room.student("Ana");
  await ana.locator("header button").click();
  await tap(ana, "Fácil");
  await tap(ana, "Time sorteado");
  await ana.locator(".attack").waitFor();
  await confirm(ana, "Desistir");
  await sees(ana, "Vitória do Computador: desistência.");
});

scene("a draw by endless switching offers the same battle with a limit", [], async (room) => {
  const { ana, rui } = await battle(room);
  for (let turn = 0; turn < 20; turn++) {
    const slot = 2 - (turn % 2);
    await ana.locator(`.switch[aria-keyshortcuts="${slot}"][aria-disabled="false"]`).press("Enter");
    while ((await rui.gets("request")).kind === "order");
    rui.sends({ type: "switch", slot });
  }
  await sees(ana, "A draw: endless switching.");
  await look(ana, "draw");
  await tap(ana, "New battle, with at most 2 switches in a row");
  assert.equal((await rui.gets("challenged")).options.max_switches, 2);
});

scene("a saved replay opens in the page, and a damaged one says where", [], async (room) => {
  const ana = await room.student("Ana");
  const fixture = (name) => readFileSync(`${ROOT}/tests/fixtures/${name}.jsonl`, "utf8");
  const choose = (text) =>
    ana.getByLabel("The replay's file").setInputFiles({ name: "a.jsonl", mimeType: "", buffer: Buffer.from(text) });
  const saved = fixture("replay-1");
  await tap(ana, "My matches");
  await tap(ana, "Replay a saved match");
  for (const [text, problem] of [
    ["", "line 1 is"],
    [saved.slice(0, -9), "line 23 is"],
    [saved.replace('"Ash"', '{"name":"b"}'), "line 1 is"],
    [saved.replace('"damage":54', '"damage":"much"'), "line 4 is"],
    [saved.replace('"protocol":1', '"protocol":2'), "a later version"],
  ]) {
    await choose(text);
    await sees(ana, problem);
  }
  await look(ana, "replay-file");
  await choose(saved.replace("\n", '\n{"type":"weather"}\n'));
  await tap(ana, "Next");
  await sees(ana, "Ash's Squirtle hit Charmander for 54, leaving 41.");
  await ana.getByRole("slider").press("End");
  await sees(ana, "Misty won: forfeit.");
  await ana.goBack();
  await tap(ana, "Replay a saved match");
  await choose(fixture("replay-glori-1"));
  await tap(ana, "Next");
  await sees(ana, "Misty rolled 2.");
});
