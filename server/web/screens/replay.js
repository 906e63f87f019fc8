// A finished match, a step at a time.

import { canBeAnalysed } from "../connection/seating.js";
import { eventsBefore, inWords, report } from "../games/battle/analysis.js";
import { racePanel } from "../games/race/view.js";
import { storyOf } from "../games/story.js";
import { route } from "../route.js";
import { screen, state } from "../state/store.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, link, title, versus } from "../ui/widgets.js";
import { log, pictureOf } from "./match.js";

export function replay() {
  const { match, analysis } = state;
  const { id, detail } = route();
  if (match?.id !== id) return title(t("Loading"));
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
  const stepAt = (/** @type {number} */ events) => stops.filter((stop) => stop <= events).length;
  /** @param {number} events */
  const goToCount = (events) => {
    goTo(stepAt(events));
    scrollTo(0, 0);
  };
  const mistakes = analysis?.match === id ? analysis.mistakes : [];
  const mistake = mistakes.find((mistake) => stepAt(eventsBefore(match, mistake)) === step);
  const slide = (/** @type {{ target: HTMLInputElement }} */ event) => goTo(event.target.valueAsNumber);
  const slider = { type: "range", min: 1, max: stops.length, value: step, oninput: slide, "aria-label": t("Step") };
  return [
    h("div.heading", {}, title(versus(match)), link(t("Lobby"), "", { class: "small quiet" })),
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
          h("h2", {}, t("StepOf", step, stops.length)),
          h("p.sentence", {}, story[count - 1]),
          mistake && h("p.advice", {}, inWords(match, mistake)),
          h("input", slider),
          h(
            "div.actions",
            {},
            button(t("Previous"), () => goTo(step - 1)),
            button(t("Next"), () => goTo(step + 1), { class: "primary" }),
          ),
        ),
      ),
      h(
        "div.stack",
        {},
        match.game === "glori" && racePanel(match, count),
        canBeAnalysed(match) &&
          card(
            t("Chances"),
            analysis?.match === id ? report(match, analysis, count, goToCount) : [t("Analysing"), h("p.spinner")],
          ),
        log(match, count),
      ),
    ),
  ];
}
