import assert from "node:assert/strict";
import { battle, confirm, IN_ORDER, look, lookClosely, pickTeam, scene, sees, tap } from "./support.js";

const RULES = "Pokémon: choose 6 of 12 · Switches in a row: at most 2 · Best of 3";
const COUNTS_BUZZES = { prepare: (page) => page.addInitScript("buzzes = 0; navigator.vibrate = () => ++buzzes") };

async function pickRules(page) {
  const form = page.getByRole("dialog");
  await form.getByLabel("Game").selectOption("full");
  await form.getByLabel("Limit on switches").selectOption("2");
  await form.getByLabel("Length").selectOption("3");
}

async function typeRoom(page, code) {
  await page.getByLabel("A private room, by code").fill(code);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
}

function hasTitle(page, title) {
  return page.locator(`xpath=//title[.="${title} · Batalha"]`).waitFor({ state: "attached" });
}

/** Moves the page's clock, which then stands still. */
function letPass(page, seconds) {
  return page.evaluate(`{ const now = Date.now() + ${seconds * 1000}; Date.now = () => now; }`);
}

function sentBy(page, type) {
  return page.sent.filter((message) => message.type === type);
}

scene("a series keeps its score and its offer through a reload and a restart", [], async (room) => {
  const [ana, bia] = [await room.student("Ana"), await room.student("Bia")];
  await tap(ana, "Challenge: Bia");
  await sees(ana, "You have not battled Bia yet.");
  await pickRules(ana);
  await lookClosely(ana, "rules");
  await ana.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
  await sees(bia, RULES);
  await sees(bia, "You have not battled Ana yet.");
  await lookClosely(bia, "challenged");
  await tap(bia, "Accept");
  await sees(ana, "Best of 3: 0 × 0");
  await pickTeam(ana, [11, 0, 7, 2, 3, 4]);
  await tap(bia, "A random team");
  await sees(bia, "goes first");
  await confirm(bia, "Give up");
  await sees(ana, "Best of 3: 1 × 0");
  await sees(bia, "You against Ana: 0 won, 1 lost, 0 drawn");

  await tap(ana, "Next battle");
  await sees(bia, "Ana is ready for the next battle.");
  await bia.reload();
  await sees(bia, "Ana is ready for the next battle.");
  const address = bia.url();
  await bia.goto("about:blank");
  await sees(ana, "Bia's connection is down.");
  await room.kill();
  await sees(ana, "Reconnecting…");
  await room.start();
  await ana.getByText("Reconnecting…").waitFor({ state: "detached" });
  await sees(ana, "Bia's connection is down.");
  await lookClosely(ana, "rematch-away");
  await bia.goto(address);
  await sees(bia, "Best of 3: 0 × 1");
  await tap(bia, "Next battle");

  await sees(ana, "The same team");
  await lookClosely(ana, "quick-teams");
  await tap(ana, "The same team");
  await tap(bia, "The same team");
  await sees(ana, "goes first");
  assert.deepEqual(sentBy(ana, "order")[1].slots, [12, 1, 8, 3, 4, 5]);
  await sees(ana, "Best of 3: 1 × 0");
  await lookClosely(ana, "series");
  const watcher = await room.open("#/watch/2");
  await sees(watcher, "Bia × Ana");
  await sees(watcher, "Best of 3: 0 × 1");
  await confirm(bia, "Give up");
  for (const page of [ana, bia, watcher]) await sees(page, "Ana wins the series 2 × 0!");
  await sees(ana, "You against Bia: 2 won, 0 lost, 0 drawn");
  await lookClosely(ana, "series-won");
  await tap(ana, "Play again");
  await tap(bia, "Lobby");
  await sees(ana, "There will be no rematch");

  // The rules are remembered, and a team is offered only to a roster that has it.
  await tap(ana, "Lobby");
  await ana.reload();
  await confirm(ana, "Challenge: Bia");
  await sees(bia, RULES);
  await sees(bia, "You against Ana: 0 won, 2 lost, 0 drawn");
  await tap(ana, "Cancel");
  await sees(bia, "The challenge no longer stands.");
  await tap(ana, "Easy");
  await sees(ana, "A random team");
  assert.equal(await ana.getByText("The same team").count(), 0);
});

