// Tells the server where the screen has put the player: at a table, watching a match, or nowhere.

import { send } from "../actions.js";
import { outcomeOf } from "../games/story.js";
import { redirect, route } from "../route.js";
import { endingOf, isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { screen, state, toast } from "../state/store.js";
import { explain, t } from "../text/text.js";
import { forgetQueries, subscribe } from "./queries.js";
import { ask, refusalIn } from "./socket.js";

export function isOnOwnMatch() {
  return route().name === "match";
}

/** Tells of a match that has ended while its player was away, or on another screen. */
export function announceUnseenEnd() {
  const { match } = state;
  const ending = match?.seat && endingOf(match);
  if (!ending || isOnOwnMatch() || route().id === match.id) return;
  const gaveUp = ending.reason === "forfeit" && !ending.winners.includes(match.seat ?? 0);
  if (!gaveUp) toast(t("EndedMeanwhile", outcomeOf(match, ending)));
}

/** Call it on each new screen. @param {boolean} isStale Whether a match that is being watched must be sent again. */
export async function arrive(isStale = false) {
  const { name, id, detail } = route();
  screen.failure = null;
  forgetQueries();
  subscribe();
  if (name === "watch" || (name === "replay" && detail !== "file")) await lookAt(id, isStale);
  else if (name === "match") await returnToTable();
  else if (!isPlaying(state.match)) standUp();
  screen.redraw();
}

/** A drop loses a place at a table that is waiting, so it is asked for again. */
async function returnToTable() {
  const wanted = load("wanted");
  if (wanted && !state.waiting && !isPlaying(state.match)) await send(wanted);
  if (state.link !== "online") return;
  if (!state.match?.seat && !state.waiting) {
    save("wanted", undefined);
    if (isOnOwnMatch()) redirect("");
  }
}

function standUp() {
  if (state.match || state.waiting) ask({ type: "leave" });
  [state.match, state.waiting] = [null, null];
  save("wanted", undefined);
}

/** @param {number} id @param {boolean} isStale */
async function lookAt(id, isStale) {
  if (isPlaying(state.match)) return redirect("match");
  if (state.waiting) standUp();
  if (state.match?.id !== id || (isStale && !state.match.seat)) {
    const replies = Number.isSafeInteger(id) ? await ask({ type: "watch", match: id }) : [];
    const refusal = refusalIn(replies);
    if (!replies || !Object.is(route().id, id)) return;
    if (refusal || state.match?.id !== id) {
      screen.failure = explain(refusal ?? { code: "no_such_match", message: "" });
      state.match = null;
    }
  }
  const { match, analysis } = state;
  if (match?.id !== id || route().name !== "replay") return;
  if (!endingOf(match)) redirect(`watch/${id}`);
  else if (analysis?.match !== id && canBeAnalysed(match)) ask({ type: "analyze", match: id });
}

/** @param {Match} match */
export function canBeAnalysed(match) {
  return match.events.some((event) => event.type === "stats" && event.turns > 0);
}
