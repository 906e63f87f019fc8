import assert from "node:assert/strict";
import { battle, relay, scene, sees, tap } from "./support.js";

/** Safari counts no taps. */
const LIKE_AN_IPHONE = {
  hasTouch: true,
  prepare: (page) => page.addInitScript('Object.defineProperty(UIEvent.prototype, "detail", { value: 1 })'),
};

function buttonOf(page, name) {
  return page.getByRole("button", { name }).first();
}

async function middleOf(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Its taps come when the test says that they do, however slow the machine is. */
async function fingerOn(page) {
  const [device, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
  return async (point, seconds) => {
    const touch = (type, touchPoints, timestamp) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    await page.evaluate('void (released = new Promise((done) => addEventListener("mouseup", () => setTimeout(done))))');
    await touch("touchStart", [point], start + seconds);
    await touch("touchEnd", [], start + seconds + 0.05);
    await page.evaluate("released");
  };
}

function countOf(page, type) {
  return page.sent.filter((message) => message.type === type).length;
}

scene("a double tap neither acts on the next screen nor plays two turns", ["--rolls", "50"], async (room) => {
  const ana = await room.student("Ana", LIKE_AN_IPHONE);
  const [touch, easy] = [await fingerOn(ana), await middleOf(buttonOf(ana, "Easy"))];
  await touch(easy, 0);
  await sees(ana, "Ready! (0/6)");
  const species = await middleOf(ana.locator(".species").first());
  // Wherever the two screens put them, a species is now where "Easy" was.
  await ana
    .locator(".species")
    .first()
    .evaluate(
      (tile, shift) => Object.assign(tile.style, { translate: shift, zIndex: 9, position: "relative" }),
      `${easy.x - species.x}px ${easy.y - species.y}px`,
    );
  await touch(easy, 0.2);
  await touch(easy, 1);
  await sees(ana, "Ready! (1/6)");
  await tap(ana, "At random");
  await tap(ana, "Ready! (6/6)");

  const attack = ana.getByRole("button", { name: /^Attack/, disabled: false });
  const point = await middleOf(attack);
  await touch(point, 100);
  await sees(ana, /Ana's \w+ hit/);
  await attack.waitFor();
  await touch(point, 100.2);
  await tap(ana, "Give up");
  await ana.getByRole("dialog").waitFor();
  assert.equal(countOf(ana, "attack"), 1);
});

scene(
  "a press that began before the turn plays nothing, and nor does a held Enter",
  ["--rolls", "50"],
  async (room) => {
    const { ana, rui } = await battle(room);
    const attack = (disabled) => ana.getByRole("button", { name: /^Attack/, disabled });
    await attack(false).focus();
    await ana.keyboard.down("Enter");
    await rui.gets("attacked");
    const { x, y } = await middleOf(attack(true));
    await ana.mouse.move(x, y);
    await ana.mouse.down();
    rui.sends({ type: "attack" });
    await attack(false).waitFor();
    await ana.mouse.up();
    await ana.keyboard.down("Enter");
    await ana.keyboard.up("Enter");
    await tap(ana, "Give up");
    await ana.getByRole("dialog").waitFor();
    assert.equal(countOf(ana, "attack"), 1);
  },
);

scene("banners move no button, and leave the language within reach", [], async (room) => {
  const ana = await room.student("Ana");
  const before = await buttonOf(ana, "Play now").boundingBox();
  await room.puppet("Oak", { type: "announce", text: "Five minutes left" }, { type: "settings", paused: true });
  await room.puppet("Rui", { type: "challenge", name: "Ana" });
  for (const text of ["Five minutes left", "stopped the clocks", "Rui has challenged you!"]) await sees(ana, text);
  assert.deepEqual(await buttonOf(ana, "Play now").boundingBox(), before);
  await tap(ana, "Português");
  await sees(ana, "Rui desafiou você!");
});

scene("on the narrowest phone, banners cover neither the header nor a match's buttons", [], async (room) => {
  const { ana, rui } = await battle(room, { viewport: { width: 320, height: 568 } });
  const coveredOf = (controls) =>
    ana.locator(controls).evaluateAll((all) => {
      const banners = [...document.querySelectorAll(".alerts .banner")].map((it) => it.getBoundingClientRect());
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return all.filter((it) => banners.some((box) => meet(box, it.getBoundingClientRect()))).map((it) => it.outerHTML);
    });
  await room.puppet("Oak", { type: "announce", text: "Five minutes left" }, { type: "settings", paused: true });
  await sees(ana, "stopped the clocks");
  assert.deepEqual(await coveredOf(".of-match button, .status button, .controls button"), []);
  rui.sends({ type: "forfeit" });
  await tap(ana, "Lobby");
  await sees(ana, "Hello, Ana!");
  assert.deepEqual(await coveredOf("header, h1"), []);
});

scene("a button looks busy until the server answers, and asks once", [], async (room) => {
  const link = await relay(room);
  const ana = await room.student("Ana", { port: link.port });
  await sees(ana, "Nobody is waiting");
  link.down = false;
  const isBusy = await buttonOf(ana, "Play now").evaluate((button) => {
    for (const _ of [1, 2]) button.click();
    return button.hasAttribute("data-busy");
  });
  assert(isBusy);
  await sees(ana, "Reconnecting…");
  await ana.locator("[data-busy]").waitFor({ state: "detached" });
  assert.equal(countOf(ana, "join"), 1);
});
