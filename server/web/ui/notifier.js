// A service worker that brings the tab back when its notification is tapped. It fetches and stores nothing.

/** The type checker knows only a window's globals. @type {any} */
const worker = self;

async function focusTab() {
  const [tab] = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await tab?.focus();
}

worker.onnotificationclick = (/** @type {{ waitUntil(work: Promise<void>): void }} */ tap) => tap.waitUntil(focusTab());
