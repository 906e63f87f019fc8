// The page behind nginx, with the manual's own configuration.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { ROOT, scene, sees, tap } from "./support.js";

const FLAGS = ["--proxy", "127.0.0.1", "--password", "pikachu"];

/** Returns its port, once it listens. */
async function startNginx(room) {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address();
  await once(spare.close(), "close");

  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=sala.test -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: room.folder, stdio: "ignore" });
  const site = readFileSync(join(ROOT, "examples/nginx.conf"), "utf8")
    .replaceAll("/etc/letsencrypt/live/example.org", room.folder)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:7151", room.address);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const whole = `daemon off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${folders.join(" ")} ${site} }`;
  writeFileSync(join(room.folder, "nginx.conf"), whole);
  const nginx = spawn("nginx", ["-p", room.folder, "-c", "nginx.conf"], { stdio: ["ignore", "ignore", "pipe"] });
  room.cleanUps.push(() => nginx.kill());
  let log = "";
  for await (const chunk of nginx.stderr.iterator({ destroyOnReturn: false })) {
    log += chunk;
    if (log.includes("start worker process")) return port;
  }
  assert.fail(log);
}

/** The reply to a `hello` from this address, which claims to come from another. */
async function tryPassword(port, localAddress, claimed, password) {
  const headers = {
    Host: "sala.test",
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "X-Forwarded-For": claimed,
  };
  const target = { host: "127.0.0.1", port, path: "/ws", localAddress, rejectUnauthorized: false };
  const [, socket] = await once(request({ ...target, headers }).end(), "upgrade");
  const hello = Buffer.from(JSON.stringify({ type: "hello", name: "Gary", password }));
  socket.write(Buffer.concat([Buffer.from([0x81, 0x80 | hello.length, 0, 0, 0, 0]), hello]));
  const [frame] = await once(socket, "data");
  socket.destroy();
  return frame.toString();
}

scene("the page plays behind nginx with TLS", FLAGS, async (room) => {
  const port = await startNginx(room);
  const page = await room.open("", { site: "https://sala.test", port, ignoreHTTPSErrors: true });
  await page.getByLabel("Your name").fill("Ana");
  await page.getByLabel("password").fill("pikachu");
  await tap(page, "Come in");
  await sees(page, "Hello, Ana!");
  assert.equal(await page.evaluate(async () => (await fetch("/address.txt")).text()), `https://sala.test:${port}`);
  await tap(page, "Play now");
  const bia = await room.puppet("Oak", { type: "join" });
  assert.deepEqual((await bia.gets("matched")).players.sort(), ["Ana", "Oak"]);
  bia.sends({ type: "chat", text: "through the proxy" });
  await sees(page, "through the proxy");
});

scene("behind nginx, wrong guesses cost only the guesser, whatever address they claim", FLAGS, async (room) => {
  const port = await startNginx(room);
  let reply = "";
  for (let guess = 0; guess < 200 && !reply.includes("slow_down"); guess++) {
    reply = await tryPassword(port, "127.0.0.2", guess % 2 ? "127.0.0.3" : `192.0.2.${guess}`, "raichu");
  }
  assert.match(reply, /slow_down/);
  assert.match(await tryPassword(port, "127.0.0.3", "127.0.0.2", "pikachu"), /welcome/);
  const host = await room.puppet("Oak", { type: "desk" });
  assert.deepEqual((await host.gets("desk")).guessing, [{ address: "127.0.0.2", secret: "password" }]);
});
