// The stage, with the two sides on it.

import { endingOf } from "../../state/messages.js";
import { asLabel, t } from "../../text/text.js";
import { confetti, cup } from "../../ui/confetti.js";
import { h } from "../../ui/dom.js";
import { bar, creature } from "../../ui/widgets.js";
import { RULES } from "../rules.js";
import { isVoid, nameAt } from "../story.js";
import { blowMarks, lastDeed } from "./effects.js";
import { emblem, showMatchUps, triangle } from "./elements.js";
import { figure } from "./figure.js";
import { keyCap } from "./keys.js";
import { battleAt, facing } from "./model.js";

/** @typedef {import("./model.js").Fighter} Fighter */
/** @typedef {import("./model.js").Battle} Battle */

/** The battle after `count` events, with the last of them acted out. A player's own side is on the left. @param {Match} match @param {number} count */
export function arena(match, count) {
  const events = match.events.slice(0, count);
  const battle = battleAt(events);
  if (!battle) return match.events.length === 0 && beforeTheBattle(match);
  const left = match.seat ?? 1;
  const [own, other] = facing(battle, left);
  const ending = endingOf(match, events.length);
  const winner = ending && !isVoid(match, ending) ? ending.winners[0] : undefined;
  const hasLost = Boolean(winner && match.seat && winner !== match.seat);
  const openMatchUps = () => showMatchUps(nameAt(match, left), own.team, other.team);
  return h(
    "div.arena",
    { class: winner && (hasLost ? "defeat" : "victory") },
    [left, 3 - left].map((seat) => side(match, battle, events, seat)),
    battle.turn > 0 && h("span.turn", {}, asLabel(t("TurnNumber", battle.turn))),
    h(
      "button.who-beats-whom",
      {
        type: "button",
        "aria-label": t("WhoBeatsWhom"),
        title: t("WhoBeatsWhom"),
        "aria-keyshortcuts": "T",
        onclick: openMatchUps,
      },
      triangle(),
      keyCap("T"),
    ),
    !ending &&
      battle.switches >= RULES.manySwitches &&
      h("p.stalling", { role: "status" }, t("SwitchWarning", battle.switches, RULES.endlessSwitches)),
    winner ? (hasLost ? lineUp(own.team.map(fallen)) : celebration(facing(battle, winner)[0].team)) : null,
  );
}

/** The team that has been sent waits on the stage. @param {Match} match */
function beforeTheBattle({ answer, request }) {
  const team = answer?.slots?.flatMap((slot) => request?.roster?.[slot - 1] ?? []);
  return h("div.arena.empty", {}, team?.length ? lineUp(team) : h("p.spinner"));
}

/** @param {Species[]} team */
function lineUp(team) {
  return h("div.line-up", {}, team.map(figure));
}

/** @param {Fighter} fighter */
function fallen(fighter) {
  return { ...fighter, left: 0 };
}

/** Even those that fainted get up for it. @param {Fighter[]} team */
function celebration(team) {
  return [cup(), lineUp(team.map((fighter) => ({ ...fighter, left: fighter.hp }))), confetti()];
}

/** @param {Match} match @param {Battle} battle @param {MatchEvent[]} events @param {number} seat */
function side(match, battle, events, seat) {
  const [{ team, active }] = facing(battle, seat);
  const ending = endingOf(match, events.length);
  const member = (/** @type {Fighter} */ fighter) => {
    const label = `${fighter.name}: ${fighter.left}/${fighter.hp}`;
    return h(
      "li",
      { class: fighter.left === 0 ? "out" : fighter === active && "active", title: label },
      creature(fighter),
      bar(fighter.left, fighter.hp, label),
    );
  };
  const isLit = ending ? ending.winners.includes(seat) && !isVoid(match, ending) : battle.onTurn === seat;
  return h(
    "div.side",
    { class: isLit && "lit" },
    h("h2", {}, nameAt(match, seat)),
    h(
      "div.plate",
      { key: active.slot },
      h(
        "p",
        {},
        h("strong", {}, active.name),
        emblem(active.element, { role: "img", "aria-label": t("ElementName", active.element) }),
      ),
      h("p", {}, bar(active.left, active.hp), h("small", {}, `HP ${active.left}/${active.hp}`)),
      h("small.muted", {}, `ATK ${active.attack} · DEF ${active.defense}`),
    ),
    stand(active, events, seat, seat === match.seat && isOnItsWay(match)),
    h("ul.bench", {}, team.map(member)),
  );
}

/** Whether a move has been made that the server has yet to answer. @param {Match} match */
function isOnItsWay({ answer, request, movedAt, heardAt }) {
  return answer !== null && answer.id === request?.id && heardAt <= movedAt;
}

/** @param {Fighter} active @param {MatchEvent[]} events @param {number} seat @param {boolean} isWindingUp */
function stand(active, events, seat, isWindingUp) {
  const pose = isWindingUp && active.left > 0 ? "winding-up" : poseOf(lastDeed(events), seat);
  return h(
    "div.stand",
    {},
    h("div.actor", { key: active.slot, class: pose }, figure(active, seat)),
    marksOn(active, events, seat),
    pose === "fainted" && h("span.knockout", { "aria-hidden": true }, "KO"),
  );
}

/** @param {ReturnType<typeof lastDeed>} deed @param {number} seat */
function poseOf(deed, seat) {
  if (deed?.seat === seat) return deed.type;
  if (deed?.type !== "attacked") return "";
  return deed.outcome === "miss" ? "dodged" : `struck by-${deed.outcome}`;
}

/**
 * The marks of the blow that a side took in the last two turns. The computer answers at once, so with reduced motion
 * a player would never see their own blow if it did not stay.
 * @param {Fighter} active @param {MatchEvent[]} events @param {number} seat
 */
function marksOn(active, events, seat) {
  const turns = events.filter((event) => event.type === "attacked" || (event.type === "switched" && !event.forced));
  const blow = turns.slice(-2).find((event) => event.type === "attacked" && event.seat !== seat);
  const then = blow && battleAt(events.slice(0, events.indexOf(blow) + 1));
  if (blow?.type !== "attacked" || !then) return null;
  const [{ active: target }, { active: attacker }] = facing(then, seat);
  const hasLeft = target.slot !== active.slot;
  if (hasLeft && target.left > 0) return null;
  return h(
    "div.marks",
    { class: blow !== lastDeed(events) && active.left > 0 && "earlier", "aria-hidden": true },
    hasLeft && h("span.departed", {}, creature(target), "KO"),
    blowMarks(blow, attacker.element),
  );
}
