// The main jobs, in Chromium, Firefox and WebKit, with the animations on.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTS_LINK, scene, WALL } from "../support.js";
import { ENGINES, pathOf } from "./browsers.js";
import { Person } from "./person.js";

const PHONE = { width: 390, height: 844 };
const THE_END = "You won|You lost|Rematch|Play again";

function inEachEngine(job, viewport, play) {
  for (const { name, program, open } of ENGINES) {
    if (!process.env.CI && !pathOf(program)) test.skip(`${name}: ${job}, since ${program} is missing`);
    else
      scene(`${name}: ${job}`, [], async (room) => play(room, new Person(await open(room, program, viewport), name)));
  }
}

async function comeIn(room, ana) {
  await ana.tab.goTo(`${ana.tab.site}:${room.port}/`);
  await ana.answers("Your name", "Ana");
  await ana.sees("Hello, Ana!");
}

/** Takes the first choice on offer, again and again. */
async function playToTheEnd(person) {
  const choice = 'main:not(:has(.result)) button[aria-disabled="false"]';
  const movesOn = async () => (await person.triesToTap("", choice)) || person.reads(THE_END);
  while (!(await person.reads(THE_END))) await person.until("a choice or the end", movesOn);
}

inEachEngine("a battle with a reload in it, its rematch and its replay", PHONE, async (room, ana) => {
  await comeIn(room, ana);
  await ana.photographs("lobby");
  await ana.taps("^Easy", "0/6");
  for (let picked = 0; picked < 6; picked++) await ana.taps("", `${picked + 1}/6`, ".species", picked);
  await ana.photographs("team");
  await ana.taps("^Ready", "Your turn!");
  await ana.tab.reload();
  await ana.sees("Your turn!");
  await ana.photographs("battle");
  await playToTheEnd(ana);
  await ana.photographs("result");
  await ana.taps("^(Rematch|Play again)", "0/6");
  await ana.taps("The same team", "Your turn!");
  await ana.taps("^Give up", "Cancel");
  await ana.taps("^Give up", THE_END, "dialog button");
  await ana.tab.goTo(`${ana.tab.site}:${room.port}/#/replay/1`);
  await ana.sees("Step 1 of");
  await ana.taps("^Next", "Step 2 of");
  await ana.tab.pressEnter();
  await ana.sees("Step 3 of");
  await ana.photographs("replay");
});

inEachEngine("a class's card, and a race of GLORI", PHONE, async (room, ana) => {
  writeFileSync(join(room.folder, "turma.csv"), "Matrícula;Nome\n1001;Ana Souza\n1002;Rui Lima\n");
  await room.kill();
  room.flags.push("--class", "turma.csv");
  await room.start();
  await once(room.run("batalha", "cards", "--class", "turma", "--data", room.folder, "--output", "cards.csv"), "exit");
  const [card] = readFileSync(join(room.folder, "cards.csv"), "utf8").match(/\w+-\w+/);
  await ana.tab.goTo(`${ana.tab.site}:${room.port}/`);
  await ana.answers("The code on your card", card.toLowerCase());
  await ana.sees("Hello, Ana");
  await ana.taps("^GLORI for 4", "Roll the die");
  await ana.photographs("race");
  await playToTheEnd(ana);
  await ana.photographs("race-result");
});

inEachEngine("the host runs a tournament, and the projector shows its podium", WALL.viewport, async (room, oak) => {
  await oak.tab.goTo(`http://localhost:${room.port}/${HOSTS_LINK}`);
  await oak.taps("Open it for entries", "Entered: 0");
  const entrants = [];
  for (const name of ["Maria Eduarda Santos", "Rui"]) entrants.push(await room.puppet(name, { type: "enter" }));
  await oak.sees("Entered: 2");
  await oak.photographs("host");
  await oak.taps("^Start round", "Maria Eduarda Santos.+Rui|Rui.+Maria Eduarda Santos");
  await entrants[1].gets("matched");
  entrants[1].sends({ type: "forfeit" });
  await oak.tab.goTo(`http://localhost:${room.port}/#/projector`);
  await oak.sees("Podium");
  const hasRisen = `getComputedStyle(document.querySelector(".step-1")).opacity === "1"
    && [...document.images].every((picture) => picture.naturalWidth > 0)`;
  await oak.until("the winner's step", () => oak.tab.evaluate(hasRisen));
  await oak.photographs("podium");

  // The other jobs prove nothing if an error would go unnoticed.
  assert.deepEqual(room.faults, []);
  await oak.tab.evaluate(
    "void import(document.querySelector('script').src.replace('main', 'route')).then((it) => setTimeout(it.go, 0, Symbol()))",
  );
  await oak.until("the error", async () => (await oak.reads("")) && room.faults.pop());
});
