// The end of a match: the verdict, the statistics and what comes next.

import { send, sitDown } from "../../actions.js";
import { battleAt } from "../../games/battle/model.js";
import { battleStatistics } from "../../games/battle/statistics.js";
import { raceStatistics } from "../../games/race/statistics.js";
import { RULES } from "../../games/rules.js";
import { playSound } from "../../games/sound.js";
import { isDraw, isVoid, outcomeOf, winnersOf } from "../../games/story.js";
import { endingOf } from "../../state/messages.js";
import { load } from "../../state/storage.js";
import { state } from "../../state/store.js";
import { language, t } from "../../text/text.js";
import { confetti, cup } from "../../ui/confetti.js";
import { h } from "../../ui/dom.js";
import { button, link } from "../../ui/widgets.js";
import { isInvited, summary } from "../tournament/summary.js";
import { headToHead, scoreboard, seriesGoesOn } from "./score.js";

/** The match whose end has been sounded. */
let sounded = 0;

/** It takes the status line's place, and keeps its element so that a screen reader tells of it. @param {Match} match @param {Ending} ending */
export function verdict(match, ending) {
  const hasWinner = ending.winners.length > 0 && !isVoid(match, ending);
  const isLost = hasWinner && match.seat !== null && !ending.winners.includes(match.seat);
  const isWon = hasWinner && !isLost;
  if (hasWinner && sounded !== match.id) playSound(isWon ? "win" : "lose");
  sounded = match.id;
  const words = match.seat ? t(isWon ? "YouWonMatch" : "YouLostMatch") : t("VictoryOf", winnersOf(match, ending));
  return h(
    "div.status.verdict",
    { class: isWon ? "is-won" : isLost && "is-lost" },
    h("p", { role: "status" }, h("b", {}, hasWinner ? words : t("MatchOver")), " ", outcomeOf(match, ending)),
    // A battle's arena has its own, unless it ended before the teams came out.
    isWon && !battleAt(match.events) && [cup(), confetti()],
  );
}

/** @param {Match} match */
export function result(match) {
  const { tournament } = state.viewer;
  return h(
    "section.result.stack",
    {},
    scoreboard(match),
    match.round !== null && tournament && summary(tournament, true),
    againWithLimit(match),
    statisticsOf(match),
    // Battles against the computer are not counted, so they show nothing.
    h("p.muted", {}, match.seat !== null && match.game === "pokemon" && headToHead(othersAt(match), "")),
    // In a match, a phone has the header at the foot of the page.
    isInvited() && link(t("TournamentIsOpen"), "tournament", { class: "primary" }),
    whatNext(match),
  );
}

/** @param {Match} match */
export function statisticsOf(match) {
  return match.game === "glori" ? raceStatistics(match) : battleStatistics(match);
}

/** @param {Match} match */
function othersAt({ players, seat }) {
  return players.filter((_, index) => index + 1 !== seat).join(" / ");
}

/** After a draw that nobody fought for, the same battle with a limit on switches. @param {Match} match */
function againWithLimit(match) {
  const [ending, name, computer] = [endingOf(match), othersAt(match), load("computer")];
  const isChallenged = state.viewer.challenges.some((challenge) => challenge.name === name);
  if (!ending || !isDraw(ending) || match.seat === null || match.round !== null || isChallenged) return null;
  const opponent = computer ? { type: "join", computer, lang: language() } : { type: "challenge", name };
  const rules = { game: match.game, options: { ...match.options, max_switches: RULES.usualSwitchLimit } };
  return button(t("AgainWithLimit", RULES.usualSwitchLimit), () => sitDown({ ...opponent, ...rules }));
}

/** The rematch button stays even when the offer is off, so that no other takes its place. @param {Match} match */
function whatNext(match) {
  const hasRematch = match.seat !== null && match.round === null;
  const rematch = hasRematch && match.score && state.viewer.rematch;
  const next = seriesGoesOn(match) && t(match.game === "glori" ? "NextRace" : "NextBattle");
  const asker = match.players.length > 2 ? t("Somebody") : othersAt(match);
  const news = {
    possible: "",
    offered: next ? t("ReadyForNext", asker, next.toLowerCase()) : t("RematchWanted"),
    asked: t("WaitingForRematch"),
    away: t("AwayAfterMatch", othersAt(match)),
    off: t("OpponentLeft"),
  };
  const canAsk = rematch === "possible" || rematch === "offered";
  const props = { id: "rematch", class: "primary large", "aria-disabled": !canAsk || null };
  return h(
    "div.what-next",
    {},
    h("p", { role: "status", class: rematch }, rematch && news[rematch]),
    h(
      "div.inline",
      {},
      hasRematch
        ? button(next || t("PlayAgain"), () => canAsk && send({ type: "rematch" }), props)
        : link(t("Lobby"), "", { class: "large" }),
      match.events.length > 1 && link(t("Replay"), `replay/${match.id}`, { class: "large" }),
    ),
  );
}
