// What has happened, and how a game ended, as Play and Battle both show it.

import { say } from "../../words.js";
import { toldView } from "../blocks.js";
import { prompt } from "../controls.js";
import { keepSigns } from "../direction.js";
import { element } from "../dom.js";
import { labelOf, leavesOf } from "../form/values.js";
import { decimal } from "../numbers.js";
import { seatIcon, verdictWords } from "./seats.js";

/** @import {Line, Position} from "./game.js" */

const MOST_MEASURES = 12;

/**
 * @param {{rounds: number}} position
 * @param {{seed: number}} game
 */
export const kickerOf = ({ rounds }, { seed }) =>
  rounds > 0 ? say("Round {round} · seed {seed}", { round: rounds, seed }) : say("seed {seed}", { seed });

/** For the log. @param {Position} position */
export const eventsOf = ({ log }) =>
  log.map(({ kind, text }) => ({ kind, text, depth: kind === "round" ? 0 : kind === "choice" ? 1 : 2 }));

/** The frame around a list of `newsItems`. @param {HTMLElement} list */
export const newsView = (list) =>
  element("div", { className: "news", role: "group", ariaLabel: say("What just happened"), tabIndex: 0 }, list);

/**
 * The lines from one on, with the dice of the latest rolls drawn.
 * @param {Position} position
 * @param {number} from
 * @param {(line: Line) => boolean} [isShown]
 */
export function newsItems({ log, dice }, from, isShown = () => true) {
  const rolls = log.filter(({ kind }) => kind === "roll").reverse();
  const lines = log.slice(from).filter((line) => line.kind !== "round" && isShown(line));
  return lines.map((line) => {
    const drawn = dice[rolls.indexOf(line)];
    if (!drawn) return element("li", {}, keepSigns(line.text));
    // The engine escapes every text in its drawing of dice.
    const faces = element("template", { innerHTML: drawn }).content;
    return element("li", { className: "rolled" }, `${labelOf(line.label)} `, faces);
  });
}

/** @param {import("../engine.js").Problem} fault */
export const faultView = (fault) => [prompt(say("The game's script has failed")), toldView(fault)];

/** Who won, and the rest of the result. @param {Position} position */
export function endingView({ winners = [], seats, result = {} }) {
  const words = element(
    "p",
    { className: "prompt won", tabIndex: -1 },
    ...winners.map((seat) => seatIcon(seat, seats)),
    verdictWords(winners, seats),
  );
  const measures = Object.entries(result).flatMap(([key, value]) => {
    if (key === "winners" || value === null) return [];
    const isBySeat = Array.isArray(value) && value.length === seats.length && seats.length > 1;
    if (!isBySeat) return leavesOf(value, key).map(([path, leaf]) => [labelOf(path), plain(leaf)]);
    return [[labelOf(key), value.map((own, seat) => `${seats[seat]} ${plain(own)}`).join(", ")]];
  });
  const rows = measures
    .slice(0, MOST_MEASURES)
    .map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return [words, element("dl", { className: "measures", hidden: rows.length === 0 }, ...rows)];
}

/** A value as a person reads it. @type {(value: any) => string} */
export function plain(value) {
  if (typeof value === "boolean") return value ? say("yes") : say("no");
  if (typeof value === "number") return keepSigns(decimal(value).replace("-", "−"));
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "");
  return Object.entries(value)
    .map(([key, part]) => `${key} ${plain(part)}`)
    .join(", ");
}
