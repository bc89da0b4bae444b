// Who plays a seat: a bot, by its name, or else a person.

import { say } from "../../words.js";
import { select } from "../controls.js";

/** @param {string | null} bot */
export const playerWords = (bot) => (bot ? say("the {name} bot", { name: bot }) : say("a person"));

/**
 * A person's value in it is empty.
 * @param {string[]} bots
 * @param {boolean} people Whether a person may take the seat.
 */
export const playerMenu = (bots, people) =>
  select([...(people ? [["", say("A person")]] : []), ...bots.map((name) => [name, say("The {name} bot", { name })])]);
