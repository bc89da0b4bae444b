// The roster, and the saved builds.

import { onChoice } from "../../../tools/choosing.js";
import { keyed } from "../../../tools/controls.js";
import { element } from "../../../tools/dom.js";
import { once } from "../../../tools/double-press.js";
import { say, sentence } from "../../../words.js";
import { block, button, span } from "./elements.js";
import { verdict } from "./words.js";

/**
 * @typedef {import("./armory.js").Armory} Armory
 * @typedef {import("./armory.js").Draft} Draft
 * @typedef {{index: number, draft: Draft}} Filled
 */

/**
 * @param {string} key
 * @param {string} label
 * @param {[id: string, name: string][]} options
 * @param {string} chosen
 * @param {(id: string) => void} choose
 */
export function menu(key, label, options, chosen, choose) {
  const select = element("select", {}, ...options.map(([id, name]) => new Option(name, id, false, id === chosen)));
  select.id = `rp:menu:${key}`;
  const hint = element("small", { ariaLive: "polite" });
  onChoice(select, choose, (isWaiting) => (hint.textContent = isWaiting ? say("Enter chooses, Esc goes back") : ""));
  const caption = block("caption", element("label", { htmlFor: select.id }, label), hint);
  return block("field", caption, keyed(key, select));
}

/**
 * @param {Armory} armory
 * @param {Draft} draft
 * @param {string} kicker
 */
async function summary(armory, { build, kit }, kicker) {
  const drawing = await armory.figure("mech", { mech: build, pilot: false });
  drawing.ariaHidden = "true";
  const held = [kit.parts.right_hand, kit.two_handed ? null : kit.parts.left_hand].flatMap((item) => item?.name ?? []);
  const about = [
    kit.parts.core && say("{family} {box}", { family: kit.parts.family?.name, box: kit.parts.core.name }),
    say("Weight {weight}", { weight: kit.totals.weight }),
  ];
  const words = block(
    "words",
    span("kicker", kicker),
    element("h3", {}, kit.name),
    span("aside", about.filter(Boolean).join(" · ")),
    span("aside", held.join(", ")),
    span(kit.legal ? "verdict" : "verdict over", verdict(kit)),
  );
  return [drawing, words];
}

/**
 * @param {Armory} armory
 * @param {Filled[]} slots
 * @param {{edit(index: number): void, empty(index: number): void, assign(index: number, pilot: string): void}} actions
 */
export function rosterCards(armory, slots, actions) {
  const indexes = new Set([...Array(armory.rosterSize).keys(), ...slots.map(({ index }) => index)]);
  const cards = [...indexes].map(async (index) => {
    const place = { slot: index + 1 };
    const name = say("Slot {slot}", place);
    const draft = slots.find((slot) => slot.index === index)?.draft;
    if (!draft)
      return element(
        "li",
        { className: "card vacant" },
        span("kicker", name),
        span("aside", say("Empty. Save a legal build here.")),
      );
    /** @type {[string, string][]} */
    const pilots = armory.catalog.pilots.map((pilot) => {
      const teammate = slots.find((slot) => slot.index !== index && slot.draft.build.pilot === pilot.id);
      const { id, name, gunnery, piloting } = pilot;
      const label = teammate
        ? say("{pilot} (swap with {mech})", { pilot: name, mech: teammate.draft.kit.name })
        : say("{pilot} (Gunnery {gunnery}, Piloting {piloting})", { pilot: name, gunnery, piloting });
      return [id, label];
    });
    if (!draft.build.pilot) pilots.unshift(["", say("No pilot")]);
    return element(
      "li",
      { className: "card" },
      ...(await summary(armory, draft, name)),
      ...draft.notices.map((notice) => span("remark over", notice)),
      menu(`pilot-${index}`, say("Pilot of slot {slot}", place), pilots, draft.build.pilot ?? "", (pilot) =>
        actions.assign(index, pilot),
      ),
      block(
        "actions",
        button(`edit ${index}`, say("Edit"), () => actions.edit(index), { ariaLabel: say("Edit slot {slot}", place) }),
        button(`empty ${index}`, say("Remove"), () => actions.empty(index), {
          ariaLabel: say("Remove from slot {slot}", place),
        }),
      ),
    );
  });
  return Promise.all(cards);
}

/** @param {import("./armory.js").Team} team */
export function composition({ legal, broken, weight, weight_limit }) {
  const total =
    weight_limit === null
      ? say("Total Weight {weight}. This scenario doesn't check composition.", { weight })
      : say("Total Weight {weight} of {limit}.", { weight, limit: weight_limit });
  const faults = broken.map(({ text }) => span("remark over", sentence(text)));
  return element(
    "p",
    {},
    span(legal ? "verdict" : "verdict over", legal ? say("Ready to deploy.") : say("Can't deploy here.")),
    ` ${total}`,
    ...faults,
  );
}

/** So that a change to one build doesn't draw all the others again. @type {WeakMap<Draft, HTMLElement>} */
const madeCards = new WeakMap();

/**
 * @param {Armory} armory
 * @param {{id: string, draft: Draft}[]} builds
 * @param {string | null} open
 * @param {{open(id: string): void, copy(id: string): void, remove(id: string): void}} actions
 */
export function buildCards(armory, builds, open, actions) {
  const cards = builds.map(async ({ id, draft }) => {
    const made = madeCards.get(draft);
    if (made && made.classList.contains("open") === (id === open)) return made;
    const mech = { mech: draft.kit.name };
    /** @type {(key: keyof typeof actions, label: string, ariaLabel: string) => HTMLElement} */
    const action = (key, label, ariaLabel) => button(`${key} ${id}`, label, () => actions[key](id), { ariaLabel });
    const card = element(
      "li",
      { className: id === open ? "card open" : "card" },
      ...(await summary(armory, draft, id === open ? say("On the stand") : "")),
      once(
        block(
          "actions",
          action("open", say("Open"), say("Open {mech}", mech)),
          action("copy", say("Copy"), say("Copy {mech}", mech)),
          action("remove", say("Delete"), say("Delete {mech}", mech)),
        ),
      ),
    );
    madeCards.set(draft, card);
    return card;
  });
  return Promise.all(cards);
}
