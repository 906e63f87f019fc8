// Getting in, and coming back to the same place after any drop.

import { go, redirect, route } from "../route.js";
import { emptyState, fold, isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { door, screen, state, toast } from "../state/store.js";
import { t } from "../text/text.js";
import { clearTab, giveUpStakes, secureName } from "./account.js";
import { sayIfLooking, watchForCalls } from "./calls.js";
import {
  forgetPlayer,
  keepPlayer,
  lastPlayer,
  leaveName,
  noteStake,
  playerHere,
  playerNamed,
  updatePlayer,
} from "./players.js";
import { query, subscribe } from "./queries.js";
import { announceUnseenEnd, arrive, isOnOwnMatch } from "./seating.js";
import { keepSecret, maySendHostKey, nextAttempt, secret } from "./secrets.js";
import { ask, connect, disconnect, refusalIn } from "./socket.js";

/** The link keeps trying after these. */
const PASSING = ["shutting_down", "server_full", "hello_timeout"];
const HELLO_AGAIN_MS = 1000;
const LOOK_AT_THE_DOOR_MS = 1000;

/** @type {"player" | "visitor" | "host" | null} */
let role = null;
/** A host key from the page's address. It is for the first server that answers. */
let keyInAddress = "";
let greetings = 0;
/** Only a person's own tap or reload takes the name from their other device. Coming back after a drop does not. */
let takesOver = false;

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
  takesOver = true;
  reconnect();
  screen.redraw();
}

function reconnect() {
  connect({ opened: greet, heard, lost, isPlaying: () => isPlaying(state.match) });
}

export async function changeName() {
  await giveUpStakes();
  leaveName();
  clearTab();
  start();
}

/** Leaves nothing for the next person at this browser. */
export async function signOut() {
  await giveUpStakes();
  forgetPlayer();
  save("password", undefined);
  [screen.question, screen.entrant] = [null, ""];
  clearTab();
  start();
  toast(t("SignedOut"));
}

/** @param {boolean} isLocked Whether a lock has just kept this tab out as a visitor. @returns {Promise<void>} */
async function greet(isLocked = false) {
  const greeting = ++greetings;
  if (!(await ask({ type: "about" }, "about")) || state.link === "entry") return;
  if (keyInAddress) keepSecret("hostKey", keyInAddress);
  keyInAddress = "";
  if (door.typed?.server !== state.server?.id) door.typed = null;
  // In a class or past a lock, a link to a match is followed as the student. With no token, that unseats no other tab.
  const isAdmitted = !isLocked && (!state.server?.class || (state.server.guests && !state.server.password));
  const onlyLooks = role === "visitor" && !isAdmitted && route().name !== "projector";
  if (onlyLooks) {
    [role, takesOver] = ["player", false];
    save("isPlayersTab", true);
  }
  // The server says again what still holds.
  [state.pausedAt, state.waiting] = [null, null];
  const before = state.match;
  const player = door.typed ? playerNamed(door.typed.name ?? "") : playerHere();
  let replies = await sayHello(player, !onlyLooks);
  if (refusalIn(replies)?.code === "bad_token") replies = await sayHello(player, false);
  const refusal = refusalIn(replies);
  if (!replies || PASSING.includes(refusal?.code ?? "")) return;
  if (refusal?.code === "locked" && role === "visitor" && route().name !== "projector") return greet(true);
  if (refusal?.code === "slow_down") {
    state.refusal = refusal;
    setTimeout(() => greeting === greetings && greet(), HELLO_AGAIN_MS);
    return;
  }
  if (replies.some((message) => message.type === "asked")) return;
  if (onlyLooks && refusal?.code === "name_taken") return stop("replaced", null);
  const isKeyVoid =
    state.server?.class && !door.typed && ["not_in_class", "bad_password"].includes(refusal?.code ?? "");
  if (role === "player" && isKeyVoid) leaveName();
  const welcome = replies.find((message) => message.type === "welcome");
  if (!welcome) return stop("entry", refusal);

  takesOver = false;
  if (screen.toast?.text === t("SignedOut")) screen.toast = null;
  if (role === "player") {
    const { name, token, key = door.typed?.key ?? player?.key } = welcome;
    keepPlayer({ ...(player ?? playerNamed(name)), name, token, key });
    save("isPlayersTab", true);
    Object.assign(door, { typed: null, way: null, freeName: "" });
  }
  if (before?.seat && state.match === before) {
    if (isPlaying(before)) toast(t("MatchGone"));
    state.match = null;
  }
  [state.link, state.refusal] = ["online", null];
  const { answer, request } = state.match ?? {};
  if (answer && answer.id === request?.id) ask(answer);
  arrive(true);
  if (document.hidden) sayIfLooking();
}

/**
 * Gives no reply at all if something has to be typed first.
 * @param {Partial<Held> | undefined} player @param {boolean} withToken
 */
