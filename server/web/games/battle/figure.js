// A creature that looks alive.

import { h } from "../../ui/dom.js";
import { creature } from "../../ui/widgets.js";

/** The share of its HP at which a creature is tired. */
const TIRED = 0.3;

/** It breathes and blinks to a rhythm of its own. @param {Species & { left?: number }} species @param {number} place Sets twins apart. */
export function figure(species, place = 0) {
  const { name, hp, left = hp } = species;
  const rhythm = ([...name].reduce((sum, letter) => sum + letter.charCodeAt(0), place * 7) % 17) / 17;
  const body = creature(species);
  const eyelids = (/** @type {string} */ view) =>
    creature(species, { src: `${body.props.src}#${view}`, class: `lids ${view}` });
  const isTired = left <= hp * TIRED;
  return h(
    "span.figure",
    { class: left === 0 ? "asleep" : isTired && "weary", "--rhythm": rhythm },
    body,
    isTired && eyelids("tired"),
    eyelids("shut"),
  );
}
