import assert from "node:assert/strict";
import { HOSTS_LINK, look, pickTeam, playOn, relay, scene, sees, tap } from "./support.js";

scene("a first load is at most 100 KB on the wire, counting both ways and every header", [], async (room) => {
  const link = await relay(room);
  const ana = await room.student("Ana", { port: link.port });
  await ana.waitForLoadState("networkidle");
  const toTheLobby = link.bytes;
  await tap(ana, "Easy");
  await pickTeam(ana);
  await playOn(ana);
  console.log(`${toTheLobby} bytes to the lobby, and ${link.bytes} to the end of a first battle`);
  assert(toTheLobby <= 100_000, `${toTheLobby} bytes`);
});

scene("a screen that fails to load says so, and a reload brings it", [], async (room) => {
  const prepare = (page) => page.route(/host\/screen\.js/, (route) => route.abort(), { times: 1 });
  const host = await room.open(HOSTS_LINK, { site: "http://localhost", prepare });
  await sees(host, "This screen did not load.");
  await tap(host, "Reload the page");
  await sees(host, "The room");
});

scene("a page whose WebSocket is blocked says what to try, and comes in once it is not", [], async (room) => {
  const link = await relay(room);
  link.blocksSockets = true;
  const ana = await room.open("", { port: link.port });
  await sees(ana, "something blocks the game's connection");
  await look(ana, "blocked");
  link.blocksSockets = false;
  await ana.getByLabel("Your name").waitFor();
  assert.equal(await ana.getByText("something blocks").count(), 0);
});

scene("a page whose server has gone before it is in says so, and blames no proxy", [], async (room) => {
  let killing;
  const killAtFirst = (socket) => {
    if (killing) socket.connectToServer();
    else killing = room.kill().then(() => socket.close());
  };
  const ana = await room.open("", { prepare: (page) => page.routeWebSocket(/ws$/, killAtFirst) });
  await sees(ana, "The server is not answering.");
  await room.start();
  await ana.getByLabel("Your name").waitFor();
});

scene("an analysis that waits for its turn is not taken for a dead link", [], async (room) => {
  let sockets = 0;
  /** As the server does, it reads nothing more until the analysis is made: here, at the page's second ping since. */
  const queueAnalysis = (near) => {
    const [far, unread] = [near.connectToServer(), []];
    sockets += 1;
    near.onMessage((message) => {
      unread.push(message);
      const isQueued = unread[0].includes('"analyze"') && unread.length < 3;
      if (!isQueued) for (const line of unread.splice(0)) far.send(line);
    });
  };
  const ana = await room.student("Ana", { prepare: (page) => page.routeWebSocket(/ws$/, queueAnalysis) });
  await tap(ana, "Easy");
  await pickTeam(ana);
  await playOn(ana);
  const before = sockets;
  await tap(ana, "Replay");
  await sees(ana, "Step 1 of");
  await ana.locator(".spinner").waitFor({ state: "detached" });
  assert.equal(sockets, before);
});
