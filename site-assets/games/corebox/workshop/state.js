// The build on the stand, and the saved builds. Every change is stored at once.

import { Refusal } from "./refusal.js";
import { SLOTS } from "./words.js";

/**
 * @typedef {import("./armory.js").Build} Build
 * @typedef {import("./armory.js").Draft} Draft
 */

const MOST_UNDOS = 100;

export const newId = () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/** @param {Build} build */
export const isBlank = (build) => !build.name && SLOTS.every(({ id }) => !build[id]);

/**
 * A build's name and components, without any damage that it was written with.
 * @param {Build} build
 * @returns {Build}
 */
export function unworn(build) {
  const kept = new Set(["version", "name", ...SLOTS.map(({ id }) => id)]);
  return Object.fromEntries(Object.entries(build).filter(([key]) => kept.has(key)));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Stand {
  /** The record that edits go to. With none, the next edit starts one. @type {string | null} */
  id = null;
  /** The slot that this build was copied from, to be edited. @type {{roster: string, index: number} | null} */
  source = null;
  /** @type {Build[]} */
  earlier = [];
  /**
   * Each stored build as the engine opens it, by its id and text. Twins get an object each.
   * @type {Map<string, Draft>}
   */
  #opened = new Map();

  /**
   * @param {import("./armory.js").Armory} armory
   * @param {import("../../../tools/store.js").Store} store
   * @param {Draft} blank
   */
  constructor(armory, store, blank) {
    this.armory = armory;
    this.store = store;
    this.blank = blank;
    this.draft = blank;
  }

  /** @param {Build} build */
  isNewer(build) {
    return build.version > this.blank.build.version;
  }

  /** Opens everything again, once the data has changed. */
  async renew() {
    this.#opened.clear();
    this.blank = await this.armory.draft({});
    this.draft = await this.armory.draft(this.draft.build);
  }

  /** The saved builds, the newest first. */
  async saved() {
    const opened = new Map();
    const builds = [];
    for (const { id, value } of this.store.list("build").reverse()) {
      const text = JSON.stringify([id, value]);
      try {
        const draft = this.#opened.get(text) ?? { ...(await this.armory.draft(value)) };
        opened.set(text, draft);
        builds.push({ id, stored: value, draft });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.store.reject("build", id, this.isNewer(value));
      }
    }
    this.#opened = opened;
    return builds;
  }

  /**
   * Makes sure that a build is among the saved ones, and gives its id.
   * @param {Build} build
   */
  keep(build) {
    const twin = this.store.list("build").find(({ value }) => isSame(value, build));
    if (twin) return twin.id;
    const id = newId();
    this.store.write("build", id, build);
    return id;
  }

  /** @param {string} id */
  async open(id) {
    this.#put(id, await this.armory.draft(this.store.read("build", id)));
  }

  clear() {
    this.#put(null, this.blank);
  }

  /**
   * @param {string | null} id
   * @param {Draft} draft
   */
  #put(id, draft) {
    this.id = id;
    this.draft = draft;
    this.earlier = [];
    this.source = null;
    this.store.write("workshop", "open", id);
  }

  /** @param {Draft} draft */
  change(draft) {
    if (isSame(draft.build, this.draft.build)) return;
    this.earlier = [...this.earlier, this.draft.build].slice(-MOST_UNDOS);
    this.#record(draft);
  }

  /** @param {string} name */
  async rename(name) {
    this.#record(await this.armory.draft({ ...this.draft.build, name }));
  }

  async undo() {
    const build = this.earlier.pop();
    if (build) this.#record(await this.armory.draft({ ...build, name: this.draft.build.name }));
  }

  /** @param {Draft} draft */
  #record(draft) {
    // A record that isn't what the stand shows is another tab's work, or names a part that has left
    // the catalog. Either way it stays, and this build goes on as a new one.
    if (this.id === null || !isSame(this.store.read("build", this.id), this.draft.build)) this.id = newId();
    this.draft = draft;
    if (isBlank(draft.build)) this.store.remove("build", this.id);
    else this.store.write("build", this.id, draft.build);
    this.store.write("workshop", "open", this.id);
  }
}
