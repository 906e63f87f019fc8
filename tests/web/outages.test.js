import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { battle, confirm, look, pickTeam, relay, scene, sees, tap } from "./support.js";

scene("a page keeps pinging while its own timers stand still, as in a hidden tab", [], async (room) => {
  const prepare = (page) => page.addInitScript("window.setInterval = () => 0");
  const { ana, rui } = await battle(room, { prepare });
  assert.equal(ana.sent.find((message) => message.type === "hello").pings, true);
  // All that comes in must not pass for a ping that went out.
  const chatter = setInterval(() => rui.sends({ type: "chat", text: "oi" }), 300);
  room.cleanUps.push(() => clearInterval(chatter));
  ana.sent.length = 0;
  await sees(ana, "Rui: oi");
  await ana.getByRole("log").getByText("Rui: oi").nth(15).waitFor();
  assert(ana.sent.length >= 2 && ana.sent.every(({ type }) => type === "ping"), JSON.stringify(ana.sent));
});

scene("a move is sent with no ping, since its event shows that it came", [], async (room) => {
  const { ana, rui } = await battle(room);
  const sent = await ana.getByRole("button", { name: /^Attack/ }).evaluate((button) => {
    const [{ send }, types] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (line) {
      types.push(JSON.parse(line).type);
      send.call(this, line);
    };
    button.click();
    return [...types];
  });
  assert.deepEqual(sent, ["attack"]);
  await rui.gets("attacked");
  await sees(ana, "Waiting for Rui…");
});

scene("a hello that was delayed does not unseat the page that sent it", [], async (room) => {
  const { ana, rui } = await battle(room);
  const reload = () => ana.reload().then(() => sees(ana, "Your turn!"));
  await reload();
  const delayed = ana.sent.findLast((message) => message.type === "hello");
  await reload();
  const late = connect(room.port, "127.0.0.1");
  late.end(`${JSON.stringify(delayed)}\n`);
  assert.equal(JSON.parse(String(await once(late, "data")).split("\n")[0]).type, "error");
  await tap(ana, "Attack");
  await rui.gets("attacked");
});

scene("a page whose first welcome was lost still gets its name", [], async (room) => {
  const link = await relay(room);
  const ana = await room.open("", { port: link.port });
  await ana.getByLabel("Your name").fill("Ana");
  link.losesWelcome = true;
  await tap(ana, "Come in");
  await sees(ana, "Hello, Ana!");
  assert.equal(link.losesWelcome, false);
});

scene("a page comes back even while its plain requests get no answer, as after a long outage", [], async (room) => {
  const { ana } = await battle(room);
  await ana.route(
    (url) => url.pathname === "/",
    () => {},
  );
  await room.kill();
  await sees(ana, "Reconnecting…");
  await room.start();
  await sees(ana, "Rui lost the connection.");
});

/** Two pages in the battle of a tournament, behind one link, and the host beside the server. */
async function tournamentBattle(room) {
  const [host, link] = [await room.hostsPage(), await relay(room)];
  await tap(host, "Open it for entries");
  const pages = [await room.student("Ana", { port: link.port }), await room.student("Rui", { port: link.port })];
  for (const page of pages) await tap(page, "Enter the tournament");
  await sees(host, "Entered: 2");
  await tap(host, "Start round");
  for (const page of pages) await pickTeam(page);
  await sees(pages[0], "goes first");
  const isAnasTurn = await pages[0].getByText("Ana goes first").first().isVisible();
  return { host, link, pages: isAnasTurn ? pages : pages.reverse() };
}

scene(
  "a silent outage longer than the clocks heals by itself",
  ["--turn-seconds", "12", "--grace-seconds", "8"],
  async (room) => {
    const { host, link, pages } = await tournamentBattle(room);
    [link.up, link.down] = [false, false];
    for (const page of pages) await sees(page, "Reconnecting…");
    await sees(host, "Most of the room has lost its connection.");
    await look(host, "host-offline");
    [link.up, link.down] = [true, true];
    await pages[0]
      .getByRole("timer")
      .getByText(/^0:(0[1-9]|1[0-2])$/)
      .waitFor();
    await tap(pages[0], "Attack");
    await sees(pages[1], "Your turn!");
    for (const page of pages) await page.getByText("lost the connection").waitFor({ state: "detached" });
  },
);

scene("the host goes on without a room that is offline", ["--grace-seconds", "2"], async (room) => {
  const { host, link } = await tournamentBattle(room);
  [link.up, link.down] = [false, false];
  await confirm(host, "Go on without them");
  await host.getByText("Most of the room").waitFor({ state: "detached" });
  assert.equal(host.sent.filter(({ type }) => type === "next_round").length, 2);
});
