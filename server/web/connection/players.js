// The names that this browser holds, each with its token and key. All tabs share them, and a tab keeps only
// which of them it is. So two tabs can be two players, and no tab has anything of a player who has signed out.

import { load, loadCommon, save, saveCommon } from "../state/storage.js";
import { state } from "../state/store.js";
import { randomHex } from "./secrets.js";

/** As the server compares names. @param {string} name */
function folded(name) {
  return name.normalize().toUpperCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ");
}

/** @param {string} name */
export function isOwnName(name) {
  return folded(name) === folded(state.name);
}

/** The latest comes first. */
function playersHere() {
  const here = loadCommon("held").filter(({ server }) => server === state.server?.id);
  return here.sort((one, other) => other.cameAt - one.cameAt);
}

/** @param {string} name */
export function playerNamed(name) {
  return playersHere().find((player) => folded(player.name) === folded(name));
}

/** Who this tab last was, on any server. */
export function lastPlayer() {
  return loadCommon("held").find(({ id }) => id === load("player")?.id);
}

/** Who this tab comes in as, with nothing typed. @returns {Partial<Held> | undefined} */
export function playerHere() {
  const last = lastPlayer();
  if (load("player")?.server === state.server?.id) return last;
  // One class's Carla is not another's.
  if (state.server?.class) return playersHere()[0];
  return last && (playerNamed(last.name) ?? { name: last.name });
}

/** Makes it this tab's player, and the one that a new tab starts as. @param {Partial<Held> & { name: string }} player */
export function keepPlayer({ id = randomHex(), server = state.server?.id, ...rest }) {
  const namesake = playerNamed(rest.name);
  if (namesake && namesake.id !== id) drop(namesake.id);
  saveCommon("held", id, { ...rest, id, server, cameAt: Date.now() });
  save("player", { id, server });
}

/** @param {Partial<Held>} change */
export function updatePlayer(change) {
  const player = lastPlayer();
  if (player) saveCommon("held", player.id, { ...player, ...change });
}

/** For a tab that has been replaced, and so cannot ask the server. */
export function hasStakeInAnotherTab() {
  return loadCommon("stake").includes(lastPlayer()?.id ?? "");
}

/** @param {boolean} hasOne */
export function noteStake(hasOne) {
  const id = lastPlayer()?.id;
  if (id) saveCommon("stake", id, hasOne ? id : undefined);
}

/** The name's key stays, for when it is typed again. */
export function leaveName() {
  save("player", { server: state.server?.id });
}

/** Forgets this tab's name, on every server that has been at this address. */
export function forgetPlayer() {
  const name = folded(lastPlayer()?.name ?? "");
  for (const player of loadCommon("held")) if (folded(player.name) === name) drop(player.id);
}

/** @param {string} id */
function drop(id) {
  saveCommon("held", id, undefined);
  saveCommon("stake", id, undefined);
  saveCommon("team", id, undefined);
}

// A player who was stored whole becomes one of these, and so does what they held on the server before.
const { earlier, ...stored } = /** @type {Partial<Held> & { earlier?: Partial<Held> }} */ (load("player") ?? {});
if (stored.name && earlier) keepPlayer({ ...earlier, name: stored.name });
if (stored.name) keepPlayer({ ...stored, name: stored.name });
