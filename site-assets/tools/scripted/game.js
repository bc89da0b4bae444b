// One scripted game, kept alive on an engine of its own, so that its bots hold nothing else up.

import { download } from "../dom.js";
import { scriptedGame } from "../games/list.js";

/**
 * The engine's replies, which docs/contributing/browser.md describes.
 * @typedef {{name: string, seat: number | null, cards: string[], hidden: number, shuffled: boolean,
 *   is_private: boolean}} Pile
 * @typedef {{name: string, seat: number | null, value: number}} Counter
 * @typedef {{name: string, seat: number | null, shape: string, columns: number | null, spaces: Pile[],
 *   links: number[][]}} Board
 * @typedef {{text: string, shown: string, value: any, from: "open" | number | null}} Option
 * @typedef {{seat: number, label: string, shown: string, options: Option[] | null, picked: number | null,
 *   most: number | null}} Question The last two are those of a `choose_many`.
 * @typedef {{kind: string, text: string, seen_by?: number[]} & Record<string, any>} Line
 * @typedef {[place: number, seat: number, isLone: boolean, firstLine: number]} Answer
 *
 * @typedef {object} Position
 * @property {string[]} seats
 * @property {number | null} seen_by
 * @property {boolean} has_secrets
 * @property {number} rounds
 * @property {{piles: Pile[], counters: Counter[], boards: Board[]}} table
 * @property {Record<string, any>[]} states
 * @property {Answer[]} answers
 * @property {string} choices
 * @property {Line[]} log
 * @property {string[]} dice
 * @property {Question} [question]
 * @property {number[]} [winners]
 * @property {Record<string, any>} [result]
 * @property {import("../engine.js").Problem} [fault]
 *
 * @typedef {{picks: number[], bots: (string | null)[], bot_picks?: number, seen_by?: number | null}} Moves
 * @typedef {{replay: string, choices?: string, answered?: number}} Saved
 *   The choices replace the replay's own, and both are JSON text. Lone options count among the questions answered.
 */

/** @param {Position} position */
export const picksOf = ({ answers }) => answers.map(([place]) => place);

export class LiveGame {
  /**
   * @param {import("../engine.js").Spawned} worker Its data is for the packet's bots. The rules use the replay's.
   * @param {string} replay
   */
  constructor(worker, replay) {
    this.worker = worker;
    this.replay = replay;
  }

  /** The same game on another engine, which has it open. */
  twin() {
    const twin = new LiveGame(this.worker.twin(), this.replay);
    twin.open();
    return twin;
  }

  /**
   * @param {string} [choices]
   * @returns {Promise<import("../engine.js").Reply>}
   */
  open(choices) {
    return this.worker.ask({ ask: "games.open", replay: this.replay, choices });
  }

  /**
   * @param {Moves} moves
   * @returns {Promise<({ok: true} & Position) | {ok: false, problems: import("../engine.js").Problem[]}>}
   */
  play(moves) {
    return /** @type {any} */ (this.worker.ask({ ask: "games.play", ...moves }));
  }

  close() {
    this.worker.stop();
  }
}

/**
 * What a replay that the engine has accepted says of its game, with the book's way of showing that game.
 * @param {import("../games/list.js").Games} book
 * @param {string} replay
 */
export function describe(book, replay) {
  const { seed, data } = JSON.parse(replay);
  const { id, title, seats } = data.game;
  return {
    ...scriptedGame(book, id),
    title: String(title ?? id),
    /** @type {string[]} */
    seats: seats ?? [],
    seed: Number(seed),
    /** @type {string[]} */
    recorded: data.bots,
    count: Number(data.players),
    files: data.files,
    cellWords: new Map(Object.entries(book.cell_words)),
  };
}

/** @typedef {ReturnType<typeof describe>} Described */

/**
 * Saves the whole replay, with its log. One that can't be played any more is saved with the choices that it has.
 * @param {import("../engine.js").Engine} engine
 * @param {Saved & {game: string, bots: (string | null)[]}} saved
 */
export async function downloadReplay(engine, { game, replay, choices, bots }) {
  const reply = await engine.ask({ ask: "games.replay", replay, choices, bots });
  const unplayed = () => String(replay).replace(/"choices":\[\],"log":\[\]\}$/, () => `"choices":${choices},"log":[]}`);
  download(`${game}-replay.json`, reply.ok ? reply.replay : unplayed());
}
