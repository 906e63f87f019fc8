// The figures at the end of a race: each player's place, points and speed, the best first.

import { endingOf } from "../../state/messages.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { isVoid, nameAt, placeInWords } from "../story.js";
import { pawnOf } from "./board.js";
import { raceAt } from "./model.js";

/** @param {Match} match */
export function raceStatistics(match) {
  const ending = endingOf(match);
  const [stats, race] = [match.events.find((event) => event.type === "race_stats"), raceAt(match.events)];
  if (!stats || !race || !ending) return null;
  const counts = !isVoid(match, ending);
  const rows = race.pawns
    .map((pawn) => ({ pawn, points: stats.points[pawn.seat - 1] ?? 0, speed: stats.speeds[pawn.seat - 1] ?? 0 }))
    .sort((one, other) => other.points - one.points || (one.pawn.place ?? 9) - (other.pawn.place ?? 9))
    .map(({ pawn, points, speed }, index) =>
      h(
        "li",
        { "--n": index, class: counts && ending.winners.includes(pawn.seat) && "winner" },
        pawn.place && match.options.mode !== "pairs" && h("b", {}, placeInWords(pawn.place)),
        pawnOf(pawn),
        h(
          "span.grow",
          {},
          h("bdi", {}, nameAt(match, pawn.seat)),
          h("small", {}, t("SquaresARoll", decimal(speed)), pawn.hasLeft && ` · ${t("Left")}`),
        ),
        h("b", {}, t("RacePoints", counts ? points : 0)),
      ),
    );
  const isRanked = counts && race.roll && ending.winners.length > 0;
  return [
    h("ol.finishers", {}, rows),
    h("p", {}, t("MeanRolls", decimal(stats.mean_rolls))),
    !isRanked && h("p.muted", {}, t("NotRanked")),
  ];
}

/** @param {number} number */
function decimal(number) {
  return figure((Math.round(number * 100) / 100).toFixed(2));
}
