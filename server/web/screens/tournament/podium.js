// The end of a tournament, for a photograph.

import { ELEMENTS } from "../../games/battle/model.js";
import { t } from "../../text/text.js";
import { confetti } from "../../ui/confetti.js";
import { h } from "../../ui/dom.js";
import { creature } from "../../ui/widgets.js";

/** Of those who share a step. */
const MOST_NAMES = 4;

/** A person's creature, which is the same on the projector and on every podium. @param {string} name */
export function creatureOf(name) {
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return creature({ name, element: ELEMENTS[sum % ELEMENTS.length] ?? "water" });
}

/** @param {Tournament} shown */
export function podium({ name, format, standings }) {
  const step = (/** @type {number} */ rank) => {
    const names = standings.filter((row) => row.rank === rank).map((row) => row.name);
    const others = names.length > MOST_NAMES ? names.splice(MOST_NAMES - 1) : [];
    return h(
      `li.step-${rank}`,
      { class: names.length > 1 && "shared", "aria-hidden": names.length === 0 },
      names.map((winner) => h("strong", {}, h("bdi", {}, winner))),
      others.length > 0 && h("p", {}, t("AndMore", others.length)),
      h("div.medallists", {}, names.map(creatureOf)),
      h("span", {}, names.length > 0 && t("Rank", rank)),
    );
  };
  return h(
    "section.ceremony",
    {},
    confetti(),
    h(
      "h2",
      {},
      name,
      h("small", {}, `${t("Podium")} · ${t("FormatName", format)} · ${t("Entered", standings.length)}`),
    ),
    h("ol.podium", {}, [1, 2, 3].map(step)),
  );
}
