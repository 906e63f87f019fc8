// The tournament as an entrant follows it.

import { screen, state } from "../../state/store.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, scroller, table, titleWithWayOut } from "../../ui/widgets.js";
import { bracket, entrants, isOwnEntry, pairings } from "./boards.js";
import { podium } from "./podium.js";
import { results } from "./results.js";
import { summary } from "./summary.js";

export function tournament() {
  const [shown, own] = [state.topics.tournament, state.viewer.tournament];
  const top = titleWithWayOut(t("Tournament"));
  if (!shown || !own) return [top, h("p.card", {}, shown === null ? t("Refused", "no_tournament") : t("Loading"))];
  if (shown.round === 0 || shown.called_off) return [top, summary(own, false), entrants(shown)];
  const [isOver, placing] = [shown.state === "finished", shown.standings[own.row ?? -1]];
  return [
    top,
    isOver && podium(shown),
    summary(own, false),
    h(
      "div.columns",
      {},
      h("div.stack", {}, placing && card(t("YourResults"), results(shown, placing)), pairings(shown, true)),
      standings(shown),
    ),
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
      h(
        "tr",
        { class: isOwnEntry(row.name) && "own" },
        h("td", {}, row.rank),
        h("th.entrant", { scope: "row" }, name),
        cells,
      ),
      isOpen && h("tr.reasons", {}, h("td", { colspan: headings.length }, results(shown, row))),
    ];
  });
  return card(
    t("Standings"),
    scroller(t("Standings"), table(headings, rows)),
    h("p.muted", {}, t("OrderOf", shown.format), isLatest && ` ${t("TapAName")}`),
  );
}
