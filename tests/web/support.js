// A real server and a real browser. The page is asked for by a name that is not `localhost`, so it lacks all that a
// secure context would give it, as on a classroom's network. Only the host's page is at `localhost`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const HOST_KEY = "a key for the tests & only them";
export const HOSTS_LINK = `#host=${encodeURIComponent(HOST_KEY)}`;
const SIZES = { phone: { width: 360, height: 640 }, laptop: { width: 1280, height: 720 } };
export const WALL = { viewport: SIZES.laptop };
/** Only a failing test waits this long. */
export const PATIENCE_MS = 30_000;

let browser;

export function launch(options) {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const args = ["--host-resolver-rules=MAP sala.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"];
  return chromium.launch({ executablePath, args, ...options });
}

before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test with a server of its own. It fails if any page logs an error, or asks another host for anything. */
export function scene(name, flags, play) {
  test(name, { timeout: 8 * PATIENCE_MS }, async (context) => {
    const room = new Room(flags);
    context.after(() => room.close());
    await room.start();
    await play(room);
    assert.deepEqual(room.faults, []);
  });
}

class Room {
  folder = mkdtempSync(join(tmpdir(), "batalha-"));
  port = 0;
  faults = [];
  cleanUps = [];

  constructor(flags) {
    this.flags = [
      "--data",
      this.folder,
      "--allow-host",
      "sala.test",
      "--server-name",
      "Turma A",
      "--seed",
      "1",
      ...flags,
    ];
  }

  get address() {
    return `127.0.0.1:${this.port}`;
  }

  run(program, ...args) {
    const env = { ...process.env, HOME: this.folder, XDG_DATA_HOME: this.folder, BATALHA_HOST_KEY: HOST_KEY };
    const path = program === "node" ? process.execPath : join(ROOT, "target/debug", program);
    const child = spawn(path, args, { env, cwd: this.folder, stdio: ["pipe", "pipe", "ignore"] });
    const lines = on(createInterface(child.stdout), "line", { close: ["close"] });
    this.cleanUps.push(() => child.kill("SIGKILL"));
    child.prints = async (pattern) => {
      for (;;) {
        const { value, done } = await lines.next();
        assert(!done, `${program} ended without printing ${pattern}`);
        if (pattern.test(value[0])) return value[0];
      }
    };
    return child;
  }

