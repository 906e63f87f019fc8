// How quick the page is on a slow phone and a slow network. It prints figures, and judges none of them.

import { relay, scene, sees, tap } from "../support.js";

const [SLOWER, ROUND_TRIP_MS, CROWD, TAPS, FINGER_DOWN_MS] = [4, 200, 40, 6, 80];
const ON_OFFER = 'main button[aria-disabled="false"]';

/** Runs in the page: from the start of its loading to the first frame with a field. */
function timeEntry() {
  window.entryShown = (async () => {
    while (!document.querySelector("input")) await new Promise(requestAnimationFrame);
    return Math.round(performance.now());
  })();
}

/**
 * Runs in the page: from a finger's coming down to the end of the frame that shows its button pressed, and from its
 * lifting to the end of the first frame in which the button has answered.
 */
function timeTaps() {
  let pressed = 0;
  const followPress = async ({ timeStamp }) => {
    await new Promise(requestAnimationFrame);
    await new Promise((drawn) => setTimeout(drawn));
    pressed = performance.now() - timeStamp;
  };
  addEventListener("pointerdown", followPress, { capture: true });
  const look = (button) => `${button.isConnected} ${button.outerHTML} ${document.querySelector("dialog[open]")}`;
  const follow = async ({ target, timeStamp }) => {
    const button = target.closest("button");
    const before = look(button);
    do await new Promise(requestAnimationFrame);
    while (look(button) === before);
    setTimeout(() => window.answeredAfter({ pressed, answered: performance.now() - timeStamp }));
  };
  addEventListener("pointerup", (lift) => lift.target.closest("button") && follow(lift), { capture: true });
}

async function timeOf(page, button) {
  // A person looks before tapping.
  await button.waitFor();
  await page.waitForTimeout(500);
  const times = new Promise((answered) => Object.assign(page, { answered }));
  await button.click({ delay: FINGER_DOWN_MS });
  return times;
}

async function report(what, tapOnce, count = TAPS) {
  const taps = [];
  for (let index = 0; index < count; index++) taps.push(await tapOnce(index));
  const figures = ["pressed", "answered"].map((stage) => {
    const times = taps.map((one) => Math.round(one[stage])).sort((one, other) => one - other);
    return `${stage} in ${times[count >> 1]} ms (worst ${times.at(-1)})`;
  });
  console.log(`${what}, median of ${count}: ${figures.join(", ")}`);
}

scene(`a CPU ${SLOWER} times slower, and round trips of ${ROUND_TRIP_MS} ms`, [], async (room) => {
  for (let number = 1; number < CROWD; number++) await room.puppet(`Maria Eduarda ${number}`);
  // The server compresses its files for the first visitor.
  await fetch(`http://${room.address}/`);
  const link = await relay(room, ROUND_TRIP_MS);
  const prepare = async (page) => {
    await page.exposeFunction("answeredAfter", (time) => page.answered?.(time));
    await page.addInitScript(timeEntry);
    await page.addInitScript(timeTaps);
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWER });
  };
  const ana = await room.open("", { port: link.port, reducedMotion: "no-preference", prepare });
  const button = (name) => ana.getByRole("button", { name }).first();
  const timeToEntry = () => ana.evaluate("window.entryShown");
  console.log(`First load, to the name's field: ${await timeToEntry()} ms, ${link.bytes} bytes`);
  await ana.reload();
  console.log(`Second load: ${await timeToEntry()} ms`);
  await ana.getByLabel("Your name").fill("Ana");
  await ana.keyboard.press("Enter");
  await sees(ana, "Hello, Ana!");

  await report(`Challenge, in a lobby of ${CROWD}`, async () => {
    const time = await timeOf(ana, button("Challenge:"));
    await ana.keyboard.press("Escape");
    return time;
  });
  await report("Easy, in that lobby", () => timeOf(ana, button("Easy")), 1);
  await report("Picking a team", (index) => timeOf(ana, ana.locator(".species").nth(index)));
  await report("Ready", () => timeOf(ana, button("Ready")), 1);
  // Attack goes off when the arena shows a faint, which may be in the middle of a tap.
  await report("A move in a battle", () => timeOf(ana, ana.locator(`${ON_OFFER}.switch`).first()));
  await tap(ana, "Give up");
  await timeOf(ana, ana.getByRole("dialog").getByRole("button").last());
  await tap(ana, "Lobby");
  await timeOf(ana, button("GLORI for 4"));
  await report("A roll in GLORI", () => timeOf(ana, ana.locator(ON_OFFER).first()), 4);
});
