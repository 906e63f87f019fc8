// The pictures of a tournament that an entrant, the host and the projector share.

import { state } from "../../state/store.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, card, list, scroller } from "../../ui/widgets.js";

const ruler = document.createElement("canvas").getContext("2d");

/** Its width in bold letters, for a stylesheet to size it by. @param {string} text */
export function emsOf(text) {
  if (ruler) ruler.font = "700 100px ui-rounded, system-ui, sans-serif";
  return (ruler?.measureText(text).width ?? 0) / 100 || 1;
}

/** On a wall, a text that is too wide for its place shrinks, and is never cut. @param {string} text @param {Props} [props] */
export function fitted(text, props = {}) {
  return h("bdi.fitted", { "--ems": emsOf(text), ...props }, text);
}

/** The viewer may have come back under another spelling than the one in the tournament. @param {string | null} name */
export function isOwnEntry(name) {
  return name === state.topics.tournament?.standings[state.viewer.tournament?.row ?? -1]?.name;
}

/** @param {Tournament} shown */
export function entrants({ standings }) {
  return card(
    t("Entered", standings.length),
    list(standings, t("NobodyEntered"), ({ name }) => h("li", { key: name }, name), "chips"),
  );
}

/** This round's, or the next one's once it is known. A knockout's byes are in its bracket. @param {Tournament} shown */
export function roundShown({ upcoming, pairings, round, format }) {
  const isNext = upcoming.length > 0;
  const tables = isNext ? upcoming : pairings.filter((pairing) => pairing.round === round);
  return {
    heading: isNext ? t("NextRound", round + 1) : t("Round", round),
    tables: tables.filter(({ players }) => players[1] || format !== "knockout"),
  };
}

/** @param {Tournament} shown @param {boolean} hasLinks */
export function pairings(shown, hasLinks) {
  const { heading, tables } = roundShown(shown);
  return card(heading, pairingList(tables, hasLinks));
}

/** A bar for each side of a battle that is being played. @param {Pairing} pairing */
function healthBars({ match, points }) {
  const battle = points ? undefined : state.topics.progress?.battles.find((battle) => battle.match === match);
  return battle?.hp.map((left) => bar(left, 100, `${left}%`));
}

/** @param {Pairing[]} tables @param {boolean} hasLinks */
export function pairingList(tables, hasLinks) {
  /** @param {Pairing} pairing */
  const row = (pairing) => {
    const { players, match, points } = pairing;
    const result = players[1] ? (points?.map(figure).join(" – ") ?? "×") : t("Bye");
    const name = (/** @type {number} */ seat) =>
      fitted(players[seat] ?? "", { class: players[1] && points?.[seat] === 0 && "lost" });
    const cells = [name(0), h("span.score", {}, healthBars(pairing) ?? result), name(1)];
    const target = hasLinks && match && `#/${points ? "replay" : "watch"}/${match}`;
    return h(
      "li",
      { class: players.some(isOwnEntry) && "own" },
      target ? h("a.pairing", { href: target }, cells) : h("div.pairing", {}, cells),
    );
  };
  return list(tables, t("Bye"), row, "pairings");
}

/** @param {Tournament} shown @param {number} first The first column to show. */
export function bracket(shown, first = 0) {
  const last = shown.bracket.length - 1;
  /** @param {string | null} name @param {number} column */
  const line = (name, column) => {
    const table = shown.pairings.find(({ round, players }) => round === column + 1 && players.includes(name ?? ""));
    const seat = table?.players.indexOf(name ?? "") ?? 0;
    const blank = column === 0 ? t("Bye") : shown.state === "finished" ? "–" : "…";
    const hasLost = table?.players[1] && table.points?.[seat] === 0;
    return h(
      "li",
      { class: isOwnEntry(name) && "own" },
      h("span", { class: (!name || hasLost) && "lost" }, fitted(name ?? blank), table && healthBars(table)?.[seat]),
    );
  };
  const columns = shown.bracket.map((names, column) => {
    const isNext = column === shown.round && shown.upcoming.length > 0;
    const heading = column === last ? t("Champion") : t(isNext ? "NextRound" : "Round", column + 1);
    const lines = names.map((name) => line(name, column));
    return h("div", {}, h("h3", {}, heading), h("ol", {}, lines));
  });
  const shownColumns = columns.slice(first);
  const tree = h("div.bracket", { "--columns": shownColumns.length }, shownColumns);
  return card(t("Bracket"), scroller(t("Bracket"), tree));
}
