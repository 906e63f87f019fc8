// The screen of a match of either game: its title, its clock, its log, its chat and its end.

import { send } from "../actions.js";
import { replyTo } from "../connection/queries.js";
import { teamPicker } from "../games/battle/team.js";
import { arena, battleChoices, battleStatus } from "../games/battle/view.js";
import { board, raceChoices, racePanel } from "../games/race/view.js";
import { gameOf, nameAt, outcomeOf, rulesOf, storyOf } from "../games/story.js";
import { route } from "../route.js";
import { endingOf, isPlaying, openRequest } from "../state/messages.js";
import { load } from "../state/storage.js";
import { confirmThen, state } from "../state/store.js";
import { asLabel, minutes, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, clock, form, link, scroller, secondsUntil, title, typed, versus } from "../ui/widgets.js";
import { isInvited, summary } from "./tournament/summary.js";

export function ownMatch() {
  if (state.waiting) return waitingRoom(state.waiting);
  return state.match?.seat ? matchScreen(state.match) : title(t("Loading"));
}

export function watchedMatch() {
  return state.match?.id === route().id ? matchScreen(state.match) : title(t("Loading"));
}

/** @param {Table} table */
function waitingRoom(table) {
  const { name, room } = load("wanted") ?? { type: "join" };
  const seats = Array.from({ length: table.options.players ?? 2 }, (_, index) => table.players[index]);
  return h(
    "div.narrow",
    {},
    title(name ? t("WaitingForAnswer", String(name)) : t("WaitingRoom")),
    h("p.muted", {}, rulesOf(table), Boolean(room) && ` · ${t("InRoom", String(room))}`),
    h(
      "ul.seats",
      { "aria-live": "polite" },
      seats.map((player) => h("li", { class: !player && "free" }, player ?? t("FreeSeat"))),
    ),
    h("p.spinner"),
    link(t("Cancel"), ""),
    h("p.muted", {}, Boolean(name) && headToHead(String(name))),
  );
}

/** @param {Match} match */
function matchScreen(match) {
  const [request, ending, isRace] = [openRequest(match), endingOf(match), match.game === "glori"];
  const giveUp = () => confirmThen(t("ConfirmGiveUp"), t("GiveUp"), () => send({ type: "forfeit" }));
  const status = isRace ? t(request ? "YourMove" : "OthersToMove") : battleStatus(match);
  const picture = request?.roster ? teamPicker(match, request.roster) : pictureOf(match, match.shown, match.steps);
  const choices = isPlaying(match) && (isRace ? raceChoices(match) : battleChoices(match));
  const score = scoreOf(match);
  return [
    h(
      "div.heading",
      {},
      title(match.round !== null && match.seat ? `× ${nameAt(match, 3 - match.seat)}` : versus(score ?? match)),
      score && h("small.tag", {}, score.text),
      match.round !== null && h("span.tag", {}, t("Round", match.round)),
      isPlaying(match)
        ? button(t("GiveUp"), giveUp, { class: "small quiet" })
        : link(t("Lobby"), "", { class: "small quiet" }),
    ),
    h(
      "div.playing",
      { class: isRace && "of-race" },
      h(
        "div.stack",
        {},
        h(
          "div.status",
          { class: request && "own" },
          h("p", { role: "status" }, ending ? headline(match, ending) : status),
          request && match.deadline !== null && clock(secondsUntil(match.deadline), t("TimeLeft")),
        ),
        h("div.absences", {}, !ending && [...match.away].map(([seat, deadline]) => absence(match, seat, deadline))),
        picture,
        ending ? result(match, ending) : choices,
      ),
      h("div.stack", {}, isRace && racePanel(match, match.shown), log(match, match.shown), chat(match)),
    ),
  ];
}

/** The match after `count` events. @param {Match} match @param {number} count @param {number} steps */
export function pictureOf(match, count, steps) {
  return match.game === "glori" ? board(match, count, steps) : arena(match, count);
}

/** @param {Match} match @param {number} seat @param {number | null} deadline */
function absence(match, seat, deadline) {
  const time = deadline !== null && state.link === "online" && ` ${t("HasToReturn", minutes(secondsUntil(deadline)))}`;
  return h("p.banner.warning", {}, h("span", {}, h("span", { role: "alert" }, t("Away", nameAt(match, seat))), time));
}

/** @param {Match} match @param {Ending} ending */
function headline({ seat }, { winners }) {
  if (seat === null || winners.length === 0) return t("MatchOver");
  return t(winners.includes(seat) ? "YouWonMatch" : "YouLostMatch");
}

