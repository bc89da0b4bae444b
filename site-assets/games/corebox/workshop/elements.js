// The small pieces that every part of the Workshop is drawn with.

import { keyed } from "../../../tools/controls.js";
import { element } from "../../../tools/dom.js";

/**
 * Replaces what a container holds. Focus goes to the new element with the same `data-key`, or if
 * that has gone, to the container's section.
 * @param {HTMLElement} container
 * @param {(Node | string)[]} children
 */
export function redraw(container, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && container.contains(focused);
  // What is already in place stays there, which spares a long list its layout.
  const wanted = new Set(children);
  for (const child of [...container.childNodes]) if (!wanted.has(child)) child.remove();
  let next = container.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else container.append(child);
  }
  if (!hadFocus) return;
  const successor = byKey(container, focused.dataset.key) ?? container.closest("section")?.querySelector("h2");
  successor?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} container
 * @param {string | undefined} key
 */
export function byKey(container, key) {
  const found = key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return found instanceof HTMLElement ? found : null;
}

/**
 * @param {string} key
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(key, text, onclick, properties) {
  return keyed(key, element("button", { type: "button", onclick, ...properties }, text));
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export const span = (className, ...children) => element("span", { className }, ...children);

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export const block = (className, ...children) => element("div", { className }, ...children);

/** Keeps a sign or a range in its order among right-to-left words. */
export const numeral = (/** @type {string} */ text) => element("bdi", {}, text);

/** @typedef {(text: string, address: string, key?: string) => HTMLElement} Link */

/**
 * Links into the book. A page that this packet doesn't have gives plain text.
 * @param {import("../../../tools/shell.js").Services} services
 * @returns {Link}
 */
export function linker({ book, shell }) {
  const pages = new Set(book.pages);
  return (text, address, key = address) =>
    pages.has(address.split("#")[0])
      ? keyed(key, element("a", { href: shell.url(address) }, text))
      : span("unlinked", text);
}

/**
 * A table whose first column heads its rows.
 * @param {string[]} headings
 * @param {(Node | string | number)[][]} rows
 */
export function table(headings, rows) {
  const cell = (/** @type {Node | string | number} */ content, /** @type {number} */ column) =>
    element(
      column === 0 ? "th" : "td",
      column === 0 ? { scope: "row" } : {},
      typeof content === "number" ? String(content) : content,
    );
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element(
    "table",
    {},
    element("thead", {}, head),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell)))),
  );
}
