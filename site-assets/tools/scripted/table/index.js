// The table of a scripted game: the other seats, what is shared, and then the viewer's own seat.

import { say } from "../../../words.js";
import { button } from "../../controls.js";
import { element } from "../../dom.js";
import { seatColor, seatIcon } from "../seats.js";
import { faceMaker } from "./faces.js";
import { noOffers, pickedOn } from "./offers.js";
import { hideEnlarged } from "./printed.js";
import { templateView } from "./template.js";
import { factsOf, thingsOn } from "./things.js";

/** The words that the style sheet sets on a card. */
const BADGES = { top: say("Top // card of a pile"), picked: say("Picked"), hint: say("Hint") };

/**
 * @import {Described, Position} from "../game.js"
 * @import {Pen} from "./pen.js"
 * @import {Thing} from "./things.js"
 */

/**
 * What a layout doesn't name comes in a last row, apart from the fields of a state.
 * @param {Thing[]} things
 * @param {string[][] | null} layout
 */
function rowsOf(things, layout) {
  const named = (layout ?? []).map((names) => names.flatMap((name) => things.filter((thing) => thing.name === name)));
  const placed = new Set(named.flat());
  const rest = things.filter((thing) => !placed.has(thing) && !thing.isSpare && !(layout && thing.kind === "fact"));
  /** @type {(className: string, things: Thing[]) => HTMLElement} */
  const row = (className, things) => element("div", { className }, ...things.map((thing) => thing.draw()));
  const ofKind = (/** @type {Thing["kind"][]} */ ...kinds) => rest.filter(({ kind }) => kinds.includes(kind));
  const last = row("things", ofKind("board"));
  last.append(row("counters", ofKind("counter", "fact")), ...ofKind("pile").map((thing) => thing.draw()));
  return [
    ...named.flatMap((things) => (things.length > 0 ? [row("things", things)] : [])),
    ...(rest.length > 0 ? [last] : []),
  ];
}

export class TableView {
  root = element("section", { className: "game-table", ariaLabel: say("The table") });
  #dialog = element("dialog", { className: "large-cards" });
  /** @type {Position | undefined} */
  #last;
  /** The position before that, which changes are marked against. @type {Position | undefined} */
  #before;
  /** @type {{you: number, view: ReturnType<typeof templateView>} | undefined} */
  #own;
  #face;

  /**
   * @param {Described} game
   * @param {string[]} players Who has each seat, in words.
   */
  constructor(game, players) {
    this.game = game;
    this.players = players;
    this.#face = faceMaker(game);
    for (const [name, words] of Object.entries(BADGES))
      this.root.style.setProperty(`--${name}-badge`, `"${CSS.escape(words)}"`);
    this.#dialog.onclick = ({ target }) => target === this.#dialog && this.#dialog.close();
    this.#dialog.onclose = () => this.#dialog.replaceChildren();
  }

  /** Leaves nothing of the game in the page. */
  clear() {
    this.#last = this.#before = this.#own = undefined;
    this.#dialog.close();
    hideEnlarged();
    for (const part of [this.root, this.#dialog]) part.replaceChildren();
  }

  /**
   * @param {Position} position
   * @param {number | null} you The seat to draw as the viewer's own.
   * @param {Pick<Pen, "offers" | "hinted" | "pick">} [asking]
   */
  show(position, you, asking = { offers: noOffers(), hinted: -1, pick() {} }) {
    if (position.seen_by !== this.#last?.seen_by) this.clear();
    hideEnlarged();
    if (position !== this.#last) [this.#before, this.#last] = [this.#last, position];
    /** @type {Pen} */
    const pen = {
      ...asking,
      position,
      picked: pickedOn(position),
      before: this.#before?.table,
      face: this.#face,
      showLarge: this.#showLarge,
    };
    let things = thingsOn(pen, you, this.#before && factsOf(this.#before));
    const { template, layout } = this.game;
    if (template) {
      if (this.#own?.you !== (you ?? 0))
        this.#own = { you: you ?? 0, view: templateView(template, position.seats, you ?? 0) };
      things = this.#own.view.fill(things, position.question?.seat);
    }
    const rowsAt = (/** @type {number | null} */ seat) =>
      rowsOf(
        things.filter((thing) => thing.seat === seat),
        layout,
      );
    const seats = position.seats.map((_, seat) => this.#seatView(position, seat, rowsAt(seat), seat === you));
    // The others are in the order that they follow the viewer.
    const others = you === null ? seats : [...seats.slice(you + 1), ...seats.slice(0, you)];
    const [middle, around] = [
      element("div", { className: "shared" }, ...rowsAt(null)),
      element("div", { className: "seat-row" }, ...others),
    ];
    const hasOwnThings = you !== null && things.some((thing) => thing.seat === you && !thing.isSpare);
    if (you !== null && !hasOwnThings) around.replaceChildren(...seats);
    const parts = hasOwnThings ? [around, middle, seats[you]] : [around, middle];
    const slid = [...this.root.querySelectorAll(".sliding")].map(({ scrollLeft }) => scrollLeft);
    // The author's part and an open dialog stay where they are, so that neither flickers.
    for (const part of [...this.root.children])
      if (part !== this.#own?.view.root && part !== this.#dialog) part.remove();
    if (!this.#dialog.isConnected) this.root.append(...(this.#own ? [this.#own.view.root] : []), this.#dialog);
    this.#dialog.before(...parts);
    if (slid.some(Boolean))
      this.root.querySelectorAll(".sliding").forEach((part, at) => (part.scrollLeft = slid[at] ?? 0));
  }

  /**
   * @param {Position} position
   * @param {number} seat
   * @param {HTMLElement[]} rows
   * @param {boolean} isYou
   */
  #seatView({ seats, question, winners }, seat, rows, isYou) {
    const state = question?.seat === seat ? say("To choose") : winners?.includes(seat) ? say("Won") : "";
    const title = element(
      "p",
      { className: "seat-name" },
      seatIcon(seat, seats),
      element("b", {}, seats[seat]),
      element("small", {}, isYou && this.players[seat] === "" ? say("you") : this.players[seat]),
      element("span", { className: "state" }, state),
    );
    const className = `game-seat ${isYou ? "yours" : ""} ${state ? "asked" : ""}`;
    const made = element(
      "div",
      { className, role: "group", ariaLabel: seats[seat], hidden: Boolean(this.#own) && rows.length === 0 },
      title,
      ...rows,
    );
    made.style.setProperty("--seat", seatColor(seat, seats));
    return made;
  }

  /** @type {Pen["showLarge"]} */
  #showLarge = (title, cards) => {
    const faces = cards.map((card) => this.#face(element("div"), card));
    const close = button("close cards", () => this.#dialog.close(), {}, say("Close"));
    this.#dialog.ariaLabel = title;
    this.#dialog.replaceChildren(
      element(
        "div",
        { className: "pile large" },
        element("header", {}, element("b", {}, title), close),
        element("div", { className: "spread" }, ...faces),
      ),
    );
    this.#dialog.showModal();
  };
}
