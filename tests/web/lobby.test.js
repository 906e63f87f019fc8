import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { IN_ORDER, look, newTab, scene, sees, setUp, tap } from "./support.js";

const NARROWEST = { 320: { width: 320, height: 568 } };

function lastJoin(page) {
  return page.sent.findLast(({ type }) => type === "join");
}

/** `winner` beats `loser`, who gives up at the first turn. */
async function duel(winner, loser) {
  for (const player of [winner, loser]) player.sends({ type: "join" });
  await winner.gets("matched");
  for (const player of [winner, loser]) player.sends(IN_ORDER);
  await winner.gets("started");
  loser.sends({ type: "forfeit" });
  await winner.gets("ended");
}

scene("the games come first, then the tables, then the people", [], async (room) => {
  await room.puppet("Maria Eduarda Santos", { type: "join" });
  const ana = await room.student("Ana", { viewport: NARROWEST[320] });
  await sees(ana, "Sit down");
  const headings = await ana.getByRole("heading", { level: 2 }).allTextContents();
  assert.deepEqual(headings, ["Pokémon battle", "GLORI", "Open tables", "Live matches", "Who is here"]);
  await look(ana, "front", NARROWEST);
  await tap(ana, "GLORI in pairs");
  await sees(ana, "Computer 3");
  await tap(ana, "Português");
  await sees(ana, "Desistir");
});

scene("a tournament leaves the first game in sight", [], async (room) => {
  await tap(await room.hostsPage(), "Open it for entries");
  const ana = await room.student("Ana", { viewport: NARROWEST[320] });
  await sees(ana, "Enter the tournament");
  const { y, height } = await ana.getByRole("button", { name: "Easy" }).boundingBox();
  assert(y + height <= NARROWEST[320].height, `${y + height}`);
  await look(ana, "front-tournament", NARROWEST);
});

scene("a race is set up seat by seat, and a battle with every option", [], async (room) => {
  const ana = await room.student("Ana");
  await setUp(ana, "race", { Game: "pairs", "Player 3": "computer", "Player 4": "computer" });
  await sees(ana, "Waiting for more players");
  const rui = await room.puppet("Rui", { type: "join", game: "glori" });
  assert.deepEqual((await rui.gets("matched")).players, ["Ana", "Rui", "Computer", "Computer 2"]);

  const bia = await room.student("Bia");
  const choices = { Game: "full", "Limit on switches": "2", "First turn": "random", "Player 2": "computer" };
  await setUp(bia, "battle", { ...choices, "The computer's level": "hard" });
  await sees(bia, "A random team");
  assert.equal(lastJoin(bia).computer, "hard");
  const { options } = bia.heard.find(({ type }) => type === "matched");
  assert.deepEqual(options, { roster: "full", first: "random", max_switches: 2 });
});

scene("a challenge shows its rules, has two seats, and is not refused by a reload", [], async (room) => {
  const [ana, bia] = [await room.student("Ana"), await room.student("Bia")];
  await setUp(ana, "race", { Game: "pairs" });
  await tap(ana, "Cancel");
  await tap(ana, "Challenge: Bia");
  assert.equal(await ana.getByLabel("Game").getByText("pairs").count(), 0);
  await ana.getByLabel("First turn").selectOption("random");
  await ana.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
  await sees(bia, "Who starts: a coin decides");
  await ana.reload();
  await sees(ana, "Waiting for Bia to answer");
  await sees(bia, "Ana has challenged you!");
  assert.equal(await ana.getByText("did not accept").count(), 0);

  const address = bia.url();
  await bia.goto("about:blank");
  await sees(ana, "Bia lost the connection.");
  await bia.goto(address);
  await sees(bia, "Hello, Bia!");
  assert.equal(await bia.getByText("has challenged you").count(), 0);
});

scene("the ranking goes past 500, with one's own row in any case, and has the ratings", [], async (room) => {
  await room.kill();
  const script = `
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
names = [f"Player {n}" for n in range(1, 600)] + ["ANA"]
for n, name in enumerate(names):
    for game in ["pokemon", "glori"]:
        db.execute("INSERT INTO standings VALUES (?, ?, ?, 700, ?, ?)", [game, name.lower(), name, 600 - n, 600 - n])
db.execute("INSERT INTO ratings (name, shown, rating, deviation, volatility, played) VALUES ('ana', 'ANA', 1712, 60, 0.06, 9)")
db.commit()`;
  execFileSync("python3", ["-c", script, join(room.folder, "batalha.db")]);
  await room.start();
  const ana = await room.student("ana");
  await tap(ana, "Ranking");
  await ana.locator("tr.own", { hasText: "600ANA" }).waitFor();
  assert.deepEqual(await ana.locator(".top-three bdi").allTextContents(), ["Player 1", "Player 2", "Player 3"]);
  await sees(ana, "Games against the computer do not count.");
  await ana.setViewportSize(NARROWEST[320]);
  await ana.locator("tr.own").getByText("Wins 1 · Played 700").waitFor();
  assert(await ana.locator(".scroller").evaluate((box) => box.scrollWidth <= box.clientWidth));
  await tap(ana, "GLORI");
  for (const last of [200, 300, 400, 500, 599]) {
    await ana.getByText("Next", { exact: true }).click();
    await sees(ana, `Player ${last}`);
  }
  assert.equal(await ana.getByText("Next").count(), 0);
  assert.equal(await ana.locator("tr.own").count(), 1);
  await tap(ana, "Ratings");
  await ana.locator("tr.own", { hasText: "1712" }).waitFor();
  await look(ana, "ratings", NARROWEST);
});

