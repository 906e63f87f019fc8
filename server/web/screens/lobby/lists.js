// The tables, the matches and the people of the lobby.

import { isFree, sitDown } from "../../actions.js";
import { gameOf } from "../../games/story.js";
import { askFor, state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { creatureOf, elementOf } from "../../ui/mascots.js";
import { button, card, link, list, rowButton, versus } from "../../ui/widgets.js";
import { linkToMatchesOf } from "../records/history.js";
import { challenge } from "./challenges.js";

export function openTables() {
  return card(t("OpenTables"), list(state.topics.matches?.open, t("NoOpenTables"), tableRow, "rows short"));
}

export function liveMatches() {
  return card(t("LiveMatches"), list(state.topics.matches?.matches, t("NoLiveMatches"), matchRow, "rows short"));
}

export function people() {
  // The list may be long, and stops at 500.
  const byName = () => askFor(t("ChallengeWhom"), t("Next"), challenge);
  return h(
    "section.card",
    {},
    h(
      "div.heading",
      {},
      h("h2", {}, t("WhoIsHere")),
      isFree() && button(`${t("ChallengeSomeone")}…`, byName, { class: "small quiet" }),
    ),
    list(state.topics.players?.rows, t("NobodyHere"), playerRow, "rows people"),
  );
}

/** @param {Table} table */
function tableRow(table) {
  const { game, options, players } = table;
  return h(
    "li",
    { key: players[0] },
    h("span.grow", {}, players.join(", "), h("small", {}, gameOf(table))),
    isFree() && rowButton(t("SitDown"), players.join(", "), () => sitDown({ type: "join", game, options })),
  );
}

/** @param {Listing["matches"][number]} match */
function matchRow(match) {
  return h(
    "li",
    { key: match.match },
    h("span.grow", {}, versus(match), h("small", {}, match.game === "glori" ? "GLORI" : t("BattleName"))),
    link(t("Watch"), `watch/${match.match}`, { class: "small", "aria-label": `${t("Watch")}: ${versus(match)}` }),
  );
}

/** @param {Player} player */
function playerRow({ name, state: doing, available, link }) {
  const isOwn = name === state.name;
  return h(
    "li",
    { key: name },
    // A class's creatures would weigh as much as the page, so the others have only their creature's colour.
    isOwn
      ? creatureOf(name)
      : h(`span.initial.of-${elementOf(name)}`, { "data-letter": [...name][0], "aria-hidden": true }),
    h("span.grow", {}, linkToMatchesOf(name), h("small", {}, isOwn ? t("You") : t("Doing", doing))),
    link && h("small", {}, t("Linked", link)),
    available && !isOwn && isFree() && rowButton(t("Challenge"), name, () => challenge(name)),
  );
}