/** @param {Match} match @param {Ending} ending */
function result(match, ending) {
  const stats = match.events.find((event) => event.type === "stats");
  const { tournament } = state.viewer;
  const rematch = match.seat !== null && match.round === null && state.viewer.rematch;
  const others = match.players.filter((_, index) => index + 1 !== match.seat).join(" / ");
  const rematchNews = {
    possible: "",
    offered: t("RematchWanted"),
    asked: t("WaitingForRematch"),
    away: t("AwayAfterMatch", others),
    off: t("OpponentLeft"),
  };
  const canAsk = rematch === "possible" || rematch === "offered";
  const score = scoreOf(match);
  const again = t(score?.goesOn ? (match.game === "glori" ? "NextRace" : "NextBattle") : "PlayAgain");
  const props = { id: "rematch", class: "primary", "aria-disabled": !canAsk || null };
  return h(
    "div.stack",
    {},
    h(
      "section.card.result",
      {},
      score?.verdict && h("h2", {}, score.verdict),
      h("h2", {}, outcomeOf(match, ending)),
      stats &&
        h(
          "p.muted",
          {},
          [t("TotalTurns", stats.turns), t("Criticals", stats.criticals), t("Misses", stats.misses)].join(" · "),
        ),
      h("p", { role: "status" }, rematch && rematchNews[rematch]),
      h(
        "div.actions",
        {},
        rematch && rematch !== "off" && button(again, () => canAsk && send({ type: "rematch" }), props),
        match.events.length > 1 && link(t("Replay"), `replay/${match.id}`),
        link(t("Lobby"), ""),
      ),
      // Battles against the computer are not counted, so they show nothing.
      h("p.muted", {}, match.seat !== null && match.game === "pokemon" && headToHead(others, "")),
    ),
    match.round !== null && tournament && summary(tournament, true),
    // A phone shows no header in a match.
    isInvited() && link(t("TournamentIsOpen"), "tournament", { class: "primary" }),
  );
}

/** @param {string} name */
export function headToHead(name, ifNone = t("NeverMet", name)) {
  const reply = replyTo({ type: "versus", name }, `${state.match?.id} ${state.match?.verdict}`);
  if (!reply) return "…";
  const { wins, losses, draws } = reply;
  return wins + losses + draws > 0 ? t("HeadToHead", name, wins, losses, draws) : ifNone;
}

/** Seats change with each match, so a player's own comes first. @param {Match} match */
function scoreOf(match) {
  const { series, seat, players } = match;
  if (!series || series.best_of === 1) return null;
  const [winners, { best_of }] = [endingOf(match)?.winners, series];
  // A watcher is told only the score before the match.
  const wins =
    (winners && seat && state.viewer.score?.wins) ||
    series.wins.map((count, index) => count + Number(winners?.includes(index + 1) ?? 0));
  const rows = players.map((name, index) => ({ name, wins: wins[index] ?? 0 }));
  rows.unshift(...rows.splice((seat ?? 1) - 1));
  const figures = rows.map((row) => row.wins).join(" × ");
  const most = Math.max(...wins);
  const leaders = rows.filter((row) => row.wins === most).map((row) => row.name);
  const isDecided = best_of && most > best_of / 2;
  return {
    players: rows.map((row) => row.name),
    text: best_of ? t("SeriesScore", best_of, figures) : figures,
    goesOn: best_of && !isDecided,
    verdict: isDecided && t("WinsSeries", leaders.join(" & "), most, Math.max(...wins.filter((count) => count < most))),
  };
}

/** @param {Match} match @param {number} count */
export function log(match, count) {
  const lines = storyOf(match, count).filter(Boolean);
  return card(
    t("History"),
    scroller(
      t("History"),
      h(
        "div",
        { role: "log" },
        h("p.muted", {}, gameOf(match)),
        lines.map((line) => h("p", {}, line)),
      ),
    ),
  );
}

/** @param {Match} match */
function chat(match) {
  const lines = match.chat.map((line) =>
    h("p", { key: line }, h("strong", {}, h("bdi", {}, line.name), ": "), h("bdi", {}, line.text)),
  );
  return card(
    t("Chat"),
    scroller(t("Chat"), h("div", { role: "log" }, lines.length > 0 ? lines : h("p.muted", {}, t("NoChatYet")))),
    form(
      "inline",
      () => send({ type: "chat", text: typed("chat") }),
      h("input", {
        name: "chat",
        "aria-label": t("SayWhat"),
        placeholder: t("SayWhat"),
        required: true,
        maxlength: state.server?.limits.chat,
        autocomplete: "off",
      }),
      h("button", {}, asLabel(t("KeySend"))),
    ),
  );
}
