// A card's face, made from the row of the data that has its name.

import { element } from "../../dom.js";
import { isMap, labelOf } from "../../form/values.js";
import { plain } from "../news.js";
import { namedColor, seatColor } from "../seats.js";
import { addPrinted } from "./printed.js";

/** @typedef {{row: Record<string, any>, rows: Record<string, any>[]}} Found */

const NAMES = /^(name|title|card|id)$/i;
const UNSHOWN = /^(name|title|card|id|copies|count|quantity|qty|art|image|picture|icon|notes?|colou?r)$/i;
const PROSE = /^(text|rules?|effect|ability|description|rules?[ _]text)$/i;
const FLAVOR = /^(flavou?r([ _]text)?|quote|lore)$/i;
const KINDS = /^(colou?r|suit|type|kind|faction|element)$/i;
const NOTHING = /^(|none|no|[-–—]|0|false)$/i;
const LONGEST_TAG = 16;
const DEEPEST = 3;

/**
 * Each row of the data by its name: that in a field such as `name`, or else its key or its first field.
 * @param {unknown} files
 */
function rowsByName(files) {
  /** @type {Map<string, Found & {rank: number}>} */
  const found = new Map();
  /** @type {(value: any, depth: number) => void} */
  function visit(value, depth) {
    if (value === null || typeof value !== "object" || depth > DEEPEST) return;
    const rows = Object.values(value).filter(isMap);
    for (const [key, row] of Object.entries(value)) {
      visit(row, depth + 1);
      if (depth === 0 || !isMap(row)) continue;
      const named = Object.keys(row).flatMap((field) => (NAMES.test(field) ? [row[field]] : []));
      for (const name of [...named, Array.isArray(value) ? Object.values(row)[0] : key]) {
        // Of two rows with one name, that with more fields says more.
        const rank = (named.includes(name) ? 1000 : 0) + Object.keys(row).length;
        if (rank > (found.get(String(name))?.rank ?? 0)) found.set(String(name), { row, rows, rank });
      }
    }
  }
  visit(files, 0);
  return found;
}

/** A color that its row names, or else one for its suit or its type. @param {Found} found */
function colorOf({ row, rows }) {
  const field = Object.keys(row).find((key) => KINDS.test(key) && typeof row[key] === "string");
  if (!field) return "";
  return namedColor(row[field]) || seatColor([...new Set(rows.map((other) => other[field]))].indexOf(row[field]), []);
}

/** That of a playing card's suit, or one that the name starts with. @param {string} card */
function colorInName(card) {
  if (/\bof (hearts|diamonds)$|[♥♦]/i.test(card)) return namedColor("red");
  if (/\bof (clubs|spades)$|[♣♠]/i.test(card)) return "var(--ink)";
  return /^(red|blue|green|yellow|purple|orange) \d+$/i.test(card) ? namedColor(card.split(" ")[0]) : "";
}

/** A short field, with its name. One that is only true is just its name. @param {[string, any]} field */
function figure([key, value]) {
  const [label, words] = value === true ? ["", labelOf(key)] : [labelOf(key), plain(value).replaceAll("_", " ")];
  const className = typeof value === "number" ? "figure" : "tag";
  return element("span", { className }, element("small", {}, label), " ", element("b", {}, words), " ");
}

/** @param {import("../game.js").Described} game */
export function faceMaker({ files, cellWords }) {
  const rows = rowsByName(files);
  /** @type {(value: any) => any} */
  const worded = (value) =>
    Array.isArray(value)
      ? value.map(worded)
      : typeof value === "string"
        ? (cellWords.get(value.trim()) ?? value)
        : value;

  /**
   * Fills an element in as a card.
   * @template {HTMLElement} Face
   * @param {Face} face
   * @param {string} card
   */
  return (face, card) => {
    const found = rows.get(card);
    const row = found?.row ?? {};
    const title = Object.keys(row).find((key) => /^(name|title)$/i.test(key));
    const fields = Object.entries(row)
      .filter(
        ([key, value]) =>
          !UNSHOWN.test(key) &&
          String(value) !== card &&
          !isMap(value) &&
          value !== false &&
          !NOTHING.test(plain(value)),
      )
      .map(([key, value]) => /** @type {[string, any]} */ ([key, worded(value)]));
    const isProse = (/** @type {[string, any]} */ [key, value]) =>
      typeof value !== "number" && (PROSE.test(key) || FLAVOR.test(key) || plain(value).length > LONGEST_TAG);
    const figures = fields.filter((field) => !isProse(field)).map(figure);
    const prose = fields
      .filter(isProse)
      .map(([key, value]) => element("span", { className: FLAVOR.test(key) ? "flavor" : "words" }, plain(value), " "));
    face.classList.add("face");
    face.classList.toggle("bare", fields.length === 0);
    face.style.setProperty("--color", (found && colorOf(found)) || colorInName(card));
    face.append(
      element("span", { className: "name" }, plain(worded(title ? row[title] : card))),
      " ",
      element("span", { className: "figures" }, ...figures),
      ...prose,
    );
    addPrinted(face, card);
    return face;
  };
}
