// Each engine has its own driver. Here each opens one tab, and gives the same few things to do with it. What goes wrong
// in a script is added to the room's faults.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

export const ENGINES = [
  { name: "Chromium", program: process.env.CHROMIUM ?? "chromium", open: openChromium },
  { name: "Firefox", program: process.env.FIREFOX ?? "firefox-esr", open: openFirefox },
  { name: "WebKit", program: "WebKitWebDriver", open: openWebKit },
];

export function pathOf(program) {
  try {
    return execFileSync("which", [program], { encoding: "utf8" }).trim();
  } catch {
    return null;
  }
}

/** Playwright and Puppeteer agree on these. */
function tabOf(page) {
  return {
    site: "http://sala.test",
    goTo: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    pressEnter: () => page.keyboard.press("Enter"),
    screenshot: () => page.screenshot(),
  };
}

async function openChromium(room, _program, viewport) {
  const page = await room.open("", { viewport, reducedMotion: "no-preference" });
  return tabOf(page);
}

async function openFirefox(room, program, viewport) {
  const proxy = await deadEnd(room);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf(program),
    defaultViewport: viewport,
    // Without the variable, a release of Firefox ignores `services.settings.server`.
    env: { ...process.env, HOME: room.folder, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      "intl.accept_languages": "en",
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "network.dns.localDomains": "sala.test",
      "network.dns.native_https_query": false,
      "network.trr.mode": 5,
      "network.proxy.type": 1,
      "network.proxy.socks": "127.0.0.1",
      "network.proxy.socks_port": proxy,
      "network.proxy.socks5_remote_dns": true,
      "network.proxy.no_proxies_on": "sala.test",
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
    },
  });
  room.cleanUps.push(() => browser.close());
  const page = await browser.newPage();
  page.on("pageerror", (error) => room.faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && room.faults.push(line.text()));
  return tabOf(page);
}

/** WebKitGTK needs a display, and cannot be told an address for `sala.test`. */
async function openWebKit(room, program, viewport) {
  const [port, proxy] = [await findFreePort("127.0.0.1"), await deadEnd(room)];
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  room.cleanUps.push(() => display.kill());
  const [number] = await once(createInterface(display.stdout), "line");
  const env = { PATH: process.env.PATH, HOME: room.folder, DISPLAY: `:${number}`, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  // Now and then its compositor's thread crashes in an animation. Without it, the same pages are drawn in software.
  env.WEBKIT_DISABLE_COMPOSITING_MODE = "1";
  const server = spawn(program, [`--port=${port}`], { env, stdio: "ignore", detached: true });
  // Its whole group, with the browser. Asked to quit, the driver waits for ever if the browser has crashed.
  room.cleanUps.push(() => process.kill(-server.pid, "SIGKILL"));
  await waitForServer(`http://127.0.0.1:${port}`, 30_000);
  // WebDriver's own `proxy` is not heeded, and now and then crashes the browser as it starts.
  const args = [
    "--automation",
    `--proxy=socks5://127.0.0.1:${proxy}`,
    "--ignore-host=127.0.0.1",
    "--ignore-host=localhost",
  ];
  const driver = WebDriver.createSession(new Executor(new HttpClient(`http://127.0.0.1:${port}`)), {
    "webkitgtk:browserOptions": { args },
  });
  await driver.manage().window().setRect(viewport);
  return {
    site: "http://127.0.0.1",
    goTo: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    async evaluate(expression) {
      const [faults, value] = await driver.executeScript(`return [(${takeFaults})(), ${expression}]`);
      room.faults.push(...faults);
      return value;
    },
    click: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text).perform(),
    pressEnter: () => driver.actions().sendKeys(Key.ENTER).perform(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
  };
}

/** Runs in the page, since WebKit's driver tells of no errors. It listens from the first time that it is called. */
function takeFaults() {
  if (!window.faults) {
    window.faults = [];
    console.error = (fault) => window.faults.push(String(fault));
    addEventListener("error", ({ message }) => console.error(message));
    addEventListener("unhandledrejection", ({ reason }) => console.error(reason));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => console.error(violatedDirective));
  }
  return window.faults.splice(0);
}

/** The port of a proxy that hangs up, so that a browser's own errands never leave this machine. */
async function deadEnd(room) {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  room.cleanUps.push(() => server.close());
  return server.address().port;
}
