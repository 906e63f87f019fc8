// The WebSocket, which comes back by itself. A phone that sleeps drops it without a word, so it is checked all the time.

/** How long the page may say nothing, in a match and elsewhere. The ticker adds up to half a second. */
const [QUIET_IN_MATCH_MS, QUIET_MS] = [1400, 4250];
/** In a match, the link is tried sooner if nothing has come over it either. */
const IDLE_IN_MATCH_MS = 900;
/** A socket that is silent for this long, while plain requests are answered, is dead and not just slow. */
const DOUBT_MS = 400;
const HEAD_START_MS = 250;
const PATIENCE_MS = 3000;
/** After many failures, a browser holds a new socket back for up to five seconds. */
const OPENING_PATIENCE_MS = 6000;
/** A large tournament comes as one message, which a crowded Wi-Fi takes seconds to carry. */
const LOADING_PATIENCE_MS = 12000;
/** Not even a ping is answered while an analysis waits for its turn. */
const ANALYSIS_PATIENCE_MS = 60000;
const RETRY_MS = 500;

/** @typedef {{ opened(): void, heard(messages: Message[]): void, lost(): void, isPlaying(): boolean }} Listener */

/** @type {Listener | null} */
let listener = null;
/** @type {WebSocket | null} */
let socket = null;
/** @type {{ type: string, last: string, settle(messages: Message[] | null): void }[]} */
let unanswered = [];
/** What has come since the oldest of those was sent. @type {Message[]} */
let held = [];
let lastSign = 0;
let lastSent = 0;
/** What came of the last plain request. At first, that is the page itself. */
let lastKnock = "answered";
/** How many sockets in a row have brought nothing, though a plain request had just been answered. */
let fruitless = 0;
let mayBeBlocked = true;

/** Connects, and keeps connecting until `disconnect`. @param {Listener} to */
export function connect(to) {
  disconnect();
  listener = to;
  open();
}

export function disconnect() {
  listener = null;
  drop();
}

/**
 * Sends a message, and gives all that the server says until it has dealt with it, or null if the link is down.
 * The listener hears those messages together, so a match is never drawn half sent.
 * @param {Outgoing} message
 * @param {string} last The type that ends the reply, or `event` for any event of a match. Where nothing always does, a
 *   `ping` follows the message.
 * @returns {Promise<Message[] | null>}
 */
export function ask(message, last = "pong") {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
  if (unanswered.length === 0) lastSign = Date.now();
  socket.send(JSON.stringify(message));
  if (last === "pong" && message.type !== "ping") socket.send('{"type":"ping"}');
  lastSent = performance.now();
  return new Promise((settle) => unanswered.push({ type: message.type, last, settle }));
}

/** @param {Message[] | null} replies */
export function refusalIn(replies) {
  return replies?.find((reply) => reply.type === "error") ?? null;
}

/** Why there is no link, where that is known. */
export function obstacle() {
  if (lastKnock !== "answered") return "no_server";
  return fruitless >= 2 ? "blocked" : null;
}

function open() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  lastSign = Date.now();
  socket.onopen = () => listener?.opened();
  socket.onmessage = (frame) => receive(JSON.parse(frame.data));
  socket.onclose = lose;
}

/** @param {Message} message */
function receive(message) {
  lastSign = Date.now();
  [lastKnock, fruitless, mayBeBlocked] = ["answered", 0, false];
  if (message.type !== "pong") held.push(message);
  const last = unanswered[0]?.last;
  // `opponent_left` is the one error that comes unasked and leaves the connection open.
  const isRefused = last !== "pong" && message.type === "error" && message.code !== "opponent_left";
  const isLast = last === "event" ? "seq" in message : message.type === last;
  if (last && !isLast && !isRefused) return;
  const [messages, answered] = [held, unanswered.shift()];
  held = [];
  if (messages.length > 0) listener?.heard(messages);
  answered?.settle(messages);
}

function reopen() {
  lose();
  if (listener) open();
}

function lose() {
  if (mayBeBlocked) fruitless += 1;
  // An error that says why comes with no `pong` after it.
  const errors = held.filter((message) => message.type === "error");
  drop();
  listener?.heard(errors);
  listener?.lost();
}

function drop() {
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  for (const { settle } of unanswered) settle(null);
  [socket, unanswered, held] = [null, [], []];
}

/** Sends a plain request, and gives what came of it. */
function knock() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch("/", { method: "HEAD", cache: "no-store", signal: patience.signal }).then(
    () => "answered",
    () => (patience.signal.aborted ? "silence" : "refused"),
  );
}

/**
 * Browsers wait for seconds after a few WebSockets have failed, so plain requests find out when to try one. Silence
 * proves nothing, though: after an outage, requests queue behind connections that try again only once a minute.
 */
async function openUnlessRefused() {
  const outcome = await knock();
  if (!listener || socket) return;
  const isNews = outcome !== lastKnock;
  [lastKnock, mayBeBlocked] = [outcome, outcome === "answered"];
  if (!mayBeBlocked) fruitless = 0;
  if (isNews) listener.lost();
  if (outcome !== "refused") open();
}

function check() {
  if (!listener) return;
  if (!socket) return openUnlessRefused();
  const [since, silence, isOpen] = [lastSign, Date.now() - lastSign, socket.readyState === WebSocket.OPEN];
  const isWaiting = !isOpen || unanswered.length > 0;
  const reopenIfStillSilent = () => socket && lastSign === since && reopen();
  // The server takes silence for a lost link, so a ping is due however much is coming in.
  const inMatch = silence > IDLE_IN_MATCH_MS ? IDLE_IN_MATCH_MS : QUIET_IN_MATCH_MS;
  const quiet = listener.isPlaying() ? inMatch : QUIET_MS;
  if (isOpen && performance.now() - lastSent > quiet) ask({ type: "ping" });
  if (!isWaiting || isSlowByNature(silence)) return;
  if (silence > (isOpen ? PATIENCE_MS : OPENING_PATIENCE_MS)) lose();
  else if (isOpen && silence > DOUBT_MS) {
    knock().then((outcome) => outcome === "answered" && setTimeout(reopenIfStillSilent, HEAD_START_MS));
  }
}

/** Whoever asks for anything behind an analysis gets a new socket instead of a wait. @param {number} silence */
function isSlowByNature(silence) {
  const [oldest, ...later] = unanswered.map(({ type }) => type);
  if (oldest === "subscribe") return silence < LOADING_PATIENCE_MS;
  return oldest === "analyze" && later.every((type) => type === "ping") && silence < ANALYSIS_PATIENCE_MS;
}

/** After a sleep, the socket is most likely dead. */
function checkAtOnce() {
  lastSent = -Infinity;
  check();
}

const ticker = new Worker(new URL("ticker.js", import.meta.url));
ticker.onmessage = check;
ticker.onerror = () => setInterval(check, RETRY_MS);
document.addEventListener("visibilitychange", checkAtOnce);
addEventListener("online", checkAtOnce);
// A page that is kept for Back would hold its socket in silence, and keep the others waiting.
addEventListener("pagehide", ({ persisted }) => persisted && socket && lose());
