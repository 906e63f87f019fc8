// When a player is called back to the page, and whether they are looking at it.

import { go, route } from "../route.js";
import { endingOf, isPlaying, openRequest } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { screen, state, toast } from "../state/store.js";
import { t } from "../text/text.js";
import { call } from "../ui/attention.js";
import { RETRY_MS } from "./queries.js";
import { ask, refusalIn } from "./socket.js";

/** A quicker turn is no news. */
const WAIT_MS = 5000;
/** Those who played or watched the last battle see it end before the podium comes. */
const LAST_BLOW_MS = 5000;

let isPodiumDue = false;

/** Calls a player who may be looking elsewhere. What it gives is for after the messages. */
export function watchForCalls() {
  const { match: before, waiting: waited, viewer } = state;
  const asked = before?.request?.id;
  return () => {
    const { match, waiting } = state;
    const request = match && openRequest(match);
    if (match && match.id !== before?.id) {
      // A reload also brings a round's battle, which may have begun long ago.
      const isNewRound = match.round && match.events.length === 0;
      const wasAwaited = waited || isNewRound || viewer.rematch === "asked" || viewer.rematch === "away";
      if (wasAwaited) call(() => isPlaying(state.match) && !state.match?.answer && t("MatchBegins"));
    } else if (request && request.id !== asked && (document.hidden || Date.now() - match.movedAt > WAIT_MS)) {
      call(() => state.match && openRequest(state.match)?.id === request.id && t("YourMove"));
    }
    const newcomer = waited && waiting?.players.find((name) => !waited.players.includes(name));
    if (newcomer) call(() => state.waiting === waiting && t("SatDown", newcomer));
    for (const { name } of state.viewer.challenges) {
      if (!isFrom(viewer, name)) call(() => isFrom(state.viewer, name) && t("ChallengesYou", name));
    }
    for (const { name } of viewer.challenges) {
      if (!isFrom(state.viewer, name) && !isPlaying(match)) toast(t("ChallengeGone"));
    }
    awaitPodium(match);
  };
}

/** The tab remembers that it saw the tournament unfinished, so a reload does not lose the podium. @param {Match | null} match */
function awaitPodium(match) {
  const own = state.viewer.tournament;
  if (!own || isPodiumDue) return;
  if (own.state !== "finished") return save("awaitsPodium", state.server?.id);
  if (load("awaitsPodium") !== state.server?.id || own.called_off || own.dormant) return;
  if (own.rank) call(() => document.hidden && t("Placed", own.rank ?? 0));
  isPodiumDue = true;
  setTimeout(showPodium, match ? match.heardAt + LAST_BLOW_MS - Date.now() : 0, match && location.hash);
}

/** @param {Viewer} viewer @param {string} name */
function isFrom(viewer, name) {
  return viewer.challenges.some((challenge) => challenge.name === name);
}

/** Unless they have gone elsewhere meanwhile, or are busy with another match. @param {string | null} address Where they saw a match end. */
function showPodium(address) {
  isPodiumDue = false;
  save("awaitsPodium", undefined);
  const isBusy = state.waiting || (state.match && !endingOf(state.match)) || screen.question;
  const isElsewhere =
    (address !== null && location.hash !== address) || ["host", "projector", "replay"].includes(route().name);
  if (!isBusy && !isElsewhere && state.viewer.tournament?.state === "finished") go("tournament");
}

export async function sayIfLooking() {
  if (state.link !== "online") return;
  const refusal = refusalIn(await ask({ type: "looking", on: !document.hidden }));
  if (refusal?.code === "slow_down") setTimeout(sayIfLooking, RETRY_MS);
}

document.addEventListener("visibilitychange", sayIfLooking);
