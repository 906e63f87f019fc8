// Which screen is shown. It is in the address, such as `#/replay/12/30`, so that Back, a reload and a link all work.

/** @returns {Route} */
export function route() {
  const [, name, id, detail = ""] = location.hash.split("/");
  return { name: name || "lobby", id: Number(id), detail };
}

/** Goes to a screen, as a link would. @param {string} path */
export function go(path) {
  location.hash = `/${path}`;
}

/** Goes to a screen, and leaves this one out of the history. @param {string} path */
export function redirect(path) {
  location.replace(`#/${path}`);
}
