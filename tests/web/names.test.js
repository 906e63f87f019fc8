import assert from "node:assert/strict";
import { battle, confirm, giveOrder, lookClosely, newTab, relay, scene, sees, storageOf, tap } from "./support.js";

function hasKey(page, name) {
  const isKept = (name) => Object.values(localStorage).some((it) => it.includes(`"${name}"`) && it.includes('"key"'));
  return page.waitForFunction(isKept, name);
}

async function typeName(page, name) {
  await page.bringToFront();
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

async function giveUp(page) {
  await confirm(page, "Give up");
  await tap(page, "Lobby");
}

/** Ana's name is registered, and she has gone home. */
async function registerAna(room) {
  const [ana, oak] = [await room.puppet("Ana", { type: "register" }), await room.puppet("Oak")];
  await ana.gets("registered");
  oak.sends({ type: "kick", name: "Ana" });
  await oak.gets("done");
  return oak;
}

async function askTheHost(room, name, options) {
  const page = await room.open("", options);
  await typeName(page, name);
  await tap(page, "It is me: ask the host");
  return page;
}

function numberOn(page) {
  return page.getByText(/^\d+$/).textContent();
}

/** The number is random, so it may also be part of the port or the fingerprint. */
function seesAsker(host, number) {
  return host.getByRole("region", { name: "Who is asking to come in" }).getByText(number, { exact: true }).waitFor();
}

scene("two friends at one browser notice nothing, evening after evening", [], async (room) => {
  let ana = await room.student("Ana");
  assert(!ana.sent.some(({ type }) => type === "register"));
  for (let evening = 1; evening <= 3; evening++) {
    const rui = await newTab(ana);
    await tap(rui, "Change name");
    await typeName(rui, "rui");
    await sees(rui, "Hello, rui!");
    await tap(ana, "Play here");
    await tap(ana, "Play now");
    await sees(ana, "Waiting for more players");
    await tap(rui, "Play now");
    for (const name of ["Ana", "rui"]) await hasKey(ana, name);
    for (const page of [ana, rui]) assert.equal(await page.locator(".toast, dialog").count(), 0);
    await giveUp(ana);
    await tap(rui, "Lobby");

    // Only the keys last for ever.
    await ana.evaluate(() => {
      for (const [name, text] of Object.entries(localStorage)) localStorage[name] = text.replace('"token":"', "$&old");
    });
    const [device, address] = [ana.context(), ana.url()];
    for (const page of [ana, rui]) await page.close();
    await room.restartAWeekLater();
    ana = await device.newPage();
    await ana.goto(address);
    await tap(ana, "Change name");
    await typeName(ana, "Ana");
    await sees(ana, "Hello, Ana!");
  }
  const stranger = await room.open();
  await typeName(stranger, "Rui");
  await sees(stranger, "The name Rui is somebody's already.");
});

scene("entering a tournament registers a name, but not where its key cannot be stored", [], async (room) => {
  const oak = await room.puppet("Oak", { type: "open_tournament", name: "Copa", format: "swiss" });
  await oak.gets("tournament");
  const refuseStorage = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  const bia = await room.student("Bia", { prepare: (page) => page.addInitScript(refuseStorage) });
  const ana = await room.student("Ana");
  for (const page of [bia, ana]) {
    await tap(page, "Enter the tournament");
    await sees(page, "You are in.");
  }
  await hasKey(ana, "Ana");
  await sees(bia, "Entered: 2");
  assert(!bia.sent.some(({ type }) => type === "register"));
});

scene("a key that a drop swallows is asked for again", [], async (room) => {
  const loseTheKey = (near) => {
    const far = near.connectToServer();
    far.onMessage((text) => (JSON.parse(text).type === "registered" ? near.close() : near.send(text)));
  };
  const ana = await room.student("Ana", { prepare: (page) => page.routeWebSocket(/ws$/, loseTheKey) });
  await tap(ana, "Easy");
  await hasKey(ana, "Ana");
  await sees(ana, "Ready! (0/6)");
  // A kick voids her token, so only the key can let her in.
  await room.puppet("Oak", { type: "kick", name: "Ana" });
  await tap(ana, "Come in");
  await sees(ana, "Hello, Ana!");
});

scene("a name that is somebody's is one tap from a free name, and from the roll call", [], async (room) => {
  await registerAna(room);
  const [host, other, ana] = [await room.hostsPage(), await room.open(), await room.open()];
  for (const page of [other, ana]) await typeName(page, "Ana");
  await sees(other, "The name Ana is somebody's already.");
  await lookClosely(other, "name-taken");
  await other.getByLabel("A code or your key").fill("000000");
  await tap(other, "Come in");
  await sees(other, "That code is not good");
  await tap(other, "Play as Ana 2");
  await sees(other, "Hello, Ana 2!");

  await host.getByRole("switch", { name: "Roll call" }).click();
  await tap(ana, "Answer the roll call");
  await sees(ana, "Hello, Ana!");
  await hasKey(ana, "Ana");
});

scene("whoever asks the host can give up, be turned away, or be let in after a drop", [], async (room) => {
  await registerAna(room);
  const [host, link] = [await room.hostsPage(), await relay(room)];
  const other = await askTheHost(room, "Ana");
  await seesAsker(host, await numberOn(other));
  await lookClosely(other, "asking");
  await tap(other, "Stop asking");
  await host.getByRole("button", { name: "Let in" }).waitFor({ state: "detached" });
  await tap(other, "It is me: ask the host");
  await tap(host, `Turn away: Ana, ${await numberOn(other)}`);
  await sees(other, "The host did not let you in.");
  await sees(other, "Play as Ana 2");

  const ana = await askTheHost(room, "Ana", { port: link.port });
  await numberOn(ana);
  link.down = false;
  await sees(ana, "Reconnecting…");
  link.down = true;
  await tap(host, `Let in: Ana, ${await numberOn(ana)}`);
  await sees(ana, "Hello, Ana!");
  await hasKey(ana, "Ana");
});

scene("the host sees who is asking from anywhere on the page, and no button moves", [], async (room) => {
  for (const name of ["Ana", "Maria Aparecida Neves"]) await room.puppet(name);
  const host = await room.hostsPage();
  await sees(host, "With 30 people");
  await sees(host, "With 2 people");
  await host.evaluate("scrollTo(0, 300)");
  const placeOf = (name) => host.getByRole("button", { name }).first().boundingBox();
  const before = await placeOf("Kick: Ana");
  const numbers = [];
  for (const name of ["Ana", "Maria Aparecida Neves", "Ana", "Ana", "Ana"]) {
    numbers.push(await numberOn(await askTheHost(room, name)));
  }
  await sees(host, "+2");
  assert.deepEqual(await placeOf("Kick: Ana"), before);
  const second = await placeOf("Let in: Maria");
  assert(second.y > 0 && second.y + second.height < 720);
  await host.getByRole("button", { name: `Turn away: Ana, ${numbers[0]}` }).click();
  await seesAsker(host, numbers[3]);
  assert.deepEqual(await placeOf("Let in: Maria"), second);
  await lookClosely(host, "host-asking");
  await tap(host, /^\+\d$/);
  await host.getByRole("dialog").getByRole("button", { name: numbers[4] }).click();
  await sees(host, "Done.");
});

scene(
  "a player goes on at another device, and can still come back to the first",
  ["--password", "giz"],
  async (room) => {
    const ana = await room.comeIn("Ana", "giz");
    await tap(ana, "Easy");
    await hasKey(ana, "Ana");
    await ana.goBack();
    await tap(ana, "Play on another device");
    const [code] = (await ana.getByRole("dialog").textContent()).match(/\d{6}/);
    await lookClosely(ana, "link");
    const laptop = await room.comeIn("Ana", "giz");
    await laptop.getByLabel("A code or your key").fill(code);
    await tap(laptop, "Come in");
    await sees(laptop, "Ready! (0/6)");
    await hasKey(laptop, "Ana");
    await sees(ana, "open in another tab, or on another device");
    await tap(ana, "Play here");
    await sees(ana, "Ready! (0/6)");
    await sees(laptop, "open in another tab, or on another device");
  },
);

scene("signing out asks first only if it forfeits, and leaves nothing in any tab", [], async (room) => {
  const { ana, rui } = await battle(room);
  await hasKey(ana, "Ana");
  const { key, token } = Object.assign({}, ...ana.heard);
  assert((await storageOf(ana)).includes(key));
  const [older, playing] = [await newTab(ana), await ana.context().newPage()];
  await sees(older, "Your turn!");
  // This tab hears nothing of the sign-out, as one that is closed and later restored.
  await older.goto("about:blank");
  await playing.goto(ana.url());
  await sees(playing, "Your turn!");
  await confirm(ana, "Sign out");
  assert.equal((await rui.gets("ended")).reason, "forfeit");
  await older.goBack();
  for (const tab of [ana, playing, older]) {
    assert.equal(await tab.getByLabel("Your name").inputValue(), "");
    assert.doesNotMatch(await storageOf(tab), new RegExp(`Ana|${key}|${token}`));
  }
  await typeName(older, "Ana");
  await tap(older, "Play as Ana 2");
  await sees(older, "Hello, Ana 2!");
  await lookClosely(older, "lobby-account");
  await tap(older, "Sign out");
  await sees(older, "You are signed out");
});

scene("the host renames, merges and forgets, and the players' pages follow", [], async (room) => {
  const [host, { ana }] = [await room.hostsPage(), await battle(room)];
  await hasKey(ana, "Ana");
  await giveOrder(host, "Ana", "Rename", "Aninha");
  await sees(host, "Somebody who is in a match cannot be renamed");
  await giveUp(ana);
  await giveOrder(host, "Ana", "Rename", "Rui");
  await sees(host, "merge the two");
  await giveOrder(host, "Ana", "Rename", "Aninha");
  await sees(ana, "Hello, Aninha!");
  await hasKey(ana, "Aninha");

  const address = ana.url();
  await ana.goto("about:blank");
  await host.getByRole("button", { name: "More…: Aninha" }).waitFor({ state: "detached" });
  await host.getByLabel("Somebody who is not here").fill("aninha");
  await host.keyboard.press("Enter");
  await tap(host, "Rename");
  await host.getByLabel("aninha's new name").last().fill("Ana Lu");
  await lookClosely(host, "host-rename");
  await tap(host, "Rename");
  await sees(host, "Ana Lu × Rui");
  await ana.goto(address);
  await sees(ana, "Hello, Ana Lu!");

  await room.puppet("Zeca");
  await giveOrder(host, "Rui", "Merge", "Zeca");
  await sees(host, "Give Rui's results to Zeca? It cannot be undone.");
  await tap(host, "Merge");
  await sees(host, "Ana Lu × Zeca");
  await tap(host, "More…: Ana Lu");
  await tap(host, "Forget");
  await sees(host, /Erase Ana Lu .* It cannot be undone/);
  await tap(host, "Forget");
  await sees(host, "*** × Zeca");
  await sees(ana, "The host has removed you");
});

scene("the host is offered the roll call when the address has changed", [], async (room) => {
  // A test's server listens on loopback alone, so it has no address that could change.
  const sayItHas = (near) =>
    near
      .connectToServer()
      .onMessage((text) => near.send(text.replace('"address_changed":false', '"address_changed":true')));
  const host = await room.hostsPage({ prepare: (page) => page.routeWebSocket(/ws$/, sayItHas) });
  await sees(host, "The address has changed");
  await lookClosely(host, "host-moved");
});
