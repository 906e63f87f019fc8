// The tournament as an entrant follows it.

import { replyTo } from "../../connection/queries.js";
import { screen, state } from "../../state/store.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, link, scroller, table, title } from "../../ui/widgets.js";
import { bracket, entrants, isOwnEntry, pairings, podium } from "./boards.js";
import { summary } from "./summary.js";

export function tournament() {
  const [shown, own] = [state.topics.tournament, state.viewer.tournament];
  const top = h("div.heading", {}, title(t("Tournament")), link(t("Lobby"), "", { class: "small quiet" }));
  if (!shown || !own) return [top, h("p.card", {}, shown === null ? t("Refused", "no_tournament") : t("Loading"))];
  if (shown.round === 0 || shown.called_off) return [top, summary(own, false), entrants(shown)];
  return [
    top,
    summary(own, false),
    h("div.columns", {}, shown.state === "finished" ? podium(shown) : pairings(shown, true), standings(shown)),
    shown.bracket.length > 0 && bracket(shown),
  ];
}

/** @param {Tournament} shown @param {boolean} isLatest Only the latest can give each entrant's results. */
export function standings(shown, isLatest = true) {
  const tieBreaks = { swiss: ["Buch.", "SB"], round_robin: ["SB"], knockout: [] }[shown.format];
  const headings = ["#", t("ColumnName"), t("ColumnPoints"), t("ColumnRecord"), ...tieBreaks];
  const rows = shown.standings.map((row) => {
    const isOpen = isLatest && screen.entrant === row.name;
    const toggle = () => {
      screen.entrant = isOpen ? "" : row.name;
      screen.redraw();
    };
    const figures = [row.buchholz, row.sonneborn_berger].slice(2 - tieBreaks.length).map(figure);
    const cells = [figure(row.points), `${row.wins}-${row.draws}-${row.losses}`, ...figures].map((cell) =>
      h("td", {}, cell),
    );
    const label = row.withdrawn ? `${row.name} (${t("Left")})` : row.name;
    const name = isLatest ? button(label, toggle, { class: "plain", "aria-expanded": isOpen }) : label;
    return [
      h("tr", { class: isOwnEntry(row.name) && "own" }, h("td", {}, row.rank), h("th", { scope: "row" }, name), cells),
      isOpen && h("tr.reasons", {}, h("td", { colspan: headings.length }, results(shown, row))),
    ];
  });
  return card(
    t("Standings"),
    scroller(t("Standings"), table(headings, rows)),
    h("p.muted", {}, t("OrderOf", shown.format), isLatest && ` ${t("TapAName")}`),
  );
}

/** Each result of an entrant, and the sums that their figures come from. @param {Tournament} shown @param {Placing} placing */
function results({ format, round }, placing) {
  const rows = replyTo({ type: "results", name: placing.name }, JSON.stringify([round, placing]))?.rows ?? [];
  /** @param {"buchholz" | "sonneborn_berger"} tieBreak */
  const sum = (tieBreak) => {
    const terms = rows.flatMap((row) => row[tieBreak] ?? []).map(figure);
    return `${terms.length > 1 ? `${terms.join(" + ")} = ` : ""}${figure(placing[tieBreak])}`;
  };
  return [
    rows.map((row) => h("p", {}, resultInWords(row))),
    format === "swiss" && rows.some(({ outcome }) => outcome === "bye") && h("p", {}, t("ByeCounts")),
    format === "swiss" && h("p", {}, t("BuchholzIs", sum("buchholz"))),
    format !== "knockout" && h("p", {}, t("BergerIs", sum("sonneborn_berger"))),
  ];
}

/** @param {RoundResult} result */
function resultInWords({ round, opponent, outcome, buchholz }) {
  const name = opponent ?? "";
  const result = {
    playing: t("Playing", name),
    won: t("Won", name),
    drew: t("Drew", name),
    lost: t("Lost", name),
    no_result: t("NeitherScored", name),
    bye: t("Bye"),
  }[outcome];
  const theirPoints = opponent && buchholz !== null ? `, ${t("WhoHas", figure(buchholz))}` : "";
  return `${t("Round", round)}: ${result}${theirPoints}`;
}
