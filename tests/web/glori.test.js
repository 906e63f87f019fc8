import assert from "node:assert/strict";
import { look, playOn, scene, sees, tap } from "./support.js";

const SIZES = { 320: { width: 320, height: 568 }, side: { width: 740, height: 360 } };

/** Ana in a browser, in the last seat of a race that the others have joined over TCP. */
async function race(room, options, names) {
  const others = [];
  for (const name of names) {
    others.push(await room.puppet(name, { type: "join", game: "glori", options }));
    await others.at(-1).gets("waiting");
  }
  const ana = await room.student("Ana");
  await tap(ana, `Sit down: ${names[0]}`);
  await sees(ana, "Order of play");
  return { ana, others };
}

async function keepRolling(puppet) {
  for (;;) {
    await puppet.gets("request");
    puppet.sends({ type: "roll" });
  }
}

scene("a race says whose turn it is and who left, and ends with every figure", [], async (room) => {
  const { ana, others } = await race(room, { players: 4 }, ["Rui", "Eva", "Maria Eduarda Santos"]);
  const [rui, eva, maria] = others;
  const watcher = await room.puppet("Bia", { type: "watch", match: 1 });
  maria.sends({ type: "forfeit" });
  await sees(ana, "Maria Eduarda Santos left the race, and takes 4th place.");
  assert.match(await ana.locator(".racers .left").textContent(), /Maria Eduarda Santosleft$/);
  // Only the one on turn can roll, so a wrong name would stop the race.
  for (let turn = 0; turn < 16; turn++) {
    const name = await ana.locator('.racers [aria-current="true"] bdi').textContent();
    assert.equal(await ana.locator(".status p").textContent(), name === "Ana" ? "Your turn!" : `${name}'s turn`);
    if (name === "Ana") await ana.getByRole("button", { name: "Roll the die" }).press("Enter");
    else {
      const puppet = name === "Rui" ? rui : eva;
      await puppet.gets("request");
      puppet.sends({ type: "roll" });
    }
    await ana
      .getByRole("log")
      .getByText(/ rolled /)
      .nth(turn)
      .waitFor();
    await ana
      .locator(".status")
      .getByText(/^Your turn!|^(Rui|Eva).s turn/)
      .waitFor();
  }
  for (const puppet of [rui, eva]) keepRolling(puppet);
  await playOn(ana);
  const { points, speeds, mean_rolls } = await watcher.gets("race_stats");
  const decimal = (number) => (Math.round(number * 100) / 100).toFixed(2);
  for (const [index, name] of ["Rui", "Eva", "Maria Eduarda Santos", "Ana"].entries()) {
    const row = ana.locator(".finishers li").nth(3 - points[index]);
    assert.match(await row.textContent(), new RegExp(`${name}${decimal(speeds[index])} squares.*${points[index]} pt`));
  }
  await sees(ana, `Average rolls per player: ${decimal(mean_rolls)}`);
  await look(ana, "race-ending");
});

scene("pairs stay the same after a reload, and the board and its button fit a phone", [], async (room) => {
  const { ana } = await race(room, { mode: "pairs" }, ["Rui", "Eva", "Maria Eduarda Santos"]);
  for (const _ of ["before", "after"]) {
    await ana.getByRole("heading", { name: "Maria Eduarda Santos + Ana × Rui + Eva" }).waitFor();
    assert.deepEqual(await ana.getByRole("list", { name: "Rui + Eva" }).locator("bdi").allTextContents(), [
      "Rui",
      "Eva",
    ]);
    await ana.reload();
  }
  await sees(ana, "Order of play");
  for (const size of Object.values(SIZES)) {
    await ana.setViewportSize(size);
    for (const part of [ana.locator(".board"), ana.getByRole("button", { name: "Roll the die" })]) {
      const box = await part.boundingBox();
      assert(box.y + box.height <= size.height && box.x + box.width <= size.width, JSON.stringify([size, box]));
    }
  }
  await look(ana, "pairs", SIZES);
  await tap(ana, "What the squares do");
  await ana.getByRole("dialog").getByText("Pink: back to the start.").waitFor();
  await look(ana, "squares", SIZES);
});
