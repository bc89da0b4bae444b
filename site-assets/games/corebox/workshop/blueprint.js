// The mech on the stand, and a button for each of its slots.

import { keyed } from "../../../tools/controls.js";
import { element } from "../../../tools/dom.js";
import { say } from "../../../words.js";
import { block, button, byKey, redraw, span } from "./elements.js";
import { SLOTS } from "./words.js";

/** @typedef {import("./armory.js").Kit} Kit */

/**
 * @param {import("./armory.js").Armory} armory
 * @param {{browse(slot: string): void, fitBoxedKit(): void}} actions
 */
export function blueprintView(armory, actions) {
  // It takes the focus when pressed, or the list would be entered as if by keyboard, and preview its first entry.
  const picture = element("div", { className: "picture", tabIndex: -1 });
  const slots = block("slots");
  const root = element("section", { className: "blueprint", ariaLabel: say("The mech") }, picture, slots);
  let latest = 0;
  /** @type {{kit: Kit, drawing: HTMLElement} | undefined} */
  let drawn;

  // An outline is thin, so a press near one counts too: on it, or else on the nearest.
  picture.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("[data-slot]") : null;
    const distance = (/** @type {Element} */ group) => {
      const { left, right, top, bottom } = group.getBoundingClientRect();
      return Math.hypot(
        Math.max(left - event.clientX, event.clientX - right, 0),
        Math.max(top - event.clientY, event.clientY - bottom, 0),
      );
    };
    const group =
      pressed ?? [...picture.querySelectorAll("[data-slot]")].sort((one, other) => distance(one) - distance(other))[0];
    if (group) actions.browse(group.getAttribute("data-slot") ?? "");
  });

  /**
   * @param {import("./words.js").Slot} slot
   * @param {Kit} kit
   * @param {string} browsed
   */
  function slotButton({ id, label, list }, kit, browsed) {
    const row = kit.parts[id];
    const isBoth = list === "items" && kit.two_handed;
    const isOver = kit.broken.some(
      (limit) => limit.limit !== "missing" && (limit.slot === id || (isBoth && limit.slot)),
    );
    const note = isOver
      ? say("too heavy")
      : isBoth
        ? say("both hands")
        : id === "core" && row
          ? say("{family} family", { family: kit.parts.family?.name })
          : "";
    const control = element(
      "button",
      {
        type: "button",
        className: `slot${row ? "" : " vacant"}${isOver ? " over" : ""}`,
        onclick: () => actions.browse(id),
      },
      span("slot-label", label, note && ` · ${note}`),
      " ",
      span("slot-name", row?.name ?? (list === "items" ? say("Empty") : say("Choose…"))),
    );
    if (id === browsed) control.ariaCurrent = "true";
    return keyed(id, control);
  }

  return {
    root,
    /** @param {string} slot */
    focus(slot) {
      const control = byKey(slots, slot);
      control?.focus({ preventScroll: true });
      if (control?.matches(":focus-visible")) control.scrollIntoView({ block: "nearest" });
    },

    /**
     * @param {Kit} kit
     * @param {string} browsed
     */
    showSlots(kit, browsed) {
      const box = kit.parts.core;
      const boxed = box
        ? [
            button("boxed", say("Fit the {box}'s boxed kit", { box: box.name }), actions.fitBoxedKit, {
              className: "quiet boxed",
            }),
          ]
        : [];
      redraw(slots, ...SLOTS.map((slot) => slotButton(slot, kit, browsed)), ...boxed);
    },

    /**
     * @param {Kit} kit
     * @param {string} browsed
     * @param {boolean} isPreview
     */
    async showMech(kit, browsed, isPreview) {
      const asked = ++latest;
      const drawing =
        drawn?.kit === kit ? drawn.drawing : await armory.figure("mech", { mech: kit.build, pilot: true });
      if (asked !== latest) return;
      drawn = { kit, drawing };
      for (const group of drawing.querySelectorAll("[data-slot]"))
        group.classList.toggle("browsed", group.getAttribute("data-slot") === browsed);
      redraw(picture, drawing, ...(isPreview ? [span("badge", say("Preview"))] : []));
    },
  };
}
