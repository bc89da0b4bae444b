// Shrinks a card's text until it is inside its box and the safe margin, or says why it can't be.
//
// The book's PDF holds this file as it is, so it imports nothing.
//
// No template has to mark its boxes. A text's box is the nearest element around it that it spills
// out of. All cards take each step together, so that the browser lays the page out once a step.

/** Halvings of the range of sizes. Six come within 2% of the largest that fits. */
const STEPS = 6;
/** Shrinking one box can show that another is too small. */
const PASSES = 3;
/** A line's rectangle is taller than its letters by about this share, at the top and at the bottom. */
const LEADING = 0.2;
const LINE_SLACK = 0.06;
/** A picture with fewer pixels to the inch prints blurred. */
const LEAST_RESOLUTION = 100;
const SLACK_MILLIMETERS = 0.15;
const POINTS_PER_MILLIMETER = 72 / 25.4;
const UNSEEN = "style, script, title, desc, .spoken, .rp-under";

/**
 * @typedef {object} Run The text that stands directly in one element.
 * @property {HTMLElement} element
 * @property {(Range | Element)[]} pieces Its words and its icons.
 * @property {HTMLElement[]} boxes The elements that must hold it, from the inside out.
 * @property {number} least The smallest that its font may be.
 * @property {number} zoom How much an SVG enlarges it.
 * @property {number} spacing The height of its lines over that of its font, or NaN if the font decides.
 * @typedef {{box: HTMLElement, runs: Run[], isOfMargin: boolean}} Spill
 */

/** Where a box has room for text: inside its borders and its padding. @param {HTMLElement} box */
function contentOf(box) {
  const [outer, style] = [box.getBoundingClientRect(), getComputedStyle(box)];
  const length = (/** @type {string} */ name) => parseFloat(style.getPropertyValue(name)) || 0;
  const [top, right, bottom, left] = ["top", "right", "bottom", "left"].map(
    (side) => length(`padding-${side}`) + length(`border-${side}-width`),
  );
  const zoom = outer.width / box.offsetWidth;
  // The sides of a box that is turned are not where its style says.
  if (!(Math.abs(outer.height / box.offsetHeight - zoom) < zoom * 0.1) || style.rotate !== "none") return outer;
  const [width, height] = [outer.width - (left + right) * zoom, outer.height - (top + bottom) * zoom];
  return new DOMRect(outer.x + left * zoom, outer.y + top * zoom, width, height);
}

class Fitting {
  /** @param {HTMLElement} card */
  constructor(card) {
    const style = getComputedStyle(card);
    const number = (/** @type {string} */ name) => Number(style.getPropertyValue(`--card-${name}`));
    this.card = card;
    this.trim = /** @type {HTMLElement} */ (card.shadowRoot?.querySelector(".rp-trim:not(.rp-under)"));
    this.across = number("across");
    this.down = number("down");
    this.margin = number("margin");
    this.smallest = number("smallest");
    this.runs = this.trim?.offsetWidth ? this.#findRuns() : [];
  }

  #findRuns() {
    const pixels = this.trim.offsetWidth / this.across;
    /** @type {Map<HTMLElement, Run>} */
    const runs = new Map();
    const parts = document.createTreeWalker(this.trim, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let part = parts.nextNode(); part; part = parts.nextNode()) {
      const element = part.parentElement;
      const isShown = part instanceof Element ? part.matches(".icon:not(.medal *)") : part.nodeValue?.trim();
      if (!element || !isShown || element.closest(UNSEEN)) continue;
      const style = getComputedStyle(element);
      const [size, zoom] = [parseFloat(style.fontSize), this.#zoomOf(element)];
      const least = Math.min(size, (this.smallest * pixels) / zoom);
      const spacing = parseFloat(style.lineHeight) / size;
      const run = runs.get(element) ?? { element, pieces: [], boxes: this.#boxesAround(element), least, spacing, zoom };
      const range = new Range();
      range.selectNode(part);
      run.pieces.push(part instanceof Element ? part : range);
      runs.set(element, run);
    }
    return [...runs.values()];
  }

  /** How much an SVG enlarges what is drawn in it. @param {Element} element */
  #zoomOf(element) {
    const drawn = /** @type {SVGGraphicsElement | null} */ (element.closest("text, foreignObject"));
    const matrix = drawn?.getCTM();
    return matrix ? Math.hypot(matrix.a, matrix.b) : 1;
  }

