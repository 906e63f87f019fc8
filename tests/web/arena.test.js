import assert from "node:assert/strict";
import { battle, confirm, IN_ORDER, look, newTab, pickTeam, presses, relay, scene, sees, tap } from "./support.js";

const ATTACK = { type: "attack" };
const MOVING = { reducedMotion: "no-preference" };

/** Rui makes this move when he is next asked for one. */
async function answers(rui, move) {
  let request;
  do request = await rui.gets("request");
  while (request.kind === "order");
  rui.sends(move);
}

/** The shapes of the newest blow, with no word or figure of it. */
async function shapesOf(page, kind) {
  const effect = page.locator(`.marks:not(.earlier) .effect${kind}`);
  return effect.evaluate((marks) => {
    const styleOf = marks.ownerDocument.defaultView.getComputedStyle;
    const { clipPath, borderTopStyle, backgroundImage } = styleOf(marks.querySelector(".impact"), "::before");
    const pieces = [...marks.querySelectorAll(".spray")].filter((piece) => styleOf(piece).opacity === "1");
    const places = new Set(pieces.map((piece) => styleOf(piece).transform));
    return JSON.stringify([clipPath, borderTopStyle, backgroundImage, places.size, pieces[0]?.innerHTML]);
  });
}

scene(
  "every outcome has a look of its own, even with nothing moving",
  ["--rolls", "50,10,2,50,50,50,10"],
  async (room) => {
    const { ana, rui } = await battle(room, { viewport: { width: 320, height: 568 } });
    const watcher = await room.open("#/watch/1");
    const looks = [];
    await presses(ana, "a");
    looks.push(await shapesOf(ana, ".of-water.normal"));
    await answers(rui, ATTACK);
    looks.push(await shapesOf(ana, ".critical"));
    assert.equal(await shapesOf(watcher, ".critical"), looks[1]);
    assert(await ana.locator(".earlier .blow").isVisible(), "her own blow is gone before she could see it");
    await presses(ana, "a");
    looks.push(await shapesOf(ana, ".miss"));
    await answers(rui, { type: "switch", slot: 3 });
    await presses(ana, "a");
    looks.push(await shapesOf(ana, ".of-water.strong"));
    await answers(rui, ATTACK);
    looks.push(await shapesOf(ana, ".of-fire:not(.strong)"));
    await presses(ana, "2");
    await answers(rui, ATTACK);
    looks.push(await shapesOf(ana, ".of-fire.strong"));
    await presses(ana, "a");
    await ana.locator(".stand .knockout").waitFor();
    looks.push(await shapesOf(ana, ".of-grass.critical"));
    assert.equal(new Set(looks).size, 7);
    assert(
      looks.every((shapes) => JSON.parse(shapes)[3] !== 1),
      "the pieces of a blow lie on top of each other",
    );
    assert.equal(await ana.evaluate("document.getAnimations().length"), 0);

    await answers(rui, { type: "switch", slot: 1 });
    await ana.locator(".departed").waitFor();
    for (const viewport of [
      { width: 320, height: 568 },
      { width: 740, height: 360 },
    ]) {
      await ana.setViewportSize(viewport);
      for (const part of [".arena", ".choices"]) {
        const { y, height } = await ana.locator(part).boundingBox();
        assert(y >= 0 && y + height <= viewport.height, `${part} is out of sight at ${viewport.width} px`);
      }
    }
    await ana.keyboard.press("t");
    await ana.getByRole("row", { name: /^Psyduck Water ?100 20 24/ }).waitFor();
    await look(ana, "match-ups");
    await ana.keyboard.press("Escape");

    rui.sends({ type: "forfeit" });
    for (const page of [ana, watcher]) {
      await page.locator(".victory .confetti").waitFor();
      assert.equal(await page.locator(".victory .line-up .figure:not(.asleep)").count(), 6);
    }
  },
);

scene("a loss has rain and no confetti, and a battle with no turn shows none", [], async (room) => {
  const { ana } = await battle(room);
  assert.equal(await ana.locator(".arena .turn").textContent(), "Turn 1");
  await confirm(ana, "Give up");
  await ana.locator(".arena.defeat").waitFor();
  assert.equal(await ana.locator(".confetti, .arena .turn").count(), 0);
});

scene(
  "a tap shows before the server answers, and a move needs no animation to end",
  ["--rolls", "50"],
  async (room) => {
    const link = await relay(room);
    const { ana, rui } = await battle(room, { ...MOVING, port: link.port });
    const rhythms = await ana
      .locator(".actor .figure")
      .evaluateAll((all) => all.map((it) => it.getAnimations()[0].effect.getTiming().duration));
    assert.equal(new Set(rhythms).size, 2, "twins breathe in step");
    // With the page's time stopped, the animation stays at her blow for ever.
    await ana.evaluate("{ const now = Date.now(); Date.now = () => now; }");
    await presses(ana, "a");
    await ana.locator(".effect").waitFor();
    await answers(rui, ATTACK);
    await ana.locator('.attack[aria-disabled="false"]').waitFor();
    assert.match(await ana.locator(".plate").first().textContent(), /HP 105\/105/);
    link.down = false;
    await presses(ana, "4");
    assert.equal((await rui.gets("switched")).slot, 4);
    await ana.locator(".switch[data-sent]", { hasText: "Psyduck" }).waitFor();
    await ana.locator(".winding-up").waitFor();
  },
);

