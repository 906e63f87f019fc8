// What a teacher takes home: the spreadsheets, and every tournament.

import { replyTo } from "../../connection/queries.js";
import { screen, state } from "../../state/store.js";
import { asLabel, dateAndTime, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { card, link, list, scroller, title } from "../../ui/widgets.js";
import { rankingTable } from "../records/ranking.js";
import { bracket, entrants } from "../tournament/boards.js";
import { podium } from "../tournament/podium.js";
import { standings } from "../tournament/screen.js";
import { stageOf } from "../tournament/summary.js";
import { downloadButtons } from "./download.js";

export function spreadsheets() {
  const sheets = [
    ...(state.server?.class ? [{ sheet: "marks", label: t("Marks") }] : []),
    { sheet: "ranking", label: t("Ranking") },
    { sheet: "matches", label: t("Matches") },
    { sheet: "tournaments", label: t("AllTournaments") },
  ];
  return card(
    t("Spreadsheets"),
    list(sheets, "", ({ sheet, label }) => h("li", {}, h("span.grow", {}, label), downloadButtons(label, { sheet }))),
  );
}

/** It changes whenever what is known of any tournament may have. */
function version() {
  const { tournament } = state.topics;
  return JSON.stringify([screen.ordersGiven, tournament?.state, tournament?.round, tournament?.standings.length]);
}

export function ranking() {
  const rows = state.topics.standings?.rows ?? [];
  // A link to somebody's matches would make this tab a player's.
  const table = rankingTable(rows, "pokemon", (name) => h("bdi", {}, name));
  return h(
    "details.card",
    {},
    h("summary", {}, t("Ranking")),
    rows.length > 0 ? scroller(t("Ranking"), table) : h("p.muted", {}, t("NoRanking")),
  );
}

export function allTournaments() {
  const rows = replyTo({ type: "tournaments" }, version())?.rows;
  return card(t("AllTournaments"), list(rows, t("NoTournamentsYet"), tournamentRow));
}

/** @param {PastTournament} past */
function tournamentRow({ id, name, called_off, entrants, winners, played_at }) {
  const label = `${name}, #${id}`;
  const outcome = called_off ? t("CalledOff") : winners.length > 0 && `${t("Champion")}: ${winners.join(", ")}`;
  const details = [played_at && dateAndTime(played_at), t("Entered", entrants), outcome];
  return h(
    "li",
    { key: id },
    h("span.grow", {}, name, h("small", {}, details.filter(Boolean).join(" · "))),
    h(
      "span.actions",
      {},
      link(t("OpenIt"), `host/${id}`, { class: "small", "aria-label": `${t("OpenIt")}: ${label}` }),
      downloadButtons(label, { sheet: "tournament", tournament: id }),
    ),
  );
}

/** @param {number} id */
export function oneTournament(id) {
  const shown = replyTo({ type: "tournament", id }, version());
  const top = h(
    "div.heading",
    {},
    title(shown?.name ?? t("Tournament")),
    link(t("HostsDesk"), "host", { class: "small quiet" }),
  );
  if (!shown) return [top, h("p.card", {}, shown === null ? t("Refused", "no_tournament") : t("Loading"))];
  const hasResults = shown.round > 0 && !shown.called_off;
  return [
    top,
    h(
      "div.heading",
      {},
      h("p", {}, `${asLabel(t("FormatName", shown.format))} · ${stageOf(shown)}`),
      downloadButtons(shown.name, { sheet: "tournament", tournament: id }),
    ),
    hasResults
      ? h("div.columns", {}, shown.state === "finished" && podium(shown), standings(shown, false))
      : entrants(shown),
    shown.bracket.length > 0 && bracket(shown),
  ];
}
