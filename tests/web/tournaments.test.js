import assert from "node:assert/strict";
import { battle, confirm, IN_ORDER, look, pickTeam, scene, sees, tap, WALL } from "./support.js";

const KNOCKOUT = { type: "open_tournament", name: "Copa", format: "knockout" };

/** A knockout that has ended with a win over Rui. */
async function wonBy(room, name, opener) {
  const [oak, page] = [opener ?? (await room.puppet("Oak", KNOCKOUT)), await room.student(name)];
  const rui = await room.puppet("Rui", { type: "enter" });
  await tap(page, "Enter the tournament");
  await sees(page, "Entered: 2");
  oak.sends({ type: "next_round" });
  await rui.gets("matched");
  rui.sends(IN_ORDER);
  await pickTeam(page);
  await rui.gets("started");
  rui.sends({ type: "forfeit" });
  await sees(page, "You finished in place 1 of 2.");
  return { oak, page, rui };
}

scene("a player in a match is told once that a tournament has opened, and no button moves", [], async (room) => {
  const { ana, rui } = await battle(room);
  const place = () => ana.getByRole("button", { name: "Attack" }).boundingBox();
  const [before, phone] = [await place(), ana.viewportSize()];
  await room.puppet("Oak", KNOCKOUT);
  await sees(ana, "A tournament has opened: Copa.");
  assert.deepEqual(await place(), before);
  await ana.reload();
  await sees(ana, "Your turn!");
  assert.equal(await ana.locator(".toast").count(), 0);
  await ana.setViewportSize(WALL.viewport);
  await sees(ana, "Tournament open");
  await ana.setViewportSize(phone);
  rui.sends({ type: "forfeit" });
  await sees(ana, "You won!");
  await look(ana, "tournament-opened");
  await tap(ana, "Tournament open");
  await tap(ana, "Enter the tournament");
  await sees(ana, "You are in.");
});

scene(
  "the host is asked about the absent, and an early close has no podium",
  ["--grace-seconds", "1"],
  async (room) => {
    await room.puppet("Oak", KNOCKOUT);
    const [host, wall, ana] = [await room.hostsPage(), await room.open("#/projector", WALL), await room.student("Ana")];
    const ghost = await room.puppet("Gasparzinho", { type: "enter" });
    await ghost.gets("done");
    ghost.hangsUp();
    await tap(ana, "Enter the tournament");
    await sees(host, "Entered: 2");
    await sees(host, "Away for too long: Gasparzinho.");
    assert.equal(await host.getByRole("button", { name: "Start round" }).count(), 0);
    for (const name of ["Rui", "Bia"]) await room.puppet(name, { type: "enter" });
    await sees(host, "Entered: 4");
    await tap(host, "Start round");
    await sees(host, "These would be left out: Gasparzinho.");
    await look(host, "host-absent");
    await tap(host, "Start without them");
    await sees(wall, "Bracket");
    await confirm(host, "Close tournament");
    await ana.locator(".toast").getByText("The tournament was called off").waitFor();
    await sees(wall, "Who is here");
    await ana.goto(`${new URL(ana.url()).origin}/#/tournament`);
    await sees(ana, "Knockout · called off");
    for (const page of [ana, wall])
      assert.doesNotMatch(await page.locator("body").innerText(), /Podium|Champion|place \d/);
    await look(ana, "tournament-called-off");
  },
);

scene("a void reopens a finished tournament, and podium and bracket agree after a ban", [], async (room) => {
  const { oak, page: ana, rui } = await wonBy(room, "Ana");
  const [host, wall] = [await room.hostsPage(), await room.open("#/projector", WALL)];
  await wall.locator(".step-1").getByText("Ana").waitFor();
  await confirm(host, "Void");
  await rui.gets("matched");
  rui.sends(IN_ORDER);
  await pickTeam(ana);
  await wall.getByText("Podium").waitFor({ state: "detached" });
  await confirm(ana, "Give up");
  await sees(ana, "You finished in place 2 of 2.");
  await wall.locator(".step-1").getByText("Rui").waitFor();
  oak.sends({ type: "ban", name: "Rui" });
  await wall.locator(".step-1").getByText("Ana").waitFor();
  await host.locator(".step-1").getByText("Ana").waitFor();
  assert.equal(await host.locator(".bracket li").last().textContent(), "Ana");

  // Once another has opened, its battles stand.
  await tap(host, "Pardon: Rui");
  await host.getByRole("button", { name: "Void" }).waitFor();
  await tap(host, "Open it for entries");
  await host.getByRole("button", { name: "Void" }).waitFor({ state: "detached" });
});

