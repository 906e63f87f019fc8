import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { confirm, HOST_KEY, HOSTS_LINK, look, scene, sees, tap } from "./support.js";

const PASSWORD = ["--password", "giz"];

function lastHello(page) {
  return page.sent.findLast((message) => message.type === "hello");
}

function assertNeverSent(page, ...secrets) {
  for (const secret of secrets) assert(!JSON.stringify(page.sent).includes(secret), `${secret} was sent`);
}

async function isAskedFor(page, label) {
  await page.getByLabel(label).waitFor();
  assert.equal(await page.locator(".problem").textContent(), "");
}

scene("another server at the address is told no password, token, session or host key", PASSWORD, async (room) => {
  const [host, ana] = [await room.hostsPage(), await room.comeIn("Ana", "giz")];
  await sees(ana, "Hello, Ana!");
  const { session } = lastHello(ana);
  assert.match(session, /^[0-9a-f]{32}$/);
  const { token } = ana.heard.find(({ type }) => type === "welcome");
  await room.kill();
  for (const page of [host, ana]) await sees(page, "Reconnecting…");
  [host.sent.length, ana.sent.length] = [0, 0];
  room.flags = ["--in-memory", "--allow-host", "sala.test", "--password", "lousa"];
  await room.start();
  await isAskedFor(ana, "password");
  await isAskedFor(host, "The host key");

  // What is typed for one server does not go to the next either.
  await ana.getByLabel("password").fill("lousa");
  await room.replaceServer("--password", "mesa");
  const answered = ana.waitForEvent("websocket").then((socket) => socket.waitForEvent("close"));
  await tap(ana, "Come in");
  await answered;
  await room.replaceServer();
  await tap(ana, "Come in");
  await sees(ana, "Hello, Ana!");
  assertNeverSent(ana, "giz", "lousa", token, session);
  assertNeverSent(host, HOST_KEY);
});

scene("a password that is stored as bare text goes only to the player's last server", PASSWORD, async (room) => {
  const oak = await room.puppet("Oak", { type: "about" });
  const { id } = await oak.gets("about");
  const browserOf = (name, server) => {
    const stored = { password: '"giz"', player: JSON.stringify({ name, server, key: "her key" }) };
    return room.open("", { prepare: (page) => page.addInitScript((all) => Object.assign(localStorage, all), stored) });
  };
  await sees(await browserOf("Ana", id), "Hello, Ana!");
  for (const server of ["another", undefined]) {
    const page = await browserOf("Bia", server);
    await isAskedFor(page, "password");
    assertNeverSent(page, "giz", "her key");
  }
});

scene("a player who is stored whole keeps the key from the server before", [], async (room) => {
  const ana = await room.puppet("Ana", { type: "register" }, { type: "about" });
  const [{ key }, { id }] = [await ana.gets("registered"), await ana.gets("about")];
  ana.hangsUp();
  const player = JSON.stringify({ name: "Ana", server: "another", key: "her other key", earlier: { server: id, key } });
  const prepare = (page) => page.addInitScript((text) => localStorage.setItem("player", text), player);
  const page = await room.open("", { prepare });
  await sees(page, "Hello, Ana!");
  assertNeverSent(page, "her other key");
});

scene("the host sets and removes the password, and it is sent only while it is asked for", [], async (room) => {
  const host = await room.hostsPage();
  const wall = await room.open("#/projector");
  await sees(wall, "Who is here");
  await sees(host, "The server needs no password.");
  await host.getByLabel("new password").fill("giz");
  await host.keyboard.press("Enter");
  await sees(wall, "The server needs its password.");
  const ana = await room.comeIn("Ana", "giz");
  await sees(ana, "Hello, Ana!");
  await confirm(host, "Remove the password");
  await sees(host, "The server needs no password.");
  ana.sent.length = 0;
  await ana.reload();
  await sees(ana, "Hello, Ana!");
  assertNeverSent(ana, "giz");
});

scene("a page gives its password again to its own server, which has kept it", PASSWORD, async (room) => {
  const ana = await room.comeIn("Ana", "giz");
  await sees(ana, "Hello, Ana!");
  await room.kill();
  await sees(ana, "Reconnecting…");
  room.flags = room.flags.filter((flag) => !PASSWORD.includes(flag));
  await room.start();
  await ana.getByText("Reconnecting…").waitFor({ state: "detached" });
  await sees(ana, "Hello, Ana!");
  assert.equal(lastHello(ana).password, "giz");
});

scene("the host key is taken only on the server's machine, or over https", [], async (room) => {
  const far = await room.open(HOSTS_LINK);
  await sees(far, `Open http://localhost:${room.port}/#/host on the computer that runs the server.`);
  assert.equal(new URL(far.url()).hash, "#/host");
  await look(far, "host-elsewhere");
  await (await room.puppet("Oak", { type: "settings", locked: true })).gets("done");
  await far.goto(far.url().replace("#/host", "#/projector"));
  await sees(far, "The host has locked the server");
  await sees(far, "does not take the host key here");
  assert.equal(await far.locator("input").count(), 0);
  assert.doesNotMatch(await far.evaluate("JSON.stringify([sessionStorage, localStorage])"), /only them/);
  assertNeverSent(far, HOST_KEY);
  await room.hostsPage({ site: "https://sala.test", ignoreHTTPSErrors: true });
});

scene("a student behind a guesser waits and gets in, and the host sees the guessing", PASSWORD, async (room) => {
  const [host, ana] = [await room.hostsPage(), await room.open()];
  await ana.getByLabel("Your name").fill("Ana");
  await ana.getByLabel("password").fill("giz");
  const guesser = connect(room.port, "127.0.0.1").resume();
  await once(guesser, "connect");
  const guess = () => guesser.write('{"type":"hello","name":"Zeca","password":"no"}\n{"type":"ping"}\n');
  const guessing = setInterval(guess, 50);
  const stop = () => [clearInterval(guessing), guesser.destroy()];
  room.cleanUps.push(stop);
  await sees(host, "Somebody is guessing the password, from 127.0.0.1.");
  await tap(ana, "Come in");
  await sees(ana, "Waiting for a turn to get in...");
  stop();
  await sees(ana, "Hello, Ana!");
  await look(host, "host-guessing");
});

scene("the key that comes with a host's code is kept", [], async (room) => {
  const squatter = await room.puppet("Ana", { type: "register" });
  await squatter.gets("registered");
  const oak = await room.puppet("Oak", { type: "reseat", name: "Ana" });
  const ana = await room.open();
  await ana.getByLabel("Your name").fill("Ana");
  await tap(ana, "Come in");
  await ana.getByLabel("A code or your key").fill((await oak.gets("code")).code);
  await tap(ana, "Come in");
  await sees(ana, "Hello, Ana!");
  // A kick voids her token, so only the key can let her in.
  oak.sends({ type: "kick", name: "Ana" });
  await tap(ana, "Come in");
  await sees(ana, "Hello, Ana!");
});
