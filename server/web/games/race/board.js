// GLORI's board and pawns. Each pawn and its squares have a letter, so colour is never the only cue.

import { screen } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { RULES } from "../rules.js";
import { playSound } from "../sound.js";
import { cellOf, FINISH, SIDE, sceneAt } from "./model.js";

/** @typedef {import("./model.js").Race} Race */

const LETTERS = "ABCD";

/** The step that was last sounded. */
let sounded = "";

/** The race after `count` events, with the pawn that rolled last `steps` along its way. @param {Match} match @param {number} count @param {number} steps */
export function board(match, count, steps) {
  const race = sceneAt(match.events, count, steps);
  if (!race) return null;
  const { roll, walker, pawns } = race;
  const step = `${roll?.seq} ${walker?.square}`;
  if (roll && walker && step !== sounded) playSound(steps === 0 ? "roll" : "step");
  sounded = step;
  const pieces = pawns.map((pawn) => {
    const { x, y } = cellOf(pawn.square);
    const isSharing = pawns.some((other) => other !== pawn && other.square === pawn.square);
    const classes = [
      isSharing && `corner-${pawn.seat}`,
      pawn.seat === race.onTurn && "on-turn",
      pawn.hasLeft && "left",
    ];
    return h(
      "span.piece",
      { "--x": x, "--y": y, class: classes.filter(Boolean).join(" ") },
      // A new key makes it hop.
      pawnOf(pawn, { key: pawn.square }),
    );
  });
  const track = race.board.map((_, index) => Object.values(cellOf(index + 1)).map((place) => place + 0.5));
  return h(
    "div.board",
    { role: "img", "aria-label": t("Board") },
    h("svg", { viewBox: `0 0 ${SIDE} ${SIDE}` }, h("polyline", { points: track.join(" ") })),
    race.board.map((_, index) => square(race, index + 1)),
    pieces,
  );
}

/** @param {import("./model.js").Pawn} pawn @param {Props} [props] */
export function pawnOf({ seat, colour }, props = {}) {
  return h(`span.pawn.${colour}`, props, LETTERS[seat - 1]);
}

/** @param {Race} race @param {number} number */
function square(race, number) {
  const [{ x, y }, colour, target] = [cellOf(number), race.board[number - 1], RULES.leadsTo[number - 1]];
  const owner = race.pawns.find((pawn) => pawn.colour === colour);
  const end = number === 1 ? t("StartSquare") : number === race.board.length && t("FinishSquare");
  const mark = target ? `${target > number ? "▲" : "▼"}${target}` : owner && LETTERS[owner.seat - 1];
  return h(
    `span.square.${colour}`,
    { "--x": x, "--y": y, class: end ? (number === 1 ? "first" : "last") : number === race.landing && "landed" },
    !end && h("small", {}, number),
    h("b", {}, end || mark),
  );
}

/** What the squares do, each beside its mark. */
export function legend() {
  const rule = (/** @type {string} */ colour, /** @type {string} */ mark, /** @type {string} */ text) =>
    h(`li.${colour}`, {}, h("b", { "aria-hidden": true }, mark), text);
  return h(
    "ul.legend",
    {},
    rule("brown", "▲", t("LegendBrown")),
    rule("purple", "▼", t("LegendPurple")),
    rule("pink", "▼1", t("LegendPink")),
    rule("red", "A", t("LegendOwn")),
    rule("white", String(FINISH), t("LegendFinish")),
  );
}

/** A small phone has no room for the legend beside the board. */
export function legendButton() {
  const onclick = () => {
    screen.question = { text: t("WhatSquaresDo"), choices: [], body: legend };
    screen.redraw();
  };
  return h("button.plain.to-legend", { type: "button", "aria-label": t("WhatSquaresDo"), onclick }, "?");
}
