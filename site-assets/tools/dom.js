// The small pieces of a page that every tool needs.

import { download } from "../download.js";
import { element, loadStyle } from "../element.js";
import { say } from "../words.js";

export { download, element, loadStyle };

/**
 * What `checkVisibility` says, which Safari lacks before 17.4.
 * @param {Element} node
 */
export const isShown = (node) =>
  node.getClientRects().length > 0 && !node.closest("details:not([open]) > :not(summary)");

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labeled = (label, control) => element("label", { className: "field" }, label, control);

/** @param {import("./engine.js").Problem} problem */
export function problemView({ message, file, line, hints = [] }) {
  const notes = file ? [say("At {file}, line {line}.", { file, line: String(line) }), ...hints] : hints;
  const paragraphs = notes.map((note) => element("p", {}, note));
  return element("div", { className: "problem", role: "alert" }, element("strong", {}, message), ...paragraphs);
}
