// A finished match, a step at a time.

import { canBeAnalysed } from "../connection/seating.js";
import { eventsBefore, inWords, report } from "../games/battle/analysis.js";
import { openReplay, saveReplay } from "../games/file.js";
import { legend } from "../games/race/board.js";
import { raceAt } from "../games/race/model.js";
import { racers } from "../games/race/panel.js";
import { storyOf } from "../games/story.js";
import { route } from "../route.js";
import { screen, state } from "../state/store.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, field, title, titleWithWayOut, wayOut } from "../ui/widgets.js";
import { statisticsOf } from "./match/ending.js";
import { log } from "./match/log.js";
import { namesOf } from "./match/score.js";
import { pictureOf } from "./match/screen.js";

/** Safari throws if the address changes 100 times in 30 s. */
const ADDRESS_DELAY_MS = 400;

/** A step that is not in the address yet. @type {{ address: string, step: number, timer: number } | null} */
let moved = null;

/** The match in the file that was chosen, or why there is none. @type {Match | string} */
let opened = "";
// The next person at this browser is not shown it.
addEventListener("hashchange", () => {
  opened = "";
});

export function replay() {
  const { id, detail } = route();
  if (detail === "file") return typeof opened === "string" ? fileChooser(opened) : steps(opened);
  return state.match?.id === id ? steps(state.match) : title(t("Loading"));
}

/** @param {string} problem */
function fileChooser(problem) {
  const onchange = async (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const file = target.files?.[0];
    [opened, moved] = [file ? await openReplay(file) : "", null];
    // The same file can then be chosen again, once it is mended.
    target.value = "";
    screen.redraw();
  };
  const chooser = field(t("ReplayFile"), "replay", { type: "file", onchange });
  return [titleWithWayOut(t("MenuReplay")), h("div.card", {}, chooser, h("p.problem", { role: "alert" }, problem))];
}

/** @param {Match} match */
function steps(match) {
  const { id, detail } = route();
  const isOnServer = match !== opened;
  const analysis = state.analysis?.match === id ? state.analysis : null;
  const story = storyOf(match, match.events.length);
  // A step has one event with something to tell, and the silent ones after it, such as the next turn's number.
  const starts = story.flatMap((sentence, index) => (sentence ? [index] : []));
  const within = (/** @type {number} */ step) => Math.min(Math.max(Math.floor(step) || 1, 1), starts.length);
  const step = within(moved?.address === location.hash ? moved.step : Number(detail));
  const [sentence, count] = [story[starts[step - 1] ?? 0], starts[step] ?? story.length];
  const goTo = (/** @type {number} */ to) => moveTo(id, within(to));
  const stepAt = (/** @type {number} */ events) => starts.filter((start) => start < events).length;
  /** @param {number} events */
  const goToCount = (events) => {
    goTo(stepAt(events));
    scrollTo(0, 0);
  };
  const mistake = analysis?.mistakes.find((mistake) => stepAt(eventsBefore(match, mistake)) === step);
  const race = raceAt(match.events.slice(0, count));
  return [
    h("div.heading.of-match", {}, h("div.names.alone", {}, title(namesOf(match))), wayOut()),
    h(
      "div.playing",
      { class: `of-${match.game}` },
      h("div.status", {}, h("p", {}, t("StepOf", step, starts.length))),
      h("div.picture", {}, pictureOf(match, count, Infinity)),
      h(
        "div.controls",
        {},
        h(
          "section.card",
          {},
          // The words come last, since their length varies.
          stepper(step, starts.length, goTo),
          h(
            "div",
            { role: "status" },
            h("p.sentence", {}, sentence),
            mistake && h("p.advice", {}, inWords(match, mistake)),
          ),
        ),
        race && racers(match, race),
      ),
      h(
        "div.extras.stack",
        {},
        isOnServer &&
          canBeAnalysed(match) &&
          card(t("Chances"), analysis ? report(match, analysis, count, goToCount) : [t("Analysing"), h("p.spinner")]),
        statisticsOf(match),
        isOnServer && button(t("SaveReplay"), () => saveReplay(match)),
        log(match, count),
        race && card(t("WhatSquaresDo"), legend()),
      ),
    ),
  ];
}

/** @param {number} step @param {number} last @param {(step: number) => void} goTo */
function stepper(step, last, goTo) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => goTo(event.target.valueAsNumber);
  return [
    h(
      "div.actions",
      {},
      button(t("Previous"), () => goTo(step - 1)),
      button(t("Next"), () => goTo(step + 1), { class: "primary" }),
    ),
    h("input", { type: "range", min: 1, max: last, value: step, oninput, "aria-label": t("Step"), "data-start": true }),
  ];
}

/** The step goes in the address once it has come to rest, so that a link or a reload leads to it. @param {number} id @param {number} step */
function moveTo(id, step) {
  const address = location.hash;
  clearTimeout(moved?.timer);
  const timer = window.setTimeout(() => {
    // No link leads to a file.
    if (address.endsWith("/file")) return;
    if (location.hash === address) history.replaceState(null, "", `#/replay/${id}/${step}`);
    moved = null;
  }, ADDRESS_DELAY_MS);
  moved = { address, step, timer };
  screen.redraw();
}
