// What the browser remembers. A tab keeps its own copy, so that two tabs can be two players.

/** @typedef {{ server?: string | undefined, token?: string | undefined, key?: string | undefined }} Secrets */
/** @typedef {{ server: string | undefined, text: string }} Secret */

/**
 * @typedef {object} Saved
 * @property {Secrets & { name: string, earlier?: Secrets | undefined }} player `earlier` is from the server before.
 * @property {Secret} password
 * @property {string} language
 * @property {Secret} hostKey
 * @property {Secret} code A host's code, which is good only once.
 * @property {{ server: string | undefined, session: string, attempt: number }} attempt The player's last `hello`.
 * @property {string} toldOf The server and the number of the last tournament whose opening was announced.
 * @property {boolean} isPlayersTab
 * @property {Outgoing} wanted The `join` or `challenge` that is waiting for a match.
 * @property {{ match: number, slots: number[] }} team The team that is being chosen.
 */

/** A new tab starts with these. */
const SHARED = ["player", "password", "language"];
/** Serves where the browser allows no storage. @type {Partial<Saved>} */
const known = {};

/** @template {keyof Saved} Name @param {Name} name @returns {Saved[Name] | undefined} */
export function load(name) {
  try {
    known[name] ??= JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "null") ?? undefined;
  } catch {}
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

/** This tab's player, with the token that another tab may have been given since. @returns {Saved["player"] | undefined} */
export function newestPlayer() {
  const own = load("player");
  try {
    const shared = JSON.parse(localStorage.getItem("player") ?? "null");
    if (own && shared?.name === own.name) return shared;
  } catch {}
  return own;
}
