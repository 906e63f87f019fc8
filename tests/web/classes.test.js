import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  checkDownload,
  confirm,
  giveOrder,
  HOST_KEY,
  look,
  lookClosely,
  newTab,
  pickTeam,
  scene,
  sees,
  storageOf,
  tap,
  WALL,
} from "./support.js";

const FIRST_NAMES = "Ana Bruno Carla Davi Elisa Felipe Gabi Heitor Iara Maximiliano".split(" ");
const SURNAMES = ["Souza", "Lima", "Araújo", "Albuquerque Vasconcellos"];
/** The middle name is in no playing name, so it shows wherever a full name has gone. */
const STUDENTS = SURNAMES.flatMap((surname) => FIRST_NAMES.map((name) => `${name} Quitéria de ${surname}`));
const numberOf = (index) => `00770${String(index).padStart(2, "0")}`;

const lists = mkdtempSync(join(tmpdir(), "batalha-lists-"));
after(() => rmSync(lists, { recursive: true }));

function classOf(name, students) {
  const rows = students.map((student, index) => `${numberOf(index)};${student}\n`);
  writeFileSync(join(lists, `${name}.csv`), `Matrícula;Nome\n${rows.join("")}`);
  return ["--class", join(lists, `${name}.csv`)];
}

const CLASS = classOf("turma-a", STUDENTS);
const WITH_PASSWORD = [...CLASS, "--password", "giz"];

async function cardsOf(room) {
  await once(room.run("batalha", "cards", "--class", "turma-a", "--data", room.folder, "--output", "c.csv"), "exit");
  const [, ...rows] = readFileSync(join(room.folder, "c.csv"), "utf8").trim().split("\r\n");
  return rows.map((row) => row.replaceAll('"', "").split(/[,;]/)).map(([, , name, card]) => ({ name, card }));
}

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

async function byCard(room, { name, card }, fragment) {
  const page = await room.open(fragment);
  await type(page, "The code on your card", card.toLowerCase());
  if (!fragment) await sees(page, `Hello, ${name}!`);
  return page;
}

function flip(host, name) {
  return host.getByRole("switch", { name }).click();
}

function assertNothingPrivate(text, cards) {
  assert.doesNotMatch(text, /Quit[eé]r|\b00770\d\d\b/i);
  const bare = text.toUpperCase().replaceAll("-", "");
  for (const { card } of cards) assert(!bare.includes(card.replace("-", "")), `${card} is there`);
}

scene("a card is all that a student types, and next week nothing", WITH_PASSWORD, async (room) => {
  const [[ana], page] = [await cardsOf(room), await room.open()];
  const field = page.getByLabel("The code on your card");
  await field.waitFor();
  assert.equal(await page.locator("input").count(), 1);
  const hints = ["autocomplete", "autocorrect", "spellcheck", "autocapitalize"].map((it) => field.getAttribute(it));
  assert.deepEqual(await Promise.all(hints), ["off", "off", "false", "characters"]);
  await type(page, "The code on your card", "AAAA-AAAA");
  await sees(page, "That card is not of this class");
  await lookClosely(page, "class-card");
  await type(page, "The code on your card", ana.card);
  await sees(page, `Hello, ${ana.name}!`);

  // Another class has its lesson at this address, with a namesake in it and its roll call open.
  const flags = room.flags;
  await room.kill();
  room.flags = [...flags.slice(0, -WITH_PASSWORD.length), ...classOf("turma-b", ["Ana Souza", "Ana Prado"])];
  await room.start();
  await room.puppet("Oak", { type: "settings", roll_call: true });
  await page.getByLabel("Your full name or number").waitFor();
  await page.reload();
  await page.getByLabel("Your full name or number").waitFor();
  room.flags = flags;
  await room.kill();
  await room.start();
  await sees(page, `Hello, ${ana.name}!`);
  await room.restartAWeekLater("classes/turma-a");
  await sees(await newTab(page), `Hello, ${ana.name}!`);
});

