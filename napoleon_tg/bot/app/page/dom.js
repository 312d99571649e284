// Everything on the page is built from nodes and text, never from markup, so a name can only ever be text.

/** @typedef {Node | string | null | false} Part Empty parts are left out. */

/** A second tap within this time is part of a double tap, and must not undo the first. */
export const DOUBLE_TAP_MS = 400;

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let lastTap = { what: "", at: 0 };

/** @param {string} what Names the thing that has just been tapped. */
export function isSecondTap(what) {
  if (lastTap.what === what && performance.now() - lastTap.at < DOUBLE_TAP_MS) return true;
  lastTap = { what, at: performance.now() };
  return false;
}

/** @param {string} selector A part of index.html. */
export function $(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} kind A tag and its classes, as in "p.story".
 * @param {...Part} parts
 */
export function make(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...present(parts));
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...SVGElement} children
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {string} id One of the drawings in index.html. */
export function icon(id, className = "icon") {
  return shape(
    "svg",
    { class: className, viewBox: "0 0 40 40", "aria-hidden": "true" },
    shape("use", { href: `#${id}` }),
  );
}

/**
 * Builds a node's content only if what it shows has changed. So an update takes away no tap and no focus, and a
 * screen reader says nothing twice.
 * @param {Element} node
 * @param {unknown} facts
 * @param {() => Part[]} build
 */
export function redraw(node, facts, build) {
  const key = JSON.stringify([facts, document.documentElement.lang]);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  node.replaceChildren(...present(build()));
}

/**
 * @param {Element} node
 * @param {Record<string, unknown>} classes
 */
export function mark(node, classes) {
  for (const [name, on] of Object.entries(classes)) node.classList.toggle(name, Boolean(on));
}

/**
 * @param {Element} node
 * @param {Record<string, string | boolean | null>} states ARIA's, without the prefix. Null removes one.
 */
export function aria(node, states) {
  for (const [name, value] of Object.entries(states)) {
    if (value === null) node.removeAttribute(`aria-${name}`);
    else node.setAttribute(`aria-${name}`, String(value));
  }
}

/**
 * Does nothing for someone who has asked their phone for less motion.
 * @param {Element} node
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function move(node, frames, timing) {
  if (!calm.matches) node.animate(frames, { easing: "cubic-bezier(.2,.8,.3,1)", fill: "backwards", ...timing });
}

/**
 * The translation that would lay a node on another.
 * @param {Element} node
 * @param {Element} target
 */
export function towards(node, target) {
  const [from, to] = [node.getBoundingClientRect(), target.getBoundingClientRect()];
  return `translate(${to.x - from.x + (to.width - from.width) / 2}px,${to.y - from.y + (to.height - from.height) / 2}px)`;
}

/** @param {Part[]} parts */
function present(parts) {
  return /** @type {(Node | string)[]} */ (parts.filter(Boolean));
}
