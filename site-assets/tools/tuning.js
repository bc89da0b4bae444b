// Keeps the Tuner's edits from one visit to the next, and says on every tool that they are in force.

import { counted, say, sayWith } from "../words.js";
import { element } from "./dom.js";
import { areEdits, dotted } from "./edits.js";

/** @import {Edit, Lapse} from "./edits.js" */

/**
 * Takes the newest build's examples, pages and cells into the book.
 * @param {import("./shell.js").Book} book
 * @returns {Promise<boolean>} False if more than those has changed.
 */
async function renewBook(book) {
  const page = new DOMParser().parseFromString(
    await (await fetch(location.href, { cache: "no-cache" })).text(),
    "text/html",
  );
  const { examples, pages, cell_words, ...rest } = JSON.parse(page.getElementById("rp:tool")?.textContent ?? "{}");
  if (
    !examples ||
    Object.entries(rest).some(([key, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(book, key)))
  )
    return false;
  Object.assign(book, { examples, pages, cell_words });
  return true;
}

/**
 * Tells of each build that the tools have taken up with no reload.
 * @param {() => unknown} listener
 */
export function afterBuild(listener) {
  addEventListener("rulepress:built", async (event) => {
    if (!(event instanceof CustomEvent) || event.detail.length === 0) return;
    const areTaken = await Promise.all(event.detail).catch(() => [false]);
    if (!areTaken.includes(false)) listener();
  });
}

/**
 * @param {Pick<import("./shell.js").Services, "engine" | "store" | "book">} services
 * @param {HTMLElement} board Where notices go.
 * @param {string | undefined} tuner The Tuner's address.
 */
export function keepTuning({ engine: { tuning }, store, book }, board, tuner) {
  const banner = element("div", { className: "tuned", role: "status", hidden: true });
  board.before(banner);
  /** What storage is known to hold. Only a change from it is written, so two tabs don't answer each other for ever. */
  let known = "[]";
  let restoring = 0;
  let hasTuned = false;

  function keep() {
    const edits = tuning.edits();
    if (restoring > 0 || JSON.stringify(edits) === known) return;
    known = JSON.stringify(edits);
    if (edits.length > 0) store.write("tuning", "edits", edits);
    else store.remove("tuning", "edits");
  }

  /** @param {Edit[]} edits */
  async function reset(edits) {
    await tuning.set([]);
    const undo = element("button", { onclick: () => tuning.restore(edits).then(tell) }, say("Undo"));
    banner.replaceChildren(
      element("p", {}, say("The published data is in force again.")),
      undo,
      element("button", { onclick: draw }, say("Dismiss")),
    );
    banner.hidden = false;
    undo.focus();
  }

  function draw() {
    const edits = tuning.edits();
    const count = counted(
      edits.length,
      "{count} value differs from the published rules, in this browser only.",
      "{count} values differ from the published rules, in this browser only.",
    );
    const words = element("p", {}, element("strong", {}, say("Tuned data.")), ` ${count} `);
    if (tuner) words.append(element("a", { href: tuner }, say("See the Tuner")));
    banner.replaceChildren(
      ...(edits.length > 0 ? [words, element("button", { onclick: () => reset(edits) }, say("Reset"))] : []),
    );
    banner.hidden = edits.length === 0;
  }

  /** @param {Lapse[]} lapses */
  function tell(lapses) {
    if (lapses.length === 0) return;
    const lines = lapses.map(({ edit, cause }) => {
      const values = { path: element("code", {}, dotted(edit.path)), value: edit.now ?? say("nothing") };
      if (cause === "gone")
        return element("p", {}, ...sayWith("{path}, which you set to {value}, is no longer in the data.", values));
      const words =
        cause === "changed"
          ? sayWith("{path}, which you set to {value}, has been published with another value.", values)
          : sayWith("{path}, which you set to {value}, doesn't suit the rest of the new data.", values);
      return element("p", {}, ...words);
    });
    const dismiss = element(
      "div",
      { className: "actions" },
      element("button", { onclick: () => notice.remove() }, say("Dismiss")),
    );
    const title = element("strong", {}, say("The published data has changed, and these edits no longer apply"));
    const notice = element("div", { className: "problem", role: "alert" }, title, ...lines, dismiss);
    board.append(notice);
  }

  /**
   * @param {boolean} isOwn Another tab's edits may be to newer data than this one has, so they are left as they are.
   */
  async function restore(isOwn) {
    const stored = store.read("tuning", "edits") ?? [];
    if (!areEdits(stored)) return store.reject("tuning", "edits");
    if (JSON.stringify(stored) === JSON.stringify(tuning.edits())) return;
    restoring++;
    // If the engine can't start, each tool says so.
    const lapses = await tuning.restore(stored).catch(() => null);
    restoring--;
    known = JSON.stringify(isOwn ? stored : tuning.edits());
    if (!lapses || !isOwn) return;
    tell(lapses);
    keep();
  }

  tuning.subscribe(keep);
  tuning.subscribe(draw);
  tuning.subscribe(() => (hasTuned ||= tuning.isTuned()));
  store.subscribe("tuning", ({ id, elsewhere }) => id === "edits" && elsewhere && restore(false));
  restore(true);

  // The dev server would reload the page. Someone who has been tuning has a place and results to keep.
  addEventListener("rulepress:built", (event) => {
    if (!hasTuned || !(event instanceof CustomEvent)) return;
    const takeUp = async () => {
      const lapses = await tuning.republish();
      tell(lapses ?? []);
      return lapses !== null;
    };
    event.detail.push(takeUp(), renewBook(book));
  });
}
