// Who plays whom, and how they stand: in a series, and in all their battles.

import { replyTo } from "../../connection/queries.js";
import { sidesOf } from "../../games/story.js";
import { state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";

/** Seats change with each match of a series, so a player's own side comes first. @param {Match} match */
function ownSideFirst(match) {
  const sides = sidesOf(match);
  const own = sides.findIndex(({ seats }) => seats.includes(match.seat ?? 1));
  return [...sides.slice(own), ...sides.slice(0, own)];
}

/** @param {Match} match */
export function namesOf(match) {
  return ownSideFirst(match)
    .map(({ names }) => names)
    .join(" × ");
}

/** Each side with its wins, or null if this is a single match. @param {Match} match @param {boolean} isOver */
function scoreOf(match, isOver) {
  if (!match.series || match.series.best_of === 1) return null;
  const { wins } = (isOver && match.score) || match.series;
  return ownSideFirst(match).map((side) => ({ ...side, wins: wins[(side.seats[0] ?? 1) - 1] ?? 0 }));
}

/** @param {Match} match @param {boolean} isOver */
export function scoreLine(match, isOver) {
  const figures = scoreOf(match, isOver)?.map(({ wins }) => wins);
  const length = match.series?.best_of;
  return figures && (length ? t("SeriesScore", length, figures.join(" × ")) : figures.join(" × "));
}

/** The score in large figures, and who has won the series. @param {Match} match */
export function scoreboard(match) {
  const sides = scoreOf(match, true);
  if (!sides) return null;
  const winner = sides.find(({ seats }) => seats.includes(match.score?.winner ?? 0));
  const lost = Math.max(...sides.filter((side) => side !== winner).map(({ wins }) => wins));
  const rows = sides.map(({ names, wins }) => h("li", {}, h("b", { key: wins }, wins), h("bdi", {}, names)));
  return h(
    "div.scoreboard",
    {},
    winner && h("h2", {}, t("WinsSeries", winner.names, winner.wins, lost)),
    h("ul", {}, rows),
  );
}

/** Whether a rematch would be the next match of the same series. @param {Match} match */
export function seriesGoesOn({ series, score }) {
  return (series?.best_of ?? 1) > 1 && !score?.winner;
}

/** @param {string} name */
export function headToHead(name, ifNone = t("NeverMet", name)) {
  const reply = replyTo({ type: "versus", name }, `${state.match?.id} ${state.match?.score?.void ?? false}`);
  if (!reply) return "…";
  const { wins, losses, draws } = reply;
  return wins + losses + draws > 0 ? t("HeadToHead", name, wins, losses, draws) : ifNone;
}
