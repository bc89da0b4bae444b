// Shows a term's definition beside it: on hover, on focus, or on a tap. Without this, the browser
// shows the link's title.

import { element } from "./element.js";

const GAP = 6;
const MARGIN = 8;
/** Time for the pointer to cross from a term to its definition. */
const GRACE_MS = 200;

/** @type {Map<string, Promise<Document>>} The pages that define terms, by address. */
const pages = new Map();

/**
 * The links in a term's definition. A title holds only text, so they are read from the page that defines it.
 * @param {HTMLAnchorElement} term
 */
async function linksOf({ href, hash }) {
  const address = href.slice(0, -hash.length);
  const read = async () => new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const isHere = address === location.origin + location.pathname;
  if (!isHere && location.protocol === "file:") return [];
  if (!isHere && !pages.has(address)) pages.set(address, read());
  const page = (await pages.get(address)) ?? document;
  const definition = page.getElementById(decodeURIComponent(hash.slice(1)));
  const links = definition?.querySelectorAll("a[href]:not(:is(.places, .footnote-reference, dfn, dt) a)") ?? [];
  return [...links].map((link) => {
    const before = page.createRange();
    before.setStartAfter(definition?.querySelector("dfn, dt") ?? link);
    before.setEndBefore(link);
    const text = (link.textContent ?? "").trim().replace(/\s+/g, " ");
    // The same words may stand earlier in the definition, as plain text.
    const earlier = String(before).replace(/\s+/g, " ").split(text).length - 1;
    return { text, earlier, url: new URL(link.getAttribute("href") ?? "", address).href };
  });
}

/**
 * The term itself is the keyboard's way to the definition and its links.
 * @param {string} href
 * @param {string} textContent
 */
const linkTo = (href, textContent) => element("a", { href, textContent, tabIndex: -1 });

/**
 * @param {string} summary
 * @param {Awaited<ReturnType<typeof linksOf>>} links
 */
function linked(summary, links) {
  const parts = [];
  let done = 0;
  for (const { text, earlier, url } of links) {
    const start = summary.split(text, earlier + 1).join(text).length;
    if (!text || start < done || !summary.startsWith(text, start)) continue;
    parts.push(summary.slice(done, start), linkTo(url, text));
    done = start + text.length;
  }
  return [...parts, summary.slice(done)];
}

/** @param {Iterable<HTMLAnchorElement>} terms */
export function explainTerms(terms) {
  const card = element("div", { id: "rp:definition", className: "term-card", role: "tooltip", popover: "manual" });
  document.body.append(card);

  /** @type {HTMLAnchorElement | undefined} */
  let shown;
  let leaving = 0;

  const hide = () => {
    if (shown) card.hidePopover();
    shown = undefined;
  };
  const stay = () => clearTimeout(leaving);
  const leave = (/** @type {PointerEvent} */ event) => {
    stay();
    if (event.pointerType !== "touch" && !shown?.matches(":focus-visible")) leaving = window.setTimeout(hide, GRACE_MS);
  };

  /** @param {HTMLAnchorElement} term */
  const show = (term) => {
    stay();
    if (shown === term) return;
    const summary = term.getAttribute("aria-description") ?? "";
    const text = element("span", { textContent: summary });
    card.replaceChildren(linkTo(term.href, term.dataset.term ?? ""), text);
    linksOf(term).then(
      (links) => text.replaceChildren(...linked(summary, links)),
      // The definition stays as text, and the next one tries again.
      () => pages.clear(),
    );
    if (!shown) card.showPopover();
    shown = term;
    place(card, term);
  };

  for (const term of terms) {
    term.setAttribute("aria-description", term.title);
    term.removeAttribute("title");
    let isFirstTap = false;
    term.addEventListener("pointerdown", (event) => (isFirstTap = event.pointerType !== "mouse" && shown !== term));
    term.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && show(term));
    term.addEventListener("pointerleave", leave);
    term.addEventListener("focus", () => term.matches(":focus-visible") && show(term));
    term.addEventListener("blur", ({ relatedTarget }) => {
      if (shown === term && !(relatedTarget instanceof Node && card.contains(relatedTarget))) hide();
    });
    term.addEventListener("click", (event) => {
      if (!isFirstTap) return hide();
      isFirstTap = false;
      event.preventDefault();
      show(term);
    });
  }
  card.addEventListener("pointerenter", stay);
  card.addEventListener("pointerleave", leave);
  card.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && hide());
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener(
    "pointerdown",
    ({ target }) => target instanceof Node && !card.contains(target) && !shown?.contains(target) && hide(),
  );
  // A table that scrolls sideways carries its terms along.
  addEventListener("scroll", () => shown && place(card, shown), { capture: true, passive: true });
  addEventListener("resize", () => shown && place(card, shown));
}

/**
 * Below the term if there is room, and always inside the window.
 * @param {HTMLElement} card
 * @param {HTMLElement} term
 */
function place(card, term) {
  const { left, right, top, bottom } = term.getBoundingClientRect();
  const fitsBelow = bottom + GAP + card.offsetHeight < innerHeight || top < GAP + card.offsetHeight;
  const farthest = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
  const wanted = getComputedStyle(card).direction === "rtl" ? right + MARGIN - card.offsetWidth : left - MARGIN;
  card.style.left = `${Math.max(MARGIN, Math.min(wanted, farthest))}px`;
  card.style.top = `${fitsBelow ? bottom + GAP : top - GAP - card.offsetHeight}px`;
}