scene("anybody's matches are listed, and older ones only if there are any", [], async (room) => {
  const [rui, eva] = [await room.puppet("Rui / 100%"), await room.puppet("Eva")];
  for (let count = 0; count < 50; count++) await duel(rui, eva);
  const ana = await room.student("Ana");
  await ana.getByRole("link", { name: "Rui / 100%" }).click();
  await sees(ana, "You have not battled Rui / 100% yet.");
  await ana.getByRole("listitem").nth(49).waitFor();
  assert.equal(await ana.getByText("Older ones").count(), 0);
  await duel(eva, rui);
  await tap(ana, "Everyone's");
  await tap(ana, "Older ones");
  await ana.getByRole("link", { name: /#1$/ }).waitFor();
  assert.equal(await ana.getByRole("listitem").count(), 1);
  await tap(ana, "Newest ones");
  await sees(ana, "Eva won");
  await tap(ana, "My matches");
  await sees(ana, "No match has finished yet.");
});

scene(
  "the entry says what is missing, and a reserved name's key works elsewhere",
  ["--password", "giz"],
  async (room) => {
    const blank = await room.comeIn("   ", "giz");
    assert.equal(await blank.locator("input:invalid:focus").getAttribute("name"), "player");
    const ana = await room.comeIn("Ana", "");
    await sees(ana, "The server's password is missing.");
    await ana.getByLabel("password").fill("giz");
    await tap(ana, "Come in");
    await tap(ana, "Reserve my name");
    const key = (await ana.getByRole("dialog").getAttribute("aria-label")).split(" ").pop();
    const laptop = await room.comeIn("Ana", "giz");
    const field = laptop.getByLabel("A code or your key");
    assert.equal(await field.getAttribute("autocapitalize"), "none");
    await field.fill(key);
    await tap(laptop, "Come in");
    await tap(laptop, "Easy");
    await sees(laptop, "A random team");
    await laptop.goBack();
    await laptop.getByRole("button", { name: "Change name" }).press("Enter");
    await sees(laptop, "Leave this name?");
  },
);

scene("a replay's link on a locked server asks for no host key", [], async (room) => {
  await duel(await room.puppet("Rui"), await room.puppet("Eva"));
  const ana = await room.student("Ana");
  await (await room.puppet("Oak", { type: "settings", locked: true })).gets("done");
  const tab = await newTab(ana, "#/replay/1");
  await tap(tab, "Play here");
  await sees(tab, /Step 1 of/);
  const stranger = await room.open("#/replay/1", { site: "http://localhost" });
  await stranger.getByLabel("Your name").fill("Zeca");
  await tap(stranger, "Come in");
  await sees(stranger, "The host has locked the server");
});

scene("two who open a room at once with the same rules are not asked again", [], async (room) => {
  for (const [game, table] of [
    ["classic", { game: "pokemon" }],
    ["2", { game: "glori" }],
  ]) {
    const ana = await room.student(`Ana ${game}`);
    await ana.getByLabel("A private room, by code").fill(game);
    await ana.keyboard.press("Enter");
    await ana.getByLabel("Game").selectOption(game);
    const rui = await room.puppet(`Rui ${game}`, { type: "join", room: game, ...table });
    await rui.gets("waiting");
    await tap(ana, "Open the room");
    await rui.gets("matched");
  }
});

scene("a name that is typed can be challenged", [], async (room) => {
  const [ana, rui] = [await room.student("Ana"), await room.puppet("Rui Lima")];
  const challenge = async (name) => {
    await tap(ana, "Challenge someone");
    await ana.getByRole("dialog").getByRole("textbox").fill(name);
    await ana.keyboard.press("Enter");
    await ana.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
  };
  await challenge("Nobody");
  await ana.locator(".toast").waitFor();
  await challenge("rui lima");
  assert.equal((await rui.gets("challenged")).name, "Ana");
});
