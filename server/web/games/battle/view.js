// A turn of a battle: what is being waited for, and the choices.

import { play } from "../../actions.js";
import { openRequest } from "../../state/messages.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, creature } from "../../ui/widgets.js";
import { playSound } from "../sound.js";
import { nameAt } from "../story.js";
import { isOnItsWay } from "./arena.js";
import { emblem } from "./elements.js";
import { countAsSeen, hintFor } from "./hints.js";
import { keyCap } from "./keys.js";
import { battleAt, damage, facing, hasAdvantage } from "./model.js";

/** @typedef {import("./model.js").Fighter} Fighter */

/** What is being waited for. @param {Match} match */
export function battleStatus(match) {
  const [request, battle] = [openRequest(match), battleAt(match.events)];
  if (request)
    return t(request.kind === "order" ? "ChooseTeam" : request.kind === "replace" ? "ChooseReplacement" : "YourMove");
  if (battle) return t("WaitingOn", nameAt(match, battle.onTurn === match.seat ? 3 - battle.onTurn : battle.onTurn));
  return match.seat ? t("WaitingOn", nameAt(match, 3 - match.seat)) : t("ChoosingTeams");
}

/** Every button keeps its place all through the battle, for the finger and the keyboard. @param {Match} match */
export function battleChoices(match) {
  const [battle, request] = [battleAt(match.events), openRequest(match)];
  if (!battle || !match.seat) return null;
  const [own, { active: foe }] = facing(battle, match.seat);
  const bench = own.team.filter((fighter) => request?.switch?.includes(fighter.slot));
  // A hint about Pokémon that the arena has yet to show would teach the wrong thing.
  const hint = request && match.shown >= match.events.length ? hintFor(own.active, bench, foe) : undefined;
  const sent = isOnItsWay(match) ? match.answer : null;

  /** @param {Move} move @param {boolean} isAllowed @returns {Props} */
  const choosing = (move, isAllowed) => ({
    type: "button",
    "aria-disabled": !isAllowed,
    "aria-keyshortcuts": move.slot ?? "A",
    "data-sent": sent?.type === move.type && sent.slot === move.slot,
    onclick() {
      if (!isAllowed) return;
      if (hint) countAsSeen(hint);
      playSound("tap");
      play(match, move);
    },
  });
  const member = (/** @type {Fighter} */ fighter) =>
    h(
      `button.switch.of-${fighter.element}`,
      {
        ...choosing({ type: "switch", slot: fighter.slot }, bench.includes(fighter)),
        class: fighter.left === 0 ? "out" : fighter.slot === hint?.slot && "suggested",
      },
      h("strong", {}, fighter.name),
      creature(fighter),
      fighter.left === 0 || fighter === own.active
        ? h("small", {}, fighter.left === 0 ? t("IsFainted") : t("TagActive"))
        : forecast(fighter, foe),
      h("small.health", {}, emblem(fighter.element), bar(fighter.left, fighter.hp), `HP ${fighter.left}`),
      keyCap(fighter.slot),
    );
  const attack = h(
    `button.attack.primary.large.of-${own.active.element}`,
    { ...choosing({ type: "attack" }, request?.kind === "action"), "data-start": true },
    emblem(own.active.element),
    t("Attack"),
    own.active.left > 0 && forecast(own.active, foe),
    keyCap("A"),
  );
  const limit = match.options.max_switches;
  const advice = h(
    "p.coach",
    { class: hint && "hinting", "aria-live": hint ? "polite" : "off" },
    hint && emblem(hint.element),
    h("span", {}, hint?.text ?? aboutSwitching(request)),
    limit ? h("b", {}, t("SwitchesLeft", limit - own.switches)) : null,
  );
  const switches = h("div.switches", { role: "group", "aria-label": t("Switch") }, own.team.map(member));
  return h("div.choices", {}, attack, advice, switches);
}

/** @param {Question | null} request */
function aboutSwitching(request) {
  if (request?.kind === "replace") return t("ChooseReplacement");
  return t(request?.switch?.length === 0 ? "MustAttack" : "OrSwitch");
}

/** The damage of a normal hit each way, marked where it knocks out or has the advantage. @param {Fighter} own @param {Fighter} foe */
function forecast(own, foe) {
  /** @param {"deals" | "takes"} verb @param {Fighter} attacker @param {Fighter} target */
  const line = (verb, attacker, target) => {
    const hit = damage(attacker, target);
    const mark = target.left > 0 && hit >= target.left ? " KO" : hasAdvantage(attacker, target) && " ↑";
    return h("span", { class: mark && verb }, `${t(verb === "deals" ? "Deals" : "Takes")} ${hit}`, mark);
  };
  return h("small.forecast", {}, line("deals", own, foe), line("takes", foe, own));
}
