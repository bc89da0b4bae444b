// The pages of a deck's sheets, for a reader's Print button and for `rulepress cards` alike.

import { element, loadStyle } from "../../element.js";
import { say } from "../../words.js";
import { copyCard } from "../card.js";
import { arrival } from "../fit.js";
import { drawMarks } from "./marks.js";

/** @typedef {import("../card.js").Deck} Deck */
/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Settings} Settings */

/**
 * @typedef {object} Page One side of a sheet.
 * @property {string} name
 * @property {boolean} isBack
 * @property {{html: string, place: Place}[]} sides
 */

const paperRule = new CSSStyleSheet();

/** A packet's own `base.html` may leave out styles that the cards can't do without. */
export function loadMissingStyles() {
  const linked = [...document.querySelectorAll("link")].map(({ href }) => href);
  const needed = ["../../fonts/fonts.css", "../cards.css", "paper.css"].map((name) => new URL(name, import.meta.url));
  return Promise.all(needed.filter(({ href }) => !linked.includes(href)).map((url) => loadStyle(url)));
}

/**
 * A box around a card, by which it is placed.
 * @param {Deck} deck
 * @param {HTMLElement} card
 * @param {boolean} isShaped Whether a round or a six-sided piece loses its corners.
 */
export function holderOf({ shape, width, height }, card, isShaped) {
  const outline = shape === "hex" && height > width ? "tall-hex" : shape;
  return element("div", { className: isShaped ? `sheet-card is-${outline}` : "sheet-card" }, card);
}

/**
 * Resolves once the cards on a page that has just been shown have their styles and pictures.
 * @param {HTMLElement} page
 */
export function loaded(page) {
  const roots = [...page.querySelectorAll(".sheet-card > *")].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  const awaited = roots.flatMap((root) => [
    ...[...root.querySelectorAll("link")].filter(({ rel }) => rel === "stylesheet"),
    ...root.querySelectorAll("img"),
  ]);
  return Promise.all(awaited.map(arrival));
}

/**
 * @param {Deck} deck
 * @param {Layout} layout
 * @param {number[]} copies For each of the deck's cards.
 * @returns {Page[]}
 */
export function planPages(deck, layout, copies) {
  const cards = deck.cards.flatMap((card, index) => Array.from({ length: copies[index] }, () => card));
  const each = layout.faces.length;
  const count = Math.ceil(cards.length / each);
  return Array.from({ length: count }).flatMap((_, sheet) => {
    const here = cards.slice(sheet * each, (sheet + 1) * each);
    const values = { number: sheet + 1, total: count };
    const faces = here.map((card, index) => ({ html: card.face, place: layout.faces[index] }));
    const backs = layout.backs
      .slice(0, here.length)
      .map((place, index) => ({ html: deck.backs[here[index].back], place }));
    if (layout.fold || backs.length === 0)
      return [{ name: say("Sheet {number} of {total}", values), isBack: false, sides: [...faces, ...backs] }];
    return [
      { name: say("Sheet {number} of {total}, faces", values), isBack: false, sides: faces },
      { name: say("Sheet {number} of {total}, backs", values), isBack: true, sides: backs },
    ];
  });
}

/**
 * @param {Page} page
 * @param {import("./fitting.js").FittedCards} cards Must hold the page's sides.
 * @param {Layout} layout
 * @param {Settings} settings
 */
export function drawPage({ name, isBack, sides }, cards, layout, { paper, backs, bleed }) {
  const { deck } = cards;
  const [left, top] = [deck.width / 2 + bleed, deck.height / 2 + bleed];
  const placed = sides.map(({ html, place: { x, y, angle } }) => {
    const holder = holderOf(deck, copyCard(cards.get(html).drawn), true);
    // By a transform, since a browser moves anything else to a whole pixel, of a quarter of a millimeter.
    holder.style.transform = `translate(${x}mm, ${y}mm) rotate(${angle}deg) translate(${-left}mm, ${-top}mm)`;
    return holder;
  });
  const how = {
    none: say("Print on {paper} at 100%", { paper: paper.name }),
    fold: say("Print on {paper} at 100%, and fold on the dashes", { paper: paper.name }),
    "long-edge": say("Print on {paper} at 100%, flipped on the long edge", { paper: paper.name }),
    "short-edge": say("Print on {paper} at 100%, flipped on the short edge", { paper: paper.name }),
  }[backs];
  const caption = `${deck.title} · ${name} · ${how}`;
  const marks = drawMarks(deck, layout, { places: sides.map(({ place }) => place), bleed, caption, isBack });
  return element("div", { className: "sheet", inert: true }, ...placed, marks);
}

/**
 * Tells the browser what paper the sheets are for.
 * @param {Layout} layout
 */
export function setPaper({ paper: { width, height } }) {
  paperRule.replaceSync(`@page { size: ${width}mm ${height}mm; margin: 0; }
    .sheets { --sheet-width: ${width}mm; --sheet-height: ${height}mm; }`);
  if (!document.adoptedStyleSheets.includes(paperRule)) document.adoptedStyleSheets.push(paperRule);
}
