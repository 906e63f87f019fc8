// A match in sentences, for the log and the screen reader.

import { t } from "../text/text.js";
import { facing, follow } from "./battle/model.js";
import { FINISH, raceAt } from "./race/model.js";

/** @param {Table} table @param {number} seat */
export function nameAt(table, seat) {
  return table.players[seat - 1] ?? "";
}

/** Each player, or in pairs each pair. @param {Table} table */
export function sidesOf({ players, options }) {
  const seats = players.map((_, index) => index + 1);
  const sides = options.mode === "pairs" ? [seats.slice(0, 2), seats.slice(2)] : seats.map((seat) => [seat]);
  return sides.map((seats) => ({ seats, names: seats.map((seat) => players[seat - 1]).join(" + ") }));
}

/** A sentence for each of the first `count` events, empty for those that need none. @param {Match} match @param {number} count */
export function storyOf(match, count) {
  /** @type {import("./battle/model.js").Battle | null} */
  let battle = null;
  return match.events.slice(0, count).map((event) => {
    battle = follow(battle, event);
    if (event.type === "ended") return outcomeOf(match, event);
    return battle ? ofBattle(match, battle, event) : ofRace(match, event);
  });
}

/** @param {Match} match @param {import("./battle/model.js").Battle} battle @param {MatchEvent} event */
function ofBattle(match, battle, event) {
  if (event.type === "started") return t("StartsFirst", nameAt(match, event.first));
  if (!("seat" in event)) return "";
  const [own, other] = facing(battle, event.seat);
  const [name, target] = [nameAt(match, event.seat), other.active.name];
  const whose = t("Whose", own.active.name, name);
  if (event.type === "switched") return t(event.forced ? "SentOut" : "BriefSwitch", name, own.active.name);
  if (event.type === "fainted") return t("Fainted", whose);
  if (event.type !== "attacked") return "";
  if (event.outcome === "miss") return t("BriefMiss", whose, target);
  return t(event.outcome === "critical" ? "CriticalLeaving" : "HitLeaving", whose, target, event.damage, event.hp);
}

/** @param {Match} match @param {MatchEvent} event */
function ofRace(match, event) {
  if (event.type === "race_started") {
    const rolls = event.order_rolls.map((round) => round.map(({ seat, die }) => `${nameAt(match, seat)} ${die}`));
    return `${orderInWords(match, event.order)} ${t("RollsForOrder")} ${rolls.map((round) => round.join(", ")).join("; ")}.`;
  }
  const name = "seat" in event ? nameAt(match, event.seat) : "";
  if (event.type === "rolled") {
    const { die, effect, to } = event;
    const isPairsColour = effect === "again" && match.options.mode === "pairs";
    const needed = effect === "overshoot" ? ` ${t("NeedsExactly", FINISH - to)}` : "";
    return `${t("Rolled", name, die)} ${isPairsColour ? t("PairAgain", to) : t("Landing", effect, to)}${needed}`;
  }
  if (event.type === "skipped") return t("Skipped", name);
  if (event.type !== "finished") return "";
  const pawn = raceAt(match.events.slice(0, event.seq))?.pawns[event.seat - 1];
  return t(
    pawn?.hasLeft ? "LeftRace" : pawn?.square === FINISH ? "Arrived" : "TakesPlace",
    name,
    placeInWords(event.place),
  );
}

/** @param {Match} match @param {number[]} seats */
export function orderInWords(match, seats) {
  return t("RaceOrder", seats.map((seat) => nameAt(match, seat)).join(", "));
}

/** @param {number} place */
export function placeInWords(place) {
  return [t("FirstPlace"), t("SecondPlace"), t("ThirdPlace")][place - 1] ?? t("LaterPlace", place);
}

/** @typedef {Pick<Match, "players"> & Partial<Pick<Match, "verdict" | "score">>} Played */

/** Whether it was cut short for nobody's gain, or taken back afterwards. @param {Played} match @param {Omit<Ending, "type">} ending */
export function isVoid({ verdict, score }, { reason }) {
  return Boolean(score?.void || (verdict && reason === "abandoned"));
}

/** @param {Omit<Ending, "type">} ending */
export function isDraw({ reason }) {
  return reason === "endless_switching" || reason === "turn_limit";
}

/** @param {Played} match @param {Omit<Ending, "type">} ending */
export function winnersOf({ players }, { winners }) {
  return winners.map((seat) => players[seat - 1]).join(" & ");
}

/** Who won, and how. @param {Played} match @param {Omit<Ending, "type">} ending */
export function outcomeOf(match, ending) {
  const [{ reason }, names] = [ending, winnersOf(match, ending)];
  if (match.verdict && reason === "abandoned") return t(match.verdict === "host" ? "Voided" : "VoidedForRound");
  if (isVoid(match, ending)) return t("CountsForNobody");
  if (match.verdict && names) return `${t("Removed")} ${t("VictoryOf", names)}`;
  const why = t("Reason", reason);
  return names ? t("WonBy", names, why) : t(isDraw(ending) ? "DrawnBy" : "NobodyWon", why);
}

/** A table's game and its unusual options. @param {Rules} table */
export function gameOf({ game, options = {} }) {
  if (game === "glori") return options.mode === "pairs" ? t("GloriPairs") : t("GloriFor", options.players ?? 2);
  const limit = options.max_switches ? t("SwitchLimit", options.max_switches) : "";
  return [t("BattleName"), options.roster === "full" && t("FullRoster"), limit].filter(Boolean).join(" · ");
}

/** All that a player agrees to. @param {Rules} rules */
export function rulesOf(rules) {
  const { game, options = {}, series, best_of = series?.best_of } = rules;
  const parts =
    game === "glori" ? [gameOf(rules)] : [t("RosterName", options.roster ?? ""), switchesOf(options.max_switches)];
  if (options.first === "random") parts.push(t("WhoStarts", "random"));
  return [...parts, lengthOf(best_of ?? 1)].join(" · ");
}

/** @param {number?} [limit] */
export function switchesOf(limit) {
  return limit ? t("SwitchLimit", limit) : t("NoSwitchLimit");
}

/** @param {number} count */
export function lengthOf(count) {
  return count > 1 ? t("BestOf", count) : t("OneMatch");
}
