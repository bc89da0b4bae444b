// On a short phone, what is asked and what is refused are on the screen without scrolling.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./controls.js";
import { REPOSITORY, assertAccessible, assertFitsScreen, open, publish } from "./harness.js";
import { hex, pickable, seedWhere, start } from "./play-table.js";
import { deliberateTap } from "./pressing.js";
import { idle, importFile, openWorkshop } from "./workshop-seat.js";

const site = await publish(REPOSITORY);
const SHORT = { viewport: { width: 390, height: 664 }, hasTouch: true };
const TRIAL = "twin-vs-two-handed";

/** Each is wholly on the screen, with nothing drawn over it. */
async function assertInView(...locators) {
  for (const locator of locators) {
    await locator.first().waitFor();
    const hidden = await locator.evaluateAll(async (all) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const isSeen = (it) => {
        const { left, width, top, bottom } = it.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => it.contains(document.elementFromPoint(left + width / 2, y)));
      };
      return all.filter((it) => !isSeen(it)).map((it) => it.textContent);
    });
    assert.deepEqual(hidden, []);
  }
}

async function trial(t, options = SHORT) {
  const page = await open(t, `${site.url}play/`, options);
  await named(page, "Start the game").waitFor();
  const seed = await seedWhere(page, { scenario: TRIAL }, 0, (own, other) => own >= 3 && other >= 3);
  await start(page, { scenario: TRIAL, seed });
  return page;
}

test("an exchange shows its question, its dice and its buttons at once", async (t) => {
  const page = await trial(t);
  const prompt = page.locator(".exchange .prompt");
  await deliberateTap(named(page, "Melee"));
  await deliberateTap(hex(page, "D4"));
  await assertInView(prompt, pickable(page), page.locator(".exchange label"), named(page, "Declare"));
  await assertFitsScreen(page);
  await assertAccessible(page);
  await deliberateTap(pickable(page).last());
  await deliberateTap(page.getByRole("radio", { name: /^Head/ }));
  await assertInView(named(page, "Declare"));
  await deliberateTap(named(page, "Declare"));
  await assertInView(named(page, "Take the hit"), named(page, "Parry"), prompt, pickable(page));
  assert.equal(await page.locator(".forces table:visible").count(), 2);
});

test("an exchange keeps its buttons in view on a screen too short for all its dice", async (t) => {
  for (const viewport of [
    { width: 320, height: 540 },
    { width: 1280, height: 600 },
  ]) {
    const page = await trial(t, { viewport });
    await named(page, "Melee").click();
    await hex(page, "D4").click();
    await assertInView(page.locator(".exchange .prompt"), named(page, "Declare"));
  }
});

test("a hex out of reach is refused in view, on the largest board", async (t) => {
  const page = await open(t, `${site.url}play/`, SHORT);
  await start(page, { scenario: "foundry-yard", seed: 1 });
  await assertInView(page.getByText("Choose a mech to activate.").and(page.locator(".prompt")));
  await deliberateTap(hex(page, "A4"));
  await assertInView(named(page, "Vent"), named(page, "End activation"), hex(page, "A4"));
  await page.evaluate(() => scrollTo(0, 0));
  await deliberateTap(hex(page, "H1"));
  await assertInView(page.getByText(/^Not allowed: /), hex(page, "H1"));
});

test("the reaction that a move draws is asked in view", async (t) => {
  const page = await trial(t);
  await page.evaluate(() => scrollTo(0, 0));
  await deliberateTap(hex(page, "F1"));
  await assertInView(named(page, "Keep the reaction"), page.locator(".orders .prompt"));
});

test("an overweight build is refused in view", async (t) => {
  for (const options of [SHORT, { viewport: { width: 1000, height: 664 } }]) {
    const page = await openWorkshop(t, site, options);
    await importFile(page, { kit: "whippet", right_hand: "autocannon", head: "bunker", left_hand: "tower-shield" });
    await named(page, "Dismiss").click();
    await named(page, "Save to slot 1").evaluate((button) => button.scrollIntoView({ block: "end" }));
    await named(page, "Save to slot 1").click();
    await idle(page);
    await assertInView(
      page.getByRole("alert").filter({ hasText: "over the legs' Load" }),
      named(page, "Save to slot 1"),
    );
  }
});