async function sayHello(player, withToken) {
  const hostKey = secret("hostKey");
  const password = state.server?.password ? secret("password") : undefined;
  const hello = { type: "hello", pings: true };
  // A new name each time, since a link that died in silence still holds the last one.
  const visitor = { ...hello, name: t("Visitor", 1000 + Math.floor(Math.random() * 9000)), visitor: true };
  if (role === "host") return hostKey ? ask({ ...visitor, host_key: hostKey }) : [];
  if (role === "visitor") return ask({ ...visitor, password });
  if (!player && !door.typed) return [];
  const guest = !player && (door.way === "name" || door.way === "guest") ? door.way === "guest" : undefined;
  const { name = player?.name, key = player?.key, card, code, asksHost } = door.typed ?? {};
  const token = withToken ? player?.token : undefined;
  const proof = card
    ? { card }
    : code
      ? { name, code }
      : { name, token, key, take_over: takesOver, guest, ask_host: asksHost };
  return ask({ ...hello, password, welcome_last: true, ...proof, ...nextAttempt() });
}

/** @param {Message[]} messages */
function heard(messages) {
  // Drawing the entry for nothing would bring back a keyboard that has been put away.
  if (state.link === "entry" && JSON.stringify(messages) === JSON.stringify([state.server])) return;
  const [before, wasPlaying, wasWaiting] = [state.match, isPlaying(state.match), state.waiting];
  const callIfNeeded = watchForCalls();
  for (const message of messages) {
    const known = state.server;
    fold(state, message, Date.now());
    if (message.type === "error") refused(message);
    else if (["about", "asked", "code"].includes(message.type)) heardAtTheDoor(message, known);
    else announce(message);
  }
  callIfNeeded();
  if (wasPlaying || state.match?.id !== before?.id) announceUnseenEnd();
  if (role === "player" && state.link === "online") secureName(reconnect);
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

/** @param {Message} message @param {About | null} known The `about` before this message. */
function heardAtTheDoor(message, known) {
  if (message.type === "asked") state.link = "asking";
  else if (message.type === "code" && state.link === "asking") {
    door.typed = { server: known?.id, name: message.name, code: message.code };
    greet();
  } else if (message.type === "about") {
    const isAnotherServer = state.link === "entry" && message.id !== known?.id;
    const needNotWait = state.link === "asking" && message.roll_call && !known?.roll_call;
    if (isAnotherServer || needNotWait) start();
  }
}

/** @param {Message} message */
function announce(message) {
  if (message.type === "registered") updatePlayer({ key: message.key });
  else if (message.type === "renamed" && role === "player") {
    updatePlayer({ name: message.name });
    toast(t("NowCalled", message.name));
  } else if (message.type === "declined") explainDeclined(message.name);
  else if (message.type === "hidden") {
    // The toast may hold the banned name or its chat, and so may any reply that is no topic.
    screen.toast = null;
    if (screen.question?.body) screen.question = null;
    if (state.link === "online") arrive(true);
  } else if (message.type === "placed" && state.link === "online") {
    toast(message.called_off ? t("WasCalledOff") : t("Placed", message.rank));
  } else if (message.type === "tournament_opened" && role !== "host") {
    const tournament = `${state.server?.id} ${message.id}`;
    if (load("toldOf") !== tournament) toast(t("HasOpened", message.name));
    save("toldOf", tournament);
  }
}

/** A challenge also ends when its target's link drops, as in a reload, and that is no refusal. @param {string} name */
async function explainDeclined(name) {
  const target = (await query({ type: "players" }))?.rows.find((player) => player.name === name);
  toast(t(target && target.state !== "away" ? "Declined" : "Away", name));
}

/** Those that end the connection. Whoever asked deals with any other. @param {Refusal} refusal */
function refused(refusal) {
  if (refusal.code === "replaced") {
    if (role === "player") noteStake(false);
    stop("replaced", null);
  } else if (["kicked", "turned_away"].includes(refusal.code)) stop("entry", refusal);
  else if (PASSING.includes(refusal.code) && state.link !== "entry") state.refusal = refusal;
}

/** @param {"entry" | "replaced"} why @param {Refusal | null} refusal */
function stop(why, refusal) {
  door.freeName = refusal?.free_name ?? door.freeName;
  // Where the host's opening the roll call would change the entry, the link stays up to hear of it.
  if (why !== "entry" || role !== "player" || !(state.server?.class || door.freeName)) disconnect();
  [state.link, state.refusal, screen.question] = [why, refusal, null];
  screen.redraw();
}

function lost() {
  if (state.link === "online") state.link = "lost";
  state.asked = null;
  screen.redraw();
}

// Nobody can subscribe before they are in.
setInterval(() => ["entry", "asking"].includes(state.link) && ask({ type: "about" }, "about"), LOOK_AT_THE_DOOR_MS);

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith("held ")) return;
  if (role === "player" && state.name && !lastPlayer()) signOut();
  screen.redraw();
});
