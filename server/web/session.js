// Getting in, and coming back to the same place after any drop.

import { ask, connect, disconnect } from "./link.js";
import { arrive, isOnOwnMatch } from "./places.js";
import { go, redirect, route } from "./route.js";
import { load, save } from "./saved.js";
import { emptyState, fold, isPlaying } from "./state.js";
import { screen, state, toast } from "./store.js";
import { explain, t } from "./text/text.js";

/** These only mean that a message crossed with another, or that there is no tournament to show. */
const HARMLESS = ["not_your_turn", "stale_request", "opponent_left", "no_tournament"];
/** The link keeps trying after these. */
const PASSING = ["shutting_down", "server_full", "hello_timeout", "slow_down"];
const VISITOR = `Visitor ${1000 + Math.floor(Math.random() * 9000)}`;

/** @type {"player" | "visitor" | "host" | null} */
let role = null;
/** A host's code, which is good only once. */
let code = "";

/** Who this tab is. One that was opened only to look on must not take the player's place from another. */
export function roleHere() {
  const { screen } = route();
  if (screen === "host" || (screen === "projector" && load("hostKey"))) return "host";
  const isLookingOn = ["watch", "replay"].includes(screen) && !load("isPlayersTab");
  return screen === "projector" || isLookingOn ? "visitor" : "player";
}

/** Call it whenever the address changes. */
export function followRoute() {
  if (role !== roleHere()) start();
  else if (state.link === "online") arrive();
}

/** Connects afresh, with what has been saved. @param {string} [hostsCode] */
export function start(hostsCode = "") {
  Object.assign(state, emptyState(), { server: state.server });
  [role, code] = [roleHere(), hostsCode];
  connect({ opened: greet, heard, lost });
  screen.redraw();
}

/** Forgets the player, so that somebody else can use this browser. */
export function leave() {
  save("player", undefined);
  save("wanted", undefined);
  start();
}

async function greet() {
  if (!(await ask({ type: "about" }))) return;
  // The server says again what still holds.
  Object.assign(state, { pausedAt: null, waiting: null, challenges: [], progress: null });
  const before = state.match;
  let replies = await sayHello(true);
  if (refusalIn(replies)?.code === "bad_token") replies = await sayHello(false);
  const refusal = refusalIn(replies);
  if (!replies || PASSING.includes(refusal?.code ?? "")) return;
  const welcome = replies.find((message) => message.type === "welcome");
  if (!welcome) return stop("entry", refusal);

  if (role === "player") {
    save("player", { ...load("player"), name: welcome.name, server: state.server?.id, token: welcome.token });
    save("isPlayersTab", true);
  }
  if (before?.seat && state.match === before) {
    if (isPlaying(before)) toast(t("matchGone"));
    state.match = null;
  }
  [state.link, state.refusal, code] = ["online", null, ""];
  const { answer, request } = state.match ?? {};
  if (answer && answer.id === request?.id) ask(answer);
  arrive(true);
}

/** Gives no reply at all if something has to be typed first. @param {boolean} withToken */
async function sayHello(withToken) {
  const [player, password, hostKey] = [load("player"), load("password"), load("hostKey")];
  if (role === "host") return hostKey ? ask({ type: "hello", name: VISITOR, visitor: true, host_key: hostKey }) : [];
  if (role === "visitor") return ask({ type: "hello", name: VISITOR, visitor: true, password });
  if (!player) return [];
  // Another server at this address is not told this one's secrets.
  const isKnown = !player.server || player.server === state.server?.id;
  const { token, key } = isKnown ? player : {};
  const proof = code ? { code } : { token: withToken ? token : undefined, key };
  return ask({ type: "hello", name: player.name, password, welcome_last: true, ...proof });
}

/** @param {Message[] | null} messages */
function refusalIn(messages) {
  return messages?.find((message) => message.type === "error") ?? null;
}

/** @param {Message[]} messages */
function heard(messages) {
  const [before, wasWaiting] = [state.match, state.waiting];
  for (const message of messages) {
    fold(state, message, Date.now());
    if (message.type === "error") refused(message);
    else if (message.type === "declined") toast(t("declined", message.name));
    else if (message.type === "placed" && state.link === "online") toast(t("placed", message.rank));
  }
  if (state.match?.seat || (wasWaiting && !state.waiting)) save("wanted", undefined);
  if (isPlaying(state.match) && state.match?.id !== before?.id) {
    if (before?.verdict) toast(t("lastWasVoided"));
    if (!isOnOwnMatch()) go("match");
  } else if (state.link === "online" && !state.match && !state.waiting && (before || wasWaiting)) {
    redirect(messages.some((message) => message.type === "paired") ? "tournament" : "");
  }
  screen.redraw();
}

/** @param {Refusal} refusal */
function refused(refusal) {
  if (refusal.code === "replaced") stop("replaced", null);
  else if (refusal.code === "kicked") stop("entry", refusal);
  else if (PASSING.includes(refusal.code) && refusal.code !== "slow_down") state.refusal = refusal;
  else if (state.link !== "online" && refusal.code === "slow_down") stop("entry", refusal);
  else if (state.link === "online" && !HARMLESS.includes(refusal.code)) toast(explain(refusal));
}

/** @param {"entry" | "replaced"} why @param {Refusal | null} refusal */
function stop(why, refusal) {
  disconnect();
  [state.link, state.refusal] = [why, refusal];
  screen.redraw();
}

function lost() {
  if (state.link === "online") state.link = "lost";
  screen.redraw();
}
