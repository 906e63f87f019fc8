// A finished match, a step at a time, and what each decision of a battle was worth.

import { h } from "../dom.js";
import { battleAt, facing } from "../games/battle.js";
import { nameAt, storyOf } from "../games/story.js";
import { canBeAnalysed } from "../places.js";
import { route } from "../route.js";
import { screen, state } from "../store.js";
import { t } from "../text/text.js";
import { log, pictureOf } from "./match.js";
import { button, card, link, list, title, versus } from "./parts.js";
import { racePanel } from "./race.js";

export function replay() {
  const { match, analysis } = state;
  const { id, detail } = route();
  if (match?.id !== id) return title(t("loading"));
  // Each stop is a count of events, after one that has something to tell.
  const story = storyOf(match, match.events.length);
  const stops = story.flatMap((sentence, index) => (sentence ? [index + 1] : []));
  const step = Math.min(Math.max(Math.floor(Number(detail)) || 1, 1), stops.length);
  const count = stops[step - 1] ?? 0;
  /** The step is in the address, so that a link or a reload leads to it. @param {number} to */
  const goTo = (to) => {
    history.replaceState(null, "", `#/replay/${id}/${Math.min(Math.max(to, 1), stops.length)}`);
    screen.redraw();
  };
  /** @param {number} events */
  const goToCount = (events) => {
    goTo(stops.filter((stop) => stop <= events).length);
    scrollTo(0, 0);
  };
  const slide = (/** @type {{ target: HTMLInputElement }} */ event) => goTo(event.target.valueAsNumber);
  const slider = { type: "range", min: 1, max: stops.length, value: step, oninput: slide, "aria-label": t("step") };
  return [
    h("div.heading", {}, title(versus(match)), link(t("lobby"), "", { class: "small quiet" })),
    h(
      "div.playing",
      { class: match.game === "glori" && "of-race" },
      h(
        "div.stack",
        {},
        pictureOf(match, count, Infinity),
        h(
          "section.card",
          {},
          h("h2", {}, t("stepOf", step, stops.length)),
          h("p.sentence", {}, story[count - 1]),
          h("input", slider),
          h(
            "div.actions",
            {},
            button(t("previous"), () => goTo(step - 1)),
            button(t("next"), () => goTo(step + 1), { class: "primary" }),
          ),
        ),
      ),
      h(
        "div.stack",
        {},
        match.game === "glori" && racePanel(match, count),
        canBeAnalysed(match) &&
          card(
            t("chances"),
            analysis?.match === id ? report(match, analysis, count, goToCount) : [t("analysing"), h("p.spinner")],
          ),
        log(match, count),
      ),
    ),
  ];
}

/** @param {Match} match @param {Analysis} analysis @param {number} count @param {(count: number) => void} goToCount */
function report(match, { turns, mistakes }, count, goToCount) {
  const isTurn = (/** @type {MatchEvent} */ event) =>
    event.type === "attacked" || (event.type === "switched" && !event.forced);
  const taken = match.events.slice(0, count).filter(isTurn).length;
  const now = turns.filter((forecast) => forecast.turns_taken <= taken).pop();
  const last = Math.max(1, turns[turns.length - 1]?.turns_taken ?? 1);
  const line = turns.map(
    ({ turns_taken, chances: [first = 0] }) => `${(turns_taken / last) * 100},${100 - first * 100}`,
  );
  const share = (/** @type {number} */ seat) => `${nameAt(match, seat)} ${percent(now?.chances[seat - 1] ?? 0)}%`;
  const x = (taken / last) * 100;
  return [
    h("p.share.second", {}, share(2)),
    h(
      "svg.chart",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t("chances") },
      h("polygon", { points: `0,100 ${line.join(" ")} 100,100` }),
      h("path.even", { d: "M0 50H100" }),
      h("path.now", { d: `M${x} 0V100` }),
    ),
    h("p.share.first", {}, share(1)),
    h("h3", {}, t("mistakes")),
    list(mistakes, t("noMistakes"), (mistake) => mistakeRow(match, mistake, goToCount)),
    h("p.muted", {}, t("estimates")),
  ];
}

/** @param {Match} match @param {Mistake} mistake @param {(count: number) => void} goToCount */
function mistakeRow(match, { turn, seat, forced, better, chance, cost }, goToCount) {
  const start = match.events.findIndex((event) => event.type === "turn" && event.number === turn);
  // A replacement is the event just before its turn.
  const count = forced ? start - 1 : start + 1;
  const battle = battleAt(match.events.slice(0, count));
  const own = battle && facing(battle, seat)[0];
  const move = better.slot
    ? t("switchingTo", own?.team[better.slot - 1]?.name ?? "")
    : t("attackingWith", own?.active.name ?? "");
  return h(
    "li",
    {},
    h(
      "button.mistake",
      { type: "button", onclick: () => goToCount(count) },
      h("strong", {}, `${t("turnNumber", turn)} · ${nameAt(match, seat)}`),
      t("betterMove", move, percent(chance), percent(chance + cost)),
    ),
  );
}

/** @param {number} chance */
function percent(chance) {
  return Math.round(chance * 100);
}
