// What to try when the link does not come up.

import { state } from "../state/store.js";
import { t } from "../text/text.js";
import { obstacle } from "./socket.js";

export function adviceOnLink() {
  // Whoever has been in knows that the network is the right one.
  if (obstacle() === "no_server") return state.link === "connecting" && t("NoServer");
  if (obstacle() !== "blocked" || !["connecting", "lost"].includes(state.link)) return false;
  // Safari shows a page whose certificate was accepted by hand, and still refuses its WebSocket.
  return location.protocol === "https:" ? `${t("SocketBlocked")} ${t("MayBeTheCertificate")}` : t("SocketBlocked");
}
