// A busy phone may hear the server's answer before it has drawn the screen that waits for it.

import assert from "node:assert/strict";
import { IN_ORDER, scene, sees, tap } from "./support.js";

/** The page draws nothing from now until `drawAgain()`. */
const HOLD_DRAWING = `{
  const [later, held] = [setTimeout, []];
  window.setTimeout = (job, delay) => (job.name === "redraw" ? void held.push(job) : later(job, delay));
  window.drawAgain = () => {
    window.setTimeout = later;
    for (const job of held) later(job);
  };
}`;

/** Waits for this text to come over a socket that the page has yet to open. */
function hears(page, text) {
  return new Promise((done) => {
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => payload.includes(text) && done()));
  });
}

scene("a password never moves into another field", ["--password", "giz"], async (room) => {
  await sees(await room.comeIn("Ana", "giz"), "Hello, Ana!");
  const other = await room.open();
  await other.getByLabel("Your name").fill("Ana");
  await other.getByLabel("password").fill("giz");
  await other.evaluate(HOLD_DRAWING);
  await Promise.all([hears(other, "name_taken"), tap(other, "Come in")]);
  await other.evaluate("drawAgain()");
  assert.equal(await other.getByLabel("A code or your key").inputValue(), "");
  assert.equal(await other.getByLabel("Your name").inputValue(), "Ana");
});

scene("a battle starts with the arena in sight, however far down the team was chosen", [], async (room) => {
  let started;
  const prepare = (page) => {
    started = hears(page, '"type":"started"');
  };
  const ana = await room.student("Ana", { viewport: { width: 320, height: 568 }, prepare });
  await tap(ana, "Play now");
  await sees(ana, "Waiting for more players");
  await room.puppet("Rui", { type: "join" }, IN_ORDER);
  await sees(ana, "Ready! (0/6)");
  assert((await ana.evaluate("scrollTo(0, 1000), scrollY")) > 0);
  await ana.evaluate(HOLD_DRAWING);
  // This key sends a random team.
  await ana.keyboard.press("?");
  await started;
  await ana.evaluate("drawAgain()");
  await sees(ana, "Your turn!");
  assert.equal(await ana.evaluate("scrollY"), 0);
});
