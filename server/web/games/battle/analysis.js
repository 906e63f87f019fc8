// What each decision of a battle was worth.

import { state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { list } from "../../ui/widgets.js";
import { nameAt } from "../story.js";
import { battleAt, facing } from "./model.js";

/** Fewer percentage points than this are within the estimates' error. */
const LEAST_LUCK = 5;

/** @param {Match} match @param {Analysis} analysis @param {number} count @param {(count: number) => void} goToCount */
export function report(match, { turns, mistakes, luck }, count, goToCount) {
  const isTurn = (/** @type {MatchEvent} */ event) =>
    event.type === "attacked" || (event.type === "switched" && !event.forced);
  const taken = match.events.slice(0, count).filter(isTurn).length;
  // The last figures are the result, which a forfeit brings with no turn of its own.
  const known = count < match.events.length && turns.length > 1 ? turns.slice(0, -1) : turns;
  const now = known.filter((forecast) => forecast.turns_taken <= taken).pop();
  const last = Math.max(1, turns[turns.length - 1]?.turns_taken ?? 1);
  const line = turns.map(
    ({ turns_taken, chances: [first = 0] }) => `${(turns_taken / last) * 100},${100 - first * 100}`,
  );
  const [first = 0, rounded = 0] = now?.chances.map(percent) ?? [];
  const second = Math.min(rounded, 100 - first);
  const draw = 100 - first - second;
  const x = (taken / last) * 100;
  return [
    h("p.share.second", {}, `${nameAt(match, 2)} ${second}%`, draw > 0 && ` · ${t("DrawChance", draw)}`),
    h(
      "svg.chart",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t("Chances") },
      h("polygon", { points: `0,100 ${line.join(" ")} 100,100` }),
      h("path.even", { d: "M0 50H100" }),
      h("path.now", { d: `M${x} 0V100` }),
    ),
    h("p.share.first", {}, `${nameAt(match, 1)} ${first}%`),
    h("h3", {}, asLabel(t("MistakesTitle"))),
    list(mistakes, t("NoMistakes"), (mistake) => {
      const onclick = () => goToCount(eventsBefore(match, mistake));
      return h("li", {}, h("button.mistake", { type: "button", onclick }, inWords(match, mistake)));
    }),
    h("h3", {}, asLabel(t("LuckTitle"))),
    luck.map((gain, index) => h("p", {}, luckInWords(nameAt(match, index + 1), percent(gain)))),
    h("p.muted", {}, t("Estimates")),
  ];
}

/** @param {Match} match @param {Mistake} mistake */
export function eventsBefore(match, { turn, forced }) {
  // A replacement comes between a faint and the turn, and any other move straight after the turn is announced.
  const isLead = (/** @type {MatchEvent} */ event) =>
    event.type === "turn" && event.number === (forced ? turn - 1 : turn);
  return match.events.findIndex(isLead) + (forced ? 3 : 1);
}

/** What was played, and what would have been better. @param {Match} match @param {Mistake} mistake */
export function inWords(match, mistake) {
  const { turn, seat, played, better, cost } = mistake;
  const battle = battleAt(match.events.slice(0, eventsBefore(match, mistake)));
  if (!battle) return [];
  const [own, other] = facing(battle, seat);
  const pokemon = (/** @type {Move} */ move) => own.team[(move.slot ?? own.active.slot) - 1]?.name ?? "";
  const name = nameAt(match, seat);
  const advice = t(better.slot ? "SwitchingTo" : "AttackingWith", pokemon(better));
  return [
    h(
      "strong",
      {},
      t("Mistake", turn, name, t(played.slot ? "SwitchedTo" : "AttackedWith", pokemon(played), other.active.name)),
    ),
    " ",
    // The chart gives the turn's chance. What the move left would read as a second figure for it.
    t(name === state.name ? "BetterForYou" : "BetterForThem", advice, percent(cost)),
  ];
}

/** @param {string} name @param {number} points */
function luckInWords(name, points) {
  if (Math.abs(points) < LEAST_LUCK) return t("NoLuck", name);
  return t(points > 0 ? "GoodLuck" : "BadLuck", name, Math.abs(points));
}

/** @param {number} chance */
function percent(chance) {
  return Math.round(chance * 100);
}
