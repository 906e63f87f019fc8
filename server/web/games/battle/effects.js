// How a blow looks and sounds. Each mark is drawn at rest, as reduced motion leaves it, and the style moves it.

import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { playSound } from "../sound.js";
import { emblem } from "./elements.js";
import { battleAt, facing } from "./model.js";

/** What is drawn over the target. @param {Attack & { seq: number }} blow @param {Species["element"]} element The attacker's. */
export function blowMarks({ seq, outcome, multiplier, damage }, element) {
  const isMiss = outcome === "miss";
  const isStrong = multiplier > 1 && !isMiss;
  /** @param {string} kind @param {number} count */
  const pieces = (kind, count) =>
    Array.from({ length: count }, (_, n) => h(`i.${kind}`, { "--n": n, "--part": n / (count - 1) }, emblem(element)));
  return h(
    `div.effect.of-${element}.${outcome}`,
    // A new key starts the animation again.
    { key: seq, class: isStrong && "strong" },
    pieces("shot", isStrong ? 6 : 3),
    h("i.impact"),
    !isMiss && pieces("spray", isStrong ? 9 : 5),
    h(
      "span.blow",
      {},
      outcome === "critical" && h("small", {}, t("FlashCritical")),
      isMiss ? asLabel(t("FlashMiss")) : `−${damage}`,
      isStrong && h("b", {}, emblem(element), `×${multiplier}`),
    ),
  );
}

/** Plays the last thing that has been shown since `before`. @param {Match} match @param {number} before */
export function soundOut(match, before) {
  const events = match.events.slice(0, match.shown);
  const last = lastDeed(events.slice(before));
  const battle = battleAt(events);
  if (last?.type === "fainted") playSound("faint");
  else if (last?.type === "switched") playSound("switch");
  else if (last?.type === "attacked" && last.outcome === "miss") playSound("miss");
  else if (last?.type === "attacked" && battle) {
    playSound(facing(battle, last.seat)[0].active.element);
    if (last.multiplier > 1) playSound("strong");
    if (last.outcome === "critical") playSound("critical");
  }
}

/** The last attack, switch or faint. @param {MatchEvent[]} events */
export function lastDeed(events) {
  return events
    .filter((event) => event.type === "attacked" || event.type === "switched" || event.type === "fainted")
    .pop();
}
