// A server's results as CSV, in the same form as `batalha export`.

import { ask, refusalIn } from "./connection/socket.js";
import { toast } from "./state/store.js";
import { figure, language, t } from "./text/text.js";

/** @typedef {(string | number | null | undefined)[]} Row */

const SERVERS_PACE_MS = 110;
const SHEETS = { ranking, matches, tournament };

/** Saves the file only once every row has come. @param {keyof typeof SHEETS} sheet */
export async function download(sheet) {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([toCsv(await SHEETS[sheet]())], { type: "text/csv" }));
    link.download = `batalha-${t(sheet).toLowerCase()}-${localTime(new Date()).replace(/\D+/g, "-")}.csv`;
    link.click();
  } catch {
    toast(t("notSaved"));
  }
}

/** Asks at the server's pace, and fails with the link. @param {Outgoing} question */
async function query(question) {
  await new Promise((resolve) => setTimeout(resolve, SERVERS_PACE_MS));
  const replies = await ask(question);
  const refusal = refusalIn(replies);
  if (refusal?.code === "slow_down") return query(question);
  if (!replies || refusal) throw new Error(refusal?.message);
  return replies;
}

async function ranking() {
  /** @type {Row[]} */
  const rows = [[t("rank"), t("name"), t("points"), t("wins"), t("played"), "Rating", t("deviation"), t("game")]];
  for (const game of ["pokemon", "glori"]) {
    for (let skip = 0, count = 1; count > 0; skip += count) {
      const page = (await query({ type: "standings", game, skip })).find((reply) => reply.type === "standings");
      count = page?.rows.length ?? 0;
      for (const { rank, name, points, wins, played, rating, deviation } of page?.rows ?? []) {
        const skill = [rating, deviation].map((number) => (number == null ? null : figure(number.toFixed(1))));
        rows.push([rank, name, points, wins, played, ...skill, game]);
      }
    }
  }
  return rows;
}

async function matches() {
  /** @type {PastMatch[]} */
  const all = [];
  for (let count = -1; count < all.length; ) {
    count = all.length;
    const replies = await query({ type: "history", before: all[count - 1]?.match });
    all.push(...(replies.find((reply) => reply.type === "history")?.rows ?? []));
  }
  const seats = [1, 2, 3, 4];
  const players = seats.map((seat) => t("playerNumber", seat));
  const header = [t("match"), t("endedAt"), t("game"), ...players, t("winners"), t("why"), t("turns"), t("isVoid")];
  const rows = all
    .reverse()
    .map((past) => [
      past.match,
      past.ended_at && localTime(new Date(past.ended_at)),
      past.game,
      ...seats.map((seat) => past.players[seat - 1]),
      past.void ? "" : past.winners.map((seat) => past.players[seat - 1]).join(", "),
      t(`reason_${past.reason}`),
      past.turns,
      t(past.void ? "yes" : "no"),
    ]);
  return [header, ...rows];
}

/** The latest that has results, since the next may be open already. */
async function tournament() {
  /** @type {Tournament | undefined} */
  let found;
  do {
    const replies = await query({ type: "tournament", id: found && found.id - 1 });
    found = replies.find((reply) => reply.type === "tournament");
  } while (found?.round === 0 && found.id > 1);
  const counts = /** @type {const} */ (["rank", "name", "points", "wins", "draws", "losses", "byes"]);
  const header = [...counts.map((column) => t(column)), "Buchholz", "Sonneborn-Berger", t("withdrawn")];
  const rows = (found?.standings ?? []).map((row) => [
    ...counts.map((column) => (column === "rank" && found?.called_off ? null : row[column])),
    row.buchholz,
    row.sonneborn_berger,
    t(row.withdrawn ? "yes" : "no"),
  ]);
  return [header, ...rows];
}

/** Such as "2026-03-01 14:05". @param {Date} date */
function localTime(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** Without the byte order mark, Excel garbles accents. @param {Row[]} rows */
function toCsv(rows) {
  const separator = language() === "pt" ? ";" : ",";
  /** @param {Row[number]} value */
  const cell = (value) => {
    // A spreadsheet would run a name that begins as a formula does.
    const text = typeof value === "number" ? figure(value) : (value ?? "").replace(/^\s*[=+\-@]/, "'$&");
    // LibreOffice splits on both separators.
    return /[,;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("")}`;
}
