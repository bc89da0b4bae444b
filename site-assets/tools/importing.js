// Taking back a file from "Export everything". What is here already is replaced only on request.

import { counted, listed, say } from "../words.js";
import { element } from "./dom.js";
import { areEdits } from "./edits.js";

/** @import {Store, StoredRecord} from "./store.js" */

/** Kinds that a person has many of, under ids that mean nothing. @type {Record<string, (count: number) => string>} */
const COLLECTIONS = {
  build: (count) => counted(count, "{count} build", "{count} builds"),
  game: (count) => counted(count, "{count} saved game", "{count} saved games"),
};
/** Kinds that only remember a place or a preference. This browser's own are kept, and aren't worth a word. */
const SETTINGS = new Set(["workshop", "play", "tuner"]);
/** @type {Record<string, string>} */
const NAMES = { tuning: say("the Tuner's edits"), bench: say("what is typed into the bench") };

const namesOf = (/** @type {StoredRecord[]} */ records) => [
  ...new Set(records.map(({ kind }) => (Object.hasOwn(NAMES, kind) ? NAMES[kind] : say("other saved work")))),
];

/** Whether a record is fit to store, as far as can be told without its tool. @param {StoredRecord} record */
export const isImportable = ({ kind, value }) => kind !== "tuning" || areEdits(value);

/** @param {number} count Of the records that can't be read. */
export const leftOut = (count) =>
  count > 0
    ? [counted(count, "Left out {count} record that can't be read.", "Left out {count} records that can't be read.")]
    : [];

/**
 * Adds those that aren't here yet. One whose id is taken gets another, and both are kept.
 * @param {Store} store
 * @param {string} kind
 * @param {StoredRecord[]} records
 */
function addToCollection(store, kind, records) {
  const here = store.list(kind);
  const texts = new Set(here.map(({ value }) => JSON.stringify(value)));
  const taken = new Set([...here, ...records].map(({ id }) => id));
  for (const { id, value } of records) {
    if (texts.has(JSON.stringify(value))) continue;
    let free = id;
    if (!store.isFree(kind, id)) for (let copy = 2; taken.has(free); copy++) free = `${id}-${copy}`;
    taken.add(free);
    store.adopt(kind, free, value);
  }
}

/**
 * @param {Store} store
 * @param {StoredRecord[]} clashes
 */
function offerToReplace(store, clashes) {
  const names = listed(namesOf(clashes));
  const own = clashes.map((record) => ({ ...record, value: store.read(record.kind, record.id) }));
  const words = element("span");
  const swap = element("button", { type: "button" });
  /** @param {boolean} isReplaced */
  function show(isReplaced) {
    words.textContent = isReplaced
      ? say("Replaced {names} with the file's.", { names })
      : say("The file and this browser differ in {names}. This browser's are kept.", { names });
    swap.textContent = isReplaced ? say("Put mine back") : say("Use the file's");
    swap.onclick = () => {
      for (const { kind, id, value } of isReplaced ? own : clashes) store.adopt(kind, id, value);
      show(!isReplaced);
    };
  }
  show(false);
  return element("p", {}, words, " ", swap);
}

/**
 * Stores the records, and gives what to tell their owner.
 * @param {Store} store
 * @param {StoredRecord[]} records
 * @param {string[]} [others] What the caller has imported itself, such as "2 rosters".
 * @returns {(Node | string)[]}
 */
export function importRecords(store, records, others = []) {
  const counts = Object.entries(COLLECTIONS).flatMap(([kind, countOf]) => {
    const ofKind = records.filter((record) => record.kind === kind);
    addToCollection(store, kind, ofKind);
    return ofKind.length > 0 ? [countOf(ofKind.length)] : [];
  });
  const [added, clashes] = /** @type {StoredRecord[][]} */ ([[], []]);
  for (const record of records.filter(({ kind }) => !Object.hasOwn(COLLECTIONS, kind))) {
    const { kind, id, value } = record;
    const here = store.read(kind, id);
    if (here === null) store.adopt(kind, id, value);
    if (SETTINGS.has(kind)) continue;
    (here === null || JSON.stringify(here) === JSON.stringify(value) ? added : clashes).push(record);
  }
  const all = [...counts, ...others, ...namesOf(added).filter((name) => !namesOf(clashes).includes(name))];
  return [
    all.length > 0 ? say("Imported {things}.", { things: listed(all) }) : say("The file has nothing to add."),
    ...(clashes.length > 0 ? [offerToReplace(store, clashes)] : []),
  ];
}

/**
 * Imports what the tools of any book store, and leaves what only a built-in game's own can check.
 * @param {Store} store
 * @param {{records: StoredRecord[], unreadable: number}} exported
 */
export function importCommon(store, { records, unreadable }) {
  const common = records.filter(({ kind }) => kind === "game" || Object.hasOwn(NAMES, kind));
  const fit = common.filter(isImportable);
  return [...importRecords(store, fit), ...leftOut(unreadable + common.length - fit.length)];
}
