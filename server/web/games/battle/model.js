// A battle, from its events. They carry every HP, so the only rule here is the forecast of damage.

/** @typedef {Species & { slot: number, left: number }} Fighter */
/** @typedef {{ team: Fighter[], active: Fighter, switches: number }} Side Its switches are those since it attacked. */
/** @typedef {{ sides: [Side, Side], turn: number, onTurn: number, switches: number }} Battle Its switches are those since anybody attacked. */

/** @type {Record<Species["element"], Species["element"]>} */
export const BEATS = { water: "fire", fire: "grass", grass: "water" };
export const ELEMENTS = /** @type {const} */ (["water", "fire", "grass"]);

/** What a normal hit deals. @param {Species} attacker @param {Species} target */
export function damage(attacker, target) {
  const base = Math.max(1, attacker.attack - Math.floor(target.defense / 2));
  return hasAdvantage(attacker, target) ? base * 2 : base;
}

/** @param {Species} attacker @param {Species} target */
export function hasAdvantage(attacker, target) {
  return BEATS[attacker.element] === target.element;
}

/** The side in `seat`, and then the other. @param {Battle} battle @param {number} seat @returns {[Side, Side]} */
export function facing({ sides: [first, second] }, seat) {
  return seat === 1 ? [first, second] : [second, first];
}

/** Null until both teams are chosen. @param {MatchEvent[]} events */
export function battleAt(events) {
  return events.reduce(follow, null);
}

/** @param {Battle | null} battle @param {MatchEvent} event @returns {Battle | null} */
export function follow(battle, event) {
  if (event.type === "started") {
    const [first, second] = event.teams.map(sideOf);
    return first && second ? { sides: [first, second], turn: 0, onTurn: event.first, switches: 0 } : null;
  }
  // A turn in which somebody gave up was never taken.
  if (battle && event.type === "stats") battle.turn = event.turns;
  if (!battle || !("seat" in event)) return battle;
  const [own, other] = facing(battle, event.seat);
  // A replacement belongs to the next turn, as in the terminal and the analysis.
  if (event.type === "fainted" && own.team.some(({ left }) => left > 0)) battle.turn += 1;
  if (event.type === "turn") [battle.turn, battle.onTurn] = [event.number, event.seat];
  else if (event.type === "attacked") [other.active.left, own.switches, battle.switches] = [event.hp, 0, 0];
  else if (event.type === "fainted") battle.onTurn = event.seat;
  else if (event.type === "switched") own.active = own.team[event.slot - 1] ?? own.active;
  if (event.type === "switched" && !event.forced)
    [own.switches, battle.switches] = [own.switches + 1, battle.switches + 1];
  return battle;
}

/** @param {Species[]} species */
function sideOf(species) {
  const team = species.map((member, index) => ({ ...member, slot: index + 1, left: member.hp }));
  return team[0] && { team, active: team[0], switches: 0 };
}
