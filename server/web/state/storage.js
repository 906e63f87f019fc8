// What the browser remembers. A tab keeps its own copy, so that two tabs can be two players.

/** @typedef {{ server: string | undefined, text: string }} Secret */

/**
 * @typedef {object} Saved
 * @property {{ server: string | undefined, id?: string }} player Which of the browser's players this tab is.
 * @property {Secret} password
 * @property {string} language
 * @property {boolean} hasSound
 * @property {Record<string, number>} hintsSeen How often each hint of a battle has been shown.
 * @property {boolean} wantsCalls Whether the player has agreed to notifications, and to the screen staying on.
 * @property {Secret} hostKey
 * @property {{ server: string | undefined, session: string, attempt: number }} attempt The player's last `hello`.
 * @property {string} toldOf The server and the number of the last tournament whose opening was announced.
 * @property {string} awaitsPodium The server whose tournament this tab has seen unfinished.
 * @property {boolean} isPlayersTab
 * @property {Outgoing} wanted The `join` or `challenge` that is waiting for a match.
 * @property {unknown} computer The computer's level at the last table, if it played there.
 * @property {string[]} lastTeam The species of the last team.
 * @property {Record<string, string>} rules
 */

/**
 * @typedef {object} Common
 * @property {Held} held
 * @property {string} stake The id of a player who has one in some tab.
 * @property {{ seat: string, slots: number[] }} team The team that is being chosen, and where.
 */

/** A new tab starts with these. */
const SHARED = ["player", "password", "language", "hasSound", "wantsCalls", "hintsSeen", "lastTeam", "rules"];
/** Serves where the browser allows no storage. @type {Partial<Saved>} */
const known = {};

/**
 * What is missing is looked for each time, which is slow, unless it has a `usual` value.
 * @template {keyof Saved} Name @param {Name} name @param {Saved[Name]} [usual] @returns {Saved[Name] | undefined}
 */
export function load(name, usual) {
  try {
    known[name] ??= JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "null") ?? undefined;
  } catch {}
  known[name] ??= usual;
  return /** @type {Saved[Name] | undefined} */ (known[name]);
}

/** @template {keyof Saved} Name @param {Name} name @param {Saved[Name] | undefined} value */
export function save(name, value) {
  known[name] = value;
  try {
    sessionStorage.setItem(name, JSON.stringify(value ?? null));
    if (SHARED.includes(name)) localStorage.setItem(name, JSON.stringify(value ?? null));
  } catch {}
}

/** Common items that the browser would not store. @type {Record<string, string>} */
const unstored = {};

/**
 * No tab has a copy of a common item, so each sees what another has changed.
 * @template {keyof Common} Kind @param {Kind} kind @returns {Common[Kind][]}
 */
export function loadCommon(kind) {
  let items = unstored;
  try {
    items = { ...localStorage, ...unstored };
  } catch {}
  return Object.entries(items).flatMap(([name, text]) => (name.startsWith(`${kind} `) ? [JSON.parse(text)] : []));
}

/**
 * Each player's is stored by itself, since two tabs may write at the same moment.
 * @template {keyof Common} Kind @param {Kind} kind @param {string} id @param {Common[Kind] | undefined} value
 */
export function saveCommon(kind, id, value) {
  const name = `${kind} ${id}`;
  delete unstored[name];
  try {
    if (value) localStorage.setItem(name, JSON.stringify(value));
    else localStorage.removeItem(name);
  } catch {
    if (value) unstored[name] = JSON.stringify(value);
  }
}

export function canStore() {
  return Object.keys(unstored).length === 0;
}
