// What the page says, in the reader's language. The sentences are in server/words.

import { load } from "../state/storage.js";
import { CATALOGUE } from "./catalogue.js";

/** As at the terminal, it is Portuguese for whoever's first language that is. */
const USUAL = navigator.language.toLowerCase().startsWith("pt") ? "pt" : "en";

export function language() {
  return load("language", USUAL) ?? USUAL;
}

/**
 * An entry, with its values filled in. For one that has variants, the variant comes first: `t("Doing", "away")`.
 * @param {string} key @param {(string | number)[]} values
 */
export function t(key, ...values) {
  const entry = CATALOGUE[key] ?? {};
  if (!(key in CATALOGUE)) console.error(`The catalogue has no ${key}`);
  const texts = Array.isArray(entry) ? entry : (entry[String(values.shift())] ?? entry[""]);
  // A later server may give a variant that has no text.
  const text = texts?.[language() === "pt" ? 0 : 1] ?? key;
  if (values.length === 0) return text;
  return text.replace(/(\bde )?\{(\d)\}/g, (_, of = "", index) => {
    const value = String(values[index]);
    // Unlike a person's name, the computer's takes an article.
    return (of && /^Computador( \d|$| &)/.test(value) ? "do " : of) + value;
  });
}

/** An entry that the terminal shows as a prompt, a hint or a choice of two lines, fit for a button or a field. @param {string} text */
export function asLabel(text) {
  return text.replace(/\n.*|: ?$/, "").replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {Pick<Refusal, "code" | "message">} refusal */
export function explain({ code, message }) {
  return t("PageRefused", code, t("Refused", code, message));
}

/** A number with the language's decimal mark. @param {number | string} number */
export function figure(number) {
  return String(number).replace(".", language() === "pt" ? "," : ".");
}

/** @param {string} time As the server writes it. */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(language(), { dateStyle: "short", timeStyle: "short" });
}

/** Such as "2:05". @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
