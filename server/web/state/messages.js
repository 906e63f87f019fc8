// What the page knows, and what each message from the server makes of it. Nothing here touches the document.

import { patched } from "./patch.js";

/** What stands for a banned name. */
const HIDDEN = "***";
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
    viewer: { challenges: [], rematch: null, tournament: null },
    topics: {},
    analysis: null,
    asked: null,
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
    case "renamed":
      state.name = message.name;
      break;
    case "waiting":
      [state.waiting, state.match] = [message, null];
      break;
    case "matched":
    case "watching":
      sitDown(state, message.match, message.seat ?? null, message, now);
      break;
    case "paired":
      // It ends any waiting or watching.
      [state.waiting, state.nextRound] = [null, message.opponent === null ? null : message.round];
      if (state.match?.seat === null && !endingOf(state.match)) state.match = null;
      break;
    case "declined":
      state.waiting = null;
      break;
    case "viewer":
      state.viewer = message;
      if (state.match && message.score?.match === state.match.id) state.match.score = message.score;
      break;
    case "state":
    case "changes":
      update(state.topics, message);
      break;
    case "analysis":
      state.analysis = message;
      break;
    case "asked":
      state.asked = message.number;
      break;
    case "registered":
      state.viewer.registered = true;
      break;
    case "hidden":
      if (state.match) hide(state.match, message.name);
      break;
    case "notice":
      state.notice = { text: message.text, at: now };
      break;
    case "paused":
      setPaused(state, message.on, now);
      break;
    default:
      if (state.match) foldIntoMatch(state.match, message, after, now);
      if (state.match && "seq" in message) state.match.heardAt = now;
  }
}

/** News of a topic may still come just after the screen has left it. @param {Record<string, unknown>} topics @param {TopicNews} news */
function update(topics, news) {
  if (news.type === "state" && news.topic in topics) topics[news.topic] = news.reply;
  else if (news.type === "changes" && topics[news.topic] !== undefined) {
    topics[news.topic] = patched(topics[news.topic], news.patch);
  }
}

/** @param {Match} match @param {Message} message @param {(seconds?: number) => number | null} after @param {number} now */
function foldIntoMatch(match, message, after, now) {
  if ("seq" in message) match.events.push(message);
  else if (message.type === "request") [match.request, match.deadline] = [message, after(message.seconds)];
  else if (message.type === "chat") match.chat = [...match.chat, { ...message, at: now }].slice(-CHAT_LINES);
  else if (message.type === "verdict") match.verdict = message.by;
  else if (message.type === "presence" && message.online) match.away.delete(message.seat);
  else if (message.type === "presence") match.away.set(message.seat, after(message.seconds));
}

/**
 * A match that is sent again after a drop keeps what only this browser knows of it.
 * @param {State} state @param {number} id @param {number | null} seat @param {Table} table @param {number} now
 */
function sitDown(state, id, seat, { game, options, players, series }, now) {
  const known = state.match?.id === id ? state.match : null;
  state.match = {
    id,
    game,
    options,
    players,
    series,
    seat,
    events: [],
    shown: known?.shown ?? -1,
    steps: known?.steps ?? 0,
    request: null,
    deadline: null,
    answer: known?.answer ?? null,
    movedAt: known?.movedAt ?? now,
    heardAt: now,
    away: new Map(),
    chat: known?.chat ?? [],
    verdict: known?.verdict ?? null,
    score: state.viewer.score?.match === id ? state.viewer.score : null,
    round: seat === null ? null : (known?.round ?? state.nextRound),
  };
  [state.waiting, state.nextRound] = [null, null];
  // Somebody may have been banned while this browser was away.
  if (players.includes(HIDDEN)) hide(state.match, HIDDEN);
}

/** Takes a banned name off a match. A watcher may be banned under any spelling, so all their chat goes. @param {Match} match @param {string} banned */
function hide(match, banned) {
  match.players = match.players.map((name) => (name === banned ? HIDDEN : name));
  match.chat = match.chat.filter(({ name }) => match.players.includes(name));
}

/** When the clocks run again, every deadline is later by as long as they stood. @param {State} state @param {boolean} on @param {number} now */
function setPaused(state, on, now) {
  const stood = now - (state.pausedAt ?? now);
  state.pausedAt = on ? now : null;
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