  /** What is placed by coordinates may stand outside its parents, unless they cut it off. @param {HTMLElement} inner */
  #boxesAround(inner) {
    const boxes = [];
    let isPlaced = false;
    for (let box = inner; box !== this.trim; box = /** @type {HTMLElement} */ (box.parentElement)) {
      const { display, position, overflowY } = getComputedStyle(box);
      const isDrawing = box instanceof SVGElement && !(box instanceof SVGForeignObjectElement);
      const isBlock = !isDrawing && !["inline", "contents"].includes(display);
      if (isBlock && (!isPlaced || overflowY !== "visible")) boxes.push(box);
      isPlaced ||= position === "absolute" || box instanceof SVGElement;
    }
    return boxes;
  }

  /**
   * Whether a point is at least the margin inside the cut.
   * @param {number} x In millimeters from the middle, as is `y`.
   * @param {number} y
   */
  #isSafe(x, y) {
    const inset = this.margin - SLACK_MILLIMETERS;
    const [a, b] = [this.across / 2, this.down / 2];
    if (this.card.dataset.shape === "round") return Math.hypot(x / (a - inset), y / (b - inset)) <= 1;
    if (x > a - inset || y > b - inset) return false;
    if (this.card.dataset.shape !== "hex") return true;
    const [along, long, aside, short] = a >= b ? [x, a, y, b] : [y, b, x, a];
    return (short * (long - along) - (long / 2) * aside) / Math.hypot(short, long / 2) >= inset;
  }

  /**
   * The box that a run spills out of, or the trim if it only crosses the margin.
   * @param {Run} run
   */
  #spilled({ element, pieces, boxes, spacing, zoom }) {
    const cut = this.trim.getBoundingClientRect();
    const unit = cut.width / this.across;
    const lines = pieces.flatMap((piece) => [...piece.getClientRects()]).filter(({ width }) => width > 0);
    const size = (parseFloat(getComputedStyle(element).fontSize) * zoom * cut.width) / this.trim.offsetWidth;
    const less = (/** @type {(height: number) => number} */ leading) =>
      lines.map(({ x, y, width, height }) => {
        const each = leading(Math.min(height, 2 * size));
        return new DOMRect(x, y + each, width, height - 2 * each);
      });
    // A box must hold its lines, which may be set closer than the font is tall. A margin need only clear the letters.
    const set = less((height) => Math.max(0, (height - size * spacing) / 2 || 0) + height * LINE_SLACK);
    const inked = less((height) => height * LEADING);
    const slack = SLACK_MILLIMETERS * unit;
    const box = boxes.find((box) => {
      const { left, right, top, bottom } = contentOf(box);
      const isOut = (/** @type {DOMRect} */ line) =>
        Math.max(left - line.left, line.right - right, top - line.top, line.bottom - bottom) > slack;
      return set.some(isOut);
    });
    const farthest = (/** @type {number[]} */ [low, high, middle]) => Math.max(middle - low, high - middle) / unit;
    const isSafe = (/** @type {DOMRect} */ { left, right, top, bottom }) =>
      this.#isSafe(farthest([left, right, cut.x + cut.width / 2]), farthest([top, bottom, cut.y + cut.height / 2]));
    return box ?? (inked.every(isSafe) ? undefined : this.trim);
  }

  /** The innermost boxes that are too small, each with all the text in it. @returns {Spill[]} */
  spills() {
    /** @type {Map<HTMLElement, Spill>} */
    const spills = new Map();
    for (const run of this.runs) {
      const spilled = this.#spilled(run);
      if (!spilled) continue;
      const isOfMargin = spilled === this.trim;
      // A line that is too wide crosses the margin alone, but one that is too low was pushed there.
      const own = run.element.closest("text") ?? run.boxes[0] ?? run.element;
      const around = this.#isAtFoot(run) ? (run.boxes.at(-1) ?? own) : own;
      const box = /** @type {HTMLElement} */ (isOfMargin ? around : spilled);
      const runs = this.runs.filter(({ element }) => box.contains(element));
      spills.set(box, { box, runs, isOfMargin });
    }
    const boxes = [...spills.keys()];
    return [...spills.values()].filter(({ box }) => !boxes.some((other) => other !== box && box.contains(other)));
  }

  /** @param {Run} run */
  #isAtFoot({ element }) {
    const cut = this.trim.getBoundingClientRect();
    const isTapered = this.card.dataset.shape !== "rectangle";
    return isTapered || element.getBoundingClientRect().bottom > cut.bottom - (this.margin * cut.height) / this.down;
  }

  /** @param {Spill} spill */
  fits({ box, runs, isOfMargin }) {
    return runs.every((run) => {
      const spilled = this.#spilled(run);
      return !spilled || (!isOfMargin && !box.contains(spilled));
    });
  }

  /** @param {Spill} spill */
  complaint({ runs, isOfMargin }) {
    const culprit = isOfMargin ? runs.find((run) => this.#spilled(run)) : runs[0];
    const words = (culprit?.element.textContent ?? "").trim().replace(/\s+/g, " ");
    const quoted = `“${words.length > 30 ? `${words.slice(0, 28).trimEnd()}…` : words}”`;
    const round = (/** @type {number} */ figure) => Math.round(figure * 10) / 10;
    return isOfMargin
      ? `its text ${quoted} is outside the safe margin of ${round(this.margin)} mm`
      : `its text ${quoted} doesn't fit, even at ${round(this.smallest * POINTS_PER_MILLIMETER)} pt`;
  }
}

