// The hex board. It draws what it is given and reports the hex that was chosen; it knows no turn.

import { shape } from "../../../shape.js";
import { element } from "../../../tools/dom.js";
import { once } from "../../../tools/double-press.js";
import { say } from "../../../words.js";
import { markOf, token, tokenIcon } from "./shapes.js";

/**
 * @import {Board, GameEvent, Hex, Mech} from "./types.js"
 * @typedef {{look: "step" | "risk" | "target" | "ready", told: string, badge?: string}} Mark
 * @typedef {object} Scene
 * @property {Mech[]} mechs
 * @property {string[]} sides
 * @property {number} [active] The mech to ring, and to keep in view.
 * @property {string[]} [sight] With it, every other hex is hatched.
 * @property {Map<string, Mark>} [marks]
 * @property {GameEvent[]} [recent] Their moves and attacks are drawn as trails.
 */

const PITCH = { x: 28, y: 24 };
const OUTLINE = "M0-16l14 8v16l-14 8-14-8v-16Z";
const DOT = "M-2.4 0a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0";
const HATCHING = "M-14 0l14-16m-14 24 21-20m-14 24 21-20m-14 24 14-16";
/** @type {Record<string, {told: string, class?: string, d?: string}>} */
const TERRAIN = {
  open: { told: say("open ground") },
  rubble: {
    told: say("rubble"),
    class: "rocks",
    d: "M-12 4l3-4 4 3-1 5-4-1Zm9 6 3-3 5 2-1 4h-5Zm9-5 3-4 3 2v4l-4 1Zm-1-15 4 1 2 4-4 1Zm-15 3 3-4 4 1-2 4Z",
  },
  wall: {
    told: say("wall"),
    class: "courses",
    d: "M-13-7h26m-26 7h26m-26 7h26m-13-21v7m-6 0v7m12-7v7m-6 0v7m-5 0v5m10-5v5",
  },
};
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {{column: number, row: number}} hex */
const center = ({ column, row }) => ({ x: PITCH.x * (column + (row % 2) / 2), y: PITCH.y * row });

/** @param {Hex} hex */
const placed = (hex) => `translate(${center(hex).x}px, ${center(hex).y}px)`;

/**
 * One outline repeated on many hexes, as a single path. The browser styles and lays out each element,
 * so an element for each hex would cost more than all the rest of a turn's drawing.
 * @param {string} outline A path that is relative after its first point.
 * @param {{column: number, row: number}[]} hexes
 */
const repeated = (outline, hexes) =>
  hexes.map((hex) => `M${center(hex).x} ${center(hex).y}m${outline.slice(1)}`).join("");

/**
 * The ground, which never changes. Each hex has an element of its own, to be pressed.
 * @param {Hex[]} hexes
 */
function ground(hexes) {
  const tiles = hexes.map((hex) =>
    shape("path", {
      class: hex.terrain === "wall" ? "hex wall" : "hex",
      d: repeated(OUTLINE, [hex]),
      "data-hex": hex.hex,
    }),
  );
  const textures = Object.entries(TERRAIN).flatMap(([name, { class: ink, d }]) => {
    const covered = hexes.filter(({ terrain }) => terrain === name);
    return ink && d ? [shape("path", { class: ink, d: repeated(d, covered) })] : [];
  });
  return { tiles, textures };
}

/**
 * @param {Mark["look"]} look Any but `step`.
 * @param {{x: number, y: number}} at
 */
function markShape(look, { x, y }) {
  if (look === "risk") return shape("text", { class: "face", x, y: y + 5 }, "!");
  return shape("g", { transform: `translate(${x} ${y})` }, shape("path", { class: `ring ${look}`, d: OUTLINE }));
}

/**
 * @param {Hex} hex
 * @param {string} text
 * @param {"above" | "on" | "below"} where
 */
function badge(hex, text, where) {
  const { x, y } = center(hex);
  const width = 5.4 * text.length + 7;
  const plate = shape("rect", { x: -width / 2, y: -6, width, height: 12, rx: 2 });
  const transform = `translate(${x} ${y + { above: -16, on: 0, below: 17 }[where]})`;
  return shape("g", { class: `flag ${where}`, transform }, plate, shape("text", { y: 3.5 }, text));
}

