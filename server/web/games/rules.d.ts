// The server makes rules.js, in server/src/web/rules.rs.

export const RULES: {
  /** The switches in a row at which a battle is a draw. */
  endlessSwitches: number;
  /** The switches in a row from which the players are warned. */
  manySwitches: number;
  /** The limit on switches for a tournament, and after a draw. */
  usualSwitchLimit: number;
  /** For each of GLORI's squares, the square that it sends a pawn to, or 0. */
  leadsTo: number[];
  /** What the standings go by, the weightiest first. */
  figures: Record<Format, ("points" | "wins" | "buchholz" | "sonneborn_berger")[]>;
};
