// A turn of a battle: what is being waited for, and the choices.

import { play } from "../../actions.js";
import { openRequest } from "../../state/messages.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, creature } from "../../ui/widgets.js";
import { showAll } from "../animation.js";
import { playSound } from "../sound.js";
import { nameAt } from "../story.js";
import { emblem } from "./elements.js";
import { countAsSeen, hintFor } from "./hints.js";
import { keyCap } from "./keys.js";
import { battleAt, damage, facing, hasAdvantage } from "./model.js";

/** @typedef {import("./model.js").Fighter} Fighter */

/** The battle as the arena shows it, and the open request, which must not give away a faint that is still to come. @param {Match} match */
function inSight(match) {
  const [battle, request] = [battleAt(match.events.slice(0, match.shown)), openRequest(match)];
  const isUp = battle && match.seat && facing(battle, match.seat)[0].active.left > 0;
  return { battle, request: request && isUp ? { ...request, kind: "action" } : request };
}

/** What is being waited for. @param {Match} match */
export function battleStatus(match) {
  const { battle, request } = inSight(match);
  if (request)
    return t(request.kind === "order" ? "ChooseTeam" : request.kind === "replace" ? "ChooseReplacement" : "YourMove");
  if (battle) return t("WaitingOn", nameAt(match, battle.onTurn === match.seat ? 3 - battle.onTurn : battle.onTurn));
  return match.seat ? t("WaitingOn", nameAt(match, 3 - match.seat)) : t("ChoosingTeams");
}

/** Every button keeps its place all through the battle, for the finger and the keyboard. @param {Match} match */
export function battleChoices(match) {
  const [{ battle, request }, real] = [inSight(match), battleAt(match.events)];
  if (!battle || !real || !match.seat) return null;
  const [own, { active: foe }] = facing(battle, match.seat);
  // A move would meet the foe that is really there, so a forecast against another would mislead.
  const isFoeStaying = facing(real, match.seat)[1].active.slot === foe.slot;
  const bench = own.team.filter((fighter) => request?.switch?.includes(fighter.slot));
  // A hint about Pokémon that the arena has yet to show would teach the wrong thing.
  const hint = request && match.shown >= match.events.length ? hintFor(own.active, bench, foe) : undefined;

  /** @param {Move} move @param {boolean} isAllowed @returns {Props} */
  const choosing = (move, isAllowed) => ({
    type: "button",
    "aria-disabled": !isAllowed,
    "aria-keyshortcuts": move.slot ?? "A",
    onclick(/** @type {{ currentTarget: Element }} */ { currentTarget }) {
      if (!isAllowed) return;
      // The attacker has fainted, as the player now sees.
      if (move.type === "attack" && match.request?.kind === "replace") return showAll(match);
      if (hint) countAsSeen(hint);
      playSound("tap");
      play(match, move, currentTarget);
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
        : isFoeStaying
          ? forecast(fighter, foe)
          : h("small", {}, "…"),
      h("small.health", {}, emblem(fighter.element), bar(fighter.left, fighter.hp), `HP ${fighter.left}`),
      keyCap(fighter.slot),
    );
  const attack = h(
    `button.attack.primary.large.of-${own.active.element}`,
    { ...choosing({ type: "attack" }, request?.kind === "action"), "data-start": true },
    emblem(own.active.element),
    t("Attack"),
    own.active.left > 0 && isFoeStaying && forecast(own.active, foe),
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

/** The damage of a normal hit each way, marked as good or bad where it knocks out or has the advantage. @param {Fighter} own @param {Fighter} foe */
function forecast(own, foe) {
  /** @param {"deals" | "takes"} verb @param {Fighter} attacker @param {Fighter} target */
  const line = (verb, attacker, target) => {
    const hit = damage(attacker, target);
    const [word, arrow] = verb === "deals" ? [t("Deals"), "▲"] : [t("Takes"), "▼"];
    const mark = target.left > 0 && hit >= target.left ? " KO" : hasAdvantage(attacker, target) && arrow;
    return h("span", { class: mark && verb }, `${word} ${hit}`, mark);
  };
  return h("small.forecast", {}, line("deals", own, foe), line("takes", foe, own));
}