  async start() {
    this.server = this.run("batalha-server", "--port", String(this.port), ...this.flags);
    this.port = Number((await this.server.prints(/listening/)).split(":").pop());
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async restartAWeekLater(dataFolder = "") {
    await this.kill();
    const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2])";
    const aWeekAgo = "UPDATE settings SET running_at = running_at - 7 * 24 * 3600";
    execFileSync("python3", ["-c", script, join(this.folder, dataFolder, "batalha.db"), aWeekAgo]);
    await this.start();
  }

  /** Puts a server with a new id at the same address. */
  async replaceServer(...flags) {
    await this.kill();
    this.flags = ["--in-memory", "--allow-host", "sala.test", ...flags];
    await this.start();
  }

  /** A phone with nothing saved on it, at this address of the page. `page.sent` and `page.heard` have its messages. */
  async open(fragment = "", options = {}) {
    const device = await (options.browser ?? browser).newContext({
      viewport: SIZES.phone,
      locale: "en",
      reducedMotion: "reduce",
      ...options,
    });
    device.setDefaultTimeout(PATIENCE_MS);
    device.on("weberror", (error) => this.faults.push(error.error().stack));
    device.on(
      "request",
      (request) => /^(blob:)?https?:\/\/(sala\.test|localhost):/.test(request.url()) || this.faults.push(request.url()),
    );
    // A server that is down makes the browser log each request that fails.
    device.on(
      "console",
      (line) => line.type() === "error" && !/net::|WebSocket/.test(line.text()) && this.faults.push(line.text()),
    );
    this.cleanUps.push(() => device.close());
    const page = await device.newPage();
    [page.sent, page.heard] = [[], []];
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => page.sent.push(JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => page.heard.push(JSON.parse(payload)));
    });
    await options.prepare?.(page);
    await page.goto(`${options.site ?? "http://sala.test"}:${options.port ?? this.port}/${fragment}`);
    return page;
  }

  async hostsPage(options) {
    const host = await this.open(HOSTS_LINK, { ...WALL, site: "http://localhost", ...options });
    await sees(host, "The room");
    assert.equal(new URL(host.url()).hash, "#/host");
    return host;
  }

  async comeIn(name, password) {
    const page = await this.open();
    await page.getByLabel("Your name").fill(name);
    await page.getByLabel("password").fill(password);
    await tap(page, "Come in");
    return page;
  }

  async student(name, options) {
    const page = await this.open("", options);
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
    await sees(page, `Hello, ${name}!`);
    return page;
  }

  /** A player over TCP, who does only what the test says. */
  async puppet(name, ...messages) {
    const socket = connect(this.port, "127.0.0.1").on("error", () => {});
    const lines = on(
      createInterface(socket).on("error", () => {}),
      "line",
    );
    this.cleanUps.push(() => socket.destroy());
    const puppet = {
      sends: (message) => socket.write(`${JSON.stringify(message)}\n`),
      hangsUp: () => socket.destroy(),
      async gets(type) {
        for (;;) {
          const message = JSON.parse((await lines.next()).value[0]);
          if (message.type === type) return message;
        }
      },
    };
    const hello = { type: "hello", name, host_key: name === "Oak" ? HOST_KEY : undefined };
    for (const message of [hello, ...messages]) puppet.sends(message);
    await puppet.gets("welcome");
    return puppet;
  }

  async close() {
    // If one fails the others must still run, or what they would have ended keeps the tests from ever finishing.
    for (const cleanUp of this.cleanUps.reverse()) await Promise.resolve().then(cleanUp).catch(console.error);
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}

export const IN_ORDER = { type: "order", slots: [1, 2, 3, 4, 5, 6] };

/** Ana on turn in a browser, against Rui over TCP. */
export async function battle(room, options) {
  const ana = await room.student("Ana", options);
  await tap(ana, "Play now");
  await sees(ana, "Waiting for more players");
  const rui = await room.puppet("Rui", { type: "join" }, IN_ORDER);
  await pickTeam(ana);
  await sees(ana, "Your turn!");
  return { ana, rui };
}

