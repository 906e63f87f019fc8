// What a player's taps do.

import { ask, refusalIn } from "./connection/socket.js";
import { skipAnimation } from "./games/animation.js";
import { go, route } from "./route.js";
import { isPlaying, openRequest } from "./state/messages.js";
import { save } from "./state/storage.js";
import { screen, state, toast } from "./state/store.js";
import { explain, t } from "./text/text.js";

/** These only mean that a message crossed with another. */
const HARMLESS = ["not_your_turn", "stale_request", "opponent_left"];

/** Sends a message, and says whether the server took it. @param {Outgoing} message @param {string} [last] As for `ask`. */
export async function send(message, last) {
  return (await replyOf(message, last)) !== null;
}

/**
 * The end of the reply, or null once the user has been told why there is none.
 * @param {Outgoing} message @param {string} [last] @param {Wording} [wording]
 */
export async function replyOf(message, last, wording) {
  const replies = state.link === "online" ? await ask(message, last) : null;
  if (!replies) toast(t("NotSent"));
  return !replies || showRefusal(replies, wording) ? null : replies[replies.length - 1];
}

/** @param {Message[] | null} replies @param {Wording} [wording] */
function showRefusal(replies, wording) {
  const refusal = refusalIn(replies);
  if (refusal && !HARMLESS.includes(refusal.code)) toast(wording?.[refusal.code] ?? explain(refusal));
  return refusal;
}

export function isFree() {
  return !state.waiting && !isPlaying(state.match) && !state.viewer.tournament?.is_busy;
}

/** Sends a `join`, a `challenge` or an `accept`, and goes to its table. @param {Outgoing} message */
export async function sitDown(message) {
  if (!(await send(message))) return;
  if (state.waiting) save("wanted", message);
  save("computer", message.computer);
  if (route().name !== "match") go("match");
}

/**
 * A move made while the link is down is sent when it is back.
 * @param {Match} match @param {Move} move @param {Element} [control] It is lit until the server answers.
 */
export async function play(match, move, control) {
  const request = openRequest(match);
  if (!request) return;
  const answer = { ...move, id: request.id };
  [match.answer, match.movedAt] = [answer, Date.now()];
  skipAnimation(match);
  // A slow phone paints the one button much sooner than all that follows from the move.
  control?.setAttribute("data-sent", "");
  requestAnimationFrame(() => screen.redraw());
  // A team has no answer until both have chosen.
  const last = move.type === "order" ? "pong" : "event";
  const refusal = state.link === "online" && showRefusal(await ask(answer, last));
  control?.removeAttribute("data-sent");
  if (refusal && refusal.code !== "not_your_turn" && match.answer === answer) match.answer = null;
  screen.redraw();
}

/** @param {"enter" | "withdraw"} type */
export async function changeEntry(type) {
  if ((await send({ type }, "done")) && route().name === "lobby") go("tournament");
}

/** A host's order. @param {Outgoing} message @param {string} last The type of its reply. @param {Wording} [wording] */
export async function order(message, last = "done", wording) {
  const isDone = (await replyOf(message, last, wording)) !== null;
  screen.ordersGiven += 1;
  if (isDone) toast(t("Done"));
  return isDone;
}
