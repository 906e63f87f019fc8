// What the page says, in the reader's language. Each entry of a catalogue has its Portuguese, and then its English.

import { load } from "../state/storage.js";
import { CATALOGUE } from "./catalogue.js";
import { ERRORS } from "./errors.js";
import { GAMES } from "./games.js";
import { ROOM } from "./room.js";
import { TOURNAMENT } from "./tournament.js";

const ENTRIES = { ...ROOM, ...GAMES, ...TOURNAMENT, ...ERRORS };

/** @typedef {keyof typeof ENTRIES} Key */

/** As at the terminal, it is Portuguese for whoever's first language that is. */
export function language() {
  return load("language") ?? (navigator.language.toLowerCase().startsWith("pt") ? "pt" : "en");
}

/**
 * An entry, with its values filled in. For one that has variants, the variant comes first: `t("Doing", "away")`.
 * @param {string} key @param {(string | number)[]} values
 */
export function t(key, ...values) {
  const entry = CATALOGUE[key] ?? ENTRIES[/** @type {Key} */ (key)] ?? {};
  const texts = Array.isArray(entry) ? entry : (entry[String(values.shift())] ?? entry[""]);
  // A later server may give a variant that has no text.
  const text = texts?.[language() === "pt" ? 0 : 1] ?? key;
  return text.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @param {Refusal} refusal */
export function explain({ code, message }) {
  return code in ERRORS ? t(/** @type {Key} */ (code)) : t("refused", message);
}

/** A number with the language's decimal mark. @param {number | string} number */
export function figure(number) {
  return String(number).replace(".", language() === "pt" ? "," : ".");
}

/** Such as "2:05". @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
