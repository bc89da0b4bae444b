// A rule's input as JavaScript holds it.

import { capital, named } from "../../words.js";
import { hasDecimalComma } from "../numbers.js";
import { parseWithDecimals, rawNumber } from "./number-text.js";

/** A number with a point. Scripts tell `2.0` from `2`, and JavaScript alone would not. */
export class Decimal {
  /** @param {number} value */
  constructor(value) {
    this.value = value;
  }

  toString() {
    return Number.isInteger(this.value) ? this.value.toFixed(1) : String(this.value);
  }

  toJSON() {
    return rawNumber(this.toString());
  }
}

/** @type {(json: string) => any} */
export const parseValue = (json) => parseWithDecimals(json, (number) => new Decimal(number));

export const copyOf = (/** @type {unknown} */ value) => parseValue(JSON.stringify(value));

export const isNumber = (/** @type {unknown} */ value) => typeof value === "number" || value instanceof Decimal;

/** @type {(value: any) => value is Record<string, any>} */
export const isMap = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Decimal);

export const hasParts = (/** @type {unknown} */ value) => Array.isArray(value) || isMap(value);

/** What was typed, as a number or other JSON if it reads as that, and else as text. */
export function guessValue(/** @type {string} */ text) {
  try {
    const unsigned = text.replace(/^\+(?=\d)/, "");
    return parseValue(hasDecimalComma ? unsigned.replace(/^(-?\d+),(\d+)$/, "$1.$2") : unsigned);
  } catch {
    return text;
  }
}

/**
 * @param {any} value
 * @param {string} path
 */
export function valueAt(value, path) {
  /** @type {(holder: any, key: string) => any} */
  const part = (holder, key) => (hasParts(holder) && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined);
  return part(value, path) ?? path.split(".").reduce(part, value);
}

/**
 * A value with one part replaced. Maps are made where the path needs them.
 * @param {any} value
 * @param {string} path
 * @param {unknown} part
 * @returns {any}
 */
export function setAt(value, path, part) {
  const [key, ...rest] = path.split(".");
  const inner = rest.length > 0 ? setAt(valueAt(value, key), rest.join("."), part) : part;
  return Array.isArray(value)
    ? value.map((item, index) => (String(index) === key ? inner : item))
    : { ...value, [key]: inner };
}

/**
 * The dotted path of each single value in a value, with that value.
 * @param {any} value
 * @returns {[string, any][]}
 */
export function leavesOf(value, path = "") {
  if (!hasParts(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, part]) => leavesOf(part, path ? `${path}.${key}` : key));
}

/** The dots of `Avg.` and `1.5x` are no path's. */
const NOT_A_PATH = /\.(?![\p{L}\p{N}_])|^[^\p{L}.]*\.\p{N}/u;

/** @param {string} key */
const spaced = (key) => key.replace(/\S+/g, (word) => word.replace(NOT_A_PATH.test(word) ? /_/g : /[_.]/g, " "));

/** A key or a path as a label: `attacker_losses` is "Attacker losses". */
export const labelOf = (/** @type {string} */ key) => capital(named(key) ?? spaced(key));