scene("the entry follows the roll call and the guests, and the host can be asked", CLASS, async (room) => {
  const [cards, host, wall] = [await cardsOf(room), await room.hostsPage(), await room.open("#/projector", WALL)];
  await sees(wall, "In a class, only the host opens the projector.");
  await sees(host, "No cards today? Open the roll call.");
  const [ana, bruno, carla] = [await room.open(), await room.open(), await room.open()];
  await bruno.getByLabel("The code on your card").fill("AB");
  await tap(carla, "I have no card: ask the host");
  await type(carla, "Your full name or number", numberOf(2));
  await tap(host, `Let in: ${cards[2].name}, ${await carla.getByText(/^\d+$/).textContent()}`);
  await sees(carla, `Hello, ${cards[2].name}!`);

  await flip(host, "Roll call");
  await sees(bruno, "Answer the roll call");
  assert.equal(await bruno.getByLabel("The code on your card").inputValue(), "AB");
  await type(ana, "Your full name or number", "Ana");
  await sees(ana, "That does not tell who you are in the class.");
  await flip(host, "Guests");
  await sees(ana, "Come in as a guest");
  await lookClosely(ana, "class-roll-call");
  await type(ana, "Your full name or number", "Ana Quitéria de Sousa");
  await sees(ana, "That does not tell who you are in the class.");
  await type(ana, "Your full name or number", "ana quiteria de souza");
  await sees(ana, `Hello, ${cards[0].name}!`);

  await tap(bruno, "Come in as a guest");
  await type(bruno, "Your name", cards[1].name);
  await sees(bruno, "That name is a student's.");
  await type(bruno, "Your name", "Tia Zefa");
  await sees(bruno, "Hello, Tia Zefa!");
  await sees(host, "Here: 2 of 40");
  await sees(host, "Tia Zefa");
  assert.doesNotMatch(JSON.stringify([carla.heard, host.heard]) + (await storageOf(ana)), /Sousa/);
  await lookClosely(host, "host-class");
  await flip(host, "Only those who are not here");
  await host.getByText(STUDENTS[0]).waitFor({ state: "detached" });
  assert.equal(await host.getByText("missing", { exact: true }).count(), 38);
});

scene("a shared computer, a second device, a lost card and an absent student", WITH_PASSWORD, async (room) => {
  const [cards, host] = [await cardsOf(room), await room.hostsPage()];
  const [ana, bruno, carla] = cards;
  const shared = await byCard(room, ana);
  await tap(shared, "Play on another device");
  const [code] = (await shared.getByRole("dialog").textContent()).match(/\d{6}/);
  const phone = await room.open();
  await tap(phone, "I have a code");
  await phone.getByLabel("Your name").fill(ana.name);
  await lookClosely(phone, "class-code");
  await type(phone, "Code", code);
  await sees(phone, `Hello, ${ana.name}!`);
  await sees(shared, "on another device");
  await lookClosely(shared, "class-elsewhere");
  await tap(shared, "Sign out");
  assert.equal(await shared.getByLabel("The code on your card").inputValue(), "");
  assert.doesNotMatch(await storageOf(shared), /Ana/);
  await type(shared, "The code on your card", bruno.card);
  await sees(shared, `Hello, ${bruno.name}!`);
  assert.equal(await shared.getByRole("button", { name: "Change name" }).count(), 0);

  await giveOrder(host, ana.name, "New card");
  const [card] = (await host.getByText("new card:").textContent()).match(/\w{4}-\w{4}/);
  await look(host, "host-new-card");
  await tap(host, "Close");
  await tap(phone, `Come in as ${ana.name}`);
  await sees(phone, "This device's key no longer works.");
  await type(phone, "The code on your card", card);
  await sees(phone, `Hello, ${ana.name}!`);

  await tap(host, `More…: ${carla.name}`);
  await lookClosely(host, "host-orders");
  await tap(host, "Cancel");
  await giveOrder(host, carla.name, "Rename", "Carlinha");
  await sees(host, "Carlinha");
  await byCard(room, { ...carla, name: "Carlinha" });
});

