// The screen of a match of either game: its title, its clock, its log, its chat and its end.

import { askForRematch, send } from "../actions.js";
import { teamPicker } from "../games/battle/team.js";
import { arena, battleChoices, battleStatus } from "../games/battle/view.js";
import { board, raceChoices, racePanel } from "../games/race/view.js";
import { gameOf, nameAt, outcomeOf, storyOf } from "../games/story.js";
import { route } from "../route.js";
import { endingOf, isPlaying, openRequest } from "../state/messages.js";
import { load } from "../state/storage.js";
import { confirmThen, state } from "../state/store.js";
import { minutes, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, clock, form, link, scroller, secondsUntil, title, typed, versus } from "../ui/widgets.js";
import { summary } from "./tournament/screen.js";

export function ownMatch() {
  if (state.waiting) return waitingRoom(state.waiting);
  return state.match?.seat ? matchScreen(state.match) : title(t("loading"));
}

export function watchedMatch() {
  return state.match?.id === route().id ? matchScreen(state.match) : title(t("loading"));
}

/** @param {Table} table */
function waitingRoom(table) {
  const { name, room } = load("wanted") ?? { type: "join" };
  const seats = Array.from({ length: table.options.players ?? 2 }, (_, index) => table.players[index]);
  return h(
    "div.narrow",
    {},
    title(name ? t("waitingForAnswer", String(name)) : t("waitingForPlayers")),
    h("p.muted", {}, gameOf(table), Boolean(room) && ` · ${t("inRoom", String(room))}`),
    h(
      "ul.seats",
      { "aria-live": "polite" },
      seats.map((player) => h("li", { class: !player && "free" }, player ?? t("freeSeat"))),
    ),
    h("p.spinner"),
    link(t("cancel"), ""),
  );
}

/** @param {Match} match */
function matchScreen(match) {
  const [request, ending, isRace] = [openRequest(match), endingOf(match), match.game === "glori"];
  const giveUp = () => confirmThen(t("confirmGiveUp"), t("giveUp"), () => send({ type: "forfeit" }));
  const status = isRace ? t(request ? "yourTurn" : "othersToMove") : battleStatus(match);
  const picture = request?.roster ? teamPicker(match, request.roster) : pictureOf(match, match.shown, match.steps);
  const choices = isPlaying(match) && (isRace ? raceChoices(match) : battleChoices(match));
  return [
    h(
      "div.heading",
      {},
      title(match.round !== null && match.seat ? `× ${nameAt(match, 3 - match.seat)}` : versus(match)),
      match.round !== null && h("span.tag", {}, t("round", match.round)),
      isPlaying(match)
        ? button(t("giveUp"), giveUp, { class: "small quiet" })
        : link(t("lobby"), "", { class: "small quiet" }),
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
          request && match.deadline !== null && clock(match.deadline, t("timeLeft")),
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
  const time = deadline !== null && state.link === "online" && ` ${t("hasToReturn", minutes(secondsUntil(deadline)))}`;
  return h("p.banner.warning", {}, h("span", {}, h("span", { role: "alert" }, t("isAway", nameAt(match, seat))), time));
}

/** @param {Match} match @param {Ending} ending */
function headline({ seat }, { winners }) {
  if (seat === null || winners.length === 0) return t("matchOver");
  return t(winners.includes(seat) ? "youWon" : "youLost");
}

/** @param {Match} match @param {Ending} ending */
function result(match, ending) {
  const stats = match.events.find((event) => event.type === "stats");
  const mayRematch = match.seat !== null && match.round === null;
  const rematchNews = { none: "", offered: t("rematchOffered"), asked: t("rematchAsked"), off: t("rematchOff") };
  const canAsk = match.rematch === "none" || match.rematch === "offered";
  return h(
    "div.stack",
    {},
    h(
      "section.card.result",
      {},
      h("h2", {}, outcomeOf(match, ending)),
      stats && h("p.muted", {}, t("battleFigures", stats.turns, stats.criticals, stats.misses)),
      h("p", { role: "status" }, mayRematch && rematchNews[match.rematch]),
      h(
        "div.actions",
        {},
        mayRematch && canAsk && button(t("rematch"), () => askForRematch(match), { class: "primary" }),
        match.events.length > 1 && link(t("replay"), `replay/${match.id}`),
        link(t("lobby"), ""),
      ),
    ),
    match.round !== null && state.tournament && summary(state.tournament, true),
    // A phone shows no header in a match.
    state.opened && link(t("tournamentIsOpen"), "tournament", { class: "primary" }),
  );
}

/** @param {Match} match @param {number} count */
export function log(match, count) {
  const lines = storyOf(match, count).filter(Boolean);
  return card(
    t("log"),
    scroller(
      t("log"),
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
    t("chat"),
    scroller(t("chat"), h("div", { role: "log" }, lines.length > 0 ? lines : h("p.muted", {}, t("noChatYet")))),
    form(
      "inline",
      () => send({ type: "chat", text: typed("chat") }),
      h("input", {
        name: "chat",
        "aria-label": t("sayWhat"),
        placeholder: t("sayWhat"),
        required: true,
        maxlength: 280,
        autocomplete: "off",
      }),
      h("button", {}, t("send")),
    ),
  );
}
