// The figures at the end of a battle.

import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { creature } from "../../ui/widgets.js";
import { nameAt } from "../story.js";
import { battleAt, facing } from "./model.js";

/** @param {Match} match */
export function battleStatistics(match) {
  const [stats, battle] = [match.events.find((event) => event.type === "stats"), battleAt(match.events)];
  if (!stats || !battle) return null;
  /** @param {string} key @param {Child} value */
  const tile = (key, value) => h("div", {}, h("dt", {}, asLabel(t(key, ""))), value);
  const best = stats.top_damage.map(({ seat, slot, damage }) => {
    const fighter = facing(battle, seat)[0].team[slot - 1];
    const whose = fighter && [creature(fighter), h("span", {}, t("Whose", fighter.name, nameAt(match, seat)))];
    return h("dd", {}, whose, h("b", {}, damage));
  });
  return h(
    "dl.figures",
    {},
    tile("TotalTurns", h("dd", {}, h("b", {}, stats.turns))),
    tile("Criticals", h("dd", {}, h("b", {}, stats.criticals))),
    tile("Misses", h("dd", {}, h("b", {}, stats.misses))),
    tile("TopDamage", best.length > 0 ? best : h("dd", {}, t("Nobody"))),
  );
}
