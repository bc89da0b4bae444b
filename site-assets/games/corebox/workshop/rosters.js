// Changes to the rosters. A mech that leaves one stays among the saved builds.

import { say } from "../../../words.js";
import { FIRST_ROSTER, MADE_NAMES, currentRoster, filledSlots, rosterName, shownName } from "../roster.js";
import { Refusal } from "./refusal.js";
import { isSame, newId } from "./state.js";

/** @typedef {import("./armory.js").Build} Build */

export class Rosters {
  /** @param {import("./state.js").Stand} stand */
  constructor(stand) {
    this.stand = stand;
    this.store = stand.store;
    this.armory = stand.armory;
  }

  get id() {
    return currentRoster(this.store);
  }

  /** As the reader sees it. */
  get name() {
    return shownName(rosterName(this.store, this.id));
  }

  all() {
    const ids = new Set([FIRST_ROSTER, ...this.store.list("roster").map(({ id }) => id)]);
    return [...ids].map((id) => ({ id, name: rosterName(this.store, id) }));
  }

  /** The filled slots that the engine can open. */
  async slots() {
    const roster = this.id;
    const slots = [];
    for (const { index, build } of filledSlots(this.store, roster)) {
      try {
        if (!/^\d\d?$/.test(String(index))) throw new Refusal("", []);
        slots.push({ index, build, draft: await this.armory.draft(build) });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.store.reject("slot", `${roster}.${index}`, this.stand.isNewer(build));
      }
    }
    return slots;
  }

  /**
   * Puts the build on the stand into a slot, and says what that did.
   * @param {number} index
   */
  async save(index) {
    const { build, kit } = this.stand.draft;
    const slots = await this.slots();
    const replaced = slots.find((slot) => slot.index === index);
    const others = slots.filter((slot) => slot !== replaced);
    const teammates = others.map((slot) => slot.build);
    // The slot's last pilot is the one that a teammate gets in a swap.
    const outgoing = replaced?.draft.build.pilot;
    const team = await (outgoing && build.pilot
      ? this.armory.team([{ ...build, pilot: outgoing }, ...teammates], { assign: { mech: 0, pilot: build.pilot } })
      : this.armory.team([build, ...teammates]));
    const teammate = outgoing
      ? undefined
      : others.find(({ draft }) => build.pilot && draft.build.pilot === build.pilot);
    const shared = teammate && [
      say(
        "{pilot} already flies {mech}, in slot {slot}. Choose another pilot for this build, or change the pilot of slot {slot} under Roster",
        { pilot: kit.parts.pilot?.name, mech: teammate.draft.kit.name, slot: teammate.index + 1 },
      ),
    ];
    const broken = [...kit.broken, ...team.broken].filter(({ limit }) => !shared || limit !== "pilot");
    const reasons = [...broken.map(({ text }) => text), ...(shared ?? [])];
    const names = { mech: kit.name, slot: index + 1, roster: this.name };
    if (reasons.length > 0) throw new Refusal(say("{mech} was not saved to slot {slot}", names), reasons);
    const isReplaced = replaced && !isSame(replaced.build, build);
    if (isReplaced) this.stand.keep(replaced.build);
    const isStored = this.store.write("slot", `${this.id}.${index}`, build);
    return [
      isStored
        ? say("Saved {mech} to slot {slot} of {roster}.", names)
        : say("{mech} is in slot {slot} of {roster}, but only until you leave this page. Export it to keep it.", names),
      ...this.#seat(others, team.roster.mechs.slice(1), team),
      ...(isReplaced ? [say("What it replaced is among your saved builds.")] : []),
    ];
  }

  /**
   * @param {number} index
   * @param {string} pilot
   */
  async assign(index, pilot) {
    const slots = await this.slots();
    const mech = slots.findIndex((slot) => slot.index === index);
    const team = await this.armory.team(
      slots.map((slot) => slot.build),
      { assign: { mech, pilot } },
    );
    return this.#seat(slots, team.roster.mechs, team);
  }

  /**
   * Stores each pilot that has changed, and nothing else: a build may name a part that has left the catalog.
   * @param {Awaited<ReturnType<Rosters["slots"]>>} slots
   * @param {Build[]} mechs
   * @param {import("./armory.js").Team} team
   */
  #seat(slots, mechs, team) {
    slots.forEach(({ index, build, draft }, place) => {
      const { pilot } = mechs[place];
      if (pilot !== draft.build.pilot) this.store.write("slot", `${this.id}.${index}`, { ...build, pilot });
    });
    return team.notices.filter((notice) => slots.every(({ draft }) => !draft.notices.includes(notice)));
  }

  /**
   * Puts a slot's mech among the saved builds, and gives the record to delete.
   * @param {number} index
   * @returns {[kind: string, id: string]}
   */
  release(index) {
    const build = this.store.read("slot", `${this.id}.${index}`);
    if (build) this.stand.keep(build);
    return ["slot", `${this.id}.${index}`];
  }

  /**
   * The same for the whole roster in use.
   * @returns {[kind: string, id: string][]}
   */
  releaseAll() {
    return [...filledSlots(this.store, this.id).map(({ index }) => this.release(index)), ["roster", this.id]];
  }

  /** @param {string} id */
  choose(id) {
    this.store.write("workshop", "roster", id);
  }

  /** @param {string} name */
  rename(name) {
    this.store.write("roster", this.id, { name });
  }

  /**
   * @param {string | null} [name]
   * @param {Build[]} [mechs]
   */
  add(name, mechs = []) {
    const id = newId();
    this.store.write("roster", id, { name: name || MADE_NAMES.numbered(this.all().length + 1) });
    mechs.forEach((build, index) => this.store.write("slot", `${id}.${index}`, build));
    this.choose(id);
  }
}