scene(
  "a lesson shows nothing private to players or the wall, and its downloads are the command's",
  CLASS,
  async (room) => {
    const [cards, host] = [await cardsOf(room), await room.hostsPage()];
    const wall = await room.open("#/projector", { ...WALL, site: "http://localhost" });
    await type(wall, "The host key", HOST_KEY);
    await sees(wall, "Then type the code on your card.");
    const ana = await byCard(room, cards[0]);
    await flip(host, "Roll call");
    await sees(wall, "Then type your full name or number.");
    const [bruno, carla] = [await room.open(), await room.open()];
    await type(bruno, "Your full name or number", STUDENTS[1]);
    await type(carla, "Your full name or number", numberOf(2));
    await sees(wall, "Who is here: 3");
    await look(wall, "projector-class");
    await flip(host, "Roll call");

    for (const title of ["Copa de março", "Copa de abril"]) {
      await host.getByLabel("Name", { exact: true }).fill(title);
      await host.getByLabel("Format").selectOption("knockout");
      await tap(host, "Open it for entries");
      for (const page of [ana, bruno]) await tap(page, "Enter the tournament");
      await sees(wall, "Entered: 2");
      await tap(host, "Start round");
      for (const page of [ana, bruno]) await pickTeam(page);
      for (const page of [ana, bruno]) await page.getByRole("button", { name: "Attack" }).waitFor();
      await Promise.all([ana, bruno].map((page) => page.getByRole("button", { name: "Attack" }).click()));
      await confirm(bruno, "Give up");
      await sees(wall, "Podium");
      for (const page of [ana, bruno]) await page.goto(page.url().replace("match", ""));
    }

    // A link to a replay asks for a card, works by itself where there is a key, and takes no other tab's place.
    const davi = await byCard(room, cards[3], "#/replay/1");
    await sees(davi, /^Step 1 of/);
    const tab = await newTab(davi, "#/replay/1");
    await sees(tab, "open in another tab");
    await tap(tab, "Play here");
    await sees(tab, /^Step 1 of/);
    await tab.close();
    await sees(host, "here earlier");
    await sees(await newTab(davi, "#/replay/2"), /^Step 1 of/);

    for (const page of [ana, bruno, carla, davi, wall]) {
      assert(page.heard.length > 5);
      assertNothingPrivate(JSON.stringify(page.heard) + (await storageOf(page)) + (await page.content()), cards);
    }
    assertNothingPrivate(await storageOf(host), cards);
    assert.throws(() => assertNothingPrivate(JSON.stringify(host.heard), cards));

    const check = (button, ...args) => checkDownload(room, host, button, ...args, "--class", "turma-a", "--lang", "en");
    for (const format of ["CSV", "Excel"]) {
      for (const sheet of ["Marks", "Ranking", "Matches", "Tournaments"]) {
        await check(`${format}: ${sheet}`, sheet.toLowerCase());
      }
      await check(`${format}: Copa de março, #1`, "tournament", "--number", "1");
    }
    await look(host, "host-tournaments");
    await tap(host, "Open: Copa de março");
    await host.getByRole("heading", { name: "Copa de março", exact: true }).waitFor();
    await check("Excel: Copa de março", "tournament", "--number", "1");
    await lookClosely(host, "host-past-tournament");
  },
);

for (const way of ["card", "roll call"]) {
  scene(`thirty students come in by ${way}, and next week with no typing`, CLASS, async (room) => {
    const [cards, host] = [(await cardsOf(room)).slice(0, 30), await room.hostsPage()];
    if (way === "roll call") await flip(host, "Roll call");
    let began = performance.now();
    const report = (what) => console.log(`${what}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
    const pages = [];
    for (const [index, { card }] of cards.entries()) {
      const page = await room.open();
      if (way === "card") await type(page, "The code on your card", card);
      else await type(page, "Your full name or number", index % 2 ? numberOf(index) : STUDENTS[index]);
      pages.push(page);
    }
    await sees(host, "Here: 30 of 40");
    report(`thirty by ${way}`);

    for (const [index, page] of pages.entries()) {
      await sees(page, `Hello, ${cards[index].name}!`);
      await page.goto("about:blank");
    }
    await room.restartAWeekLater("classes/turma-a");
    await sees(host, "Here: 0 of 40");
    began = performance.now();
    for (const page of pages) await page.goto(`http://sala.test:${room.port}/`);
    await sees(host, "Here: 30 of 40");
    report("the same thirty next week");
  });
}
