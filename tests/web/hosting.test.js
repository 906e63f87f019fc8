import assert from "node:assert/strict";
import jsQR from "jsqr";
import { battle, checkDownload, confirm, IN_ORDER, look, pickTeam, scene, sees, tap, WALL } from "./support.js";

const FIRST_NAMES = "Bruno Carla Davi Elisa Felipe Gabi Heitor Iara João Kauã Lívia Miguel Nina".split(" ");
const CLASS = ["Souza", "Lima", "de Oliveira"].flatMap((surname) => FIRST_NAMES.map((name) => `${name} ${surname}`));

/** What a camera would read from the QR code on the page. */
async function scan(page) {
  const pixels = await page.getByRole("img", { name: "QR code" }).evaluate(async (picture) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(200, 200).getContext("2d");
    canvas.drawImage(picture, 0, 0, 200, 200);
    return [...canvas.getImageData(0, 0, 200, 200).data];
  });
  return jsQR(Uint8ClampedArray.from(pixels), 200, 200).data;
}

async function fitsTheWall(page) {
  assert(await page.evaluate("document.documentElement.scrollHeight <= innerHeight"), "the projector has to scroll");
}

function checkSheet(room, host, label, sheet, lang) {
  return checkDownload(room, host, `CSV: ${label}`, sheet, "--lang", lang);
}

scene("a class of forty plays a Swiss, run from the host's page and shown on the projector", [], async (room) => {
  const [host, wall, ana] = [await room.hostsPage(), await room.open("#/projector", WALL), await room.student("Ana")];
  assert.equal(await scan(wall), `http://sala.test:${room.port}`);
  await host.getByLabel("Rounds, in a Swiss").fill("2");
  await host.getByLabel("Break").fill("");
  await sees(host, "With 30 people it takes about 13 min.");
  await tap(host, "Open it for entries");
  await tap(ana, "Enter the tournament");
  await sees(ana, "You are in.");
  const classmates = [];
  for (const name of CLASS) classmates.push(await room.puppet(name, { type: "enter" }));
  await sees(wall, "Entered: 40");
  await look(wall, "projector-entries");
  await fitsTheWall(wall);
  await look(ana, "tournament-open");

  await tap(host, "Start round");
  await pickTeam(ana);
  for (const classmate of classmates) classmate.sends(IN_ORDER);
  await tap(ana, "Attack");
  for (const classmate of classmates.slice(0, 12)) classmate.sends({ type: "forfeit" });
  await wall.getByRole("img", { name: /^9\d%/ }).waitFor();
  await look(wall, "projector-round");
  await fitsTheWall(wall);
  for (const classmate of classmates.slice(12, 20)) classmate.sends({ type: "forfeit" });
  await sees(ana, /Your place: 1 of 40. Points: 1. Next you play/);
  await tap(ana, "See the tournament");
  await ana.getByRole("button", { name: "Ana", exact: true }).click();
  await sees(ana, `Round 1: beat ${CLASS[19]}, who has 0`);
  await look(ana, "tournament-break");
  await look(host, "host-tournament");

  await tap(host, "Start round");
  await sees(ana, "Choose your team");
  for (const classmate of classmates) classmate.sends({ type: "forfeit" });
  await sees(ana, /You finished in place \d+ of 40/);
  await sees(wall, "Podium");
  await look(wall, "projector-podium");
  await fitsTheWall(wall);
  await checkSheet(room, host, "Championship, #1", "tournament", "en");
  await checkSheet(room, host, "Matches", "matches", "en");
});

