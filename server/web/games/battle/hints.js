// What a newcomer is told about the elements, at the moment when it matters.

import { load, save } from "../../state/storage.js";
import { t } from "../../text/text.js";
import { beats } from "./elements.js";
import { hasAdvantage } from "./model.js";

/** A hint stops once this many moves have been made with it in sight. */
const ENOUGH = 3;

/** @typedef {import("./model.js").Fighter} Fighter */
/** @typedef {{ name: string, element: Species["element"], text: string, slot?: number }} Hint */

/** @param {Fighter} active @param {Fighter[]} bench Those that may come in. @param {Fighter} foe @returns {Hint | undefined} */
export function hintFor(active, bench, foe) {
  const better = bench.find((fighter) => hasAdvantage(fighter, foe));
  const [isUp, isInDanger] = [active.left > 0, hasAdvantage(foe, active)];
  /** @type {(name: string, strong: Fighter, advice: string, slot?: number) => Hint} */
  const hint = (name, { element }, advice, slot) => ({ name, element, text: `${beats(element)} ${advice}`, slot });
  const hints = [
    isUp && hasAdvantage(active, foe) && hint("advantage", active, t("YouDealDouble")),
    better && (isInDanger || !isUp) && hint("switch", better, t("TrySending", better.name), better.slot),
    isUp && isInDanger && hint("danger", foe, t("YouTakeDouble")),
  ];
  return hints.find((hint) => hint && timesSeen(hint) < ENOUGH) || undefined;
}

/** @param {Hint} hint */
export function countAsSeen(hint) {
  save("hintsSeen", { ...load("hintsSeen"), [hint.name]: timesSeen(hint) + 1 });
}

/** @param {Hint} hint */
function timesSeen({ name }) {
  return load("hintsSeen")?.[name] ?? 0;
}
