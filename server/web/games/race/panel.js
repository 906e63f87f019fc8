// What stands beside GLORI's board: the players, the die and its button.

import { play } from "../../actions.js";
import { openRequest } from "../../state/messages.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { nameAt, orderInWords, placeInWords, sidesOf, storyOf } from "../story.js";
import { pawnOf } from "./board.js";
import { raceAt, sceneAt } from "./model.js";

/** The spots of each face, in a grid of nine. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {Match} match @param {number} count How many events have been shown. */
export function raceStatus(match, count) {
  if (openRequest(match)) return t("YourMove");
  const seat = raceAt(match.events.slice(0, count))?.onTurn;
  return seat ? t("RollsNow", nameAt(match, seat)) : t("Loading");
}

/** @param {Match} match @param {number} count @param {number} steps */
export function racePanel(match, count, steps) {
  const race = sceneAt(match.events, count, steps);
  if (!race) return null;
  const { roll, walker } = race;
  // What the square does is told once the pawn is on it.
  const isOnItsWay = roll && walker && !race.landing;
  const news = isOnItsWay ? t("Rolled", nameAt(match, roll.seat), roll.die) : latestNews(match, count);
  return [racers(match, race), h("p.roll", {}, die(race), h("span", {}, news))];
}

/** @param {Match} match @param {number} count */
function latestNews(match, count) {
  const [start] = match.events;
  // The rolls for the order would not fit.
  if (count <= 1 && start?.type === "race_started") return orderInWords(match, start.order);
  return storyOf(match, count).filter(Boolean).pop();
}

/** Partners share a box. @param {Match} match @param {import("./model.js").Race} race */
export function racers(match, { pawns, onTurn }) {
  const row = (/** @type {import("./model.js").Pawn} */ pawn) =>
    h(
      `li.${pawn.colour}`,
      { "aria-current": pawn.seat === onTurn, class: pawn.hasLeft && "left" },
      pawnOf(pawn),
      h("bdi", {}, nameAt(match, pawn.seat)),
      h("small", {}, pawn.seat === match.seat && `${t("You")} · `, whereIs(match, pawn)),
    );
  const rowsOf = (/** @type {number[]} */ seats) => pawns.filter(({ seat }) => seats.includes(seat)).map(row);
  const sides = sidesOf(match).map(({ seats, names }) => h("ul", { "aria-label": names }, rowsOf(seats)));
  return h("div.racers", { class: match.options.mode }, sides);
}

/** @param {Match} match @param {import("./model.js").Pawn} pawn */
function whereIs(match, { seat, square, place, sitsOut, hasLeft }) {
  if (hasLeft) return t("Left");
  if (place) return match.options.mode === "pairs" ? t("PawnHome") : placeInWords(place);
  if (match.away.has(seat)) return t("PawnAway");
  return sitsOut ? t("OnSquareLosingTurn", square) : t("OnSquare", square);
}

/** @param {import("./model.js").Race} race */
function die({ roll, pawns }) {
  const face = FACES[roll?.die ?? 5];
  const spots = Array.from({ length: 9 }, (_, spot) => h("i", { class: face?.includes(String(spot)) && "spot" }));
  return h("span.die", { key: roll?.seq, class: roll && pawns[roll.seat - 1]?.colour, "aria-hidden": true }, spots);
}

/** @param {Match} match */
export function rollButton(match) {
  const props = { type: "button", "aria-disabled": !openRequest(match), "data-start": true };
  const onclick = (/** @type {{ currentTarget: Element }} */ tap) => play(match, { type: "roll" }, tap.currentTarget);
  return h("button.primary.large", { ...props, onclick }, t("RollDie"));
}