scene("a knockout has its bracket, and the host can close it", [], async (room) => {
  const [host, wall, ana] = [await room.hostsPage(), await room.open("#/projector", WALL), await room.student("Ana")];
  await host.getByLabel("Format").selectOption("knockout");
  await tap(host, "Open it for entries");
  await tap(ana, "Enter the tournament");
  await sees(ana, "You are in.");
  const classmates = [];
  for (const name of CLASS) classmates.push(await room.puppet(name, { type: "enter" }));
  await sees(host, "Entered: 40");
  await tap(host, "Start round");
  await sees(ana, "You are still in. You do not play in this round.");
  for (const classmate of classmates.slice(31)) classmate.sends({ type: "forfeit" });
  await sees(wall, "Next: round 2");
  await look(wall, "projector-bracket");
  await fitsTheWall(wall);
  await confirm(host, "Close tournament");
  // She has had only a bye, so she comes after the sixteen who played.
  await sees(ana, "You finished in place 17 of 40.");
  await look(ana, "tournament-bracket");
});

scene(
  "the host's page gives every order, and a stranger gets nothing",
  ["--password", "giz", "--rolls", "50"],
  async (room) => {
    const stranger = await room.open("#host=guess", { site: "http://localhost" });
    await sees(stranger, "That is not this server's host key.");
    await look(stranger, "host-entry");
    await sees(await room.comeIn("Zeca", "lousa"), "That is not the password.");
    const [host, ana, rui] = [
      await room.hostsPage(),
      await room.comeIn("=Ana;Bia", "giz"),
      await room.comeIn("Rui", "GIZ"),
    ];
    await tap(ana, "Play now");
    await sees(ana, "Waiting for more players");
    await tap(rui, "Play now");
    for (const page of [ana, rui]) await pickTeam(page);
    for (const page of [ana, rui]) await tap(page, "Attack");
    const [wall] = await Promise.all([host.context().waitForEvent("page"), tap(host, "Projector")]);

    const say = (page) =>
      page
        .getByLabel("Message")
        .fill("bobo")
        .then(() => tap(page, "Send"));
    await say(rui);
    await sees(ana, "Rui: bobo");
    await tap(host, "Mute: Rui");
    await host.getByRole("button", { name: "Unmute: Rui" }).waitFor();
    await say(rui);
    await sees(rui, "Chat is turned off");
    for (const name of ["Clocks stopped", "Locked to newcomers", "Chat on"])
      await host.getByRole("switch", { name }).click();
    await host.getByRole("switch", { name: "Chat on", checked: false }).waitFor();
    await sees(ana, "The host has stopped the clocks.");
    await sees(await room.comeIn("Late", "giz"), "The host has locked the server");
    await host.getByLabel("Tell everyone").fill("Five minutes left");
    await tap(host, "Send");
    await sees(ana, "From the host: Five minutes left");

    await tap(host, "More…: Rui");
    await tap(host, "A code for another device");
    const [code] = (await host.getByText("Rui's code is").textContent()).match(/\d{6}/);
    await host.keyboard.press("Escape");
    await look(host, "host");
    const otherPhone = await room.comeIn("Rui", "giz");
    await otherPhone.getByLabel("A code or your key").fill(code);
    await tap(otherPhone, "Come in");
    await sees(otherPhone, "Waiting for =Ana;Bia…");
    await tap(rui, "Play here");
    await sees(rui, "The name Rui is somebody's already.");
    await sees(wall, "=Ana;Bia × Rui");
    assert.doesNotMatch(await wall.locator("body").innerText(), /bobo|giz|\b\d{6}\b|only them/);

    await confirm(host, "Kick: Rui");
    await sees(otherPhone, "The host has removed you");
    await sees(ana, "You won!");
    await sees(wall, "#1");
    await look(wall, "projector");
    await tap(host, "Português");
    await checkSheet(room, host, "Ranking", "ranking", "pt");
    await checkSheet(room, host, "Partidas", "matches", "pt");
    await tap(host, "English");
    await confirm(host, "Void: =Ana;Bia × Rui");
    await host.getByText(/^Void · /).waitFor();
    await confirm(host, "Ban: =Ana;Bia");
    await tap(ana, "Come in");
    await sees(ana, "The host has banned that name.");
    await tap(host, "Pardon: =Ana;Bia");
    await host.getByText(/^Void · /).waitFor();
    await tap(ana, "Come in");
    await sees(ana, "Hello, =Ana;Bia!");
  },
);

