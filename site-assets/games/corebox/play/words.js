// How the engine's ids and numbers are worded.

import { say } from "../../../words.js";

/** @import {Item, Mech, Position} from "./types.js" */

/** A row of a mech's card that isn't `intact`. @type {Record<string, string>} */
export const STATE_NAMES = {
  damaged: say("damaged"),
  disabled: say("disabled // a body part"),
  over: say("over // the Heat limit"),
};

/** The line above a game's title. @param {Position} position */
export const kickerOf = ({ view, board, game }) =>
  say("Round {round} of {limit} · seed {seed}", { round: view.round, limit: board.round_limit, seed: game.seed });

/**
 * The catalog's row for what a mech attacks with, as this game's own data has it.
 * @param {Position} position
 * @param {Mech} mech
 * @param {string} blow A hand, `punch` or `kick`.
 */
export function itemOf({ replay }, mech, blow) {
  const { items = [], improvised = [] } = replay.data.parts;
  return blow in mech.build
    ? items.find(({ id }) => id === mech.build[blow])
    : improvised.find(({ id }) => id === blow);
}

/** @param {Item | undefined} item */
export function profile(item) {
  if (!item?.damage) return "";
  const { damage, pen = 0, range, heat = 0 } = item;
  return range === undefined
    ? say("{damage} damage, Pen {pen}", { damage, pen })
    : say("{damage} damage, Pen {pen}, Range {range}, Heat {heat}", { damage, pen, range, heat });
}
