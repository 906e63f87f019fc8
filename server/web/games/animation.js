// The animation follows behind the match, an event at a time. Choices come from the real match, and never wait for it.

import { screen } from "../state/store.js";
import { soundOut } from "./battle/effects.js";
import { pathOf, raceAt } from "./race/model.js";

/** How long an event stays before the next. @type {Record<string, number>} */
const BEAT_MS = { attacked: 850, fainted: 800, switched: 450, rolled: 600, skipped: 500 };
const STEP_MS = 170;
/** With more events than this to show, it catches up at once. */
const MOST_BEHIND = 16;
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

let busyUntil = 0;

/** @param {Match} match */
export function skipAnimation(match) {
  [match.shown, match.steps, busyUntil] = [match.events.length, Infinity, 0];
}

/** For a tap that asks for it. @param {Match} match */
export function showAll(match) {
  skipAnimation(match);
  screen.redraw();
}

/** Shows what is due. Call it before each drawing. @param {Match} match */
export function advance(match) {
  const before = match.shown;
  catchUp(match);
  if (match.game === "pokemon" && before >= 0 && match.shown > before) soundOut(match, before);
}

/** @param {Match} match */
function catchUp(match) {
  const behind = match.events.length - match.shown;
  if (match.shown < 0 || behind < 0 || behind > MOST_BEHIND || wantsStillness.matches || document.hidden) {
    skipAnimation(match);
  }
  while (Date.now() >= busyUntil) {
    if (stepsLeft(match) > 0) match.steps += 1;
    else if (match.shown < match.events.length) [match.shown, match.steps] = [match.shown + 1, 0];
    else return;
    const wait = stepsLeft(match) > 0 ? STEP_MS : (BEAT_MS[match.events[match.shown - 1]?.type ?? ""] ?? 0);
    busyUntil = Date.now() + wait;
  }
  screen.redraw(busyUntil - Date.now());
}

/** How many squares the pawn that rolled last has yet to walk. @param {Match} match */
function stepsLeft({ events, shown, steps }) {
  const [last, before] = [events[shown - 1], raceAt(events.slice(0, shown - 1))];
  return last?.type === "rolled" && before ? pathOf(before, last).length - 1 - steps : 0;
}
