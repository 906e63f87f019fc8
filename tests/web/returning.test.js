import assert from "node:assert/strict";
import { battle, IN_ORDER, look, pickTeam, relay, scene, sees, tap } from "./support.js";

function hitsOf(page) {
  return page.getByRole("log").getByText(/^Ana's \w+ hit/);
}

scene(
  "a reload comes back to the table, the half-chosen team, the turn and the result",
  ["--rolls", "50"],
  async (room) => {
    const ana = await room.student("Ana");
    await tap(ana, "Play now");
    await sees(ana, "Waiting for more players");
    await ana.reload();
    await sees(ana, "Waiting for more players");
    const rui = await room.puppet("Rui", { type: "join" }, IN_ORDER);
    await ana.locator(".species").first().click();
    await ana.reload();
    await pickTeam(ana, [1, 2, 3, 4, 5]);
    await tap(ana, "Attack");
    await rui.gets("attacked");
    rui.sends({ type: "attack" });
    await ana.reload();
    await sees(ana, "Your turn!");
    assert.equal(await hitsOf(ana).count(), 1);
    rui.sends({ type: "forfeit" });
    await ana.reload();
    await sees(ana, "You won!");
  },
);

scene("a move that is made while the server is dead is played once it is back", ["--rolls", "50"], async (room) => {
  const { ana } = await battle(room);
  await room.kill();
  await sees(ana, "Reconnecting…");
  assert.equal(await ana.getByRole("timer").textContent(), "–:––");
  await tap(ana, "Attack");
  await look(ana, "reconnecting");
  await room.start();
  await sees(ana, "Rui lost the connection.");
  await sees(ana, "Waiting for Rui…");
  await hitsOf(ana).waitFor();
});

for (const lost of ["up", "down"]) {
  scene(`a move is played once if the link goes silent on its way ${lost}`, ["--rolls", "50"], async (room) => {
    const link = await relay(room);
    const { ana, rui } = await battle(room, { port: link.port });
    link[lost] = false;
    await tap(ana, "Attack");
    await sees(ana, "Reconnecting…");
    link[lost] = true;
    await rui.gets("attacked");
    rui.sends({ type: "attack" });
    await sees(ana, "Your turn!");
    assert.equal(await hitsOf(ana).count(), 1);
  });
}

scene("Back gives nothing up, and a second tab takes over only to play", [], async (room) => {
  const { ana } = await battle(room);
  await ana.goBack();
  await sees(ana, "You are in a match");
  await ana.goForward();
  await sees(ana, "Your turn!");

  const second = await ana.context().newPage();
  await second.goto(ana.url().replace("match", "watch/1"));
  await sees(second, "Waiting for Ana…");
  await sees(ana, "Your turn!");
  await tap(second, "Lobby");
  await sees(second, "Your turn!");
  await sees(ana, "open in another tab");
  await look(ana, "elsewhere");
  await tap(ana, "Play here");
  await tap(ana, "Attack");
  await sees(second, "open in another tab");
});

scene("a page whose server has forgotten its match says so", [], async (room) => {
  const { ana } = await battle(room);
  await room.replaceServer();
  await sees(ana, "The server no longer has that match.");
  await sees(ana, "Hello, Ana!");
});

scene("a watcher comes back from a silent drop, and is told when the match is gone", [], async (room) => {
  const link = await relay(room);
  const { ana } = await battle(room);
  const watcher = await room.open("#/watch/1", { port: link.port });
  await sees(watcher, "Waiting for Ana…");
  link.up = false;
  await sees(watcher, "Reconnecting…");
  link.up = true;
  await tap(ana, "Attack");
  await sees(watcher, "Waiting for Rui…");
  await room.kill();
  room.flags = ["--in-memory", "--allow-host", "sala.test"];
  link.up = false;
  await room.start();
  link.up = true;
  await watcher.getByRole("heading", { name: "The server has no match with that number." }).waitFor();
});

scene("an old tab takes back a match that a newer tab began", [], async (room) => {
  const old = await room.student("Ana");
  const newer = await old.context().newPage();
  await newer.goto(old.url());
  await sees(old, "open in another tab");
  await newer.reload();
  await tap(newer, "Easy");
  await sees(newer, "Ready! (0/6)");
  await newer.close();
  await tap(old, "Play here");
  await sees(old, "Ready! (0/6)");
});

scene("a question about a match goes when the match does", [], async (room) => {
  const { ana, rui } = await battle(room);
  await tap(ana, "Give up");
  await ana.getByRole("dialog").waitFor();
  rui.sends({ type: "forfeit" });
  await ana.getByRole("dialog").waitFor({ state: "detached" });
});

scene("leaving a name gives its match up, and frees it", [], async (room) => {
  const { ana, rui } = await battle(room);
  await ana.goBack();
  await sees(ana, "You are in a match");
  await ana.locator(".heading button").click();
  await ana.getByRole("dialog").getByRole("button").last().click();
  assert.equal((await rui.gets("ended")).reason, "forfeit");
  await ana.getByLabel("Your name").fill("Ana");
  await ana.keyboard.press("Enter");
  await sees(ana, "Hello, Ana!");
});

scene("a double tap counts once, and the keyboard keeps its row when a list changes", [], async (room) => {
  const ana = await room.student("Ana");
  await room.puppet("Rui");
  await ana.getByRole("button", { name: "Challenge: Rui" }).focus();
  await room.puppet("Bia");
  await sees(ana, "Bia");
  assert.equal(await ana.locator(":focus").getAttribute("aria-label"), "Challenge: Rui");
  await tap(ana, "Easy");
  await ana.locator(".species").first().dblclick({ delay: 50 });
  await ana.locator(".species").last().click();
  await sees(ana, "Ready! (2/6)");
});

scene("the host watches in a locked room", [], async (room) => {
  await battle(room);
  const host = await room.hostsPage();
  await host.getByRole("switch").nth(1).click();
  await host.locator('[aria-checked="true"]').nth(1).waitFor();
  const [watcher] = await Promise.all([host.waitForEvent("popup"), tap(host, "Watch")]);
  await sees(watcher, "Waiting for Ana…");
});

scene("a seat outlasts a restart with the wrong data folder", [], async (room) => {
  const { ana } = await battle(room);
  const restartWith = async (folder) => {
    await room.kill();
    room.flags[room.flags.indexOf("--data") + 1] = folder;
    await room.start();
  };
  await restartWith(`${room.folder}/wrong`);
  await sees(ana, "Hello, Ana!");
  await restartWith(room.folder);
  await sees(ana, "Your turn!");
});
