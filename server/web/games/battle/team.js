// Choosing a team, by tapping its six in order.

import { play } from "../../actions.js";
import { load, loadCommon, save, saveCommon } from "../../state/storage.js";
import { screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, creature, field, list, typed } from "../../ui/widgets.js";
import { playSound } from "../sound.js";
import { emblem, lesson } from "./elements.js";
import { figure } from "./figure.js";
import { keyCap } from "./keys.js";

const TEAM_SIZE = 6;
/** A host's roster may have hundreds. */
const MOST_SHOWN = 24;

/** @param {Match} match @param {Species[]} roster */
export function teamPicker(match, roster) {
  // Every tab sees the team so far, since any of them may take the seat over.
  const seat = `${state.server?.id} ${match.id} ${match.seat}`;
  const draft = loadCommon("team").find((team) => team.seat === seat);
  const slots = draft?.slots.filter((slot) => slot <= roster.length) ?? [];
  /** @param {number[]} chosen */
  const choose = (chosen) => {
    saveCommon("team", load("player")?.id ?? "", { seat, slots: chosen.slice(0, TEAM_SIZE) });
    playSound("tap");
    screen.redraw();
  };
  const all = roster.map((species, index) => ({ species, slot: index + 1 }));
  const filledAtRandom = () => {
    const others = all.filter(({ slot }) => !slots.includes(slot)).map(({ slot }) => ({ slot, luck: Math.random() }));
    return [...slots, ...others.sort((one, other) => one.luck - other.luck).map(({ slot }) => slot)].slice(
      0,
      TEAM_SIZE,
    );
  };
  /** @param {number[]} team */
  const send = (team) => {
    save(
      "lastTeam",
      team.map((slot) => roster[slot - 1]?.name ?? ""),
    );
    play(match, { type: "order", slots: team });
  };
  const last = load("lastTeam")?.map((name) => roster.findIndex((species) => species.name === name) + 1);
  const search = typed("search").toLowerCase();
  const found = all.filter(({ species }) =>
    `${species.name} ${t("ElementName", species.element)}`.toLowerCase().includes(search),
  );
  const shown = all.filter((row) => found.slice(0, MOST_SHOWN).includes(row) || slots.includes(row.slot));

  /** @param {number} slot */
  const toggle = (slot) => choose(slots.includes(slot) ? slots.filter((other) => other !== slot) : [...slots, slot]);
  /** @param {{ species: Species, slot: number }} row */
  const tile = ({ species, slot }) => {
    const position = slots.indexOf(slot) + 1;
    const key = slot <= 9 && slot;
    return h(
      "li",
      { key: slot },
      h(
        `button.species.of-${species.element}`,
        { type: "button", "aria-pressed": position > 0, "aria-keyshortcuts": key || null, onclick: () => toggle(slot) },
        figure(species),
        h("strong", {}, species.name),
        h("small", {}, emblem(species.element), ` ${t("ElementName", species.element)}`),
        stats(species, roster),
        position > 0 && h("span.position", { role: "img", "aria-label": t("TeamPosition", position) }, position),
        key && keyCap(key),
      ),
    );
  };
  /** @param {unknown} _ @param {number} index */
  const place = (_, index) => {
    const slot = slots[index] ?? 0;
    const species = roster[slot - 1];
    if (!species) return h("li", {}, index + 1);
    const keys = index === slots.length - 1 ? "Backspace" : null;
    const props = { type: "button", "aria-label": t("TakeOut", species.name), "aria-keyshortcuts": keys };
    return h("li", {}, h(`button.of-${species.element}`, { ...props, onclick: () => toggle(slot) }, creature(species)));
  };
  const isComplete = slots.length === TEAM_SIZE;
  const confirm = () => isComplete && send(slots);
  return h(
    "section.card.team",
    {},
    h("div.briefing", {}, lesson(), h("p.muted", {}, t("TeamHint"))),
    roster.length > MOST_SHOWN &&
      field(asLabel(t("KeySearch")), "search", { type: "search", oninput: () => screen.redraw() }),
    list(shown, t("NothingMatches"), tile, "roster"),
    found.length > MOST_SHOWN && h("p.muted", {}, t("AndMore", found.length - MOST_SHOWN)),
    h(
      "div.picked",
      {},
      h("ol", {}, Array.from({ length: TEAM_SIZE }, place)),
      h(
        "div.actions",
        {},
        slots.length === 0 &&
          last?.every(Boolean) &&
          button(t("SameTeam"), () => send(last), { class: "small", "aria-keyshortcuts": "=" }),
        slots.length === 0
          ? button(t("RandomTeam"), () => send(filledAtRandom()), { class: "small", "aria-keyshortcuts": "?" })
          : button(t("AtRandom"), () => choose(filledAtRandom()), { "aria-keyshortcuts": "?" }),
        button(t("Ready", slots.length), confirm, {
          class: "primary",
          "aria-disabled": !isComplete,
          "aria-keyshortcuts": isComplete ? "Enter" : null,
        }),
      ),
    ),
  );
}

/** Each bar is as long as its share of the roster's best. @param {Species} species @param {Species[]} roster */
function stats(species, roster) {
  /** @param {string} label @param {"hp" | "attack" | "defense"} stat */
  const row = (label, stat) => {
    const best = Math.max(1, ...roster.map((other) => other[stat]));
    return h("small.stat", { "--share": species[stat] / best }, `${label} `, h("b", {}, species[stat]));
  };
  return [row("HP", "hp"), row("ATK", "attack"), row("DEF", "defense")];
}
