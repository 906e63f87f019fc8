// All that has happened in a match.

import { gameOf, storyOf } from "../../games/story.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { card, scroller } from "../../ui/widgets.js";

/** A battle's moves have their turn's number. @param {Match} match @param {number} count */
export function log(match, count) {
  const lines = storyOf(match, count).flatMap((line, index) => {
    const [before, type] = [match.events[index - 1], match.events[index]?.type];
    return line ? h("p", { "data-turn": before?.type === "turn" && type !== "ended" && before.number }, line) : [];
  });
  const all = h("div", { role: "log" }, h("p.muted", {}, gameOf(match)), lines);
  return card(t("History"), scroller(t("History"), all));
}
