// Choosing a team, by tapping its six in order.

import { play } from "../../actions.js";
import { load, save } from "../../state/storage.js";
import { screen } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, creature, elementOf, field, list, typed } from "../../ui/widgets.js";

const TEAM_SIZE = 6;
/** A host's roster may have hundreds. */
const MOST_SHOWN = 24;

/** @param {Match} match @param {Species[]} roster */
export function teamPicker(match, roster) {
  const draft = load("team");
  const slots = draft?.match === match.id ? draft.slots.filter((slot) => slot <= roster.length) : [];
  /** @param {number[]} chosen */
  const choose = (chosen) => {
    save("team", { match: match.id, slots: chosen.slice(0, TEAM_SIZE) });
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
  const found = all.filter(({ species }) => species.name.toLowerCase().includes(search));
  const shown = all.filter((row) => found.slice(0, MOST_SHOWN).includes(row) || slots.includes(row.slot));

  /** @param {{ species: Species, slot: number }} row */
  const tile = ({ species, slot }) => {
    const position = slots.indexOf(slot) + 1;
    const toggle = () => choose(position ? slots.filter((other) => other !== slot) : [...slots, slot]);
    return h(
      "li",
      { key: slot },
      h(
        "button.species",
        { type: "button", "aria-pressed": position > 0, onclick: toggle },
        creature(species),
        h("strong", {}, species.name),
        elementOf(species),
        h("small", {}, `HP ${species.hp}`, h("br"), `ATK ${species.attack} · DEF ${species.defense}`),
        position > 0 && h("span.position", { role: "img", "aria-label": t("TeamPosition", position) }, position),
      ),
    );
  };
  const isComplete = slots.length === TEAM_SIZE;
  const confirm = () => isComplete && send(slots);
  return h(
    "section.card.team",
    {},
    h("p.muted", {}, t("TeamHint")),
    roster.length > MOST_SHOWN && h("p.news", {}, slots.map((slot) => roster[slot - 1]?.name).join(" → ")),
    roster.length > MOST_SHOWN &&
      field(asLabel(t("KeySearch")), "search", { type: "search", oninput: () => screen.redraw() }),
    list(shown, t("NothingMatches"), tile, "roster"),
    found.length > MOST_SHOWN && h("p.muted", {}, t("AndMore", found.length - MOST_SHOWN)),
    h(
      "div.actions",
      {},
      slots.length === 0 && last?.every(Boolean) && button(t("SameTeam"), () => send(last), { class: "small" }),
      slots.length === 0
        ? button(t("RandomTeam"), () => send(filledAtRandom()), { class: "small" })
        : button(t("AtRandom"), () => choose(filledAtRandom())),
      button(t("Ready", slots.length), confirm, { class: "primary", "aria-disabled": !isComplete }),
    ),
  );
}