scene("a spreadsheet has no field that either separator would split, and no formula", [], async (room) => {
  const host = await room.hostsPage();
  const first = await room.puppet("a,=1+1", { type: "join" });
  await first.gets("waiting");
  const second = await room.puppet("=b;c", { type: "join" });
  await first.gets("matched");
  for (const player of [first, second]) player.sends(IN_ORDER);
  for (const player of [first, second]) {
    while ((await player.gets("request")).kind !== "action");
    player.sends({ type: "attack" });
  }
  second.sends({ type: "forfeit" });
  await first.gets("ended");
  assert.match(
    await checkSheet(room, host, "Ranking", "ranking", "en"),
    /^1,"a,=1\+1",1,1,1,1662\.3,.*\r\n2,"'=b;c",/m,
  );
  await tap(host, "Português");
  assert.match(
    await checkSheet(room, host, "Ranking", "ranking", "pt"),
    /^1;"a,=1\+1";1;1;1;"1662,3";.*\r\n2;"'=b;c";/m,
  );
});

scene("a ban takes a name and its chat off the screen, and can void its matches", [], async (room) => {
  const [host, { ana, rui }] = [await room.hostsPage(), await battle(room)];
  rui.sends({ type: "chat", text: "bobo" });
  await ana.getByRole("log").getByText("Rui: bobo").waitFor();
  await tap(host, "Ban: Rui");
  await look(host, "host-ban");
  await tap(host, "Ban, and void the matches");
  await ana.getByRole("heading", { name: "Ana × ***" }).waitFor();
  assert.doesNotMatch(await ana.locator("body").innerText(), /Rui|bobo/);
  await tap(host, "Pardon: Rui");
  await host.getByText(/^Void · /).waitFor();
  assert.equal(await host.getByRole("button", { name: "Void" }).count(), 0);

  await tap(ana, "Lobby");
  await tap(ana, "My matches");
  await sees(ana, /^Void · /);
  await room.puppet("Sant’Ana", { type: "challenge", name: "Ana" });
  await sees(ana, "Sant’Ana has challenged you!");
  for (const name of ["SANT'ANA", "Zeca"]) {
    await host.getByLabel("Somebody who is not here").fill(name);
    await host.keyboard.press("Enter");
    await host.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
    await tap(host, "Only ban");
    await host.getByRole("button", { name: `Pardon: ${name.slice(0, 4)}` }).waitFor();
  }
  await ana.getByText("has challenged you").waitFor({ state: "detached" });
  assert.doesNotMatch(await ana.locator("body").innerText(), /Sant/);
});

scene("a ban takes a player who has left off the result, however the host spells the name", [], async (room) => {
  const { ana, rui } = await battle(room);
  for (const message of [{ type: "chat", text: "bobo" }, { type: "forfeit" }]) rui.sends(message);
  await sees(ana, "You won!");
  rui.sends({ type: "leave" });
  await ana.getByText(/no rematch/).waitFor();
  rui.hangsUp();
  await room.puppet("Oak", { type: "ban", name: "RUI" });
  await ana.getByRole("heading", { name: "Ana × ***" }).waitFor();
  assert.doesNotMatch(await ana.locator("body").innerText(), /Rui|bobo/);
});

scene("the projector steps through the server's addresses, if it has several", [], async (room) => {
  const wall = await room.open("#/projector", WALL);
  await sees(wall, `sala.test:${room.port}`);
  assert.equal(await wall.getByRole("button", { name: "Next address" }).count(), 0);
  // A test's server listens on loopback alone.
  await wall.route(/address\.txt/, (route) =>
    route.fulfill({ body: `http://192.0.2.${1 + (route.request().url().at(-1) % 2)}` }),
  );
  await wall.reload();
  await sees(wall, "192.0.2.1");
  await tap(wall, "Next address");
  await sees(wall, "192.0.2.2");
  assert.equal(await wall.getByRole("img", { name: "QR code" }).getAttribute("src"), "/address.svg?1");
  await look(wall, "projector-addresses");
  await fitsTheWall(wall);
});
