import assert from "node:assert/strict";
import { join } from "node:path";
import { battle, confirm, IN_ORDER, look, pickTeam, ROOT, scene, sees, tap, WALL } from "./support.js";

const SURNAMES = "Silva Santos Souza Soares Sales Simões Seixas Serra Sá Salles".split(" ");
const FIRST_NAMES = ["Maria Eduarda", "MARIA MADALENA", "João Guilherme", "Ana"];
const CLASS = FIRST_NAMES.flatMap((name) => SURNAMES.map((surname) => `${name} ${surname}`.slice(0, 20).trim()));
const TITLE = "Campeonato de Programação Orientada a Objetos da Turma A";

/** Nothing on the wall is cut, off the screen, or too small for the back of a room. */
async function checkWall(wall, name) {
  await wall.screenshot({ path: join(ROOT, `target/screenshots/wall-${name}.png`) });
  const faults = await wall.evaluate(() =>
    [...document.querySelectorAll(".wall bdi, .podium span")].flatMap((node) => {
      const range = document.createRange();
      range.selectNodeContents(node);
      const [text, card] = [range, node.closest("section, .card")].map((it) => it.getBoundingClientRect());
      const isInside = text.bottom <= Math.min(card.bottom, innerHeight) && text.right <= card.right;
      const isWhole = node.scrollWidth <= node.clientWidth + 1;
      const isLarge = Number.parseFloat(getComputedStyle(node).fontSize) >= 14;
      return isInside && isWhole && isLarge ? [] : [`${node.textContent}: ${[isInside, isWhole, isLarge]}`];
    }),
  );
  assert.deepEqual(faults, [], name);
  assert(await wall.evaluate("document.documentElement.scrollHeight <= innerHeight"), `${name} has to scroll`);
}

