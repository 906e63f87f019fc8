// A match in sentences, for the log and the screen reader.

import { t } from "../text/text.js";
import { facing, follow } from "./battle/model.js";

/** @param {Table} table @param {number} seat */
export function nameAt(table, seat) {
  return table.players[seat - 1] ?? "";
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
  if (event.type === "race_started") return t("RaceOrder", event.order.map((seat) => nameAt(match, seat)).join(", "));
  const name = "seat" in event ? nameAt(match, event.seat) : "";
  if (event.type === "rolled") {
    const isPairsColour = event.effect === "again" && match.options.mode === "pairs";
    return `${t("Rolled", name, event.die)} ${isPairsColour ? t("PairAgain", event.to) : t("Landing", event.effect, event.to)}`;
  }
  if (event.type === "skipped") return t("Skipped", name);
  if (event.type !== "finished") return "";
  const place = [t("FirstPlace"), t("SecondPlace"), t("ThirdPlace")][event.place - 1] ?? t("LaterPlace", event.place);
  return t("TakesPlace", name, place);
}

/** Who won, and how. @param {Pick<Table, "players"> & { verdict?: string | null }} match @param {Omit<Ending, "type">} ending */
export function outcomeOf(match, { winners, reason }) {
  if (match.verdict && reason === "abandoned") return t(match.verdict === "host" ? "Voided" : "VoidedForRound");
  const names = winners.map((seat) => match.players[seat - 1]).join(" & ");
  const isDraw = reason === "endless_switching" || reason === "turn_limit";
  const why = t("Reason", reason);
  return names ? t("WonBy", names, why) : t(isDraw ? "DrawnBy" : "NobodyWon", why);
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