scene("a player finds their place under any spelling of their name", [], async (room) => {
  const { page } = await wonBy(room, "Sant’Ana  Weiß");
  await tap(page, "Lobby");
  await tap(page, "Change name");
  await page.getByLabel("Your name").fill("SANT'ANA WEISS");
  await tap(page, "Come in");
  await sees(page, "You finished in place 1 of 2.");
});

scene(
  "next week, the projector starts at the QR code, and the host is asked about the tournament",
  [],
  async (room) => {
    const { page: ana } = await wonBy(room, "Ana");
    const [host, wall] = [await room.hostsPage(), await room.open("#/projector", WALL)];
    await sees(wall, "Podium");
    await room.restartAWeekLater();
    await sees(wall, "Who is here");
    assert.doesNotMatch(await wall.locator("body").innerText(), /Podium|Copa/);

    await tap(host, "Open it for entries");
    await tap(ana, "Lobby");
    await tap(ana, "Enter the tournament");
    await room.puppet("Bia", { type: "enter" });
    await sees(host, "Entered: 2");
    await tap(host, "Start round");
    await sees(wall, "Round 1");
    await room.restartAWeekLater();
    await sees(wall, "was left unfinished");
    await sees(wall, "Who is here");
    await sees(host, "Go on with it?");
    await look(host, "host-dormant");
    await look(wall, "projector-dormant");
    await tap(host, "Resume tournament");
    await sees(wall, "Round 1");
  },
);

scene("the host's form opens what the terminal does, by default and with every choice", [], async (room) => {
  const [host, ana] = [await room.hostsPage(), await room.puppet("Ana")];
  const compare = async (...flags) => {
    const reports = [];
    for (const open of [
      () => tap(host, "Open it for entries"),
      () => room.run("batalha", "admin", room.address, "open-tournament", "swiss", "--lang", "en", ...flags),
    ]) {
      await open();
      await ana.gets("tournament_opened");
      ana.sends({ type: "tournament" });
      const { name, format, options, round_seconds, break_seconds } = await ana.gets("tournament");
      reports.push({ name, format, options, round_seconds, break_seconds });
      await confirm(host, "Close tournament");
    }
    assert.deepEqual(reports[0], reports[1]);
  };
  await compare();
  await host.getByLabel("Battle, in seconds").fill("100");
  await host.getByLabel("Break, in seconds").fill("0");
  await host.getByText("The battles' rules").click();
  for (const [label, value] of Object.entries({ Game: "full", "Limit on switches": "3", "First turn": "random" }))
    await host.getByLabel(label).selectOption(value);
  await compare(..."--round-seconds 100 --break-seconds 0 --roster full --max-switches 3 --first random".split(" "));
});

scene("a phone that reloads as the tournament ends still gets the podium, once", [], async (room) => {
  const bia = await room.student("Bia");
  const [address, oak] = [bia.url(), await room.puppet("Oak", KNOCKOUT)];
  await sees(bia, "Copa");
  await bia.goto("about:blank");
  const { page: ana } = await wonBy(room, "Ana", oak);
  await ana.reload();
  await bia.goto(address);
  for (const page of [ana, bia]) await sees(page, "Podium");
  await tap(bia, "Lobby");
  await bia.reload();
  await tap(bia, "Ranking");
  await bia.getByRole("heading", { name: "Ranking" }).waitFor();
});

scene(
  "the host's page opens on the tournament, with nothing over it, and names each match's game",
  [],
  async (room) => {
    const host = await room.hostsPage();
    for (const name of ["Ana", "Bia", "Caio", "Davi"])
      await room.puppet(name, { type: "join", game: "glori", options: { mode: "pairs" } });
    await sees(host, /^Ana, Bia, Caio, DaviGLORI$/);
    const { y, height } = await host.getByRole("button", { name: "Open it for entries" }).boundingBox();
    assert(y + height < WALL.viewport.height);
    assert.equal(await host.locator("section.asking").isVisible(), false);
  },
);
