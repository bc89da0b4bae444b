// A game being played: the engine's last word on it, and what the person has picked since.

import { download } from "../../../tools/dom.js";
import { PACES } from "../../../tools/play/match.js";

/**
 * @import {Choice, Engine, Position, Problem} from "./types.js"
 *
 * @typedef {object} Step A person's choice, and how far the game had come before it.
 * @property {number} choices
 * @property {number} events
 * @property {number} mech The one that it was made for, or -1.
 * @property {number[]} dice The places in that mech's pool of the dice that were picked for it.
 *
 * @typedef {object} Selection
 * @property {string} mode What a hex on the board means: `move`, `fire`, `melee`, `charge` or `sprint`.
 * @property {number} target A mech, or -1.
 * @property {number[]} dice
 * @property {string} part
 * @property {string} blow `punch` or `kick`, for an improvised die.
 *
 * @typedef {object} Progress
 * @property {(string | null)[]} bots For each side; `null` is a person.
 * @property {Step[]} steps
 * @property {number} dismissed The exchanges among this many events have been read and put away.
 * @property {Selection} selection
 */

/** @returns {Selection} */
const nothingPicked = () => ({ mode: "", target: -1, dice: [], part: "", blow: "" });

/**
 * For players who sit down to a game at any point. The exchanges that are over stay put away.
 * @param {Position} position
 * @param {Progress["bots"]} bots
 * @returns {Progress}
 */
export function joining({ view, game }, bots) {
  return { bots, steps: [], dismissed: view.exchange?.over ? game.events.length : 0, selection: nothingPicked() };
}

/** Whether a saved game has its shape. The engine judges its replay. @param {any} save */
export function isSound({ bots, steps, selection }) {
  const wholes = (/** @type {unknown} */ list) => Array.isArray(list) && list.every(Number.isInteger);
  const isStep = (/** @type {any} */ step) => wholes([step?.choices, step?.events, step?.mech]) && wholes(step.dice);
  const isSelection = Object.entries(nothingPicked()).every(([key, empty]) => typeof selection?.[key] === typeof empty);
  const hasSeats = Array.isArray(bots) && bots.length === 2;
  return hasSeats && Array.isArray(steps) && steps.every(isStep) && isSelection && wholes(selection.dice);
}

/** @param {import("./types.js").Replay} replay */
export function downloadReplay(replay) {
  const name = ["corebox", replay.data?.scenarios?.default, replay.seed, replay.stream || undefined];
  download(`${name.filter((part) => part !== undefined).join("-")}.json`, `${JSON.stringify(replay, null, 2)}\n`);
}

let matches = 0;

export class Match {
  /** The engine's reason for refusing the last choice. */
  refusal = "";
  /** @type {Problem[]} */
  problems = [];
  pace = PACES.Steady;
  onchange = () => {};
  /** Counts requests, so that the reply to one that was overtaken is dropped. */
  #asked = 0;
  #busy = false;
  #timer = 0;
  /** The engine keeps the game alive under this. */
  #name = `match ${++matches}`;

  /**
   * @param {Engine} engine
   * @param {Position} position
   * @param {Progress} progress
   */
  constructor(engine, position, { bots, steps, dismissed, selection }) {
    this.engine = engine;
    this.position = position;
    this.bots = bots;
    this.steps = steps;
    this.dismissed = dismissed;
    this.selection = selection;
  }

  get title() {
    return this.position.board.name;
  }

  get canUndo() {
    return this.steps.length > 0;
  }

  record() {
    const { position, bots, steps, dismissed, selection } = this;
    const summary = `${this.title}, ${position.view.waiting ? `round ${position.view.round}` : "finished"}`;
    return { summary, replay: position.replay, bots, steps, dismissed, selection };
  }

  download() {
    downloadReplay(this.position.replay);
  }

  /** The index of the event that began the last exchange, or -1. */
  get exchangeStart() {
    return this.position.game.events.findLastIndex(({ kind }) => kind === "exchange");
  }

