// The ways in which a browser lets a page call somebody. Each browser has only some of them.

import { playSound } from "../games/sound.js";
import { isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { screen, state } from "../state/store.js";
import { t } from "../text/text.js";
import { button } from "./widgets.js";

const ICONS = { usual: "../icon.svg", calling: "../calling.svg" };
const VIBRATION_MS = [200, 100, 200];

/** What the player is being called for, while that holds. @type {() => string | false | null} */
let reason = () => null;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
/** A phone shows a notification only through a service worker. @type {ServiceWorkerRegistration | undefined} */
let notifier;

/** @param {typeof reason} why */
export function call(why) {
  reason = why;
  const text = why();
  if (!text) return;
  playSound("call");
  // A browser refuses, with an error in its console, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION_MS);
  if (document.hidden && load("wantsCalls") && notifier?.active) {
    clearNotifications().then(() => notifier?.showNotification(text, { body: "Batalha", tag: "call" }).catch(() => {}));
  }
}

/** Call it after each drawing. @param {string} heading The title when there is no call. */
export function showCall(heading) {
  const text = reason();
  if (!text) reason = () => null;
  const title = `${text ? `🔔 ${text}` : heading} · Batalha`;
  if (document.title !== title) document.title = title;
  const [icon, href] = [
    document.querySelector("link[rel=icon]"),
    new URL(text ? ICONS.calling : ICONS.usual, import.meta.url),
  ];
  if (icon instanceof HTMLLinkElement && icon.href !== href.href) icon.href = href.href;
  const own = state.viewer.tournament;
  const isAwaited = isPlaying(state.match) || state.waiting || (own?.is_in && own.state !== "finished");
  keepScreenOn(Boolean(load("wantsCalls") && isAwaited && !document.hidden));
}

/** A browser refuses when its battery is low, and lets go whenever the tab is hidden. @param {boolean} isWanted */
function keepScreenOn(isWanted) {
  if (isWanted) wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

/** Plain HTTP allows neither a notification nor a wake lock, so nothing is offered there. */
export function callSwitch() {
  const isOn = Boolean(load("wantsCalls"));
  const flip = async () => {
    save("wantsCalls", !isOn);
    screen.redraw();
    if (!isOn) await window.Notification?.requestPermission();
    startNotifier();
  };
  return isSecureContext && button(t("NotifyMe"), flip, { class: "toggle", role: "switch", "aria-checked": isOn });
}

async function startNotifier() {
  if (!load("wantsCalls") || window.Notification?.permission !== "granted") return;
  notifier = await navigator.serviceWorker?.register(new URL("notifier.js", import.meta.url)).catch(() => undefined);
}

async function clearNotifications() {
  for (const notification of (await notifier?.getNotifications()) ?? []) notification.close();
}

document.addEventListener("visibilitychange", () => {
  keepScreenOn(false);
  if (!document.hidden) clearNotifications();
  screen.redraw();
});
startNotifier();
