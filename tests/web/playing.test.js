import assert from "node:assert/strict";
import { join } from "node:path";
import { confirm, IN_ORDER, look, pickTeam, playOn, ROOT, scene, sees, setUp, tap } from "./support.js";

scene("a phone plays a terminal, and then steps through the battle", [], async (room) => {
  const ana = await room.open();
  await sees(ana, "Join the battle");
  assert.equal(await ana.evaluate("isSecureContext"), false);
  await look(ana, "entry");
  await ana.getByLabel("Your name").fill("Ana");
  await tap(ana, "Come in");
  await tap(ana, "Play now");
  await sees(ana, "Waiting for more players");
  await look(ana, "waiting");

  const rui = room.run("batalha", "join", room.address, "--name", "Rui", "--lang", "en");
  rui.stdin.write(`3 1 2 4 5 6\n/chat good luck\n${"1\n".repeat(8)}${"3\n4\n5\n6\n1\n2\n0\n".repeat(150)}`);
  for (const index of [1, 0]) await ana.locator(".species").nth(index).click();
  await look(ana, "team");
  await pickTeam(ana, [2, 3, 4, 5]);
  for (let turn = 0; turn < 2; turn++) await tap(ana, "Attack");
  await sees(ana, "Choose the next Pokémon");
  await tap(ana, "Psyduck");
  await tap(ana, "Attack");
  await sees(ana, "Your turn!");
  await sees(ana, "good luck");
  await look(ana, "battle");
  const lastChoice = await ana.locator(".switch").last().boundingBox();
  assert(lastChoice.y + lastChoice.height <= 640, "a phone has to scroll to a choice");
  await playOn(ana);
  const winner = (await rui.prints(/^Winner: /)).slice(8, -1);
  await sees(ana, `${winner} won: knockout.`);
  await look(ana, "result");

  await tap(ana, "Replay");
  await sees(ana, "Step 1 of");
  await tap(ana, "Next");
  await sees(ana, "Step 2 of");
  const mistake = ana.locator(".mistake").first();
  await mistake.click();
  const [, better] = (await mistake.textContent()).match(/(?:with|to) (\w+) would/);
  assert(await ana.locator(".bench li:not(.out)").getByRole("img", { name: better }).count());
  // A mistake has its cost, and no second figure for the chance that the chart gives.
  const { mistakes } = await (await room.puppet("Bia", { type: "analyze", match: 1 })).gets("analysis");
  assert.deepEqual((await mistake.textContent()).match(/\d+%/g), [`${Math.round(mistakes[0].cost * 100)}%`]);
  await look(ana, "replay");
  const step = await ana.getByText(/^Step \d+ of/).textContent();
  await sees(await room.open(new URL(ana.url()).hash), step);
});

scene("a server that requires TLS sends a phone to https, where it plays", ["--require-tls"], async (room) => {
  const ana = await room.student("Ana", { ignoreHTTPSErrors: true });
  assert.equal(new URL(ana.url()).protocol, "https:");
  await tap(ana, "Play now");
  await sees(ana, "Waiting for more players");
  const bot = room.run("batalha", "bot", room.address, "--lang", "en");
  await pickTeam(ana);
  await playOn(ana);
  await bot.prints(/Winner/);
});