  /** The exchange to show. One that is over stays up, and holds the game, until it is put away. */
  get exchange() {
    const { exchange } = this.position.view;
    const watched = this.bots.includes(null) && this.exchangeStart >= this.dismissed;
    return exchange && (!exchange.over || watched) ? exchange : null;
  }

  /** The decision that a person is to make now, if there is one. */
  get decision() {
    const { waiting } = this.position.view;
    return waiting && !this.bots[waiting.side] && !this.exchange?.over && !this.#forced ? waiting.decision : "";
  }

  /** The mech that the pending decision is for. */
  get mech() {
    return this.position.game.mechs[this.position.view.waiting?.mech ?? -1];
  }

  /** Where the events since a person's last choice begin, or before any, those of this round. */
  get newFrom() {
    return (
      this.steps.at(-1)?.events ??
      Math.max(
        0,
        this.position.game.events.findLastIndex(({ kind }) => kind === "round"),
      )
    );
  }

  /** Nobody is asked which mech to activate when only one is left. */
  get #forced() {
    const { waiting, choices } = this.position.view;
    return waiting?.decision === "activate" && choices.length === 1 ? choices[0].choice : undefined;
  }

  /** The legal choices of one kind. @param {string} kind */
  options(kind) {
    return this.decision ? this.position.view.choices.filter(({ choice }) => choice.do === kind) : [];
  }

  /** @param {Partial<Selection>} change */
  select(change) {
    if (this.#busy) return;
    this.selection = { ...this.selection, ...change };
    this.refusal = "";
    this.onchange();
  }

  /** Any choice may be tried: the engine says why an illegal one is refused. @param {Choice} choice */
  async choose(choice) {
    if (this.#busy || !this.decision) return;
    const { choices, events } = this.position.game;
    const dice = choice.do === "take" ? [] : this.selection.dice;
    const step = { choices: choices.length, events: events.length, mech: this.mech?.id ?? -1, dice };
    await this.#ask({ choice }, () => this.steps.push(step));
  }

  /** Takes back a person's last choice, and all that followed from it. */
  async undo() {
    const step = this.steps.at(-1);
    if (!step) return;
    await this.#ask({ keep: step.choices }, () => {
      this.steps.pop();
      this.dismissed = this.position.view.exchange?.over ? step.events : 0;
    });
  }

  dismissExchange() {
    this.dismissed = this.position.game.events.length;
    this.proceed();
  }

  /** Shows the game, and lets whatever needs no person happen next. */
  proceed() {
    clearTimeout(this.#timer);
    this.onchange();
    const { waiting } = this.position.view;
    if (!waiting || this.decision || this.exchange?.over || this.problems.length > 0) return;
    const isBot = Boolean(this.bots[waiting.side]);
    const request = isBot ? { bots: this.bots, steps: 1 } : { choice: this.#forced };
    this.#timer = setTimeout(() => this.#ask(request), isBot ? this.pace : 0);
  }

  retry() {
    this.problems = [];
    this.proceed();
  }

  close() {
    clearTimeout(this.#timer);
    this.#asked += 1;
    this.#busy = false;
  }

  /**
   * @param {object} moves
   * @param {() => void} [accepted]
   */
  async #ask(moves, accepted) {
    this.close();
    this.#busy = true;
    const asked = this.#asked;
    const { replay } = this.position;
    const request = { ask: "corebox.play", name: this.#name, keep: replay.choices.length, ...moves };
    let reply = await this.engine.ask(request);
    // The engine has another game, or has this one at another point.
    if (!reply.ok && asked === this.#asked) reply = await this.engine.ask({ ...request, replay });
    if (asked !== this.#asked) return;
    this.#busy = false;
    this.problems = reply.ok ? [] : reply.problems;
    this.refusal = reply.refusal ?? "";
    if (reply.ok && !reply.refusal) {
      this.position = reply;
      this.selection = nothingPicked();
      accepted?.();
    }
    this.proceed();
  }
}
