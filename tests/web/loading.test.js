import assert from "node:assert/strict";
import { HOSTS_LINK, pickTeam, playOn, relay, scene, sees, tap } from "./support.js";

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
