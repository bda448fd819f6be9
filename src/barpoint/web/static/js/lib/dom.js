// Building elements. Strings only ever become text nodes, so nothing a user types can become markup.

import { isBot } from "./bots.js";
import { figure, tr } from "./messages.js";
import { colourWord, SIDE_NAMES, shownName } from "./words.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Set an element's attributes and return it. A function becomes a listener, and null or undefined removes the
 * attribute.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replace an element's children and return it. Null, undefined and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child !== null && child !== undefined && child !== false);
  // Numbers on a board keep ASCII digits, to match the move notation.
  const digits = element instanceof SVGElement ? String : figure;
  element.replaceChildren(...shown.map((child) => (typeof child === "number" ? digits(child) : child)));
  return element;
}

/**
 * Make an HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * Make an SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {string} name one of those in templates/icons/sprite.svg */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** Return the element with this id, or throw if the page has none. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/**
 * Make the element for a player's name, isolated so that right-to-left text cannot reorder what stands around it. A
 * bot's label comes first, since a long name is cut short at its end.
 * @param {string} name
 */
export function named(name) {
  if (!isBot(name)) return h("bdi", {}, shownName(name));
  return h("bdi", {}, h("span", { class: "bot-label" }, tr("BOT")), " ", h("span", { dir: "auto" }, name));
}

/** @param {Named} player */
export function playerLink(player) {
  return player.id > 0 ? h("a", { href: `/players/${player.id}` }, named(player.name)) : named(player.name);
}

/** Make a small checker in a side's colour. @param {Seat} seat */
export const swatch = (seat) => h("span", { class: `swatch ${seat}`, role: "img", "aria-label": colourWord(seat) });

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element with `draw()` if `key` or a side's name has changed, and return whether it did. Skipping other
 * updates keeps the focus and typed text.
 * @param {Element} element
 * @param {unknown} key
 * @param {() => Child | Child[]} draw
 */
export function redraw(element, key, draw) {
  const text = JSON.stringify([key, SIDE_NAMES]);
  if (drawn.get(element) === text) return false;
  drawn.set(element, text);
  fill(element, draw());
  return true;
}
