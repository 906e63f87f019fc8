// A race of GLORI, from its events.

/**
 * @typedef {object} Pawn
 * @property {number} seat
 * @property {string} colour
 * @property {number} square
 * @property {number | null} place
 * @property {boolean} sitsOut
 * @property {boolean} hasLeft
 */
/**
 * @typedef {object} Race
 * @property {string[]} board
 * @property {Pawn[]} pawns
 * @property {number | undefined} onTurn
 * @property {Roll & { seq: number }} [roll] The latest.
 * @property {Pawn} [walker] The pawn that is on its way.
 * @property {number} [landing] The square that it has walked to.
 */

export const SIDE = 6;
export const FINISH = SIDE * SIDE;

/** Null until it has begun. @param {MatchEvent[]} events @returns {Race | null} */
export function raceAt(events) {
  const [start] = events;
  if (start?.type !== "race_started") return null;
  const atTheStart = { square: 1, place: null, sitsOut: false, hasLeft: false };
  /** @type {Pawn[]} */
  const pawns = start.pawns.map((colour, index) => ({ seat: index + 1, colour, ...atTheStart }));
  /** @type {Race} */
  const race = { board: start.board, pawns, onTurn: undefined };
  let queue = [...start.order];
  for (const event of events) {
    const pawn = "seat" in event && pawns[event.seat - 1];
    if (event.type === "ended") queue = [];
    if (!pawn) continue;
    const others = queue.filter((seat) => seat !== pawn.seat);
    if (event.type === "rolled") {
      [race.roll, pawn.square, pawn.sitsOut] = [event, event.to, event.effect === "lose_turn"];
      if (event.effect !== "again") queue = [...others, pawn.seat];
    } else if (event.type === "skipped") [pawn.sitsOut, queue] = [false, [...others, pawn.seat]];
    else if (event.type === "finished") {
      // The last one on the board gets a place without arriving or leaving.
      pawn.hasLeft = pawn.square < FINISH && others.length > 0;
      [pawn.place, queue] = [event.place, others];
    }
  }
  return { ...race, onTurn: queue[0] };
}

/** Whether the last of `events` is a roll whose pawn has more than `steps` to go. @param {MatchEvent[]} events @param {number} steps */
export function isWalking(events, steps) {
  return Boolean(sceneAt(events, events.length, steps)?.walker);
}

/**
 * The race after `count` events, with the pawn that rolled last `steps` along its way.
 * @param {MatchEvent[]} events @param {number} count @param {number} steps @returns {Race | null}
 */
export function sceneAt(events, count, steps) {
  const [roll, before] = [events[count - 1], raceAt(events.slice(0, Math.max(1, count - 1)))];
  if (roll?.type !== "rolled" || !before) return raceAt(events.slice(0, Math.max(1, count)));
  const [path, walker] = [pathOf(before, roll), before.pawns[roll.seat - 1]];
  if (!walker) return before;
  const landing = roll.effect === "overshoot" ? undefined : walker.square + roll.die;
  if (steps >= path.length - 1) return { ...before, ...raceAt(events.slice(0, count)), landing };
  walker.square = path[steps] ?? walker.square;
  return { ...before, roll, walker, landing: walker.square === landing ? landing : undefined };
}

/** Each square that a roll takes its pawn through, from where it stood. @param {Race} before @param {Roll} roll */
export function pathOf(before, roll) {
  const from = before.pawns[roll.seat - 1]?.square ?? roll.to;
  // It waits for the die to come to rest.
  if (roll.effect === "overshoot") return [from, from, from];
  const walk = [from, ...Array.from({ length: roll.die + 1 }, (_, step) => from + step)];
  const landing = from + roll.die;
  // It rests for a moment on a square that sends it elsewhere.
  return landing === roll.to ? walk : [...walk, landing, landing, roll.to];
}

/** Where a square is drawn, from the top left. The track snakes up from the bottom left. @param {number} square */
export function cellOf(square) {
  const [row, along] = [Math.floor((square - 1) / SIDE), (square - 1) % SIDE];
  return { x: row % 2 === 0 ? along : SIDE - 1 - along, y: SIDE - 1 - row };
}
