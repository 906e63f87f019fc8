// What a player's taps do.

import { followTournament } from "./connection/seating.js";
import { ask } from "./connection/socket.js";
import { skipAnimation } from "./games/animation.js";
import { go, route } from "./route.js";
import { openRequest } from "./state/messages.js";
import { save } from "./state/storage.js";
import { screen, state, toast } from "./state/store.js";
import { t } from "./text/text.js";

/** Sends a message, and says whether the server took it. @param {Outgoing} message */
export async function send(message) {
  const replies = state.link === "online" ? await ask(message) : null;
  if (!replies) toast(t("notSent"));
  return Boolean(replies?.every((reply) => reply.type !== "error"));
}

/** Sends a `join`, a `challenge` or an `accept`, and goes to its table. @param {Outgoing} message */
export async function sitDown(message) {
  if (!(await send(message))) return;
  if (state.waiting) save("wanted", message);
  if (route().name !== "match") go("match");
}

/** A move made while the link is down is sent when it is back. @param {Match} match @param {Move} move */
export async function play(match, move) {
  const request = openRequest(match);
  if (!request) return;
  const answer = { ...move, id: request.id };
  match.answer = answer;
  skipAnimation(match);
  screen.redraw();
  const replies = state.link === "online" ? await ask(answer) : null;
  const isRefused = replies?.some((reply) => reply.type === "error" && reply.code !== "not_your_turn");
  if (isRefused && match.answer === answer) match.answer = null;
  screen.redraw();
}

/** @param {Match} match */
export async function askForRematch(match) {
  match.rematch = "asked";
  if (!(await send({ type: "rematch" }))) match.rematch = state.link === "online" ? "off" : "none";
  screen.redraw();
}

/** @param {string} name */
export function decline(name) {
  state.challenges = state.challenges.filter((challenge) => challenge.name !== name);
  send({ type: "decline", name });
}

/** @param {"enter" | "withdraw"} type */
export async function changeEntry(type) {
  if (!(await send({ type }))) return;
  await followTournament();
  if (route().name === "lobby") go("tournament");
}
