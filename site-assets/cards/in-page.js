// Cards in a reading page: their text fitted, their size kept within the column, a gallery's filter,
// and a card shown when its link is pointed at.

import { element } from "../element.js";
import { capital } from "../words.js";
import { PIXELS_PER_MILLIMETER, fitCards } from "./card.js";
import { offerFilter } from "./filter.js";
import { previewLinks } from "./preview.js";

/** Cards are made smaller to fit another in a row, but no smaller than this. */
const LEAST_SCALE = 0.66;
/** A token is shown at least this wide, in millimeters. */
const LEAST_WIDTH = 32;

/** @type {(card: Element) => number} */
const widthOf = (card) => Number(getComputedStyle(card).getPropertyValue("--card-across")) * PIXELS_PER_MILLIMETER;

/** @param {HTMLElement} holder */
function scale(holder) {
  const card = holder.querySelector(".deck-card");
  const isGallery = holder.matches(".deck-gallery");
  const room = (holder.matches(".row-card") ? holder.parentElement : holder)?.clientWidth;
  if (!card || !room) return;
  const [width, gap] = [widthOf(card), parseFloat(getComputedStyle(holder).columnGap) || 0];
  const wanted = isGallery ? Math.max(1, (LEAST_WIDTH * PIXELS_PER_MILLIMETER) / width) : 1;
  const shareWith = (/** @type {number} */ count) => Math.floor((room + gap) / count - gap) / width;
  const more = Math.ceil((room + gap) / (width * wanted + gap));
  const isCrowded = holder.children.length >= more && !holder.matches(".row-card") && shareWith(more) >= LEAST_SCALE;
  holder.style.setProperty("--card-scale", String(Math.min(wanted, shareWith(isCrowded ? more : 1))));
}

/** @param {HTMLElement[]} cards */
async function fit(cards) {
  const problems = await fitCards(cards);
  // Only the author can mend a card, and sees the site on their own machine.
  const isForAuthor = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  cards.forEach((card, at) => {
    if (!isForAuthor || !card.closest(".deck-gallery")) return;
    card.parentElement?.append(...problems[at].map((it) => element("p", { className: "misfit" }, `${capital(it)}.`)));
  });
}

const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main .deck-card")]);
const holders = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".deck-gallery, .deck-row, .row-card")]);
holders.forEach(scale);
addEventListener("resize", () => holders.forEach(scale));
const gallery = document.querySelector(".deck-gallery");
previewLinks();
fit(cards).then(() => gallery instanceof HTMLElement && offerFilter(gallery));