/** @type {(runs: Run[], sizes: number[], share: number) => void} */
function resize(runs, sizes, share) {
  runs.forEach(({ element, least }, at) =>
    element.style.setProperty("font-size", `${Math.max(least, sizes[at] * share)}px`, "important"),
  );
}

/** @param {{fitting: Fitting, spill: Spill}[]} spills */
function shrink(spills) {
  const searches = spills.map(({ fitting, spill }) => {
    const sizes = spill.runs.map(({ element }) => parseFloat(getComputedStyle(element).fontSize));
    const floor = Math.min(...spill.runs.map(({ least }, at) => least / sizes[at]));
    return { fitting, spill, sizes, smaller: floor, larger: 1 };
  });
  for (let step = 0; step < STEPS; step++) {
    const shares = searches.map((search) => (search.smaller + search.larger) / 2);
    searches.forEach(({ spill, sizes }, at) => resize(spill.runs, sizes, shares[at]));
    searches.forEach((search, at) => {
      search[search.fitting.fits(search.spill) ? "smaller" : "larger"] = shares[at];
    });
  }
  for (const { spill, sizes, smaller } of searches) resize(spill.runs, sizes, smaller);
  // Text that was put too near the edge is no better for being small.
  const hopeless = searches.filter(({ fitting, spill }) => spill.isOfMargin && !fitting.fits(spill));
  for (const { spill, sizes } of hopeless) resize(spill.runs, sizes, 1);
}

