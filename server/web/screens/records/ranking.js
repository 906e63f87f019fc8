// The ranking of each game, and the list by rating.

import { isOwnName } from "../../connection/players.js";
import { replyTo } from "../../connection/queries.js";
import { route } from "../../route.js";
import { state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { creatureOf } from "../../ui/mascots.js";
import { link, scroller, table, tabs, titleWithWayOut } from "../../ui/widgets.js";
import { linkToMatchesOf } from "./history.js";

/** Fewer than the server sends, so that the page knows whether more follow. */
const PAGE = 100;

export function ranking() {
  const { id, detail } = route();
  const kind = ["glori", "ratings"].includes(detail) ? detail : "pokemon";
  const skip = Number.isSafeInteger(id) && id > 0 && kind !== "ratings" ? id : 0;
  const { rows, own } = rowsOf(kind, skip);
  const shown = rows?.slice(0, PAGE) ?? [];
  const listed = own && !shown.some(({ name }) => isOwnName(name)) ? [own, ...shown] : shown;
  const whenEmpty = rows ? t(kind === "ratings" ? "NoRatings" : "NoRanking") : t("Loading");
  return [
    titleWithWayOut(t("Ranking")),
    tabs("ranking", kind, [
      ["pokemon", t("BattleName")],
      ["glori", "GLORI"],
      ["ratings", t("Ratings")],
    ]),
    skip === 0 && shown.length > 0 && topThree(shown, kind),
    h(
      `div.card.by-${kind === "ratings" ? "rating" : "points"}`,
      {},
      shown.length > 0
        ? scroller(t("Ranking"), rankingTable(listed, kind, kind === "ratings" ? linkToMatchesOf : nameWithRecord))
        : h("p.muted", {}, whenEmpty),
      listed.some(isUnsure) && h("p.muted", {}, t("UnsureRatings")),
      h("p.muted", {}, t("ComputerIsNotRanked")),
    ),
    h(
      "div.actions",
      {},
      skip > 0 && link(t("Previous"), `ranking/${Math.max(skip - PAGE, 0)}/${kind}`),
      kind !== "ratings" && rows?.[PAGE] && link(t("Next"), `ranking/${skip + PAGE}/${kind}`),
    ),
  ];
}

/** The rows from `skip` on, and one's own wherever it is. @param {string} kind @param {number} skip */
function rowsOf(kind, skip) {
  const game = kind === "glori" ? kind : "pokemon";
  const first = state.topics[kind === "glori" ? "glori_standings" : "standings"]?.rows;
  if (!first) return {};
  // Only the first rows are a topic. When they change, the others may have too.
  const version = JSON.stringify(first);
  const withOwn = replyTo(kind === "ratings" ? { type: "ratings" } : { type: "ranking", game }, version)?.rows;
  const rows = kind === "ratings" ? withOwn : skip ? replyTo({ type: "standings", game, skip }, version)?.rows : first;
  const known = [...(kind === "ratings" ? [] : first), ...(withOwn ?? [])];
  return { rows, own: known.find(({ name }) => isOwnName(name)) };
}

/** A phone shows this in place of two columns. @param {string} name @param {Standing} standing */
function nameWithRecord(name, { wins, played }) {
  return [
    linkToMatchesOf(name),
    h("small", {}, `${t("ColumnWins")}\u00a0${wins} · ${t("ColumnPlayed")}\u00a0${played}`),
  ];
}

/** @param {Standing} standing */
function isUnsure({ deviation }) {
  return (deviation ?? 0) > (state.server?.limits.sure_deviation ?? 0);
}

/** @param {Standing} standing */
function ratingOf(standing) {
  return standing.rating ? `${Math.round(standing.rating)}${isUnsure(standing) ? "?" : ""}` : "–";
}

/** @param {Standing[]} rows @param {string} kind @param {(name: string, standing: Standing) => Child} showName */
export function rankingTable(rows, kind, showName) {
  /** @template Cell @param {Cell} points @param {Cell} wins @param {Cell} played @param {Cell} rating */
  const columns = (points, wins, played, rating) =>
    kind === "ratings" ? [rating, played] : kind === "glori" ? [points, wins, played] : [points, wins, played, rating];
  const row = (/** @type {Standing} */ standing) => {
    const { rank, name, points, wins, played } = standing;
    return h(
      "tr",
      { key: name, class: isOwnName(name) && "own" },
      h("td", {}, rank),
      h("th", { scope: "row" }, showName(name, standing)),
      columns(`${points}`, `${wins}`, `${played}`, ratingOf(standing)).map((cell) => h("td", {}, cell)),
    );
  };
  const headings = columns(t("ColumnPoints"), t("ColumnWins"), t("ColumnPlayed"), t("ColumnRating"));
  return table(["#", t("ColumnName"), ...headings], rows.map(row));
}

/** The table says the same to a screen reader. @param {Standing[]} rows @param {string} kind */
function topThree(rows, kind) {
  const steps = [0, 1, 2].map((index) => {
    const row = rows[index];
    const figure = row && (kind === "ratings" ? ratingOf(row) : `${row.points} pt`);
    const step = row && h(`div.medal-${row.rank}`, {}, h("b", {}, row.rank), figure);
    return h("div", {}, row && [creatureOf(row.name), h("bdi", {}, row.name), step]);
  });
  return h("div.top-three", { "aria-hidden": true }, steps);
}
