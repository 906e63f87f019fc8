// Each secret is kept with the id of the server that it is for. Another server at this address is told none of them.

import { load, save } from "../state/storage.js";
import { state } from "../state/store.js";

const isOwnMachine = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
/** Anywhere else, others on the network could read it. */
export const maySendHostKey = isOwnMachine || location.protocol === "https:";

/** @typedef {"password" | "hostKey"} Kind */

/** @param {Kind} kind */
export function secret(kind) {
  const kept = load(kind);
  return kept?.text && kept.server === state.server?.id ? kept.text : undefined;
}

/** Keeps what was typed for the server that asked for it. @param {Kind} kind @param {string} text */
export function keepSecret(kind, text) {
  save(kind, { server: state.server?.id, text });
}

/** With these, the server knows a `hello` that was delayed from the one that took its place. */
export function nextAttempt() {
  const [last, server] = [load("attempt"), state.server?.id];
  const session = last && last.server === server ? last.session : randomHex();
  // A duplicated tab has the same session, so the count follows the time, which both tabs share.
  const attempt = Math.max(Date.now(), (last?.attempt ?? 0) + 1);
  save("attempt", { server, session, attempt });
  return { session, attempt };
}

export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A password that was stored as bare text is for the server that the player was last on.
const stored = load("password");
if (typeof stored === "string") save("password", { server: load("player")?.server, text: stored });
