import assert from "node:assert/strict";
import { battle, relay, scene, sees, tap, WALL } from "./support.js";

const KNOCKOUT = { type: "open_tournament", name: "Copa", format: "knockout" };
/** What IP and TCP add to a ping, to its pong, and to the acknowledgement of that. */
const HEADERS_A_PING = 3 * 52;

/** Each drawing sets the title, so this counts them in `window.drawings`. The page's socket is left in `page.socket`. */
async function prepare(page) {
  page.on("websocket", (socket) => Object.assign(page, { socket }));
  await page.addInitScript(() => {
    window.drawings = 0;
    Object.defineProperty(document, "title", { set: () => window.drawings++ });
  });
}

function nextPong(page) {
  return page.socket.waitForEvent("framereceived", ({ payload }) => JSON.parse(payload).type === "pong");
}

scene("an idle screen only pings, within 150 bytes a second, and is not drawn again", [], async (room) => {
  for (let number = 1; number <= 30; number++) await room.puppet(`Aluno ${number}`);
  const link = await relay(room);
  const pages = [
    await room.student("Ana", { prepare, port: link.port }),
    await room.hostsPage({ prepare }),
    await room.open("#/projector", { ...WALL, prepare }),
    await room.student("Bia", { prepare }),
    await room.student("Caio", { prepare }),
  ];
  await tap(pages[3], "Ranking");
  await pages[4].goto(`${pages[4].url()}#/tournament`);
  await Promise.all(pages.map(nextPong));
  await nextPong(pages[0]);
  const drawings = () => Promise.all(pages.map((page) => page.evaluate("drawings")));
  const [start, bytes, drawn] = [Date.now(), link.bytes, await drawings()];
  for (const page of pages) page.sent.length = 0;
  for (const _ of [1, 2]) await nextPong(pages[0]);

  const cost = (link.bytes - bytes + 2 * HEADERS_A_PING) / ((Date.now() - start) / 1000);
  assert(cost <= 150, `${cost} bytes a second`);
  for (const { sent } of pages)
    assert(sent.length <= 3 && sent.every(({ type }) => type === "ping"), JSON.stringify(sent));
  assert(drawn.every((count) => count > 0));
  assert.deepEqual(await drawings(), drawn);
});

scene("a clock runs on a screen that hears nothing", [], async (room) => {
  const { ana } = await battle(room);
  for (const _ of [1, 2, 3]) {
    const shown = await ana.getByRole("timer").textContent();
    await ana.getByRole("timer").filter({ hasNotText: shown }).waitFor();
  }
});

scene("a lobby that comes back is whole, and has no challenge that was taken back meanwhile", [], async (room) => {
  const link = await relay(room);
  const ana = await room.student("Ana", { port: link.port });
  const rui = await room.puppet("Rui", { type: "challenge", name: "Ana" });
  await sees(ana, "Rui has challenged you!");
  [link.up, link.down] = [false, false];
  rui.hangsUp();
  await room.puppet("Bia");
  await room.puppet("Oak", KNOCKOUT);
  await sees(ana, "Reconnecting…");
  [link.up, link.down] = [true, true];
  await sees(ana, "Enter the tournament");
  await sees(ana, "Bia");
  assert.doesNotMatch(await ana.locator("body").innerText(), /Rui/);
});

scene("nobody is offered a challenge to an entrant, or an entry that is too late", [], async (room) => {
  const [oak, ana] = [await room.puppet("Oak", KNOCKOUT), await room.student("Ana")];
  for (const name of ["Rui", "Bia", "Caio"]) await (await room.puppet(name, { type: "enter" })).gets("done");
  await room.puppet("Davi");
  await sees(ana, "Enter the tournament");
  await ana.getByRole("button", { name: "Challenge: Davi" }).waitFor();
  oak.sends({ type: "next_round" });
  await sees(ana, "round 1 of 2");
  // The one with a bye is in no match, and is still not to be had.
  assert.equal(
    await ana
      .getByRole("listitem")
      .filter({ hasText: /^(Rui|Bia|Caio)free$/ })
      .count(),
    1,
  );
  assert.deepEqual(await ana.getByRole("button", { name: /^(Challenge:|Enter)/ }).allTextContents(), ["Challenge"]);
});
