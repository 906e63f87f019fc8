// Which element beats which, and what that makes of every match-up.

import { screen } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { creature, scroller } from "../../ui/widgets.js";
import { BEATS, damage, ELEMENTS, hasAdvantage } from "./model.js";

/** @typedef {import("./model.js").Fighter} Fighter */

const SHAPES = {
  water: "M12 1Q20 11 20 15a8 8 0 0 1-16 0Q4 11 12 1zM8 15q0 3 3 4",
  fire: "M11 1q6 4 5 10l3-3q5 13-7 15Q0 21 5 9l3 3q-1-6 3-11zM12 14q-5 6 0 6t0-6",
  grass: "M22 2Q23 22 6 19 0 3 22 2zM2 23 15 9",
};

/** A drop, a flame or a leaf. @param {Species["element"]} element @param {Props} [props] */
export function emblem(element, props = { "aria-hidden": true }) {
  return h(`svg.emblem.of-${element}`, { viewBox: "0 0 24 24", ...props }, h("path", { d: SHAPES[element] }));
}

/** @param {Species["element"]} element */
export function beats(element) {
  return t("Beats", t("ElementName", element), t("ElementName", BEATS[element]));
}

/** An arrow goes from each element to the one that it beats. */
export function triangle() {
  const corner = (/** @type {Species["element"]} */ element, /** @type {number} */ index) =>
    h(
      "g",
      { transform: `rotate(${index * 120})` },
      h("path.arrow", { d: "M14-22Q24-15 25-4m-6-5 6 5 4-7" }),
      h(
        "g",
        { transform: `translate(0 -24) rotate(${index * -120})` },
        emblem(element, { x: -14, y: -14, width: 28, height: 28 }),
      ),
    );
  const label = ELEMENTS.map(beats).join(" ");
  return h("svg.triangle", { viewBox: "-38 -40 76 76", role: "img", "aria-label": label }, ELEMENTS.map(corner));
}

/** The triangle, with its three rules in words. */
export function lesson() {
  const rule = (/** @type {Species["element"]} */ element) =>
    h("li", {}, emblem(element), ` ${beats(element)} `, h("b", {}, "×2"));
  return h("div.lesson", {}, triangle(), h("ul", { "aria-hidden": true }, ELEMENTS.map(rule)));
}

/** Opens the lesson, and what each of a trainer's team would deal to each of the other's, and take. @param {string} trainer @param {Fighter[]} team @param {Fighter[]} foes */
export function showMatchUps(trainer, team, foes) {
  /** @param {Fighter} own @param {Fighter} foe */
  const cell = (own, foe) =>
    own.left > 0 && foe.left > 0
      ? h(
          "td",
          {},
          h("p", { class: hasAdvantage(own, foe) && "deals" }, damage(own, foe)),
          h("p", { class: hasAdvantage(foe, own) && "takes" }, damage(foe, own)),
        )
      : h("td", {}, "·");
  /** @param {Fighter} fighter @param {string} scope */
  const head = (fighter, scope) =>
    h(
      "th",
      { scope },
      creature(fighter, { alt: fighter.name, title: fighter.name }),
      h(
        "small",
        {},
        emblem(fighter.element, { role: "img", "aria-label": t("ElementName", fighter.element) }),
        fighter.left || "KO",
      ),
    );
  const row = (/** @type {Fighter} */ own) =>
    h(
      "tr",
      {},
      head(own, "row"),
      foes.map((foe) => cell(own, foe)),
    );
  const top = h(
    "tr",
    {},
    h("th", { scope: "col" }, "HP"),
    foes.map((foe) => head(foe, "col")),
  );
  const table = h("table.match-ups", {}, h("caption", {}, t("MatchUps", trainer)), h("tbody", {}, top, team.map(row)));
  screen.question = {
    text: t("WhoBeatsWhom"),
    choices: [],
    body: () => [lesson(), scroller(t("MatchUps", trainer), table)],
  };
  screen.redraw();
}
