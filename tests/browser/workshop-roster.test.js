// The Workshop's outlines and its roster, used as a newcomer would.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./controls.js";
import { REPOSITORY, assertAccessible, publish } from "./harness.js";
import { idle, importFile, openWorkshop, press, said, slot, titles } from "./workshop-seat.js";

const site = await publish(REPOSITORY);
const pilots = (page) => page.locator(".roster .card select").evaluateAll((all) => all.map(({ value }) => value));

/** A hand holds the button down long enough for a redraw. */
const HELD = { delay: 120 };

async function withTeam(t, mechs = ["foreman", "whippet", "bastion"]) {
  const page = await openWorkshop(t, site);
  await importFile(page, { name: "Trio", mechs });
  await press(page, "Dismiss");
  return page;
}

async function type(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await idle(page);
  }
}

test("each empty outline opens its list, in turn", async (t) => {
  const page = await openWorkshop(t, site);
  for (const [id, title] of Object.entries({ head: "Heads", legs: "Legs", left_arm: "Left arm", core: "Core boxes" })) {
    await page
      .locator(`.picture [data-slot=${id}] path`)
      .first()
      .click({ ...HELD, force: true });
    await idle(page);
    assert.equal(await page.locator(".catalog h2").innerText(), title);
    assert.equal(await page.locator(".picture .badge").count(), 0);
  }
});

test("a click that ends the keyboard's preview still lands", async (t) => {
  const page = await openWorkshop(t, site);
  await slot(page, "head").focus();
  await type(page, "Enter");
  await page.locator(".picture .badge").waitFor();
  await page
    .locator(".picture [data-slot=legs] path")
    .first()
    .click({ ...HELD, force: true });
  await idle(page);
  assert.equal(await page.locator(".catalog h2").innerText(), "Legs");
  await type(page, "ArrowDown");
  await page.locator(".picture .badge").waitFor();
  await page.locator(".sums").getByRole("link", { name: "Hard limits" }).click(HELD);
  await page.waitForURL(/rules\/kits/);
});

test("arrowing through a slot's pilots swaps once, on the choice", async (t) => {
  const page = await withTeam(t);
  const menu = page.getByLabel("Pilot of slot 1");
  const order = await menu.locator("option").evaluateAll((all) => all.map(({ value }) => value));
  const [first, second, third] = await pilots(page);
  /** Passes every pilot on the way. */
  const arrowTo = async (pilot) => {
    await menu.focus();
    await type(page, "End", ...order.map(() => "ArrowUp"), ...Array(order.indexOf(pilot)).fill("ArrowDown"));
  };

  await arrowTo(third);
  assert.deepEqual([await pilots(page), await said(page)], [[third, second, third], ""]);
  await page.getByText("Enter chooses").waitFor();
  await type(page, "Escape");
  assert.deepEqual(await pilots(page), [first, second, third]);

  await arrowTo(third);
  await type(page, "Enter");
  assert.deepEqual(await pilots(page), [third, second, first]);
  assert.match(await said(page), /Foreman and Bastion swap pilots/);

  await arrowTo(second);
  await type(page, "Tab");
  assert.deepEqual(await pilots(page), [second, third, first]);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Edit slot 1");

  await arrowTo(first);
  await named(page, "Remove from slot 2").click(HELD);
  await idle(page);
  assert.deepEqual(await pilots(page), [first, second]);
});

test("saving a teammate's pilot to an empty slot names the teammate and the remedy", async (t) => {
  const page = await withTeam(t, ["whippet", "foreman"]);
  const [, pilot] = await pilots(page);
  const name = (await page.getByLabel("Pilot of slot 2").locator(":checked").innerText()).split(" (")[0];
  await importFile(page, { kit: "bastion", pilot });
  await press(page, "Save to slot 3");
  assert.deepEqual(await page.getByRole("alert").getByRole("listitem").allInnerTexts(), [
    `${name} already flies Foreman, in slot 2. Choose another pilot for this build, or change the pilot of slot 2 under Roster.`,
  ]);
  await page.getByLabel("Pilot of slot 2").selectOption("juno");
  await press(page, "Save to slot 3");
  assert.deepEqual(await titles(page, "Roster"), ["Whippet", "Foreman", "Bastion"]);
});

test("editing a slot says that it is a copy, for as long as that is on the stand", async (t) => {
  const page = await withTeam(t);
  const note = /a copy of slot 2\. The roster changes only when you save it to slot 2/;
  const totals = page.getByRole("region", { name: "Totals" });
  await press(page, "Edit slot 2");
  assert.match(await said(page), note);
  await page.getByLabel("Build's name").fill("Zephyr");
  await idle(page);
  assert.match(await totals.innerText(), note);
  assert.deepEqual(await titles(page, "Roster"), ["Foreman", "Whippet", "Bastion"]);
  await assertAccessible(page);
  await press(page, "Save to slot 2");
  assert.deepEqual(await titles(page, "Roster"), ["Foreman", "Zephyr", "Bastion"]);
  await press(page, "New build");
  assert.doesNotMatch(await totals.innerText(), note);
});

test("an empty roster isn't taken to Play", async (t) => {
  const page = await openWorkshop(t, site);
  await press(page, "Play with it");
  assert.match(await said(page), /no mech yet/);
  assert.equal(page.url(), `${site.url}workshop/`);
});

test("Play with it leads to a new game with that roster on the map, and keeps the game that was under way", async (t) => {
  const page = await openWorkshop(t, site);
  await page.locator("header").getByRole("link", { name: "Play", exact: true }).click();
  await named(page, "Start the game").click();
  await named(page, "Undo").waitFor();
  await page.goBack();
  await page.locator('[data-key="option foreman"]').click();
  await idle(page);
  await page.locator("[data-key=boxed]").click();
  await page.getByLabel("Build's name").fill("Zephyr");
  await idle(page);
  await press(page, "Save to slot 1");
  await named(page, "Play with it").click();
  await page.locator(".setup .map", { hasText: "Zephyr" }).waitFor();
  assert.equal(await page.locator(".saved li").count(), 1);
  await named(page, "Start the game").click();
  await page.locator(".mech-card h4", { hasText: "Zephyr" }).waitFor();
  await page.reload();
  await page.locator(".mech-card h4", { hasText: "Zephyr" }).waitFor();
});
