// A race of GLORI, from its events.

/** @typedef {{ seat: number, colour: string, square: number, place: number | null, sitsOut: boolean }} Pawn */
/** @typedef {{ board: string[], order: number[], pawns: Pawn[] }} Race */

export const SIDE = 6;

/** Null until it has begun. @param {MatchEvent[]} events @returns {Race | null} */
export function raceAt(events) {
  const [start] = events;
  if (start?.type !== "race_started") return null;
  /** @type {Pawn[]} */
  const pawns = start.pawns.map((colour, index) => ({
    seat: index + 1,
    colour,
    square: 1,
    place: null,
    sitsOut: false,
  }));
  for (const event of events) {
    const pawn = "seat" in event && pawns[event.seat - 1];
    if (!pawn) continue;
    if (event.type === "rolled") [pawn.square, pawn.sitsOut] = [event.to, event.effect === "lose_turn"];
    else if (event.type === "skipped") pawn.sitsOut = false;
    else if (event.type === "finished") pawn.place = event.place;
  }
  return { board: start.board, order: start.order, pawns };
}

/** Each square that a roll takes its pawn through, from where it stood. @param {Race} before @param {Roll} roll */
export function pathOf(before, roll) {
  const from = before.pawns[roll.seat - 1]?.square ?? roll.to;
  if (roll.effect === "overshoot") return [from];
  const walk = Array.from({ length: roll.die + 1 }, (_, step) => from + step);
  const landing = from + roll.die;
  // It rests for a moment on a square that sends it elsewhere.
  return landing === roll.to ? walk : [...walk, landing, landing, roll.to];
}

/** Where a square is drawn, from the top left. The track snakes up from the bottom left. @param {number} square */
export function cellOf(square) {
  const [row, along] = [Math.floor((square - 1) / SIDE), (square - 1) % SIDE];
  return { x: row % 2 === 0 ? along : SIDE - 1 - along, y: SIDE - 1 - row };
}

/** Where a purple, brown or pink square sends a pawn, if anywhere. @param {string[]} board @param {number} square */
export function leadsTo(board, square) {
  const colour = board[square - 1];
  if (colour === "purple") return board.slice(0, square - 1).lastIndexOf(colour) + 1;
  if (colour === "brown") return board.indexOf(colour, square) + 1;
  return colour === "pink" ? 1 : 0;
}
