// Views describe the page as tags, and `draw` makes the document match. Elements that stay are kept, and so is their
// focus, their typed text and their transitions. Text only ever becomes a text node, so no name can be markup.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * A tag such as `h("p.muted", {}, "text")`. An element whose `key` changes is made afresh.
 * @param {string} selector @param {Props} props @param {Child[]} children @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const dot = selector.indexOf(".");
  if (dot < 0) return { name: selector, props, children: flatten(children, []) };
  const classes = selector.slice(dot + 1).replaceAll(".", " ");
  const all = props.class ? `${classes} ${props.class}` : classes;
  return { name: selector.slice(0, dot), props: { ...props, class: all }, children: flatten(children, []) };
}

/**
 * A child that is left out keeps its place as empty text, so that those after it keep their elements.
 * @param {Child[]} children @param {(Tag | string)[]} flat
 */
function flatten(children, flat) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else flat.push(typeof child === "number" ? String(child) : child || "");
  }
  return flat;
}

/** @param {Element} parent @param {(Tag | string)[]} children */
export function draw(parent, children) {
  if (children.length > 0 && children.every((child) => keyOf(child) !== undefined)) lineUp(parent, children.map(keyOf));
  let old = parent.firstChild;
  for (const child of children) {
    const node = typeof child === "string" ? textNode(old, child) : element(parent, old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    old = node.nextSibling;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/** @param {Tag | string} child */
function keyOf(child) {
  return typeof child === "string" ? undefined : child.props.key;
}

/** In a list, rows come and go around those that stay. @param {Element} parent @param {unknown[]} keys */
function lineUp(parent, keys) {
  const wanted = new Set(keys);
  const rows = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.props.key, node]));
  for (const [key, row] of rows) if (!wanted.has(key)) row.remove();
  keys.forEach((key, index) => {
    const [row, there] = [rows.get(key) ?? new Text(), parent.childNodes[index] ?? null];
    if (row !== there) parent.insertBefore(row, there);
  });
}

/** @param {Node | null} old @param {string} text */
function textNode(old, text) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/** @param {Element} parent @param {Node | null} old @param {Tag} tag */
function element(parent, old, tag) {
  const last = old && drawn.get(old);
  const isKept = last?.name === tag.name && last.props.key === tag.props.key;
  const node = /** @type {HTMLElement} */ (
    isKept ? old : document.createElementNS(tag.name === "svg" ? SVG : parent.namespaceURI, tag.name)
  );
  const before = isKept ? last.props : {};
  for (const name in before) if (!(name in tag.props)) set(node, name, null);
  for (const name in tag.props)
    if (name !== "key" && before[name] !== tag.props[name]) set(node, name, tag.props[name]);
  drawn.set(node, tag);
  draw(node, tag.children);
  return node;
}

/** @param {HTMLElement} node @param {string} name @param {unknown} value */
function set(node, name, value) {
  // Once a slider has been dragged, it no longer follows its attribute.
  const isSliderValue = name === "value" && node.getAttribute("type") === "range";
  if (name.startsWith("on") || isSliderValue) Reflect.set(node, name, value);
  // The content security policy forbids a `style` attribute, but not this.
  else if (name.startsWith("--")) node.style.setProperty(name, String(value ?? ""));
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, String(value));
}
