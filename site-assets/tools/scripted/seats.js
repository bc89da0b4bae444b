// A seat's name, color and mark, and the words for who has won.

import { listed, named, say } from "../../words.js";
import { element } from "../dom.js";

/** @type {(game: {seats: string[]}, seat: number) => string} */
export const seatName = ({ seats }, seat) =>
  seats[seat] === undefined ? say("Player {number}", { number: seat + 1 }) : (named(seats[seat]) ?? seats[seat]);

/**
 * A word such as "Red" as a color that the paper's can be read on, or nothing if it names no hue.
 * @param {string} word
 */
export function namedColor(word) {
  if (
    !/^#?[a-z\d]+$/i.test(word) ||
    /^(white|black|gr[ae]y|silver|transparent)$/i.test(word) ||
    !CSS.supports("color", word)
  )
    return "";
  const even = `light-dark(oklch(from ${word} 0.48 min(c, 0.17) h), oklch(from ${word} 0.78 min(c, 0.12) h))`;
  // Older Safari has neither `light-dark()` nor `from`.
  return CSS.supports("color", even) ? even : `color-mix(in oklab, ${word} 60%, var(--ink))`;
}

/**
 * A seat that is named for a color has it. The theme has eight others.
 * @param {number} seat
 * @param {string[]} names
 */
export const seatColor = (seat, names) => namedColor(names[seat] ?? "") || `var(--seat-${seat % 8})`;

/**
 * @param {number} seat
 * @param {string[]} names
 */
export function seatIcon(seat, names) {
  const icon = element("span", { className: "seat-icon", ariaHidden: "true" });
  icon.dataset.number = String(seat + 1);
  icon.style.setProperty("--seat", seatColor(seat, names));
  return icon;
}

/** How a replay's list of bots names a person. */
const PERSON = "a person";

/** The bots that a replay names, with null for a person. @param {string[]} names */
export const recordedBots = (names) => names.map((name) => (name === PERSON ? null : name));

/**
 * @param {number[]} winners
 * @param {string[]} seats
 */
export function verdictWords(winners, seats) {
  if (seats.length === 1) return winners.length > 0 ? say("You win") : say("You lose");
  if (winners.length === 0) return say("Nobody wins");
  if (winners.length === seats.length) return say("Everyone wins");
  const names = listed(winners.map((seat) => seats[seat]));
  return winners.length > 1 ? say("{names} win", { names }) : say("{name} wins", { name: names });
}
