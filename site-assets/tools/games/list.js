// The book's games. Play, Battle and Batch are the same for all, and each kind of game supplies its own views.

import { say } from "../../words.js";
import { newSeed } from "../blocks.js";
import { field, select } from "../controls.js";
import { element, loadStyle } from "../dom.js";

/**
 * @import {Services} from "../shell.js"
 * @typedef {{id: string, title: string, folder: string}} BuiltIn
 *
 * @typedef {object} Declared A game that is a script.
 * @property {string} id
 * @property {string} title
 * @property {[number, number]} players
 * @property {string} input As JSON text.
 * @property {Record<string, string>} bots
 * @property {string[]} seats
 * @property {string[][] | null} layout
 * @property {string | null} template
 * @property {[label: string, address: string][]} links The empty label stands for any other.
 *
 * @typedef {BuiltIn | Declared} Game
 * @typedef {{built_in: BuiltIn | null, games: Declared[], cell_words: Record<string, string>}} Games
 *   What the build tells the tools. The last has the words to show for a text that is Markdown or is translated.
 * @typedef {{bots: (string | null)[], seed: number} & Record<string, any>} Plan A game, set up. Null is a person.
 */

const SCRIPTED = "site-assets/tools/scripted/";

/** @type {(book: Games) => Game[]} */
export const gamesOf = ({ built_in, games }) => (built_in ? [built_in, ...games] : games);

/**
 * A replay holds its own rules, so it can be of a game that the book doesn't have.
 * @param {Games} book
 * @param {string} id
 * @returns {Declared}
 */
export function scriptedGame({ games }, id) {
  const stranger = { id, title: id, input: "{}", bots: {}, seats: [], layout: null, template: null, links: [] };
  return games.find((game) => game.id === id) ?? { ...stranger, players: [1, 1] };
}

/**
 * Gives a way to get any game's views for one tool. Each is loaded when it is first wanted.
 * @template Views
 * @param {Services} services
 * @param {"play" | "battle" | "batch"} tool
 * @param {unknown} [frame] What the tool gives its views.
 * @returns {(game: Game) => Promise<Views>}
 */
export function viewsFor(services, tool, frame) {
  /** @type {Map<string, Promise<Views>>} */
  const loaded = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  const styles = new Map();

  /** @param {Game} game */
  async function load(game) {
    const folder = services.shell.url(`${"folder" in game ? game.folder : SCRIPTED}${tool}/`);
    if (!styles.has(folder)) styles.set(folder, loadStyle(new URL("style.css", folder)));
    const [{ views }] = await Promise.all([import(`${folder}index.js`), styles.get(folder)]);
    return views(services, game, frame);
  }

  return (game) => {
    const views = loaded.get(game.id) ?? load(game);
    loaded.set(game.id, views);
    return views;
  };
}

/**
 * The menu of games. With only one, there is nothing to show.
 * @param {Games} book
 * @param {() => unknown} changed
 */
export function gameMenu(book, changed) {
  const games = gamesOf(book);
  const menu = select(games.map(({ id, title }) => [id, title]));
  menu.onchange = changed;
  const root = element("div", { className: "game-menu", hidden: games.length < 2 }, field(say("Game"), menu));
  return {
    root,
    chosen: () => games[menu.selectedIndex],
    /** Gives whether the book has it. @param {string | null | undefined} id */
    choose(id) {
      const place = games.findIndex((game) => game.id === id);
      if (place >= 0) menu.selectedIndex = place;
      return place >= 0;
    },
  };
}

/** A field for a seed, which is picked at random while it is empty. */
export function seedInput(value = "") {
  const input = element("input", {
    type: "number",
    min: "0",
    max: String(Number.MAX_SAFE_INTEGER),
    step: "1",
    placeholder: say("Random // a seed"),
    value,
  });
  return { input, chosen: () => (input.value ? input.valueAsNumber : newSeed()) };
}