scene("there is no sound until it is asked for, and the choice is kept", ["--rolls", "50"], async (room) => {
  const countNotes = `window.notes = 0;
    window.OscillatorNode = class extends OscillatorNode { start(time) { notes += 1; super.start(time); } };
    window.AudioContext = class extends AudioContext { constructor() { super(); window.speaker = this; } };`;
  const { ana, rui } = await battle(room, { prepare: (page) => page.addInitScript(countNotes) });
  await presses(ana, "a");
  await ana.locator(".effect").waitFor();
  assert.deepEqual(await ana.evaluate("[notes, typeof speaker]"), [0, "undefined"]);
  await tap(ana, "Sound");
  await ana.reload();
  await ana.getByRole("button", { name: "Sound", pressed: true }).waitFor();
  await ana.locator(".plate").first().click();
  await ana.evaluate("speaker.state === 'running' || new Promise((done) => { speaker.onstatechange = done; })");
  await answers(rui, ATTACK);
  await ana.locator(".earlier").waitFor({ state: "attached" });
  assert((await ana.evaluate("notes")) > 0);
});

scene("hints teach the elements, and then stop", ["--rolls", "2", "--max-switches", "2"], async (room) => {
  const { ana, rui } = await battle(room);
  const hint = ana.locator(".hinting");
  assert.equal(await hint.count(), 0);
  await presses(ana, "a");
  await answers(rui, { type: "switch", slot: 2 });
  await sees(ana, "Fire beats Grass. How about Charmander?");
  assert.match(await ana.locator(".suggested").textContent(), /^Charmander/);
  await presses(ana, "3");
  await sees(ana, "Switches left: 1");
  for (let turn = 0; turn < 3; turn++) {
    await answers(rui, ATTACK);
    await sees(ana, "Fire beats Grass. You deal double!");
    await presses(ana, "a");
    await hint.waitFor({ state: "detached" });
  }
  await answers(rui, ATTACK);
  await ana.locator('.attack[aria-disabled="false"]').waitFor();
  assert.equal(await hint.count(), 0);
  await sees(ana, "Switches left: 2");
});

scene("a hint waits until the arena shows what it is about", ["--rolls", "50"], async (room) => {
  const { ana, rui } = await battle(room, { reducedMotion: "no-preference" });
  await presses(ana, "a");
  await answers(rui, { type: "switch", slot: 2 });
  const arenaAtFirstHint = await ana.waitForFunction(
    () => document.querySelector(".hinting") && document.querySelector(".arena").textContent,
  );
  assert.match(await arenaAtFirstHint.jsonValue(), /Bulbasaur/);
});

scene("the choices give away no faint, and tell a bad match-up from a good one", ["--rolls", "50"], async (room) => {
  const { ana, rui } = await battle(room, MOVING);
  await presses(ana, "2");
  await answers(rui, { type: "switch", slot: 3 });
  await ana.locator(".attack .takes", { hasText: "takes 56▼" }).waitFor();
  await ana.locator(".switch .deals", { hasText: "deals 54▲" }).waitFor();
  await presses(ana, "a");
  await answers(rui, ATTACK);
  await ana.locator(".plate", { hasText: "HP 54/110" }).waitFor();
  await ana.evaluate("{ const now = Date.now(); Date.now = () => now; }");
  await presses(ana, "a");
  await answers(rui, ATTACK);
  await sees(ana, "Your turn!");
  assert.match(await ana.locator(".switch").nth(1).textContent(), /HP 54$/);
  await presses(ana, "a");
  await sees(ana, "Choose the next Pokémon");
  await ana.locator(".switch.out").waitFor();
  assert.equal(ana.sent.filter(({ type }) => type === "attack").length, 2);
});

scene("a half-chosen team follows its player to another tab, and back", [], async (room) => {
  const ana = await room.student("Ana");
  await tap(ana, "Play now");
  await sees(ana, "Waiting for more players");
  const rui = await room.puppet("Rui", { type: "join" }, IN_ORDER);
  await sees(ana, "Ready! (0/6)");
  for (const [key, count] of [
    ["3", 1],
    ["1", 2],
    ["2", 3],
    ["Backspace", 2],
  ]) {
    await ana.keyboard.press(key);
    await sees(ana, `Ready! (${count}/6)`);
  }
  const tab = await newTab(ana, "#/match");
  await sees(tab, "Ready! (2/6)");
  await tap(tab, "Take Charmander out");
  await tap(ana, "Play here");
  await sees(ana, "Ready! (1/6)");
  await pickTeam(ana, [5, 4, 3, 2, 1]);
  const [team] = (await rui.gets("started")).teams;
  assert.deepEqual(
    team.slice(0, 2).map(({ name }) => name),
    ["Squirtle", "Treecko"],
  );
});
