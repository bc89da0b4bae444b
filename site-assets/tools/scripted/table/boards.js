// Boards: squares, hexes, or named spaces and their links.

import { shape } from "../../../shape.js";
import { say } from "../../../words.js";
import { element } from "../../dom.js";
import { labelOf } from "../../form/values.js";
import { mapLayout } from "./map-layout.js";
import { offered, sameIn } from "./pen.js";
import { pieceMaker } from "./pieces.js";

/**
 * @import {Board} from "../game.js"
 * @import {Pen} from "./pen.js"
 */

const MOST_PIECES_DRAWN = 4;

/**
 * Gives a way to draw any space on the table.
 * @param {Pen} pen
 */
export function spaceMaker(pen) {
  const pieces = pieceMaker(pen.position);
  /** @type {(board: Board, number: number) => HTMLElement} */
  const draw = (board, number) => {
    const space = board.spaces[number];
    const [was, place] = [sameIn(pen.before?.boards, board)?.spaces[number], pen.offers.spaces.get(space)];
    const made = offered(pen, place, `space ${was && was.cards.join() !== space.cards.join() ? "new" : ""}`);
    const name = board.columns ? space.name : labelOf(space.name);
    const shown = space.cards.slice(0, board.columns ? 1 : MOST_PIECES_DRAWN);
    made.classList.toggle("picked", pen.picked.spaces.has(space));
    made.dataset.space = space.name;
    made.title = made.ariaLabel = [name, space.cards.join(", ")].filter(Boolean).join(": ");
    if (place === undefined) made.role = "img";
    made.append(
      element("span", { className: "space-name" }, name),
      ...shown.map((piece) => pieces.draw(piece, board.seat)),
    );
    if (space.cards.length > shown.length)
      made.append(element("b", { className: "copies" }, String(space.cards.length)));
    if (place === undefined && space.cards.length > 1)
      made.onclick = () => pen.showLarge(say("{name}, from the top", { name }), space.cards);
    return made;
  };
  return { draw, pieces };
}

/**
 * @param {Board} board
 * @param {HTMLElement[]} spaces
 */
function linked(board, spaces) {
  const { places, columns, rows } = mapLayout(board.links, matchMedia("(width < 40rem)").matches);
  const lines = board.links.flatMap((neighbors, from) =>
    neighbors.filter((to) => to > from).map((to) => `M${places[from]}L${places[to]}`),
  );
  const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
  const svg = shape("svg", frame, shape("path", { d: lines.join("") }));
  spaces.forEach((space, number) => {
    const [x, y] = places[number];
    Object.assign(space.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    const [name, neighbors] = [
      space.ariaLabel ?? "",
      board.links[number].map((to) => labelOf(board.spaces[to].name)).join(", "),
    ];
    space.ariaLabel = neighbors
      ? say("{name}, next to {neighbors}", { name, neighbors })
      : say("{name}, next to nothing", { name });
  });
  return { parts: [svg, ...spaces], columns, rows };
}

/**
 * @param {Board} board
 * @param {HTMLElement[]} spaces
 */
function grid({ columns }, spaces) {
  const width = columns ?? 1;
  const rows = Array.from({ length: spaces.length / width }, (_, row) =>
    element("div", { className: "rank" }, ...spaces.slice(row * width, (row + 1) * width)),
  );
  return { parts: rows, columns: width, rows: rows.length };
}

/**
 * @param {ReturnType<typeof spaceMaker>} maker
 * @param {Board} board
 */
export function boardView({ draw, pieces }, board) {
  const spaces = board.spaces.map((_, number) => draw(board, number));
  const { parts, columns, rows } = (board.columns ? grid : linked)(board, spaces);
  const field = element("div", { className: `spaces is-${board.shape}` }, ...parts);
  field.style.setProperty("--columns", String(columns));
  field.style.setProperty("--rows", String(rows));
  const shortened = [...new Set(board.spaces.flatMap(({ cards }) => cards))].filter(pieces.isShortened).sort();
  const key = shortened.map((piece) => element("span", {}, pieces.draw(piece, board.seat), piece));
  const title = labelOf(board.name);
  const sliding = element(
    "div",
    { className: "sliding", dir: "ltr", role: "group", ariaLabel: title, tabIndex: 0 },
    field,
  );
  sliding.dataset.key = `board ${board.name} ${board.seat}`;
  return element(
    "div",
    { className: "board" },
    element("p", { className: "place-name" }, title),
    sliding,
    element("p", { className: "piece-key", ariaHidden: "true" }, ...key),
  );
}