/** A browser with no window never hides a tab by itself. */
function setHidden(page, isHidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** Those given lose each of their battles at once. */
async function giveUp(puppets) {
  for (const puppet of puppets) {
    puppet.sends({ type: "forfeit" });
    puppet.sends({ type: "ping" });
    await puppet.gets("pong");
  }
}

for (const format of ["swiss", "round_robin", "knockout"]) {
  scene(`forty long names are whole on the wall, to the podium of a ${format}`, [], async (room) => {
    const [oak, wall, entrants] = [await room.puppet("Oak"), await room.open("#/projector", WALL), []];
    const names = format === "round_robin" ? CLASS.slice(0, 12) : CLASS;
    for (const name of names) entrants.push(await room.puppet(name));
    await sees(wall, `Who is here: ${names.length}`);
    await checkWall(wall, `${format}-room`);
    oak.sends({ type: "open_tournament", name: TITLE, format, break_seconds: null });
    await oak.gets("tournament");
    for (const entrant of entrants) entrant.sends({ type: "enter" });
    await sees(wall, `Entered: ${names.length}`);
    await checkWall(wall, `${format}-entries`);
    const rounds = format === "round_robin" ? 11 : 6;
    for (let round = 1; round <= rounds; round++) {
      oak.sends({ type: "next_round" });
      await wall.getByText(`· round ${round} of`).waitFor();
      await checkWall(wall, `${format}-round-${round}`);
      await giveUp(entrants.toReversed());
      await sees(wall, round < rounds ? `before round ${round + 1}` : "Podium");
    }
    await checkWall(wall, `${format}-podium`);
    assert((await wall.locator(".ceremony").innerText()).includes(TITLE));
    assert.equal(await wall.locator(".step-3 .creature").count(), format === "knockout" ? 2 : 1);
  });
}

scene("a projector that is opened after the end shows the podium, as in the manual", [], async (room) => {
  const [oak, entrants] = [
    await room.puppet("Oak", {
      type: "open_tournament",
      name: "Class cup",
      format: "round_robin",
      break_seconds: null,
    }),
    [],
  ];
  await oak.gets("tournament");
  for (const name of "Ana Bruno Carla Davi Elisa Felipe Gabi Heitor Iara João".split(" ")) {
    entrants.push(await room.puppet(name, { type: "enter" }));
    await entrants.at(-1).gets("done");
  }
  for (let round = 1; round < entrants.length; round++) {
    oak.sends({ type: "next_round" });
    for (const entrant of entrants) await entrant.gets("matched");
    await giveUp(entrants.toReversed());
  }
  const wall = await room.open("#/projector", WALL);
  await wall.locator(".step-1").getByText("Ana").waitFor();
  await wall.waitForLoadState("networkidle");
  await checkWall(wall, "podium");
});

scene("every phone shows the podium with no tap, and the host sees the standings and the winner", [], async (room) => {
  const oak = await room.puppet("Oak", { type: "open_tournament", name: "Copa", format: "round_robin" });
  const [host, ana, onlooker] = [await room.hostsPage(), await room.student(CLASS[1]), await room.student("Bia")];
  const rui = await room.puppet(CLASS[0], { type: "enter" });
  await tap(ana, "Enter the tournament");
  await sees(host, "Entered: 2");
  oak.sends({ type: "next_round" });
  await sees(host, "Standings");
  await rui.gets("matched");
  rui.sends(IN_ORDER);
  await pickTeam(ana);
  await rui.gets("started");
  rui.sends({ type: "forfeit" });
  const showsWinner = (page) => page.locator(".step-1").getByText(CLASS[1]).waitFor();
  await showsWinner(onlooker);
  await showsWinner(host);
  await showsWinner(ana);
  for (const text of [`Round 1: beat ${CLASS[0]}`, `Ahead of ${CLASS[0]} on points: 1 to 0.`]) await sees(ana, text);
  await look(ana, "podium", { 320: { width: 320, height: 568 } });
  await look(host, "host-podium", { laptop: WALL.viewport });
  const [file] = await Promise.all([host.waitForEvent("download"), tap(host, "CSV: Copa, #1")]);
  assert.match(file.suggestedFilename(), /copa/);
  await tap(ana, "Round 1: beat");
  await ana.waitForURL(/replay\/1/);
});

scene("a hidden tab is called back, the host sees it, and it is whole after being frozen", [], async (room) => {
  const [host, { ana, rui }] = [await room.hostsPage(), await battle(room)];
  const icon = () => ana.locator("link[rel=icon]").getAttribute("href");
  await tap(ana, "Attack");
  await rui.gets("attacked");
  await setHidden(ana, true);
  await sees(host, "Not looking (1): Ana.");
  rui.sends({ type: "attack" });
  await ana.waitForFunction(() => document.title.startsWith("🔔"));
  assert.match(await icon(), /calling/);

  // A new connection has to be told again.
  await room.kill();
  await room.start();
  await host.reload();
  await sees(host, "Not looking (1): Ana.");
  await setHidden(ana, false);
  await host.getByText("Not looking").first().waitFor({ state: "detached" });

  const tab = await ana.context().newCDPSession(ana);
  await tab.send("Page.setWebLifecycleState", { state: "frozen" });
  await room.kill();
  await room.start();
  await tab.send("Page.setWebLifecycleState", { state: "active" });
  await tap(ana, "Attack");
  await ana.waitForFunction(() => !document.title.startsWith("🔔"));
  assert.doesNotMatch(await icon(), /calling/);
});

scene("a secure page keeps the screen on and notifies, once the player agrees", [], async (room) => {
  const oak = await room.puppet("Oak", { type: "open_tournament", name: "Copa", format: "knockout" });
  const prepare = (page) =>
    page.addInitScript(() => {
      window.asked = [];
      Object.defineProperty(Notification, "permission", { value: "granted" });
      Notification.requestPermission = async () => "granted";
      WakeLock.prototype.request = async (kind) => window.asked.push(kind) && { release() {} };
      ServiceWorkerRegistration.prototype.getNotifications = async () => [];
      ServiceWorkerRegistration.prototype.showNotification = async (text) => window.asked.push(text);
    });
  const [ana, plain] = [await room.student("Ana", { site: "http://localhost", prepare }), await room.student("Rui")];
  for (const page of [ana, plain]) {
    await tap(page, "Enter the tournament");
    await sees(page, "you are in.");
  }
  assert.equal(await plain.getByRole("switch", { name: "notify me" }).count(), 0);
  assert.deepEqual(await ana.evaluate("asked"), []);
  await ana.getByRole("switch", { name: "notify me" }).click();
  await ana.evaluate(async () => {
    while (!(await navigator.serviceWorker.getRegistrations())[0]?.active) await new Promise(requestAnimationFrame);
  });
  await setHidden(ana, true);
  oak.sends({ type: "next_round" });
  await ana.waitForFunction(() => window.asked.length > 1);
  assert.deepEqual(await ana.evaluate("asked.slice(0, 2)"), ["screen", "The match has begun!"]);
});

scene("the host reaches and voids a match that is older than the newest fifty", [], async (room) => {
  for (let match = 1; match <= 51; match++) {
    const players = [
      await room.puppet(`A${match}`, { type: "join" }),
      await room.puppet(`B${match}`, { type: "join" }),
    ];
    for (const player of players) player.sends(IN_ORDER);
    await players[0].gets("started");
    await giveUp(players.slice(1));
    for (const player of players) player.hangsUp();
  }
  const host = await room.hostsPage();
  await tap(host, "Older ones");
  await confirm(host, "Void: A1 × B1, #1");
  await host.getByRole("button", { name: "Void" }).waitFor({ state: "detached" });
  assert(await host.getByRole("button", { name: "Older ones" }).isDisabled());
  await tap(host, "Newest ones");
  await sees(host, "A51 × B51");
});
