// Getting in, and coming back to the same place after any drop.

import { go, redirect, route } from "../route.js";
import { emptyState, fold, isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { screen, state, toast } from "../state/store.js";
import { t } from "../text/text.js";
import { subscribe } from "./queries.js";
import { arrive, isOnOwnMatch } from "./seating.js";
import { keepSecret, keepWelcome, maySendHostKey, nextAttempt, secret, tokenAndKey } from "./secrets.js";
import { ask, connect, disconnect, refusalIn } from "./socket.js";

/** The link keeps trying after these. */
const PASSING = ["shutting_down", "server_full", "hello_timeout"];
const HELLO_AGAIN_MS = 1000;
const chatIsOutOfSight = matchMedia("(max-width: 52rem)");

/** @type {"player" | "visitor" | "host" | null} */
let role = null;
/** A host key from the page's address. It is for the first server that answers. */
let keyInAddress = "";
let greetings = 0;

/** Who this tab is. One that was opened only to look on must not take the player's place from another. */
export function roleHere() {
  const { name } = route();
  const isLookingOn = name === "projector" || (["watch", "replay"].includes(name) && !load("isPlayersTab"));
  if (name === "host" || (isLookingOn && maySendHostKey && load("hostKey"))) return "host";
  return isLookingOn ? "visitor" : "player";
}

/** Call it whenever the address changes. */
export function followRoute() {
  if (role !== roleHere()) start();
  else if (state.link === "online") arrive();
}

/** Connects afresh, with what has been saved. @param {string} [hostKey] */
export function start(hostKey = "") {
  Object.assign(state, emptyState(), { server: state.server });
  [role, keyInAddress] = [roleHere(), maySendHostKey ? hostKey : ""];
  connect({ opened: greet, heard, lost, isPlaying: () => isPlaying(state.match) });
  screen.redraw();
}

/** Forgets the player, so that somebody else can use this browser. */
export async function leave() {
  // The server would keep the name for as long as it had something at stake.
  if (isPlaying(state.match)) await ask({ type: "forfeit" });
  if (state.viewer.tournament?.is_in) await ask({ type: "withdraw" }, "done");
  save("player", undefined);
  save("attempt", undefined);
  save("wanted", undefined);
  start();
}

async function greet() {
  const greeting = ++greetings;
  if (!(await ask({ type: "about" }, "about"))) return;
  if (keyInAddress) keepSecret("hostKey", keyInAddress);
  keyInAddress = "";
  // The server says again what still holds.
  [state.pausedAt, state.waiting] = [null, null];
  const before = state.match;
  let replies = await sayHello(true);
  if (refusalIn(replies)?.code === "bad_token") replies = await sayHello(false);
  const refusal = refusalIn(replies);
  if (!replies || PASSING.includes(refusal?.code ?? "")) return;
  if (refusal?.code === "slow_down") {
    state.refusal = refusal;
    setTimeout(() => greeting === greetings && greet(), HELLO_AGAIN_MS);
    return;
  }
  save("code", undefined);
  const welcome = replies.find((message) => message.type === "welcome");
  if (!welcome) return stop("entry", refusal);

  if (role === "player") {
    keepWelcome(welcome);
    save("isPlayersTab", true);
  }
  if (before?.seat && state.match === before) {
    if (isPlaying(before)) toast(t("MatchGone"));
    state.match = null;
  }
  [state.link, state.refusal] = ["online", null];
  const { answer, request } = state.match ?? {};
  if (answer && answer.id === request?.id) ask(answer);
  arrive(true);
}

/** Gives no reply at all if something has to be typed first. @param {boolean} withToken */
async function sayHello(withToken) {
  const [player, hostKey, code] = [load("player"), secret("hostKey"), secret("code")];
  const password = state.server?.password ? secret("password") : undefined;
  const hello = { type: "hello", pings: true };
  // A new name each time, since a link that died in silence still holds the last one.
  const visitor = { ...hello, name: t("Visitor", 1000 + Math.floor(Math.random() * 9000)), visitor: true };
  if (role === "host") return hostKey ? ask({ ...visitor, host_key: hostKey }) : [];
  if (role === "visitor") return ask({ ...visitor, password });
  if (!player) return [];
  const { token, key } = tokenAndKey();
  const proof = code ? { code } : { token: withToken ? token : undefined, key };
  return ask({ ...hello, name: player.name, password, welcome_last: true, ...proof, ...nextAttempt() });
}

/** @param {Message[]} messages */
function heard(messages) {
  const [before, wasPlaying, wasWaiting] = [state.match, isPlaying(state.match), state.waiting];
  for (const message of messages) {
    fold(state, message, Date.now());
    if (message.type === "error") refused(message);
    else announce(message);
  }
  // "Give up?" must not outlive the match that it was about.
  if (before?.seat && (before.id !== state.match?.id || wasPlaying !== isPlaying(state.match))) screen.question = null;
  if (state.match?.seat || (wasWaiting && !state.waiting)) save("wanted", undefined);
  if (isPlaying(state.match) && state.match?.id !== before?.id) {
    if (before?.verdict) toast(t("LastWasVoided"));
    if (!isOnOwnMatch()) go("match");
  } else if (state.link === "online" && !state.match && !state.waiting && (before || wasWaiting)) {
    redirect(messages.some((message) => message.type === "paired") ? "tournament" : "");
  }
  subscribe();
  screen.redraw();
}

/** @param {Message} message */
function announce(message) {
  if (message.type === "declined") toast(t("Declined", message.name));
  else if (message.type === "hidden") {
    // The toast may hold the banned name or its chat, and so may any reply that is no topic.
    screen.toast = null;
    if (state.link === "online") arrive(true);
  } else if (message.type === "placed" && state.link === "online") {
    toast(message.called_off ? t("WasCalledOff") : t("Placed", message.rank));
  } else if (message.type === "chat" && message.name !== state.name && chatIsOutOfSight.matches) {
    toast(`${message.name}: ${message.text}`);
  } else if (message.type === "tournament_opened" && role !== "host") {
    const tournament = `${state.server?.id} ${message.id}`;
    if (load("toldOf") !== tournament) toast(t("HasOpened", message.name));
    save("toldOf", tournament);
  }
}

/** Those that end the connection. Whoever asked deals with any other. @param {Refusal} refusal */
function refused(refusal) {
  if (refusal.code === "replaced") stop("replaced", null);
  else if (refusal.code === "kicked") stop("entry", refusal);
  else if (PASSING.includes(refusal.code)) state.refusal = refusal;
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
