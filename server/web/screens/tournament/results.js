// Why an entrant stands where they do.

import { replyTo } from "../../connection/queries.js";
import { RULES } from "../../games/rules.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";

/** Each round of an entrant, the sums behind their figures, and what parts them from their neighbours. @param {Tournament} shown @param {Placing} own */
export function results({ format, round, pairings, standings }, own) {
  const rows = replyTo({ type: "results", name: own.name }, JSON.stringify([round, own]))?.rows;
  const tables = pairings.filter(({ players }) => players.includes(own.name));
  const rounds = rows?.map((row, index) => roundRow(row, tables[index], format !== "knockout"));
  const list = rounds?.length ? h("ol.rounds", {}, rounds) : h("p.muted", {}, t(rows ? "NoResults" : "Loading"));
  if (!rows || format === "knockout") return list;

  const sum = (/** @type {number[]} */ terms, /** @type {number} */ total) =>
    `${terms.length > 1 ? `${terms.map(figure).join(" + ")} = ` : ""}${figure(total)}`;
  const tieBreak = (/** @type {"buchholz" | "sonneborn_berger"} */ name) =>
    sum(
      rows.flatMap((row) => row[name] ?? []),
      own[name],
    );
  const points = tables.flatMap(({ players, points }) => points?.[players.indexOf(own.name)] ?? []);
  const place = standings.indexOf(own);
  const sentences = [
    t("PointsAre", sum(points, own.points)),
    format === "swiss" && t("BuchholzIs", tieBreak("buchholz")),
    t("BergerIs", tieBreak("sonneborn_berger")),
    format === "swiss" && rows.some(({ outcome }) => outcome === "bye") && t("ByeCounts"),
    ...[standings[place - 1], standings[place + 1]].map((other) => other && compared(format, own, other)),
  ];
  return [
    list,
    h(
      "div.muted",
      {},
      sentences.map((text) => text && h("p", {}, text)),
    ),
  ];
}

/** @param {RoundResult} result @param {Pairing | undefined} table @param {boolean} hasTieBreaks */
function roundRow({ round, opponent, outcome, buchholz }, table, hasTieBreaks) {
  const name = opponent ?? "";
  const result = {
    playing: t("Playing", name),
    won: t("Won", name),
    drew: t("Drew", name),
    lost: t("Lost", name),
    no_result: t("NeitherScored", name),
    bye: t("Bye"),
  }[outcome];
  const parts = [
    result,
    opponent && hasTieBreaks && buchholz !== null && t("WhoHas", figure(buchholz)),
    opponent && table?.match === null && t("WithoutBattle"),
  ];
  const text = `${t("Round", round)}: ${parts.filter(Boolean).join(", ")}`;
  const isOver = table?.match && table.points;
  return h("li", { class: `round-${outcome}` }, isOver ? h("a", { href: `#/replay/${table.match}` }, text) : text);
}

/** Names the first figure in which the two differ. @param {Format} format @param {Placing} own @param {Placing} other */
function compared(format, own, other) {
  if (own.rank === other.rank) return t("LevelWith", other.name);
  const labels = {
    points: t("ColumnPoints").toLowerCase(),
    wins: t("ColumnWins").toLowerCase(),
    buchholz: t("ColumnBuchholz"),
    sonneborn_berger: t("ColumnBerger"),
  };
  const [first, isBehind] = [RULES.figures[format].find((name) => own[name] !== other[name]), own.rank > other.rank];
  if (first && own[first] < other[first] === isBehind) {
    return t(isBehind ? "Behind" : "Ahead", other.name, labels[first], figure(other[first]), figure(own[first]));
  }
  // Nothing else puts somebody lower than their figures do.
  return t(isBehind ? "BehindOneWhoPlayed" : "AheadOfOneWhoNeverPlayed", other.name);
}
