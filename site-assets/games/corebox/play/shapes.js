// Playing pieces and dice, drawn as the rulebook's figures draw them.

import { shape } from "../../../shape.js";

/** @import {Die, Mech} from "./types.js" */

/**
 * A mech's initial, numbered if a teammate has the same one.
 * @param {Mech} mech
 * @param {Mech[]} mechs
 */
export function markOf(mech, mechs) {
  const initial = (/** @type {Mech} */ { name }) => [...name][0] ?? "";
  const alike = mechs.filter((other) => other.side === mech.side && initial(other) === initial(mech));
  return initial(mech) + (alike.length > 1 ? alike.findIndex(({ id }) => id === mech.id) + 1 : "");
}

/**
 * The first side's pieces are round and the second's square, so color is never needed.
 * @param {number} side
 * @param {string} mark
 */
export function token(side, mark) {
  const body =
    side === 0
      ? shape("circle", { class: "token first", r: 11 })
      : shape("rect", { class: "token second", x: -10, y: -10, width: 20, height: 20 });
  return [body, shape("text", { class: "face inverse", y: 4.8 }, mark)];
}

/**
 * @param {number} side
 * @param {string} [mark]
 */
export function tokenIcon(side, mark = "") {
  return shape(
    "svg",
    { class: "cb token-icon", viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    ...token(side, mark),
  );
}

/** @param {Die} die */
export function dieIcon({ shield, face, fate }) {
  const body = shield
    ? [shape("path", { class: "body", d: "M0-19l16 5v14q0 12-16 19q-16-7-16-19v-14Z" })]
    : [
        shape("path", { class: "body", d: "M0-19l17 9.5v19l-17 9.5-17-9.5v-19Z" }),
        shape("path", { class: "facets", d: "M0-19v5l14 24h-28l14-24m-17 4.5 17-4.5 17 4.5-3 19.5-14 9-14-9Z" }),
      ];
  const look = { unspent: "high", failed: "low" }[fate] ?? "discarded";
  const slash = look === "discarded" ? [shape("path", { class: "strike", d: "M-17 17 17-17" })] : [];
  const attributes = { class: `die ${look}`, viewBox: "-20 -20 40 40", "aria-hidden": "true" };
  return shape("svg", attributes, ...body, shape("text", { y: 6 }, String(face)), ...slash);
}
