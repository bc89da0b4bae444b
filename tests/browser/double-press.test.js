// The second press of a double click or tap never lands on what took the first control's place.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./controls.js";
import { PHONE, REPOSITORY, open, publish } from "./harness.js";
import { logOf, start, told } from "./play-table.js";
import { doubleClick, doubleTap } from "./pressing.js";
import { idle, importFile, openWorkshop, press, titles } from "./workshop-seat.js";

const site = await publish(REPOSITORY);
const HANDS = { click: [doubleClick, {}], tap: [doubleTap, PHONE] };

/** Two small buttons side by side, which count their presses. `redraw` gives what replaces a pressed one. */
async function buttons(t, options, redraw = "same") {
  const page = await openWorkshop(t, site, options);
  await page.evaluate((redraw) => {
    globalThis.pressed = [];
    const make = (key) => {
      const button = Object.assign(document.createElement("button"), { textContent: "+", className: "probe" });
      button.style = "width: 24px; padding: 0";
      if (redraw !== "keyless") button.dataset.key = key;
      button.onclick = () => {
        globalThis.pressed.push(key);
        if (redraw === "same") return;
        const next = make(redraw === "keyed" ? key : `after ${key}`);
        button.replaceWith(next);
        next.focus();
      };
      return button;
    };
    document.querySelector("main").prepend(make("left"), make("right"));
  }, redraw);
  return { page, left: page.locator(".probe").first(), pressed: () => page.evaluate(() => globalThis.pressed) };
}

for (const [hand, [twice, options]] of Object.entries(HANDS)) {
  test(`a double ${hand} counts twice on a stepper, redrawn or not, and once on a control that is replaced`, async (t) => {
    for (const [redraw, expected] of [
      ["same", ["left", "left"]],
      ["keyed", ["left", "left"]],
      ["other", ["left"]],
      ["keyless", ["left"]],
    ]) {
      const { page, left, pressed } = await buttons(t, options, redraw);
      await twice(page, left);
      await page.waitForTimeout(100);
      assert.deepEqual(await pressed(), expected, redraw);
    }
  });

  test(`a double ${hand} deletes one build, and one roster`, async (t) => {
    const page = await openWorkshop(t, site, options);
    await importFile(page, { kit: "foreman" });
    await press(page, "Save to slot 1");
    await importFile(page, { name: "Pair", mechs: ["cinder", "bastion"] });
    await importFile(page, { name: "Trio", mechs: ["foreman", "whippet", "lantern"] });
    await press(page, "Dismiss");
    const [first, ...rest] = await titles(page, "Saved builds");
    await named(page, `Delete ${first}`).evaluate((button) => button.scrollIntoView({ block: "center" }));
    await twice(page, named(page, `Delete ${first}`), () => page.getByText(`Deleted the build ${first}`).waitFor());
    await idle(page);
    assert.deepEqual(await titles(page, "Saved builds"), rest);

    await twice(page, named(page, "Delete roster"), () => page.getByText("Deleted the roster Trio").waitFor());
    await idle(page);
    assert.deepEqual(await page.getByLabel("Roster in use").locator("option").allInnerTexts(), ["My roster", "Pair"]);
    assert.deepEqual(await titles(page, "Roster"), ["Foreman"]);
  });

  test(`a double ${hand} on Activate, or on End activation, makes one choice`, async (t) => {
    const page = await open(t, `${site.url}play/`, options);
    await start(page, { scenario: "foundry-yard", seed: 1 });
    const activations = page.getByRole("button", { name: /^Activate/ });
    // A spot on an Activate button that Vent will come to cover.
    const activate = activations.nth(hand === "click" ? 1 : 0);
    const { x, y, width, height } = await activate.evaluate((button) => {
      button.scrollIntoView({ block: "center" });
      return button.getBoundingClientRect().toJSON();
    });
    const spot = { x: x + width * (hand === "click" ? 0.85 : 0.45), y: y + height * 0.9 };
    await twice(page, spot, async () => {
      await named(page, "Vent").waitFor();
      assert.equal(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).textContent, spot), "Vent");
    });
    await page.waitForTimeout(500);
    assert.match((await logOf(page)).at(-1), /activates/);
    assert.equal(await named(page, "Move").getAttribute("aria-pressed"), "true");
    await twice(page, named(page, "End activation"), () => activations.first().waitFor());
    await page.waitForTimeout(500);
    assert.equal((await logOf(page)).filter((line) => /activates/.test(line)).length, 1);
    await activations.first().click();
    await told(page, "activates");
  });
}

test("a quick tap on a neighbor, a later tap on a newcomer, and the keyboard all count", async (t) => {
  const near = await buttons(t, PHONE);
  const { x, y } = await near.page.locator(".probe").last().boundingBox();
  await doubleTap(near.page, near.left, null, { second: { x: x + 12, y: y + 15 } });
  await near.page.waitForFunction(() => globalThis.pressed.length === 2);
  assert.deepEqual(await near.pressed(), ["left", "right"]);

  const later = await buttons(t, PHONE, "other");
  await doubleTap(later.page, later.left, () => later.page.waitForTimeout(500), { gap: 500 });
  await later.page.waitForFunction(() => globalThis.pressed.length === 2);

  const keys = await buttons(t, {}, "other");
  await doubleClick(keys.page, keys.left);
  for (const key of ["Enter", "Space"]) await keys.page.keyboard.press(key);
  assert.deepEqual(await keys.pressed(), ["left", "after left", "after after left"]);
});
