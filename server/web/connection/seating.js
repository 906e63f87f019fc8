// Keeping the server in step with the screen: where the player is, and the lists that the screen shows.

import { redirect, route } from "../route.js";
import { endingOf, isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { screen, state } from "../state/store.js";
import { explain, t } from "../text/text.js";
import { ask, refusalIn } from "./socket.js";

/** What each screen asks for, again and again. @type {Record<string, string[]>} */
const LISTS = {
  lobby: ["players", "list", "progress"],
  tournament: ["progress"],
  projector: ["about", "players", "list", "progress", "standings"],
  host: ["desk", "players", "list", "progress", "history"],
  ranking: ["standings"],
};
const REFRESH_MS = 1000;

let isRefreshing = false;
/** The `revision` of the tournament that the state has. @type {number | undefined} */
let revision;

export function isOnOwnMatch() {
  return route().name === "match";
}

/** Call it on each new screen, and on each new connection. */
export async function arrive(isNewLink = false) {
  const { name, id } = route();
  screen.failure = null;
  // A server that has restarted may use a revision's number again.
  if (isNewLink) revision = undefined;
  else [state.standings, state.history] = [null, null];
  if (name === "watch" || name === "replay") await lookAt(id, isNewLink);
  else if (name === "match") await returnToTable();
  else if (!isPlaying(state.match)) standUp();
  if (name === "history") state.history = await history({ name: state.name, before: id || undefined });
  if (name === "projector") findAddress(screen.address.index);
  screen.redraw();
  refresh();
}

/** A drop loses a place at a table that is waiting, so it is asked for again. */
async function returnToTable() {
  const wanted = load("wanted");
  if (wanted && !state.waiting && !isPlaying(state.match) && !(await ask(wanted))) return;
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

/** @param {number} id @param {boolean} isNewLink */
async function lookAt(id, isNewLink) {
  if (isPlaying(state.match)) return redirect("match");
  if (state.waiting) standUp();
  if (state.match?.id !== id || (isNewLink && !state.match.seat)) {
    const replies = Number.isSafeInteger(id) ? await ask({ type: "watch", match: id }) : [];
    const refusal = refusalIn(replies);
    if (!replies || !Object.is(route().id, id)) return;
    if (refusal || state.match?.id !== id) {
      [screen.failure, screen.toast] = [refusal ? explain(refusal) : t("no_such_match"), null];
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

async function refresh() {
  const { name, detail } = route();
  const showsNextRound = name === "match" && state.match?.round && !isPlaying(state.match);
  if (isRefreshing || state.link !== "online" || document.hidden) return;
  isRefreshing = true;
  for (const type of showsNextRound ? ["progress"] : (LISTS[name] ?? [])) {
    if (type === "progress") await followTournament();
    else if (type === "standings") state.standings = await standings({ game: detail || "pokemon" });
    else if (type === "history") state.history = await history({});
    else await ask({ type });
  }
  isRefreshing = false;
  screen.redraw();
}

/** The whole tournament is long, so it is asked for only when it has changed. */
export async function followTournament() {
  const replies = await ask({ type: "progress" });
  if (replies?.some((message) => message.type === "error" && message.code === "no_tournament")) {
    [state.tournament, state.progress] = [null, null];
  } else if (replies && (state.progress?.revision !== revision || !state.tournament)) {
    const asked = state.progress?.revision;
    if ((await ask({ type: "tournament" }))?.some((message) => message.type === "tournament")) revision = asked;
  }
  if (replies && state.tournament?.state !== "open") state.opened = null;
}

/** @param {{ game: string }} fields */
async function standings(fields) {
  const replies = await ask({ type: "standings", ...fields });
  return replies?.find((message) => message.type === "standings")?.rows ?? state.standings;
}

/** @param {{ name?: string, before?: number | undefined }} fields */
async function history(fields) {
  const replies = await ask({ type: "history", ...fields });
  return replies?.find((message) => message.type === "history")?.rows ?? state.history;
}

/** The server may have several, and its list goes round. @param {number} index */
export async function findAddress(index) {
  const addressAt = (/** @type {number} */ at) =>
    fetch(`/address.txt?${at}`).then(
      (reply) => reply.text(),
      () => location.origin,
    );
  const [text, next] = await Promise.all([addressAt(index), addressAt(index + 1)]);
  screen.address = { text, index, hasOthers: next !== text };
  screen.redraw();
}

setInterval(refresh, REFRESH_MS);
