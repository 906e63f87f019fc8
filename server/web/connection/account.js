// A name is a person's own: it registers itself, goes along to another device, and is signed out of.

import { replyOf } from "../actions.js";
import { isPlaying } from "../state/messages.js";
import { canStore, save } from "../state/storage.js";
import { door, state, tell } from "../state/store.js";
import { t } from "../text/text.js";
import { lastPlayer, noteStake } from "./players.js";
import { ask } from "./socket.js";

let isRegistering = false;
let hasAskedForKey = false;

export function hasStake() {
  return Boolean(state.viewer.tournament?.is_in) || isPlaying(state.match);
}

/** Call it whenever a player who is in has heard anything. @param {() => void} reconnect */
export async function secureName(reconnect) {
  const [player, { registered }] = [lastPlayer(), state.viewer];
  if (!player || isRegistering || !canStore()) return;
  noteStake(hasStake());
  if (registered === false && hasStake()) {
    isRegistering = true;
    await ask({ type: "register" }, "registered");
    isRegistering = false;
  } else if (registered && !player.key && !hasAskedForKey) {
    // A drop has swallowed the key. Coming in with a code brings another.
    hasAskedForKey = true;
    const reply = (await ask({ type: "link" }, "code"))?.pop();
    if (reply?.type !== "code") return;
    // Within the same session, the server would not look at the code.
    save("attempt", undefined);
    door.typed = { server: state.server?.id, name: reply.name, code: reply.code };
    reconnect();
  }
}

export async function reserveName() {
  const reply = await replyOf({ type: "register" }, "registered");
  if (reply?.type === "registered") tell(t("NameIsYours", state.name, reply.key));
}

export async function linkDevice() {
  const reply = await replyOf({ type: "link" }, "code");
  if (reply?.type === "code") tell(t("LinkCode", reply.name, reply.code));
}

/** The server would keep the name for as long as it had something at stake. */
export async function giveUpStakes() {
  if (isPlaying(state.match)) await ask({ type: "forfeit" });
  if (state.viewer.tournament?.is_in) await ask({ type: "withdraw" }, "done");
}

/** What this tab was in the middle of is not for the next person. */
export function clearTab() {
  for (const name of /** @type {const} */ (["attempt", "wanted", "lastTeam", "rules", "hintsSeen"]))
    save(name, undefined);
  door.typed = null;
}