scene("a room's rules are seen before joining, even if two open it at once", [], async (room) => {
  const [ana, bia] = [await room.student("Ana"), await room.student("Bia")];
  await typeRoom(ana, "Ipê");
  await bia.getByLabel("A private room, by code").fill("ipê");
  await bia.keyboard.down("Enter");
  await sees(bia, "Open the room");
  await bia.keyboard.down("Enter");
  await bia.keyboard.up("Enter");
  await pickRules(ana);
  await tap(ana, "Open the room");
  await sees(ana, `${RULES} · In room Ipê`);
  await tap(bia, "Open the room");
  await sees(bia, "Waiting for you: Ana");
  await sees(bia, RULES);
  assert.deepEqual(sentBy(bia, "join"), []);
  await lookClosely(bia, "room");
  await tap(bia, "Sit down");
  await sees(bia, "Best of 3: 0 × 0");
});

scene("a series of races calls whoever waits at its table", [], async (room) => {
  const ana = await room.student("Ana");
  await typeRoom(ana, "Ipê");
  await ana.getByLabel("Game").selectOption("3");
  await ana.getByLabel("Length").selectOption("5");
  await ana.getByLabel("Limit on switches").waitFor({ state: "detached" });
  await tap(ana, "Open the room");
  await sees(ana, "GLORI for 3 · Best of 5");
  const join = { type: "join", room: "Ipê", any_game: true };
  const rui = await room.puppet("Rui", join);
  await hasTitle(ana, "🔔 Rui has come to the table.");
  const eva = await room.puppet("Eva", join);
  await hasTitle(ana, "🔔 The match has begun!");
  for (const puppet of [rui, eva]) puppet.sends({ type: "forfeit" });
  await sees(ana, "Next race");
  await look(ana, "series-of-races");
});

scene(
  "the title and a vibration call for a challenge, and for a turn after a wait",
  ["--rolls", "50"],
  async (room) => {
    const ana = await room.student("Ana", COUNTS_BUZZES);
    await room.puppet("Eva", { type: "challenge", name: "Ana" });
    await hasTitle(ana, "🔔 Eva has challenged you!");
    await tap(ana, "Decline");
    await hasTitle(ana, "Hello, Ana!");
    await room.puppet("Rude", { type: "challenge", name: "Ana" });
    await hasTitle(ana, "🔔 Rude has challenged you!");
    assert.equal(await ana.getByText("no longer stands").count(), 0);
    await room.puppet("Oak", { type: "ban", name: "Rude" });
    await hasTitle(ana, "Hello, Ana!");
    await tap(ana, "Play now");
    await sees(ana, "Waiting for more players");

    await letPass(ana, 0);
    const rui = await room.puppet("Rui", { type: "join" }, IN_ORDER);
    await hasTitle(ana, "🔔 The match has begun!");
    await pickTeam(ana);
    await sees(ana, "Your turn!");
    assert.equal(await ana.title(), "Ana × Rui · Batalha");
    assert.equal(await ana.evaluate("buzzes"), 3);
    await tap(ana, "Attack");
    await rui.gets("attacked");
    await letPass(ana, 6);
    rui.sends({ type: "attack" });
    await hasTitle(ana, "🔔 Your turn!");
    assert.equal(await ana.evaluate("buzzes"), 4);
    await tap(ana, "Attack");
    await hasTitle(ana, "Ana × Rui");
  },
);

scene("Enter means a rematch, unless it was held or typed ahead", [], async (room) => {
  const { ana, rui } = await battle(room);
  await letPass(ana, 0);
  rui.sends({ type: "forfeit" });
  await sees(ana, "Play again");
  await ana.keyboard.down("Enter");
  await letPass(ana, 1);
  await ana.keyboard.down("Enter");
  await ana.keyboard.up("Enter");
  await ana.keyboard.press("Enter");
  rui.sends({ type: "rematch" });
  await sees(ana, "They want a rematch!");
  assert.deepEqual(sentBy(ana, "rematch"), []);
  await letPass(ana, 1);
  await ana.keyboard.press("Enter");
  await ana.getByText("1 × 0", { exact: true }).waitFor();
});
