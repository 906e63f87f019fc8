// The host's orders about one person, who need not be here.

import { order, replyOf } from "../../actions.js";
import { askFor, askWhich, confirmThen, tell, toast } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";

/** @param {string} name @param {{ heading?: string, hasCard?: boolean, isHere?: boolean }} [person] */
export function offerOrders(name, { heading = name, hasCard, isHere } = {}) {
  /** @param {string} label @param {(name: string) => void} action */
  const choice = (label, action, isSafe = true) => ({ label: asLabel(label), action: () => action(name), isSafe });
  askWhich(heading, [
    choice(t("CodeForDevice"), giveCode),
    ...(hasCard ? [choice(t("NewCard"), newCard)] : []),
    choice(t("Rename"), rename),
    choice(t("Merge"), merge),
    choice(t("OrderMute"), mute),
    ...(isHere ? [choice(t("OrderKick"), kick, false)] : []),
    choice(t("OrderBan"), ban, false),
    choice(t("Forget"), forget, false),
  ]);
}

/** @param {string} name */
export function mute(name) {
  order({ type: "mute", name, on: true });
}

/** @param {string} name */
async function giveCode(name) {
  const reply = await replyOf({ type: "reseat", name }, "code");
  if (reply?.type === "code") tell(t("Code", reply.name, reply.code));
}

/** @param {string} name */
export function kick(name) {
  confirmThen(t("ConfirmKick", name), asLabel(t("OrderKick")), () => order({ type: "kick", name }));
}

/** @param {string} name */
export function ban(name) {
  askWhich(t("ExplainBan", name), [
    { label: asLabel(t("BanAndVoid")), action: () => order({ type: "ban", name, void: true }) },
    { label: asLabel(t("BanOnly")), action: () => order({ type: "ban", name }) },
  ]);
}

/** @param {string} name */
function newCard(name) {
  confirmThen(t("ConfirmNewCard", name), t("NewCard"), async () => {
    const reply = await replyOf({ type: "new_card", name }, "card");
    if (reply?.type === "card") tell(t("CardOf", reply.name, reply.card));
  });
}

/** @param {Outgoing} message */
function changePerson(message) {
  const why = message.type === "merge" ? t("CannotMerge") : t("CannotRename");
  order(message, "done", { name_taken: t("NewNameTaken"), out_of_place: why });
}

/** @param {string} name */
function rename(name) {
  askFor(t("NewNameOf", name), t("Rename"), (to) => changePerson({ type: "rename", name, to }));
}

/** @param {string} name */
function merge(name) {
  askFor(t("MergeInto", name), t("Merge"), (into) =>
    confirmThen(t("ConfirmMerge", name, into), t("Merge"), () => changePerson({ type: "merge", name, into })),
  );
}

/** @param {string} name */
function forget(name) {
  confirmThen(t("ConfirmForget", name), t("Forget"), () => changePerson({ type: "forget", name }));
}

/** Shows the line to send to a friend. @param {"invitation" | "new_invitation"} [type] */
export async function showInvitation(type = "invitation") {
  const reply = await replyOf({ type }, "invitation");
  if (reply?.type !== "invitation") return;
  const label = t("ReplaceInvitation");
  const replace = () => confirmThen(t("ConfirmNewInvitation"), label, () => showInvitation("new_invitation"));
  const line = `batalha join ${reply.invitation}`;
  const copy = () => navigator.clipboard.writeText(line).then(() => toast(t("Done")));
  askWhich(line, [
    { label: t("CopyInvitation"), action: copy, isSafe: true },
    { label, action: replace },
  ]);
}