scene("the forecast of each attack is what the server then deals", ["--rolls", "50"], async (room) => {
  const ana = await room.student("Ana");
  await setUp(ana, "battle", { Game: "full" });
  await sees(ana, "Waiting for more players");
  const bot = room.run("node", "--experimental-websocket", join(ROOT, "examples/bot.mjs"), room.address, "Bot");
  await pickTeam(ana, [11, 7, 9, 0, 1, 2]);
  const choice = ana.locator('.choices button[aria-disabled="false"]').first();
  const figures = new Set();
  for (;;) {
    await choice.or(ana.locator(".result")).first().waitFor();
    if (await ana.locator(".result").isVisible()) break;
    const forecast = (await choice.textContent()).match(/^Attackdeals (\d+)/)?.[1];
    const hits = ana.getByRole("log").getByText(/^Ana's \w+ hit/);
    const [count, lines] = [await hits.count(), await ana.getByRole("log").last().locator("p").count()];
    await choice.click();
    await ana.getByRole("log").last().locator("p").nth(lines).waitFor();
    if (!forecast) continue;
    assert.match(await hits.nth(count).textContent(), new RegExp(` for ${forecast},`));
    figures.add(forecast);
  }
  assert(figures.size > 5, [...figures].join());
  await bot.prints((await ana.getByText("You won!").isVisible()) ? /^lost$/ : /^won$/);
});

scene("a race is played by keyboard alone, with motion and without", [], async (room) => {
  const ana = await room.student("Ana", { reducedMotion: "no-preference" });
  await ana.getByRole("button", { name: "Play GLORI with anyone" }).focus();
  for (const key of ["Tab", "Enter"]) await ana.keyboard.press(key);
  await sees(ana, "Order of play");
  const rolls = ana.getByRole("log").getByText(/^Ana rolled/);
  const canRoll = ana.locator('main button[aria-disabled="false"]');
  for (let roll = 0; roll < 4; roll++) {
    await canRoll.waitFor();
    await ana.keyboard.press("Enter");
    await rolls.nth(roll).waitFor();
  }
  await ana.emulateMedia({ reducedMotion: "reduce" });
  await canRoll.waitFor();
  assert.equal(await ana.evaluate("document.getAnimations().length"), 0);
  await look(ana, "race");
  await playOn(ana);
  await tap(ana, "Replay");
  await ana.getByRole("slider").press("End");
  await sees(ana, /^Step (\d+) of \1$/);
  const last = Number(await ana.getByRole("slider").inputValue());
  await tap(ana, "Previous");
  await sees(ana, `Step ${last - 1} of`);
  assert.equal(await ana.getByRole("slider").inputValue(), String(last - 1));
  await look(ana, "race-replay");
});

scene("the lobby has challenges, tables, rooms, live matches and the records", [], async (room) => {
  const ana = await room.student("Ana");
  await sees(ana, "Nobody is waiting just now.");
  const caio = await room.puppet("Caio", { type: "join" });
  await caio.gets("waiting");
  await room.puppet("Davi", { type: "join" }, IN_ORDER);
  await room.puppet("Eva", { type: "join", game: "glori", options: { players: 3 } });
  const bia = await room.student("Bia");
  await confirm(bia, "Challenge: Ana");
  await sees(ana, "Bia has challenged you!");
  await sees(ana, "Caio × Davi");
  await look(ana, "lobby");
  await tap(ana, "Decline");
  await sees(bia, "Ana did not accept your challenge.");

  await tap(ana, "Watch: Caio × Davi");
  caio.sends(IN_ORDER);
  await sees(ana, "Caio goes first.");
  await look(ana, "watching");
  await ana.goBack();
  await tap(ana, "Sit down: Eva");
  await sees(ana, "free seat");
  await ana.goBack();
  for (const page of [ana, bia]) {
    await page.getByLabel("A private room, by code").fill("Ipê");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByRole("button").last().click();
    await page.waitForURL(/match/);
  }
  await pickTeam(ana);
  await bia.locator(".species").last().click();
  await tap(bia, "At random");
  await tap(bia, "Ready!");
  await sees(bia, "goes first");
  await tap(bia, "Give up");
  await look(bia, "question");
  await bia.keyboard.press("Escape");
  await confirm(bia, "Give up");
  await tap(ana, "Play again");
  await sees(bia, "They want a rematch!");
  await tap(bia, "Lobby");
  await sees(ana, "There will be no rematch");

  await tap(bia, "Ranking");
  await bia.getByRole("row", { name: /^1 Ana Wins\s1 · Played\s1 1 / }).waitFor();
  await look(bia, "ranking");
  await bia.goBack();
  await tap(bia, "My matches");
  await sees(bia, "Ana won: forfeit.");
  await look(bia, "history");
  await tap(bia, "Português");
  await bia.reload();
  await sees(bia, "Vitória de Ana: desistência.");
  const lost = await room.open("#/replay/99", { locale: "pt-BR" });
  await sees(lost, "O servidor não tem partida com esse número.");
  await look(lost, "failure");
});

scene("names and chat that are full of markup stay text", [], async (room) => {
  const [name, other, said] = ["<img src=x onerror=a()>", '"><b id=x>$&{0}', "<script>a()</script>&amp; <a href=//x>"];
  const page = await room.student(name);
  const rival = await room.puppet(other, { type: "challenge", name });
  await sees(page, `${other} has challenged you!`);
  await tap(page, "Accept");
  await rival.gets("request");
  for (const message of [IN_ORDER, { type: "chat", text: said }]) rival.sends(message);
  await room.puppet("Oak", { type: "announce", text: said });
  await pickTeam(page);
  await page.getByLabel("Message").fill(name);
  await page.keyboard.press("Enter");
  for (const text of [`${other}: ${said}`, `${name}: ${name}`, `From the host: ${said}`, `${other} goes first.`])
    await sees(page, text);
  assert.equal(await page.locator('#page :is(script, #x, img[src="x"], a[href="//x"])').count(), 0);
  await look(page, "markup");
});
