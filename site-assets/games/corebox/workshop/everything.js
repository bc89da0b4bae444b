// Importing an export of everything. The Workshop checks its own records, and brings each roster back whole.

import { importRecords, isImportable, leftOut } from "../../../tools/importing.js";
import { counted, say } from "../../../words.js";
import { FIRST_ROSTER, MADE_NAMES, filledSlots, savedRoster } from "../roster.js";
import { Refusal } from "./refusal.js";
import { isBlank, isSame, newId } from "./state.js";

/**
 * @import {StoredRecord} from "../../../tools/store.js"
 * @typedef {{name: string, slots: ReturnType<typeof filledSlots>}} Roster
 */

const SLOT_ID = /^([^.]+)\.(\d\d?)$/;

/**
 * @param {import("./armory.js").Armory} armory
 * @param {StoredRecord} record
 */
async function isReadable(armory, record) {
  const { kind, id, value } = record;
  if (kind === "slot" && !SLOT_ID.test(id)) return false;
  if (kind !== "slot" && kind !== "build") return isImportable(record);
  try {
    await armory.draft(value);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return false;
  }
}

/**
 * @param {StoredRecord[]} records
 * @returns {Map<string, Roster>} By id.
 */
function rostersIn(records) {
  /** @type {Map<string, Roster>} */
  const rosters = new Map();
  for (const { kind, id, value } of records.toSorted((one, other) => (one.id < other.id ? -1 : 1))) {
    if (kind !== "roster" && kind !== "slot") continue;
    const [, owner = id, index] = (kind === "slot" && id.match(SLOT_ID)) || [];
    const roster = rosters.get(owner) ?? { name: MADE_NAMES.first, slots: [] };
    rosters.set(owner, roster);
    if (kind === "slot") roster.slots.push({ index: Number(index), build: value });
    else if (value.name) roster.name = String(value.name);
  }
  return rosters;
}

/**
 * Adds a roster unless it is here already, and gives its id here. It is never mixed with another.
 * @param {import("./rosters.js").Rosters} rosters
 * @param {string} id
 * @param {Roster} roster
 */
function addRoster(rosters, id, { name, slots }) {
  const { store } = rosters;
  const here = rosters.all();
  const marked = MADE_NAMES.imported(name);
  const twin = here.find((own) => [name, marked].includes(own.name) && isSame(filledSlots(store, own.id), slots));
  if (twin) return twin.id;
  const isFree =
    store.isFree("roster", id) &&
    !savedRoster(store, id) &&
    slots.every(({ index }) => store.isFree("slot", `${id}.${index}`));
  const free = isFree ? id : newId();
  const isNameTaken = here.some((own) => own.id !== free && own.name === name);
  store.write("roster", free, { name: isNameTaken ? marked : name });
  for (const { index, build } of slots) store.write("slot", `${free}.${index}`, build);
  return free;
}

/**
 * Gives what the file's owner should know. Records that can't be read don't cost it the rest.
 * @param {{records: StoredRecord[], unreadable: number}} exported
 * @param {import("./rosters.js").Rosters} rosters
 */
export async function takeInEverything(exported, rosters) {
  const { armory, stand, store } = rosters;
  const areReadable = await Promise.all(exported.records.map((record) => isReadable(armory, record)));
  const records = exported.records.filter((_, index) => areReadable[index]);
  if (records.length === 0) throw new Refusal("", [say("It holds nothing that can be read.")]);
  const valueOf = (/** @type {string} */ kind, /** @type {unknown} */ id) =>
    records.find((record) => record.kind === kind && record.id === id)?.value;

  const hadMechs = savedRoster(store) !== null;
  const places = new Map([...rostersIn(records)].map(([id, roster]) => [id, addRoster(rosters, id, roster)]));
  const inUse = places.get(valueOf("workshop", "roster") ?? FIRST_ROSTER) ?? places.get(FIRST_ROSTER);
  if (inUse && !hadMechs) rosters.choose(inUse);

  const rest = records.filter(({ kind }) => !["roster", "slot", "workshop"].includes(kind));
  const said = importRecords(
    store,
    rest,
    places.size > 0 ? [counted(places.size, "{count} roster", "{count} rosters")] : [],
  );
  const lastOpen = valueOf("build", valueOf("workshop", "open"));
  if (lastOpen && isBlank(stand.draft.build)) await stand.open(stand.keep(lastOpen));

  const unreadable = exported.unreadable + exported.records.length - records.length;
  return [
    ...said,
    ...(hadMechs && places.size > 0 ? [say("{roster} is still the roster in use.", { roster: rosters.name })] : []),
    ...leftOut(unreadable),
  ];
}
