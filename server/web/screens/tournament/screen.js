// The tournament as an entrant follows it.

import { changeEntry } from "../../actions.js";
import { isSameName } from "../../names.js";
import { confirmThen, screen, state } from "../../state/store.js";
import { figure, minutes, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, clock, link, scroller, table, title } from "../../ui/widgets.js";
import { bracket, entrants, pairings, podium } from "./boards.js";
import { holds, isInBreak, mayEnter, newsFor, reasonsFor, stageOf } from "./summary.js";

export function tournament() {
  const shown = state.tournament;
  const top = h("div.heading", {}, title(t("tournament")), link(t("lobby"), "", { class: "small quiet" }));
  if (!shown) return [top, h("p.card", {}, t(state.progress ? "loading" : "noTournament"))];
  if (shown.round === 0 || shown.called_off) return [top, summary(shown, false), entrants(shown)];
  return [
    top,
    summary(shown, false),
    h("div.columns", {}, shown.state === "finished" ? podium(shown) : pairings(shown, true), standings(shown)),
    shown.bracket.length > 0 && bracket(shown),
  ];
}

/** Its name, its stage and its clock. @param {Tournament} shown */
export function headline(shown) {
  const isBreak = isInBreak(shown);
  const label = t(isBreak ? "nextRoundIn" : "roundEndsIn");
  const isUnfinished = shown.state !== "finished";
  const wait = state.progress?.dormant ? t("isDormant") : state.progress?.room_offline && t("roomIsOffline");
  const time = state.roundEnds
    ? h("p", {}, `${label} `, clock(state.roundEnds, label))
    : isBreak && h("p", {}, t("hostStartsRound"));
  return [
    h(
      "div.heading",
      {},
      h("h2", {}, shown.name, h("small", {}, `${t(shown.format)} · ${stageOf(shown)}`)),
      !wait && time,
    ),
    isUnfinished && wait && h("p.banner.warning", { role: "status" }, wait),
  ];
}

/** How it stands for this player, and the way in or out. @param {Tournament} shown @param {boolean} isElsewhere Whether it is on another screen. */
export function summary(shown, isElsewhere) {
  const rules = [t(`about_${shown.format}`), shown.round_seconds && t("eachHas", minutes(shown.round_seconds / 2))];
  const withdraw = () => confirmThen(t("confirmWithdraw"), t("withdraw"), () => changeEntry("withdraw"));
  return h(
    "section.card.highlight",
    {},
    headline(shown),
    shown.state === "open" && h("p", {}, rules.filter(Boolean).join(" ")),
    h("p.news", { role: "status" }, newsFor(shown, state.name)),
    h(
      "div.actions",
      {},
      mayEnter(shown, state.name) && button(t("enter"), () => changeEntry("enter"), { class: "primary" }),
      isElsewhere
        ? link(t("seeTournament"), "tournament")
        : holds(shown, state.name) && button(t("withdraw"), withdraw, { class: "small" }),
    ),
  );
}

/** @param {Tournament} shown */
function standings(shown) {
  const tieBreaks = { swiss: ["Buch.", "SB"], round_robin: ["SB"], knockout: [] }[shown.format];
  const headings = ["#", t("name"), t("points"), t("record"), ...tieBreaks];
  const rows = shown.standings.map((row) => {
    const isOpen = screen.entrant === row.name;
    const toggle = () => {
      screen.entrant = isOpen ? "" : row.name;
      screen.redraw();
    };
    const figures = [row.buchholz, row.sonneborn_berger].slice(2 - tieBreaks.length).map(figure);
    const cells = [figure(row.points), `${row.wins}-${row.draws}-${row.losses}`, ...figures].map((cell) =>
      h("td", {}, cell),
    );
    const name = button(row.withdrawn ? `${row.name} (${t("left")})` : row.name, toggle, {
      class: "plain",
      "aria-expanded": isOpen,
    });
    return [
      h(
        "tr",
        { class: isSameName(row.name, state.name) && "own" },
        h("td", {}, row.rank),
        h("th", { scope: "row" }, name),
        cells,
      ),
      isOpen &&
        h(
          "tr.reasons",
          {},
          h(
            "td",
            { colspan: headings.length },
            reasonsFor(shown, row).map((line) => h("p", {}, line)),
          ),
        ),
    ];
  });
  return card(
    t("standings"),
    scroller(t("standings"), table(headings, rows)),
    h("p.muted", {}, `${t(`order_${shown.format}`)} ${t("neverPlayed")} ${t("tapAName")}`),
  );
}
