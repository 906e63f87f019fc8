// The form in which a player picks the rules of a table, a room or a challenge.

import { gameOf, lengthOf, switchesOf } from "../../games/story.js";
import { load, save } from "../../state/storage.js";
import { askAbout, screen, state } from "../../state/store.js";
import { asLabel, language, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { select, typed } from "../../ui/widgets.js";

/** A game is one of these, or a battle's roster. */
export const RACES = ["2", "3", "4", "pairs"];

/** @typedef {Record<string, string>} Picked What each field holds. */
/** @typedef {{ kind: "table" | "room" | "challenge", heading: string, label: string, games: string[], note?: () => string }} Offer */

export function rosters() {
  return state.server?.rosters ?? [];
}

/** @returns {[string, string][]} */
export function levels() {
  return [
    ["easy", asLabel(t("EasyLevel"))],
    ["normal", asLabel(t("NormalLevel"))],
    ["hard", asLabel(t("HardLevel"))],
  ];
}

/** It starts from the last choices, or else the server's. @param {Offer} offer @param {(rules: Rules) => void} action */
export function pickRules(offer, action) {
  const { roster = "", first = "", max_switches } = state.server?.battle ?? {};
  /** @type {Picked} */
  const picked = { switches: String(max_switches ?? 0), first, length: "1", level: "normal", ...load("rules") };
  picked.rules = [picked.rules, roster, ...offer.games].find((game) => offer.games.includes(game ?? "")) ?? "";
  askAbout(
    offer.heading,
    () => fields(offer, picked),
    offer.label,
    () => {
      // Who takes a seat is asked afresh each time.
      save("rules", Object.fromEntries(Object.entries(picked).filter(([name]) => !name.startsWith("seat"))));
      action(rulesFrom(offer, picked));
    },
  );
}

/** @param {Offer} offer @param {Picked} picked */
function fields(offer, picked) {
  /** @template {string | number} Value @param {string} label @param {string} name @param {Value[]} values @param {(value: Value) => string} textOf */
  const rule = (label, name, values, textOf) =>
    select(
      label,
      name,
      values.map((value) => [value, textOf(value)]),
      picked[name],
      () => {
        picked[name] = typed(name);
        screen.redraw();
      },
    );
  const isBattle = !RACES.includes(picked.rules ?? "");
  const limits = Array.from({ length: (state.server?.limits.switches ?? 0) + 1 }, (_, limit) => limit);
  const seats = openSeats(offer, picked).map((seat) =>
    rule(t("ColumnPlayer", seat), `seat${seat}`, ["person", "computer"], (who) =>
      t(who === "person" ? "PersonOnNetwork" : "ComputerName"),
    ),
  );
  const levelNames = Object.fromEntries(levels());
  return [
    h("p.muted", {}, offer.note?.()),
    rule(t("ColumnGame"), "rules", offer.games, nameOfGame),
    isBattle && rule(t("LimitOnSwitches"), "switches", limits, switchesOf),
    isBattle && rule(t("FirstTurn"), "first", ["seat1", "random"], (first) => t("WhoStarts", first)),
    offer.kind !== "table" && rule(t("SeriesLength"), "length", [1, 3, 5, 7], lengthOf),
    seats.length > 0 && h("div.stack", {}, seats),
    picked.rules === "pairs" && h("p.muted", {}, t("WhoIsPaired")),
    // A race has no choices, so no level either.
    isBattle &&
      computerSeats(offer, picked).length > 0 &&
      rule(t("ComputersLevel"), "level", Object.keys(levelNames), (level) => levelNames[level] ?? ""),
  ];
}

/** @param {string} game */
function nameOfGame(game) {
  return RACES.includes(game) ? gameOf({ game: "glori", options: raceOptions(game) }) : t("RosterName", game);
}

/** @param {string} race @returns {Options} */
function raceOptions(race) {
  return race === "pairs" ? { mode: race, players: 4 } : { mode: "singles", players: Number(race) };
}

/** The seats that the computer may take. Two friends need both of theirs. @param {Offer} offer @param {Picked} picked */
function openSeats({ kind }, { rules = "" }) {
  const size = raceOptions(rules).players || 2;
  return size === 2 && kind !== "table" ? [] : [2, 3, 4].filter((seat) => seat <= size);
}

/** @param {Offer} offer @param {Picked} picked */
function computerSeats(offer, picked) {
  return openSeats(offer, picked).filter((seat) => picked[`seat${seat}`] === "computer");
}

/** @param {Offer} offer @param {Picked} picked @returns {Rules} */
function rulesFrom(offer, picked) {
  const { rules = "", first = "", switches, length, level = "" } = picked;
  const computer_seats = computerSeats(offer, picked);
  return {
    ...(RACES.includes(rules)
      ? { game: "glori", options: raceOptions(rules) }
      : { game: "pokemon", options: { roster: rules, first, max_switches: Number(switches) || null } }),
    ...(computer_seats.length > 0 && { computer: level, computer_seats, lang: language() }),
    // With no length, the score runs on through every rematch.
    best_of: offer.kind === "table" || length === "1" ? null : Number(length),
  };
}
