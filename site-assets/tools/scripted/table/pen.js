// What every part of the table is drawn with.

import { button } from "../../controls.js";
import { element } from "../../dom.js";
import { once } from "../../double-press.js";

/**
 * @import {Pile, Position} from "../game.js"
 * @typedef {object} Pen
 * @property {Position} position
 * @property {Position["table"] | undefined} before What this viewer saw last, so that changes can be marked.
 * @property {import("./offers.js").Offers} offers
 * @property {ReturnType<typeof import("./offers.js").pickedOn>} picked
 * @property {number} hinted An option, or -1.
 * @property {(place: number) => unknown} pick
 * @property {ReturnType<import("./faces.js").faceMaker>} face
 * @property {(title: string, cards: string[]) => void} showLarge
 */

/**
 * A button if it is an option, and otherwise only a box.
 * @param {Pick<Pen, "pick" | "hinted">} pen
 * @param {number | undefined} place
 * @param {string} className
 * @returns {HTMLElement}
 */
export function offered({ pick, hinted }, place, className) {
  if (place === undefined) return element("div", { className });
  const made = button(`option ${place}`, () => pick(place), { className: `${className} option` });
  // The next question may put another option in the same place.
  once(made);
  made.classList.toggle("hinted", place === hinted);
  return made;
}

/**
 * @template {{name: string, seat: number | null}} Thing
 * @param {Thing[] | undefined} things
 * @param {Thing} like
 */
export const sameIn = (things, like) => things?.find(({ name, seat }) => name === like.name && seat === like.seat);

/** @param {Pile} pile */
export const sizeOf = ({ cards, hidden }) => cards.length + hidden;
