// What a screen shows comes in two ways. The server keeps its topics up to date, and answers its questions once.

import { route } from "../route.js";
import { isPlaying } from "../state/messages.js";
import { screen, state } from "../state/store.js";
import { ask, refusalIn } from "./socket.js";

/** @type {Record<string, Topic[]>} */
const TOPICS = {
  lobby: ["players", "matches"],
  tournament: ["tournament", "progress"],
  projector: ["about", "players", "matches", "tournament", "progress", "standings"],
  host: ["desk", "class", "players", "matches", "tournament", "progress", "history", "standings"],
};
/** How long to wait after `slow_down`. */
export const RETRY_MS = 500;

/** @type {string | null} */
let subscribed = null;
/** @type {Map<string, { version: unknown, isAsking: boolean, reply: unknown }>} */
const answers = new Map();

/** @returns {Topic[]} */
function topicsToShow() {
  const { name, detail } = route();
  if (name === "ranking") return [detail === "glori" ? "glori_standings" : "standings"];
  // An entrant who is between battles sees the round's clock.
  const showsClock = ["lobby", "match"].includes(name) && state.viewer.tournament?.is_in && !isPlaying(state.match);
  return [...(TOPICS[name] ?? []), ...(showsClock ? /** @type {const} */ (["progress"]) : [])];
}

/** Call it whenever the screen may have changed. */
export async function subscribe() {
  const topics = topicsToShow();
  if (state.link !== "online" || String(topics) === subscribed) return;
  subscribed = String(topics);
  state.topics = Object.fromEntries(topics.map((topic) => [topic, state.topics[topic]]));
  if (refusalIn(await ask({ type: "subscribe", topics }))) {
    subscribed = null;
    setTimeout(subscribe, RETRY_MS);
  }
}

/** Has everything asked for again. */
export function forgetQueries() {
  subscribed = null;
  answers.clear();
}

/**
 * The reply of the question's own type, or null if the server refuses it or the link drops.
 * @template {keyof Replies} Type @param {Outgoing & { type: Type }} question @returns {Promise<Replies[Type] | null>}
 */
export async function query(question) {
  const reply = (await ask(question, question.type))?.pop();
  if (reply?.type !== "error") return /** @type {Replies[Type] | undefined} */ (reply) ?? null;
  if (reply.code !== "slow_down") return null;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return query(question);
}

/**
 * For a view: the reply if it has come, and otherwise another drawing when it does. A new `version` asks again.
 * @template {keyof Replies} Type @param {Outgoing & { type: Type }} question @param {unknown} [version]
 */
export function replyTo(question, version = 0) {
  const key = JSON.stringify(question);
  const answer = answers.get(key) ?? { version: null, isAsking: false, reply: undefined };
  if (state.link === "online" && answer.version !== version && !answer.isAsking) {
    answers.set(key, Object.assign(answer, { version, isAsking: true }));
    query(question).then((reply) => {
      Object.assign(answer, { reply, isAsking: false });
      screen.redraw();
    });
  }
  return /** @type {Replies[Type] | null | undefined} */ (answer.reply);
}
