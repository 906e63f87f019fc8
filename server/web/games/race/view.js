// GLORI: the board, the pawns and the die. Each pawn and its squares have a letter, so colour is never the only cue.

import { play } from "../../actions.js";
import { openRequest } from "../../state/messages.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { nameAt, storyOf } from "../story.js";
import { cellOf, leadsTo, pathOf, raceAt, SIDE } from "./model.js";

/** @typedef {import("./model.js").Race} Race */

const LETTERS = "ABCD";
/** The spots of each face, in a grid of nine. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

/** The race after `count` events, with the pawn that rolled last `steps` along its way. @param {Match} match @param {number} count @param {number} steps */
export function board(match, count, steps) {
  const events = match.events.slice(0, Math.max(1, count));
  const [race, before, last] = [raceAt(events), raceAt(events.slice(0, -1)), events[events.length - 1]];
  if (!race) return null;
  const walker = last?.type === "rolled" && race.pawns[last.seat - 1];
  if (walker && before) walker.square = pathOf(before, last)[steps] ?? walker.square;
  const pawns = race.pawns.map(({ seat, colour, square }) => {
    const { x, y } = cellOf(square);
    const isSharing = race.pawns.some((other) => other.seat !== seat && other.square === square);
    return h(`span.pawn.${colour}`, { "--x": x, "--y": y, class: isSharing && `corner-${seat}` }, LETTERS[seat - 1]);
  });
  const track = race.board.map((_, index) => Object.values(cellOf(index + 1)).map((place) => place + 0.5));
  const roll = events.filter((event) => event.type === "rolled").pop();
  return h(
    "div.race",
    {},
    h(
      "div.board",
      { role: "img", "aria-label": t("Board") },
      h("svg", { viewBox: `0 0 ${SIDE} ${SIDE}` }, h("polyline", { points: track.join(" ") })),
      race.board.map((_, index) => square(race, index + 1)),
      pawns,
    ),
    h("p.roll", {}, roll && die(roll, race), h("span", {}, storyOf(match, roll?.seq ?? 1).pop())),
  );
}

/** @param {Race} race @param {number} number */
function square(race, number) {
  const [{ x, y }, colour, target] = [cellOf(number), race.board[number - 1], leadsTo(race.board, number)];
  const owner = race.pawns.find((pawn) => pawn.colour === colour);
  const end = number === 1 ? t("BoardStart") : number === race.board.length && t("BoardFinish");
  const mark = target ? `${target > number ? "↑" : "↓"}${target}` : owner && LETTERS[owner.seat - 1];
  return h(
    `span.square.${colour}`,
    { "--x": x, "--y": y, class: end && "end" },
    h("small", {}, number),
    h("b", {}, end || mark),
  );
}

/** @param {Roll & { seq: number }} roll @param {Race} race */
function die({ die, seat, seq }, race) {
  const spots = Array.from({ length: 9 }, (_, spot) => h("i", { class: FACES[die]?.includes(String(spot)) && "spot" }));
  return h("span.die", { key: seq, class: race.pawns[seat - 1]?.colour, "aria-hidden": true }, spots);
}

/** @param {Match} match */
export function raceChoices(match) {
  const props = { type: "button", "aria-disabled": !openRequest(match), "data-start": true };
  return h("button.primary.large", { ...props, onclick: () => play(match, { type: "roll" }) }, t("RollDie"));
}

/** Where each pawn is, and what the squares do. @param {Match} match @param {number} count */
export function racePanel(match, count) {
  const race = raceAt(match.events.slice(0, Math.max(1, count)));
  const isPairs = match.options.mode === "pairs";
  const rows = race?.pawns.map(({ seat, colour, square, place, sitsOut }) => {
    const where = place ? (isPairs ? t("PawnHome") : t("Rank", place)) : t("OnSquare", square);
    return h(
      "li",
      {},
      h(`span.pawn.${colour}`, {}, LETTERS[seat - 1]),
      h("span.grow", {}, h("bdi", {}, nameAt(match, seat)), seat === match.seat && h("small", {}, t("You"))),
      sitsOut ? `${where}, ${t("SitsOut")}` : where,
    );
  });
  return h(
    "section.card",
    {},
    h("h2", {}, "GLORI"),
    h("ul.rows", {}, rows),
    h(
      "ul.legend",
      {},
      isPairs && h("li", {}, t("PairsHint")),
      h("li.purple", {}, t("LegendPurple")),
      h("li.brown", {}, t("LegendBrown")),
      h("li.pink", {}, t("LegendPink")),
      h("li", {}, t("LegendOwn")),
      h("li", {}, t("LegendFinish")),
    ),
  );
}
