// All that is on a sheet besides its cards: cut marks, the fold, the ruler and the caption.

import { shape } from "../../shape.js";
import { RULER_MARGIN } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Place} Place */

const INCH = 25.4;
/** How far a mark reaches from a card's corner, and how far into the margin. */
const [CORNER, TICK] = [2, 5];
/** The ruler and the caption keep this far from the paper's edge, and are this tall. */
const [EDGE, STRIP] = [4.8, 3];
const SCALES = [
  { name: "cm", unit: 10, count: 10, parts: 2 },
  { name: "in", unit: INCH, count: 2, parts: 4 },
];
const BETWEEN_SCALES = 14;

/** @type {(className: string, parts: string[]) => SVGElement} */
const path = (className, parts) => shape("path", { class: className, d: [...new Set(parts)].join("") });

/** @type {(x: number, y: number, toX: number, toY: number) => string} */
const line = (x, y, toX, toY) => `M${x.toFixed(3)} ${y.toFixed(3)}L${toX.toFixed(3)} ${toY.toFixed(3)}`;

/**
 * The axis whose margins hold the ruler and the caption, if either has room.
 * @param {Layout} layout
 */
const rulerAxis = ({ margin }) => /** @type {const} */ (["y", "x"]).find((axis) => margin[axis] >= RULER_MARGIN - 0.01);

/**
 * Lines that lead away from each corner, along the cuts. Those in the margin are longer.
 * @param {Layout} layout
 * @param {Place[]} places
 * @param {number} bleed
 */
function cornerMarks(layout, places, bleed) {
  const { paper, cut, margin } = layout;
  /** @type {(axis: "x" | "y", at: number, way: number, length: number) => number} */
  const end = (axis, at, way, length) => {
    const toEdge = way < 0 ? at : length - at;
    if (toEdge > margin[axis] + bleed + 0.01) return at + way * Math.max(CORNER, bleed);
    const room = toEdge - (rulerAxis(layout) === axis ? EDGE + STRIP + 0.2 : 0);
    return at + way * Math.min(bleed + TICK, room);
  };
  // Where there is bleed, a cut that is a little out mustn't show a mark.
  const clear = bleed / 2;
  return places.flatMap((place) =>
    [-1, 1].flatMap((right) =>
      [-1, 1].flatMap((down) => {
        const [x, y] = [place.x + (right * cut.width) / 2, place.y + (down * cut.height) / 2];
        return [
          line(x + right * clear, y, end("x", x, right, paper.width), y),
          line(x, y + down * clear, x, end("y", y, down, paper.height)),
        ];
      }),
    ),
  );
}

/**
 * The line to cut along, around a round or a six-sided piece.
 * @param {import("../card.js").Deck} deck
 * @param {Place} place
 */
function outline({ shape: kind, width, height }, { x, y, angle }) {
  const [right, down] = [width / 2, height / 2];
  const where = { class: "cut", transform: `translate(${x} ${y}) rotate(${angle})` };
  if (kind === "round") return shape("ellipse", { ...where, rx: right, ry: down });
  const half =
    height > width ? [0, -down, right, -down / 2, right, down / 2] : [right, 0, right / 2, down, -right / 2, down];
  return shape("polygon", { ...where, points: [...half, ...half.map((it) => -it)].join(" ") });
}

/**
 * Centimeters and inches, centered on 0 and standing on it.
 * @param {number} room
 */
function ruler(room) {
  const [lines, labels] = [/** @type {string[]} */ ([]), /** @type {SVGElement[]} */ ([])];
  let start = 0;
  for (const { name, unit, count: most, parts } of SCALES) {
    const count = room < 190 ? most / 2 : most;
    lines.push(line(start, 0, start + count * unit, 0));
    for (let tick = 0; tick <= count * parts; tick++) {
      const [x, isWhole] = [start + (tick * unit) / parts, tick % parts === 0];
      lines.push(line(x, 0, x, isWhole ? -STRIP : -1.1));
      const label = tick === count * parts ? `${count} ${name}` : String(tick / parts);
      if (isWhole) labels.push(shape("text", { x: x + 0.6, y: -1.1 }, label));
    }
    start += count * unit + BETWEEN_SCALES;
  }
  return shape("g", { transform: `translate(${(BETWEEN_SCALES / 2 - start) / 2} 0)` }, path("ruler", lines), ...labels);
}

/**
 * @param {Layout} layout
 * @param {string} caption
 */
function margins(layout, caption) {
  const [axis, { width, height }] = [rulerAxis(layout), layout.paper];
  if (!axis) return [];
  const [length, depth] = axis === "y" ? [width, height] : [height, width];
  const turn = axis === "y" ? "" : `translate(0 ${height}) rotate(-90)`;
  const words = shape("text", { class: "caption", x: length / 2, y: EDGE + STRIP - 0.7 }, caption);
  const scale = shape("g", { transform: `translate(${length / 2} ${depth - EDGE})` }, ruler(length));
  return [shape("g", { transform: turn }, words, scale)];
}

/** @param {Layout} layout */
function foldLine(layout) {
  const { width, height } = layout.paper;
  const inset = rulerAxis(layout) === layout.fold ? EDGE : EDGE + STRIP + 1;
  const across = line(inset, height / 2, width - inset, height / 2);
  return path("fold", [layout.fold === "x" ? line(width / 2, inset, width / 2, height - inset) : across]);
}

/**
 * @param {import("../card.js").Deck} deck
 * @param {Layout} layout
 * @param {{places: Place[], bleed: number, caption: string, isBack: boolean}} page
 */
export function drawMarks(deck, layout, { places, bleed, caption, isBack }) {
  const { width, height } = layout.paper;
  // Two sides never quite agree, so an outline on a back would show on the finished piece.
  const outlines = () => (isBack ? [] : places.map((place) => outline(deck, place)));
  return shape(
    "svg",
    { class: "sheet-marks", viewBox: `0 0 ${width} ${height}`, width: `${width}mm`, height: `${height}mm` },
    ...(deck.shape === "rectangle" ? [path("cut", cornerMarks(layout, places, bleed))] : outlines()),
    ...(layout.fold ? [foldLine(layout)] : []),
    ...margins(layout, caption),
  );
}
