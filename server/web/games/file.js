// A match as the file that `batalha replay` reads.

import { emptyState, fold } from "../state/messages.js";
import { t } from "../text/text.js";
import { saveFile } from "../ui/files.js";

const FORMAT = 1;
/** The longest battle has a tenth of this. */
const MOST_BYTES = 2_000_000;
const MOST_NUMBER = 1_000_000;

/** A pattern stands for a text, 0 for a number, and a list for any number of its item. */
const [TEXT, WORD] = [/./, /^\w+$/];
const HEAD = { type: /^watching$/, game: /^(pokemon|glori)$/, options: {}, players: [TEXT] };
/** What the page reads of each event. @type {Record<string, object>} */
const SHAPES = {
  started: { first: 0, teams: [[{ name: TEXT, element: /^(water|fire|grass)$/, hp: 0, attack: 0, defense: 0 }]] },
  turn: { number: 0, seat: 0 },
  attacked: { seat: 0, multiplier: 0, outcome: WORD, damage: 0, hp: 0 },
  switched: { seat: 0, slot: 0 },
  fainted: { seat: 0 },
  stats: { turns: 0, criticals: 0, misses: 0, top_damage: [{ seat: 0, slot: 0, damage: 0 }] },
  race_started: { board: [WORD], pawns: [WORD], order: [0], order_rolls: [[{ seat: 0, die: 0 }]] },
  rolled: { seat: 0, die: 0, to: 0, effect: WORD },
  skipped: { seat: 0 },
  finished: { seat: 0, place: 0 },
  race_stats: { points: [0], speeds: [0], mean_rolls: 0 },
  ended: { winners: [0], reason: WORD },
};

/** @param {Match} match */
export function saveReplay({ id, game, options, players, series, events }) {
  const first = { type: "watching", match: id, game, options, players, series, protocol: FORMAT };
  const lines = [first, ...events].map((line) => `${JSON.stringify(line)}\n`);
  saveFile(`batalha-${id}.jsonl`, lines);
}

/** The match in a file, or why there is none. It checks each line's form, and not the rules. @param {File} file */
export async function openReplay(file) {
  const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
  const [head, ...lines] = text.trimEnd().split("\n").map(parsed);
  if (head?.type === "watching" && head.protocol > FORMAT) return t("ReplayTooNew");
  if (!fits(head, HEAD)) return t("BadReplayLine", 1);
  const state = emptyState();
  fold(state, { ...head, seat: null }, 0);
  for (const [index, event] of lines.entries()) {
    // An event that only a later version knows is passed over.
    if (fits(event, { type: WORD }) && !(event.type in SHAPES)) continue;
    if (!fits(event, SHAPES[event?.type] ?? { type: WORD })) return t("BadReplayLine", index + 2);
    state.match?.events.push({ ...event, seq: state.match.events.length + 1 });
  }
  return state.match?.events.length ? state.match : t("BadReplayLine", 2);
}

/** @param {string} line */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {}
}

/** @param {unknown} value @param {object | number} shape @returns {boolean} */
function fits(value, shape) {
  if (typeof shape === "number") return typeof value === "number" && value >= 0 && value <= MOST_NUMBER;
  if (shape instanceof RegExp) return typeof value === "string" && shape.test(value);
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((item) => fits(item, shape[0]));
  return value instanceof Object && Object.entries(shape).every(([name, part]) => fits(Reflect.get(value, name), part));
}
