// The end of a tournament, for a photograph.

import { t } from "../../text/text.js";
import { confetti } from "../../ui/confetti.js";
import { h } from "../../ui/dom.js";
import { creatureOf } from "../../ui/mascots.js";
import { emsOf } from "./boards.js";

/** Of those who share a step. */
const MOST_NAMES = 4;

/** @param {Tournament} shown */
export function podium({ name, format, standings }) {
  const step = (/** @type {number} */ rank) => {
    const names = standings.filter((row) => row.rank === rank).map((row) => row.name);
    const others = names.length > MOST_NAMES ? names.splice(MOST_NAMES - 1) : [];
    return h(
      `li.step-${rank}`,
      { class: names.length > 1 && "shared", "aria-hidden": names.length === 0 },
      names.map((winner) => h("strong", { "--ems": Math.max(...winner.split(" ").map(emsOf)) }, h("bdi", {}, winner))),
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
      { "--ems": emsOf(name) },
      name,
      h("small", {}, `${t("Podium")} · ${t("FormatName", format)} · ${t("Entered", standings.length)}`),
    ),
    h("ol.podium", {}, [1, 2, 3].map(step)),
  );
}
