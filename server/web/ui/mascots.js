// The pictures on the front of the game, and of its people.

import { h } from "./dom.js";
import { creature } from "./widgets.js";

/** @type {Pick<Species, "name" | "element">[]} */
const MASCOTS = [
  { name: "Iara", element: "water" },
  { name: "Boitatá", element: "fire" },
  { name: "Curupira", element: "grass" },
];

export function mascots() {
  return h(
    "div.mascots",
    {},
    MASCOTS.map((species) => creature(species)),
  );
}

/** A person's look comes from their name, so it is the same on every screen. @param {string} name */
export function elementOf(name) {
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return MASCOTS[sum % MASCOTS.length]?.element ?? "water";
}

/** @param {string} name */
export function creatureOf(name) {
  return creature({ name, element: elementOf(name) });
}

export function bigDie() {
  return h(
    "svg.big-die",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    h("rect", { x: 1, y: 1, width: 38, height: 38, rx: 9 }),
    // A line of no length, with round ends, is a pip.
    h("path", { d: "M11 11h0M29 11h0M20 20h0M11 29h0M29 29h0" }),
  );
}
