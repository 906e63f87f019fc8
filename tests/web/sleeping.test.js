import assert from "node:assert/strict";
import { battle, launch, scene, sees, tap } from "./support.js";

scene("a page that comes out of the back/forward cache is whole, and plays on", ["--rolls", "50"], async (room) => {
  const browser = await launch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  room.cleanUps.push(() => browser.close());
  const { ana, rui } = await battle(room, { browser });
  // Playwright loses track of a page that was restored.
  const tab = await ana.context().newCDPSession(ana);
  const run = async (expression) =>
    (await tab.send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;
  await tab.send("Page.enable");
  await tap(ana, "Attack");
  await rui.gets("attacked");
  await ana.goto(new URL("/?another#/projector", ana.url()).href);
  const leftAt = Date.now();
  assert.equal((await rui.gets("presence")).online, false);
  assert(Date.now() - leftAt < 6000, "the server had to wait for silence");
  rui.sends({ type: "attack" });
  await rui.gets("attacked");

  const back = new Promise((navigated) => tab.once("Page.frameNavigated", navigated));
  await run("history.back()");
  assert.equal((await back).type, "BackForwardCacheRestore");
  assert.equal((await rui.gets("presence")).online, true);
  await run(`(async () => {
    const choice = () => document.querySelector('main button[aria-disabled="false"]');
    while (!choice() || document.querySelector(".alerts .banner")) await new Promise(requestAnimationFrame);
    choice().click();
  })()`);
  assert.equal((await rui.gets("attacked")).seat, 1);
});

scene("a page that was frozen until the server let it go is whole, and plays on", ["--rolls", "50"], async (room) => {
  const { ana, rui } = await battle(room);
  const tab = await ana.context().newCDPSession(ana);
  await tap(ana, "Attack");
  await rui.gets("attacked");
  // Playwright keeps every page in sight, and Chromium freezes none that is. So the debugger stops it.
  await tab.send("Debugger.enable");
  await tab.send("Debugger.pause");
  assert.equal((await rui.gets("presence")).online, false);
  rui.sends({ type: "attack" });
  await rui.gets("attacked");
  await tab.send("Debugger.resume");
  assert.equal((await rui.gets("presence")).online, true);
  await sees(ana, /Rui's \w+ hit/);
  await tap(ana, "Attack");
  assert.equal((await rui.gets("attacked")).seat, 1);
});
