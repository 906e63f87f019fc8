// A battle: the two sides, and a turn's choices.

import { play } from "../../actions.js";
import { openRequest } from "../../state/messages.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, creature, elementOf } from "../../ui/widgets.js";
import { nameAt } from "../story.js";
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

/** The battle after `count` events, with the last of them acted out. A player's own side is on the left. @param {Match} match @param {number} count */
export function arena(match, count) {
  const events = match.events.slice(0, count);
  const battle = battleAt(events);
  if (!battle) return match.events.length === 0 && h("div.arena.empty", {}, h("p.spinner"));
  const last = events.filter((event) => event.type !== "turn" && "seat" in event).pop();
  const left = match.seat ?? 1;
  const sides = [left, 3 - left].map((seat) => side(nameAt(match, seat), facing(battle, seat)[0], seat, last));
  return h("div.arena", {}, sides, h("span.turn", {}, asLabel(t("TurnNumber", Math.max(1, battle.turn)))));
}

/** @param {string} trainer @param {import("./model.js").Side} own @param {number} seat @param {MatchEvent | undefined} last */
function side(trainer, { team, active }, seat, last) {
  const isActor = last && "seat" in last && last.seat === seat;
  const blow = last?.type === "attacked" && !isActor && last;
  const act = isActor ? last.type : blow && (blow.outcome === "miss" ? "dodged" : "struck");
  const member = (/** @type {Fighter} */ fighter) =>
    h(
      "li",
      { class: fighter.left === 0 ? "out" : fighter === active && "active" },
      creature(fighter),
      bar(fighter.left, fighter.hp, `${fighter.name}: ${fighter.left}/${fighter.hp}`),
    );
  return h(
    "div.side",
    {},
    h("h2", {}, trainer),
    h(
      "div.stand",
      {},
      // A new key starts the animation again.
      h(
        "div.actor",
        { key: act && last?.seq, class: `${act || ""} ${active.left === 0 && !isActor && !blow ? "gone" : ""}` },
        creature(active),
      ),
      blow && h(`span.blow.${blow.outcome}`, { key: blow.seq, "aria-hidden": true }, blowInWords(blow)),
    ),
    h(
      "div.plate",
      {},
      h("p", {}, h("strong", {}, active.name), elementOf(active)),
      h("div", { key: active.slot }, bar(active.left, active.hp)),
      h("p", {}, h("small", {}, `HP ${active.left}/${active.hp}`)),
      h("ul.bench", {}, team.map(member)),
    ),
  );
}

/** @param {Attack} blow */
function blowInWords({ outcome, damage }) {
  return outcome === "miss"
    ? asLabel(t("FlashMiss"))
    : [outcome === "critical" && h("small", {}, t("FlashCritical")), `−${damage}`];
}

/** The buttons stay while the opponent moves, so that the keyboard keeps its place. @param {Match} match */
export function battleChoices(match) {
  const [battle, request] = [battleAt(match.events), openRequest(match)];
  if (!battle || !match.seat) return null;
  const [own, { active: foe }] = facing(battle, match.seat);
  /** @param {string} classes @param {boolean} isAllowed @param {Move} move @param {Child[]} children */
  const choice = (classes, isAllowed, move, ...children) =>
    h(
      `button.${classes}`,
      { type: "button", "aria-disabled": !isAllowed, onclick: () => isAllowed && play(match, move) },
      children,
    );
  const switches = own.team
    .filter((fighter) => fighter !== own.active)
    .map((fighter) =>
      choice(
        "switch",
        Boolean(request?.switch?.includes(fighter.slot)),
        { type: "switch", slot: fighter.slot },
        creature(fighter),
        h("strong", {}, fighter.name),
        fighter.left > 0
          ? [h("small", {}, `HP ${fighter.left}`), forecast(fighter, foe)]
          : h("small", {}, t("IsFainted")),
      ),
    );
  const mustAttack = request?.kind === "action" && request.switch?.length === 0;
  const legend = t(request?.kind === "replace" ? "ChooseReplacement" : mustAttack ? "MustAttack" : "OrSwitch");
  const attack = choice(
    "attack.primary.large",
    request?.kind === "action",
    { type: "attack" },
    t("Attack"),
    forecast(own.active, foe),
  );
  attack.props["data-start"] = true;
  return h("div.choices", {}, attack, h("fieldset", {}, h("legend", {}, legend), h("div.switches", {}, switches)));
}

/** @param {Fighter} own @param {Fighter} foe */
function forecast(own, foe) {
  /** @param {"deals" | "takes"} verb @param {Fighter} attacker @param {Fighter} target */
  const line = (verb, attacker, target) =>
    h(
      "span",
      { class: hasAdvantage(attacker, target) && verb },
      `${t(verb === "deals" ? "Deals" : "Takes")} ${damage(attacker, target)}`,
      hasAdvantage(attacker, target) && " ↑",
    );
  return h("small.forecast", {}, line("deals", own, foe), line("takes", foe, own));
}
