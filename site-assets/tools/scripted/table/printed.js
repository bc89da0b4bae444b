// The packet's own printed cards, put in place of the faces that Play makes from data.

import { element } from "../../dom.js";

/**
 * @import {Deck, Listed} from "../../../cards/card.js"
 * @typedef {{deck: Deck, face: string, fitted: HTMLElement}} Printed
 */

/** A packet with no deck has none of these files. */
const library = document.querySelector("meta[name='rulepress-decks']")
  ? Promise.all([import("../../../cards/card.js"), import("../../../cards/preview.js")])
  : undefined;
/** @type {Awaited<typeof library>} */
let loaded;
/** By name. Null for a card that no deck has. @type {Map<string, Printed | null>} */
const ready = new Map();
/** @type {Map<string, Promise<Printed | null>>} */
const coming = new Map();

/** @param {string} name */
async function prepare(name) {
  loaded = await library;
  if (!loaded) return null;
  const [{ drawCard, fitCards, copyCard, loadDeck, loadDecks }] = loaded;
  const cardIn = (/** @type {Listed} */ { cards }) => cards.findIndex(({ names }) => names.includes(name));
  const listed = (await loadDecks()).find((deck) => cardIn(deck) >= 0);
  if (!listed) return null;
  const deck = await loadDeck(listed.id);
  const { face } = deck.cards[cardIn(listed)];
  // Text is fitted once, out of sight. It leaves the page again, since it may be of a hidden hand.
  const card = drawCard(deck, face);
  const stage = element("div", { inert: true }, card);
  stage.style.cssText = "position:fixed;top:0;visibility:hidden";
  document.body.append(stage);
  await fitCards([card]);
  const fitted = copyCard(card);
  stage.remove();
  return { deck, face, fitted };
}

const scaling = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const card = /** @type {HTMLElement} */ (target.firstElementChild);
    const whole = Number(card.style.getPropertyValue("--card-across")) * (loaded?.[0].PIXELS_PER_MILLIMETER ?? 1);
    if (target.isConnected) card.style.setProperty("--card-scale", String(contentRect.width / whole));
    else scaling.unobserve(target);
  }
});

/** @type {(face: HTMLElement, printed: Printed | null) => void} */
function lay(face, printed) {
  if (!printed || !loaded) return;
  const [{ copyCard }, { showPreview, hidePreview }] = loaded;
  // The plain face stays, for screen readers and where the card is too small to read.
  const holder = element("span", { className: "printed", ariaHidden: "true", inert: true }, copyCard(printed.fitted));
  holder.style.aspectRatio = `${printed.deck.width} / ${printed.deck.height}`;
  face.prepend(holder);
  scaling.observe(holder);
  face.onpointerenter = ({ pointerType }) =>
    pointerType === "mouse" && !face.closest("dialog") && showPreview(face, async () => [printed.deck, printed.face]);
  face.onpointerleave = face.onpointerdown = hidePreview;
}

/** Takes away a card that is shown enlarged, which may no longer be the viewer's to see. */
export const hideEnlarged = () => loaded?.[1].hidePreview();

/**
 * Lays the printed card of that name on a face, now or when it has loaded.
 * @param {HTMLElement} face
 * @param {string} name
 */
export function addPrinted(face, name) {
  if (!library) return;
  const known = ready.get(name);
  if (known !== undefined) return lay(face, known);
  // The plain face serves if the cards don't load.
  const preparing = coming.get(name) ?? prepare(name).catch(() => null);
  coming.set(name, preparing);
  preparing.then((printed) => {
    ready.set(name, printed);
    if (face.isConnected) lay(face, printed);
  });
}