/** Stands between a browser and the server. It can be slow, or go silent one way or both, as a phone's Wi-Fi does. */
export async function relay(room, roundTripMs = 0) {
  const link = { up: true, down: true, losesWelcome: false, blocksSockets: false, bytes: 0 };
  const server = createServer((near) => {
    const far = connect(room.port, "127.0.0.1");
    // Opening a connection takes a round trip too.
    if (roundTripMs) {
      near.pause();
      setTimeout(() => near.resume(), roundTripMs);
    }
    // What is lost cannot be sent again, so a connection that has lost anything stays silent for good.
    const isDead = { up: false, down: false };
    for (const [way, from, to] of [
      ["up", near, far],
      ["down", far, near],
    ]) {
      from.on("data", (bytes) => {
        if (link.losesWelcome && bytes.includes('"type":"welcome"')) {
          [link.losesWelcome, isDead.up, isDead.down] = [false, true, true];
        }
        if (link.blocksSockets && bytes.includes("GET /ws ")) return near.destroy();
        link.bytes += bytes.length;
        isDead[way] ||= !link[way];
        if (isDead[way]) return;
        if (roundTripMs) setTimeout(() => to.write(bytes), roundTripMs / 2);
        else to.write(bytes);
      });
      from.on("error", () => {});
      room.cleanUps.push(() => from.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  room.cleanUps.push(() => server.close());
  return Object.assign(link, { port: server.address().port });
}

/** Hidden text is passed over, since a random key in a closed panel may hold any digits. */
export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

/** It waits for a button that is off to come on. */
export async function tap(page, name) {
  await page.bringToFront();
  await page.getByRole("button", { name }).or(page.getByRole("link", { name })).first().click();
}

export async function confirm(page, name) {
  await tap(page, name);
  await page.getByRole("dialog").getByRole("button").last().click();
}

/** Sets up a `battle` or a `race` from the lobby, as in `{ Game: "pairs", "Player 3": "computer" }`. */
export async function setUp(page, kind, choices) {
  await tap(page, `Set up a ${kind}`);
  for (const [label, value] of Object.entries(choices)) await page.getByLabel(label).selectOption(value);
  await page.getByRole("dialog").getByRole("button", { name: "Start" }).click();
}

export async function pickTeam(page, order = [0, 1, 2, 3, 4, 5]) {
  for (const index of order) await page.locator(".species").nth(index).click();
  await tap(page, "Ready! (6/6)");
}

/** Moves by a key against a puppet. The page is drawn a frame later, and until then still shows the turn as open. */
export async function presses(page, key) {
  await page.locator(`[aria-keyshortcuts="${key}" i][aria-disabled="false"]`).waitFor();
  await page.keyboard.press(key);
  await page.locator('.attack[aria-disabled="true"]').waitFor();
}

/** Takes the first choice on offer until the match ends. */
export async function playOn(page) {
  const choice = page.locator('main button[aria-disabled="false"]').first();
  while (!(await page.locator(".result").isVisible())) {
    await choice.or(page.locator(".result")).first().waitFor();
    await choice.dispatchEvent("click", {}, { timeout: 500 }).catch(() => {});
  }
}

export async function newTab(page, fragment = "") {
  const tab = await page.context().newPage();
  await tab.goto(new URL(`/${fragment}`, page.url()).href);
  return tab;
}

/** All that the browser and this tab have stored. */
export function storageOf(page) {
  return page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie, history.state, location.href])");
}

/** Gives one of the orders behind "More…", with what it asks to have typed. */
export async function giveOrder(host, name, order, text) {
  await tap(host, `More…: ${name}`);
  await host.getByRole("dialog").getByRole("button", { name: order }).click();
  if (text) await host.getByRole("dialog").getByRole("textbox").fill(text);
  await host.getByRole("dialog").getByRole("button", { name: order }).click();
}

/** Checks that this button saves the very file that `batalha export` writes with these arguments. */
export async function checkDownload(room, host, button, ...args) {
  const [download] = await Promise.all([
    host.waitForEvent("download"),
    host.getByRole("button", { name: button, exact: true }).click(),
  ]);
  const file = join(mkdtempSync(join(room.folder, "export-")), button.startsWith("CSV") ? "sheet.csv" : "sheet.xlsx");
  assert.equal(extname(download.suggestedFilename()), extname(file));
  await room.run("batalha", "export", ...args, "--data", room.folder, "--output", file).prints(/sheet\./);
  const saved = readFileSync(await download.path());
  assert(saved.equals(readFileSync(file)), `${button} differs from the command's file`);
  return saved.toString();
}

/** As `look`, and then in Portuguese, whose words are longer, on the narrowest phone and a usual one. */
export async function lookClosely(page, name) {
  const switchLanguage = () => page.locator("header button").dispatchEvent("click");
  await look(page, name);
  await switchLanguage();
  await page.locator('html[lang="pt-BR"]').waitFor();
  await look(page, `${name}-pt`, { 320: { width: 320, height: 568 }, 390: { width: 390, height: 844 } });
  await switchLanguage();
}

/** Checks a screen with axe-core at both sizes, in light and dark, and saves a picture of each. */
export async function look(page, name, sizes = SIZES) {
  const size = page.viewportSize();
  await page.bringToFront();
  await page.evaluate(axe.source);
  for (const [device, viewport] of Object.entries(sizes)) {
    for (const colorScheme of ["light", "dark"]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: join(ROOT, `target/screenshots/${name}-${device}-${colorScheme}.png`),
        fullPage: true,
      });
      const { violations } = await page.evaluate("axe.run()");
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      assert.deepEqual(found, [], `${name} on a ${device}, ${colorScheme}`);
      assert(
        await page.evaluate("document.documentElement.scrollWidth <= innerWidth"),
        `${name} is too wide for a ${device}`,
      );
    }
  }
  await page.setViewportSize(size);
}
