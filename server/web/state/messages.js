// What the page knows, and what each message from the server makes of it. Nothing here touches the document.

import { HIDDEN, isSameName } from "../names.js";

const CHALLENGE_MS = 60_000;
const CHAT_LINES = 100;

/** @returns {State} */
export function emptyState() {
  return {
    link: "connecting",
    server: null,
    name: "",
    refusal: null,
    waiting: null,
    match: null,
    nextRound: null,
    challenges: [],
    players: null,
    listing: null,
    standings: null,
    history: null,
    analysis: null,
    desk: null,
    code: null,
    tournament: null,
    opened: null,
    progress: null,
    roundEnds: null,
    pausedAt: null,
    notice: null,
  };
}

/** @param {State} state @param {Message} message @param {number} now */
export function fold(state, message, now) {
  /** The seconds that a server gives in a pause count from when the clocks stopped. @param {number?} [seconds] */
  const after = (seconds) => (seconds == null ? null : (state.pausedAt ?? now) + seconds * 1000);
  switch (message.type) {
    case "about":
      state.server = message;
      break;
    case "welcome":
      state.name = message.name;
      break;
    case "waiting":
      [state.waiting, state.match] = [message, null];
      break;
    case "matched":
    case "watching":
      sitDown(state, message.match, message.seat ?? null, message);
      break;
    case "paired":
      state.opened = null;
      // It ends any waiting or watching.
      [state.waiting, state.nextRound] = [null, message.opponent === null ? null : message.round];
      if (state.match?.seat === null && !endingOf(state.match)) state.match = null;
      break;
    case "challenged":
      state.challenges = state.challenges.filter(({ name }) => name !== message.name);
      state.challenges.push({ ...message, until: now + CHALLENGE_MS });
      break;
    case "declined":
      state.waiting = null;
      break;
    case "players": {
      // No message says that a challenge has been taken back, but its maker is then no longer waiting.
      const waiting = message.rows.filter((player) => player.state === "waiting").map((player) => player.name);
      state.challenges = state.challenges.filter(({ name, until }) => waiting.includes(name) && now < until);
      state.players = message.rows;
      break;
    }
    case "matches":
      state.listing = message;
      break;
    case "analysis":
      state.analysis = message;
      break;
    case "desk":
      state.desk = message;
      break;
    case "code":
      state.code = message;
      break;
    case "tournament":
      state.tournament = message;
      break;
    case "tournament_opened":
      state.opened = message.name;
      break;
    case "hidden":
      hide(state, message.name);
      break;
    case "progress":
      [state.progress, state.roundEnds] = [message, after(message.seconds)];
      break;
    case "notice":
      state.notice = { text: message.text, at: now };
      break;
    case "paused":
      setPaused(state, message.on, now);
      break;
    default:
      if (state.match) foldIntoMatch(state.match, message, after);
  }
}

/** @param {Match} match @param {Message} message @param {(seconds?: number) => number | null} after */
function foldIntoMatch(match, message, after) {
  if ("seq" in message) match.events.push(message);
  else if (message.type === "request") [match.request, match.deadline] = [message, after(message.seconds)];
  else if (message.type === "chat") match.chat = [...match.chat, message].slice(-CHAT_LINES);
  else if (message.type === "verdict") match.verdict = message.by;
  else if (message.type === "rematch_offered" && match.rematch === "none") match.rematch = "offered";
  else if (message.type === "error" && message.code === "opponent_left") match.rematch = "off";
  else if (message.type === "presence" && message.online) match.away.delete(message.seat);
  else if (message.type === "presence") match.away.set(message.seat, after(message.seconds));
}

/**
 * A match that is sent again after a drop keeps what only this browser knows of it.
 * @param {State} state @param {number} id @param {number | null} seat @param {Table} table
 */
function sitDown(state, id, seat, { game, options, players }) {
  const known = state.match?.id === id ? state.match : null;
  state.match = {
    id,
    game,
    options,
    players,
    seat,
    events: [],
    shown: known?.shown ?? -1,
    steps: known?.steps ?? 0,
    request: null,
    deadline: null,
    answer: known?.answer ?? null,
    away: new Map(),
    chat: known?.chat ?? [],
    rematch: "none",
    verdict: known?.verdict ?? null,
    round: seat === null ? null : (known?.round ?? state.nextRound),
  };
  [state.waiting, state.nextRound] = [null, null];
  if (seat !== null) state.challenges = [];
  // Somebody may have been banned while this browser was away.
  for (const name of known?.players.filter((_, index) => players[index] === HIDDEN) ?? []) hide(state, name);
}

/** Takes a banned name, and what it said, off the screen. @param {State} state @param {string} banned */
function hide(state, banned) {
  const stays = (/** @type {{ name: string }} */ { name }) => !isSameName(name, banned);
  state.challenges = state.challenges.filter(stays);
  state.players &&= state.players.filter(stays);
  state.standings &&= state.standings.filter(stays);
  if (state.match) state.match.chat = state.match.chat.filter(stays);
  const tables = [state.match, state.waiting, state.listing?.matches, state.listing?.open, state.history].flat();
  for (const table of tables) if (table) table.players = table.players.map((name) => (stays({ name }) ? name : HIDDEN));
}

/** When the clocks run again, every deadline is later by as long as they stood. @param {State} state @param {boolean} on @param {number} now */
function setPaused(state, on, now) {
  const stood = now - (state.pausedAt ?? now);
  state.pausedAt = on ? now : null;
  if (state.roundEnds) state.roundEnds += stood;
  if (state.match?.deadline) state.match.deadline += stood;
  for (const [seat, time] of state.match?.away ?? []) state.match?.away.set(seat, time && time + stood);
}

/** @param {Match} match @param {number} [count] How many events to go by. */
export function endingOf(match, count = match.events.length) {
  const last = match.events[count - 1];
  return last?.type === "ended" ? last : null;
}

/** Whether this browser's player has something at stake. @param {Match | null} match */
export function isPlaying(match) {
  if (!match?.seat || endingOf(match)) return false;
  return !match.events.some((event) => event.type === "finished" && event.seat === match.seat);
}

/** The request that has yet to be answered. @param {Match} match */
export function openRequest(match) {
  return isPlaying(match) && match.answer?.id !== match.request?.id ? match.request : null;
}