/** @param {boolean} isPlayed A board that is only watched has no marks. */
function legend(isPlayed) {
  const path = (/** @type {string} */ ink, d = OUTLINE) => shape("path", { class: ink, d });
  const entry = (/** @type {string} */ text, /** @type {Element[]} */ ...shapes) =>
    element("li", {}, shape("svg", { class: "cb", viewBox: "-15 -17 30 34", "aria-hidden": "true" }, ...shapes), text);
  const terrain = [
    entry(say("Rubble: slow, gives cover"), path("hex"), path("rocks", TERRAIN.rubble.d)),
    entry(say("Wall"), path("hex wall"), path("courses", TERRAIN.wall.d)),
  ];
  if (!isPlayed) return terrain;
  return [
    ...terrain,
    entry(say("Out of sight"), path("out-of-sight"), path("hex"), path("unseen", HATCHING)),
    entry(say("In reach"), path("reachable"), path("hex"), path("step", DOT)),
    entry(say("Draws an attack"), path("reachable"), path("hex"), markShape("risk", { x: 0, y: 0 })),
  ];
}

export class BoardView {
  /** @type {Scene} */
  #scene = { mechs: [], sides: [] };
  /** @type {Map<number, SVGElement>} */
  #pieces = new Map();
  /** @type {SVGElement[]} */
  #tiles;
  #shade = shape("path", { class: "out-of-sight" });
  #reach = shape("path", { class: "reachable" });
  #hatching = shape("path", { class: "unseen" });
  #steps = shape("path", { class: "step" });
  #marks = shape("g");
  #trails = shape("g");
  #tokens = shape("g");
  #flags = shape("g");
  #ring = shape("path", { class: "cursor", d: OUTLINE });
  #readout = element("p", { className: "readout", ariaLive: "polite" });
  #sides = element("span", { className: "sides" });
  #followed = "";