/** CSS from a sheet, made fit to stand in another. @type {(css: string, sheet: StyleSheet) => string} */
export const withWholeAddresses = (css, { href }) =>
  css.replace(/url\("([^"#][^"]*)"\)/g, (_, url) => `url("${new URL(url, href ?? document.baseURI)}")`);

/** @type {Set<string>} */
const fontsShared = new Set();

/** A font is known only if the page itself declares it. @param {ShadowRoot} root */
function shareFonts(root) {
  const sheets = [...root.styleSheets].filter(({ href }) => !href || href.endsWith("/cards/custom.css"));
  for (const sheet of sheets) {
    if (sheet.href && fontsShared.has(sheet.href)) continue;
    fontsShared.add(sheet.href ?? "");
    for (const rule of sheet.cssRules) {
      if (!(rule instanceof CSSFontFaceRule) || fontsShared.has(rule.cssText)) continue;
      fontsShared.add(rule.cssText);
      const textContent = withWholeAddresses(rule.cssText, sheet);
      document.head.append(Object.assign(document.createElement("style"), { textContent }));
    }
  }
}

/** Resolves once a style sheet or a picture has loaded, or has failed to. @param {HTMLLinkElement | HTMLImageElement} part */
export function arrival(part) {
  if (part instanceof HTMLImageElement ? part.complete : part.sheet) return undefined;
  return new Promise((resolve) => ["load", "error"].forEach((type) => part.addEventListener(type, resolve)));
}

/** @param {Fitting} fitting */
function pictureFaults({ trim }) {
  const pictures = [...(trim?.querySelectorAll("img") ?? [])].filter(({ src }) => src && !/\.svg$/i.test(src));
  return pictures.flatMap((picture) => {
    const { naturalWidth, naturalHeight, offsetWidth, offsetHeight } = picture;
    const name = decodeURIComponent(picture.src.split("/").at(-1) ?? "");
    if (naturalWidth === 0) return [`its picture “${name}” can't be shown`];
    const resolution = 96 * Math.max(naturalWidth / offsetWidth, naturalHeight / offsetHeight);
    const isBlurred = resolution < LEAST_RESOLUTION && getComputedStyle(picture).imageRendering === "auto";
    return isBlurred
      ? [`its picture “${name}” has only ${naturalWidth} by ${naturalHeight} pixels, and will blur`]
      : [];
  });
}

/** How each letter is drawn, by its font and itself. @type {Map<string, string>} */
const shapes = new Map();

/** @type {(letter: string, family: string) => string} */
function shapeOf(letter, family) {
  const known = shapes.get(family + letter);
  if (known) return known;
  const canvas = new OffscreenCanvas(24, 24).getContext("2d", { willReadFrequently: true });
  if (!canvas) return letter;
  canvas.font = `16px ${family}`;
  canvas.fillText(letter, 2, 18);
  shapes.set(family + letter, canvas.getImageData(0, 0, 24, 24).data.join());
  return shapes.get(family + letter) ?? letter;
}

/** A letter that no font has is drawn as the same box as one that doesn't exist. @param {Fitting} fitting */
function letterFaults({ runs }) {
  const lacking = runs.flatMap(({ element }) => {
    const rare = element.textContent?.match(/[^\0-\u024f\p{C}\p{M}\p{Z}\p{P}]/gu) ?? [];
    const family = rare.length > 0 ? getComputedStyle(element).fontFamily : "";
    return rare.filter((letter) => shapeOf(letter, family) === shapeOf("\u{10fffd}", family));
  });
  return lacking.length > 0 ? [`no font here has its “${lacking[0]}”`] : [];
}

/**
 * Fits cards that are in the page, and gives what is wrong with each.
 * @param {HTMLElement[]} cards
 * @returns {Promise<string[][]>}
 */
export async function fitCards(cards) {
  const roots = cards.flatMap((card) => card.shadowRoot ?? []);
  const parts = roots.flatMap((root) => [...root.querySelectorAll("link"), ...root.querySelectorAll("img")]);
  await Promise.all(parts.map(arrival));
  roots.forEach(shareFonts);
  // Laying the cards out is what asks for their fonts.
  cards.at(-1)?.getBoundingClientRect();
  await document.fonts.ready;

  const fittings = cards.map((card) => new Fitting(card));
  const spillsOf = (/** @type {Fitting[]} */ some) =>
    some.flatMap((fitting) => fitting.spills().map((spill) => ({ fitting, spill })));
  let spills = spillsOf(fittings);
  for (let pass = 0; pass < PASSES && spills.length > 0; pass++) {
    shrink(spills);
    spills = spillsOf([...new Set(spills.map(({ fitting }) => fitting))]);
  }
  /** @type {Map<Fitting, string[]>} */
  const complaints = new Map(fittings.map((fitting) => [fitting, []]));
  for (const { fitting, spill } of spills) complaints.get(fitting)?.push(fitting.complaint(spill));
  for (const [fitting, found] of complaints) found.push(...pictureFaults(fitting), ...letterFaults(fitting));
  return [...complaints.values()];
}
