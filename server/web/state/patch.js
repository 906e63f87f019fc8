// JSON Patch, as far as the server uses it: `add` and `remove` are only ever for an item of a list.

/** Changes `reply` in place, unless the whole of it is replaced. @template Reply @param {Reply} reply @param {Edit[]} patch */
export function patched(reply, patch) {
  const root = { reply };
  for (const { op, path, value } of patch) {
    const steps = `reply${path}`.split("/");
    const last = steps.pop() ?? "";
    const parent = steps.reduce((/** @type {any} */ object, step) => object[step], root);
    if (op === "add") parent.splice(Number(last), 0, value);
    else if (op === "remove") parent.splice(Number(last), 1);
    else parent[last] = value;
  }
  return root.reply;
}
