// The screen of a match of either game, for a player or a watcher.

import { send } from "../../actions.js";
import { showAll } from "../../games/animation.js";
import { arena } from "../../games/battle/arena.js";
import { teamPicker } from "../../games/battle/team.js";
import { battleChoices, battleStatus } from "../../games/battle/view.js";
import { board, legend, legendButton } from "../../games/race/board.js";
import { isWalking } from "../../games/race/model.js";
import { racePanel, raceStatus, rollButton } from "../../games/race/panel.js";
import { soundButton } from "../../games/sound.js";
import { nameAt } from "../../games/story.js";
import { route } from "../../route.js";
import { endingOf, isPlaying, openRequest } from "../../state/messages.js";
import { confirmThen, state } from "../../state/store.js";
import { minutes, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, clock, secondsUntil, title, wayOut } from "../../ui/widgets.js";
import { chat, chatButton, justSaid } from "./chat.js";
import { result, verdict } from "./ending.js";
import { log } from "./log.js";
import { namesOf, scoreLine } from "./score.js";
import { waitingRoom } from "./waiting.js";

export function ownMatch() {
  if (state.waiting) return waitingRoom(state.waiting);
  return state.match?.seat ? matchScreen(state.match) : title(t("Loading"));
}

export function watchedMatch() {
  return state.match?.id === route().id ? matchScreen(state.match) : title(t("Loading"));
}

/** The match after `count` events. @param {Match} match @param {number} count @param {number} steps */
export function pictureOf(match, count, steps) {
  return match.game === "glori" ? board(match, count, steps) : arena(match, count);
}

/** Words and figures tell only what the picture has shown. Whose turn it is goes by the real match. @param {Match} match */
function matchScreen(match) {
  const { shown, steps } = match;
  const [request, isRace] = [openRequest(match), match.game === "glori"];
  const told = isWalking(match.events.slice(0, shown), steps) ? shown - 1 : shown;
  const ending = endingOf(match, told);
  const picture = request?.roster ? teamPicker(match, request.roster) : pictureOf(match, shown, steps);
  const choices = match.seat !== null && (isRace ? rollButton(match) : battleChoices(match));
  return [
    heading(match, Boolean(ending)),
    h(
      "div.playing",
      {
        class: `of-${match.game} ${ending ? "is-over" : request?.roster ? "is-choosing" : ""}`,
        onclick: endingOf(match) && (() => showAll(match)),
      },
      ending ? verdict(match, ending) : status(match, told),
      h("div.picture", {}, picture),
      h("div.controls", {}, ending ? result(match) : [isRace && racePanel(match, shown, steps), choices]),
      h("div.absences", {}, !ending && [...match.away].map(([seat, deadline]) => absence(match, seat, deadline))),
      h("div.extras.stack", {}, isRace && !ending && h("div.card", {}, legend()), chat(match), log(match, told)),
    ),
  ];
}

/** @param {Match} match @param {boolean} isOver */
function heading(match, isOver) {
  const giveUp = () => confirmThen(t("ConfirmGiveUp"), t("GiveUp"), () => send({ type: "forfeit" }));
  const subtitle = match.round === null ? scoreLine(match, isOver) : t("Round", match.round);
  return h(
    "div.heading.of-match",
    {},
    h(
      "div.names",
      { class: !subtitle && "alone" },
      title(namesOf(match)),
      subtitle && h("p", {}, subtitle),
      justSaid(match),
    ),
    soundButton(),
    isPlaying(match) ? button(t("GiveUp"), giveUp, { class: "small quiet" }) : wayOut(),
  );
}

/** @param {Match} match @param {number} count How many events have been shown. */
function status(match, count) {
  const request = openRequest(match);
  return h(
    "div.status",
    { class: request && "own" },
    h("p", { role: "status" }, match.game === "glori" ? raceStatus(match, count) : battleStatus(match)),
    request && match.deadline !== null && clock(secondsUntil(match.deadline), t("TimeLeft")),
    match.game === "glori" && legendButton(),
    chatButton(match),
  );
}

/** @param {Match} match @param {number} seat @param {number | null} deadline */
function absence(match, seat, deadline) {
  const time = deadline !== null && state.link === "online" && ` ${t("HasToReturn", minutes(secondsUntil(deadline)))}`;
  return h("p.warning", {}, h("span", { role: "alert" }, t("Away", nameAt(match, seat))), time);
}
