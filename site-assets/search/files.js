// The index's files, each fetched when it is first needed. `docs/reference/site.md` describes them.

import { say } from "../words.js";

/**
 * @typedef {{format: number, words: {files: string[], first: string[]}, text: {files: string[],
 *   sections: number[]}, folders?: [address: string, start: number, end: number][], low?: number[][]}} Root
 * @typedef {{address: string, anchor: string, above: string[], heading: string, text: string}} Section
 */

const FORMAT = 1;
/** A short start of a word may span many files, of which only so many are read. */
const MOST_WORD_FILES = 4;

/** @param {string} name @param {RequestCache} cache */
async function fetched(name, cache) {
  const response = await fetch(new URL(`index/${name}.json`, import.meta.url), { cache });
  if (!response.ok) throw new Error(say("The site answered {status}.", { status: response.status }));
  return response.json();
}

/**
 * The last place in an ordered list whose item passes, or the first place.
 * @template T
 * @param {T[]} list
 * @param {(item: T) => boolean} passes
 */
const lastOf = (list, passes) => Math.max(0, list.findLastIndex(passes));

/** The index is in the order of code points, and `<` isn't. */
const sortable = (/** @type {string} */ word) => word.replace(/[\ud800-\udfff]/g, "\uffff$&");

export async function openIndex() {
  /** @type {Root} */
  const root = await fetched("root", "no-cache");
  if (root.format !== FORMAT) throw new Error(say("The book has changed. Reload the page."));
  const firstWords = root.words.first.map(sortable);
  let size = 0;
  const firstSections = root.text.sections.map((count) => (size += count) - count);
  /** @type {Map<string, Promise<any>>} */
  const files = new Map();

  function file(/** @type {string} */ name) {
    if (!files.has(name)) files.set(name, fetched(name, "default"));
    return files.get(name);
  }

  return {
    size,
    folders: root.folders ?? [],
    low: root.low ?? [],

    /**
     * Words with their lists: `word` if the book has it, and those near it that begin with `start`.
     * @param {string} start
     * @param {string} word
     * @returns {Promise<[string, string][]>}
     */
    async words(start, word) {
      const [from, at] = [start, word].map(sortable).map((key) => lastOf(firstWords, (first) => first <= key));
      const to = Math.max(
        at,
        root.words.first.findLastIndex((first) => first.startsWith(start)),
      );
      const first = Math.max(from, at - MOST_WORD_FILES / 2);
      const names = root.words.files.slice(first, Math.min(to + 1, first + MOST_WORD_FILES));
      return (await Promise.all(names.map(file))).flatMap((words) => Object.entries(words));
    },

    /** @param {number} number @returns {Promise<Section>} */
    async section(number) {
      const at = lastOf(firstSections, (first) => first <= number);
      const [address, anchor, above, heading, text] = (await file(root.text.files[at]))[number - firstSections[at]];
      return { address, anchor, above, heading, text };
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openIndex>>} Index */

/**
 * Reads a word's list, as `crates/site/src/search/batch.rs` writes it.
 * @param {string} list
 * @param {(section: number, code: number) => void} each
 */
export function readList(list, each) {
  const [MORE, LAST] = ["(".charCodeAt(0), "]".charCodeAt(0)];
  let at = 0;
  const next = () => {
    for (let number = 0, scale = 1; ; scale *= 32) {
      const digit = list.charCodeAt(at++);
      if (!(digit < LAST)) return number + (digit - LAST) * scale;
      number += (digit - MORE) * scale;
    }
  };
  for (let section = 0; at < list.length;) each((section += next()), next());
}