  /**
   * @param {Board} board
   * @param {(hex: string) => void} [choose]
   */
  constructor(board, choose) {
    const { columns, rows, name } = board.map;
    this.hexes = new Map(board.hexes.map((hex) => [hex.hex, hex]));
    this.cursor = board.hexes[0];
    const [width, height] = [PITCH.x * (columns + 0.5) + 25, PITCH.y * rows + 30];
    const letters = Array.from({ length: columns }, (_, column) =>
      shape("text", { class: "axis-label", x: PITCH.x * column, y: -20 }, String.fromCharCode(65 + column)),
    );
    const numbers = Array.from({ length: rows }, (_, row) =>
      shape("text", { class: "axis-label", x: -23, y: PITCH.y * row + 3.5 }, String(row + 1)),
    );
    const { tiles, textures } = ground(board.hexes);
    this.#tiles = tiles;
    const over = shape(
      "g",
      { class: "over" },
      ...textures,
      this.#hatching,
      this.#steps,
      this.#marks,
      this.#trails,
      this.#tokens,
      this.#flags,
      this.#ring,
    );
    this.drawing = shape(
      "svg",
      { class: "cb", viewBox: `-32 -30 ${width} ${height}`, "aria-hidden": "true" },
      ...letters,
      ...numbers,
      this.#shade,
      this.#reach,
      shape("g", {}, ...tiles),
      over,
    );
    this.field = element(
      "div",
      {
        className: "field-of-play",
        role: "application",
        tabIndex: 0,
        ariaLabel: say("Board: {map}. Arrow keys move, N goes to the next marked hex, and Enter chooses.", {
          map: name,
        }),
      },
      this.drawing,
    );
    // The first press changes what the hex means: it readies a shot, and a second would fire it.
    once(this.field);
    const fit = element("button", { type: "button", className: "fit", ariaPressed: "false" }, say("Whole board"));
    fit.onclick = () => {
      fit.ariaPressed = String(this.field.classList.toggle("fitted"));
      this.#reveal(this.cursor);
    };
    const key = element("ul", { className: "key" }, element("li", {}, this.#sides), ...legend(Boolean(choose)));
    this.root = element(
      "div",
      { className: "hex-board" },
      this.field,
      element("div", { className: "under" }, this.#readout, fit),
      key,
    );
    this.root.style.setProperty("--columns", String(columns));
    this.root.style.setProperty("--aspect", String(width / height));
    this.root.classList.toggle("large", columns > 9);

    const hexAt = (/** @type {Event} */ { target }) =>
      this.hexes.get(/** @type {Element} */ (target).closest("[data-hex]")?.getAttribute("data-hex") ?? "");
    this.field.onpointermove = (event) => this.#point(hexAt(event) ?? this.cursor);
    this.field.onclick = (event) => {
      const hex = hexAt(event);
      if (!hex) return;
      this.#point(hex);
      choose?.(hex.hex);
    };
    this.field.onkeydown = (event) => this.#press(event, (hex) => choose?.(hex));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { mechs, sides, sight, marks = new Map(), recent = [] } = scene;
    this.#showMarks(sight, marks);
    for (const mech of mechs) this.#place(mech);
    const badges = [...marks].flatMap(([hex, mark]) =>
      mark.badge ? [badge(this.#hex(hex), mark.badge, "above")] : [],
    );
    this.#flags.replaceChildren(...this.#harm(recent), ...badges);
    this.#trails.replaceChildren(...this.#trailsOf(recent));
    this.#sides.replaceChildren(...sides.flatMap((name, side) => [tokenIcon(side), name]));
    this.#follow();
  }

  /** Gives the board the keyboard, with its cursor on a hex. @param {string} [hex] */
  focus(hex) {
    this.field.focus({ preventScroll: true });
    this.field.scrollIntoView({ block: "nearest" });
    this.#point(this.hexes.get(hex ?? "") ?? this.cursor);
    this.#reveal(this.cursor);
  }

  /** @param {string} name */
  #hex(name) {
    return this.hexes.get(name) ?? this.cursor;
  }

  /**
   * @param {string[] | undefined} sight
   * @param {Map<string, Mark>} marks
   */
  #showMarks(sight, marks) {
    const hexes = [...this.hexes.values()];
    const seen = new Set(sight ?? this.hexes.keys());
    const unseen = hexes.filter(({ hex, terrain }) => !seen.has(hex) && terrain !== "wall");
    const marked = (/** @type {Mark["look"]} */ look) => hexes.filter(({ hex }) => marks.get(hex)?.look === look);
    this.#shade.setAttribute("d", repeated(OUTLINE, unseen));
    this.#hatching.setAttribute("d", repeated(HATCHING, unseen));
    this.#reach.setAttribute("d", repeated(OUTLINE, [...marked("step"), ...marked("risk")]));
    this.#steps.setAttribute("d", repeated(DOT, marked("step")));
    this.#marks.replaceChildren(
      ...[...marks].flatMap(([hex, { look }]) => (look === "step" ? [] : [markShape(look, center(this.#hex(hex)))])),
    );
    hexes.forEach(({ hex }, index) => this.#tiles[index].classList.toggle("choosable", marks.has(hex)));
  }

  /** A piece keeps its element, so that it slides from hex to hex. @param {Mech} mech */
  #place(mech) {
    const piece = this.#pieces.get(mech.id) ?? this.#tokens.appendChild(shape("g"));
    this.#pieces.set(mech.id, piece);
    const active = mech.id === this.#scene.active;
    const states = { piece: true, gone: mech.destroyed, done: mech.activated && !active, down: mech.knocked_down };
    piece.setAttribute(
      "class",
      Object.entries(states)
        .flatMap(([name, holds]) => (holds ? [name] : []))
        .join(" "),
    );
    piece.style.transform = placed(this.#hex(mech.at));
    piece.replaceChildren(shape("g", { class: "body" }, ...token(mech.side, markOf(mech, this.#scene.mechs))));
    if (active) piece.prepend(shape("path", { class: "ring active", d: OUTLINE }));
    if (states.done)
      piece.append(
        shape("circle", { class: "tick", cx: 9, cy: -9, r: 4.5 }),
        shape("path", { class: "tick", d: "M6.8-9l1.6 1.8 2.8-3.4" }),
      );
  }

  /** Moves are dotted and attacks solid, each drawn from where the mechs then stood. @param {GameEvent[]} events */
  #trailsOf(events) {
    const at = this.#scene.mechs.map((mech) => mech.at);
    return events.toReversed().flatMap((event) => {
      const isMove = event.kind === "move";
      if (isMove) at[event.mech] = event.from;
      else if (event.kind !== "shot" && event.kind !== "reaction") return [];
      const [from, to] = (isMove ? [event.from, event.to] : [at[event.mech], at[event.target]]).map((hex) =>
        center(this.#hex(hex)),
      );
      const [length, angle] = [
        Math.hypot(to.x - from.x, to.y - from.y) - 12,
        (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI,
      ];
      const attributes = {
        class: isMove ? "trail walked" : "trail fired",
        transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
      };
      return [
        shape(
          "g",
          attributes,
          shape("path", { d: `M0 0H${length - 4}` }),
          shape("path", { class: "head", d: `M${length} 0l-7-3.5v7Z` }),
        ),
      ];
    });
  }

  /** What each mech has just lost, or that it was missed. @param {GameEvent[]} events */
  #harm(events) {
    /** @type {Map<number, number>} */
    const lost = new Map();
    const add = (/** @type {number} */ mech, /** @type {number} */ damage) =>
      lost.set(mech, (lost.get(mech) ?? 0) + damage);
    for (const event of events) {
      if (event.kind === "shot" || event.kind === "reaction") add(event.target, 0);
      if (event.kind === "wound") add(event.mech, event.hit.damage);
      if (event.kind === "overheat") add(event.mech, event.damage);
    }
    return [...lost].map(([id, damage]) => {
      const { at, destroyed } = this.#scene.mechs[id];
      return destroyed
        ? badge(this.#hex(at), say("lost // a mech"), "on")
        : badge(this.#hex(at), damage ? `−${damage}` : say("unhurt"), "below");
    });
  }

  /** The cursor, and a board too wide for the screen, go with the active mech. */
  #follow() {
    const { mechs, active, marks } = this.#scene;
    const at = active === undefined ? marks?.keys().next().value : mechs[active].at;
    if (at && `${active} ${at}` !== this.#followed) {
      this.#followed = `${active} ${at}`;
      this.cursor = this.#hex(at);
      requestAnimationFrame(() => this.#reveal(this.cursor));
    }
    this.#point(this.cursor);
  }

  /** @param {Hex} hex */
  #reveal(hex) {
    const { scrollWidth, clientWidth } = this.field;
    const { x, width } = /** @type {SVGSVGElement} */ (this.drawing).viewBox.baseVal;
    this.field.scrollLeft = ((center(hex).x - x) / width) * scrollWidth - clientWidth / 2;
  }

  /** @param {Hex} hex */
  #point(hex) {
    const { mechs, sides, sight, marks } = this.#scene;
    this.cursor = hex;
    this.#ring.style.transform = placed(hex);
    const mech = mechs.find(({ at, destroyed }) => at === hex.hex && !destroyed);
    const unseen = sight && hex.terrain !== "wall" && !sight.includes(hex.hex);
    const facts = [
      mech && `${mech.name} (${sides[mech.side]})`,
      TERRAIN[hex.terrain].told,
      unseen && say("out of sight"),
    ];
    const here = say("{hex}: {facts}.", { hex: hex.hex, facts: facts.filter(Boolean).join(", ") });
    const told = `${here} ${marks?.get(hex.hex)?.told ?? ""}`.trim();
    if (this.#readout.textContent !== told) this.#readout.textContent = told;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(hex: string) => void} choose
   */
  #press(event, choose) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) choose(this.cursor.hex);
    } else if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const { column, row } = this.cursor;
      this.#point(
        [...this.hexes.values()].find((hex) => hex.column === column + across && hex.row === row + down) ?? this.cursor,
      );
      this.#reveal(this.cursor);
    } else if (event.key.toLowerCase() === "n") {
      const marked = [...(this.#scene.marks?.keys() ?? [])];
      const index = marked.indexOf(this.cursor.hex);
      this.#point(this.#hex(marked.at(event.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % marked.length) ?? ""));
      this.#reveal(this.cursor);
    } else {
      return;
    }
    event.preventDefault();
  }
}
