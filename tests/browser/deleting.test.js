// Every deletion can be undone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./controls.js";
import { REPOSITORY, assertAccessible, publish } from "./harness.js";
import { idle, importFile, openWorkshop, press, storage, titles } from "./workshop-seat.js";

const site = await publish(REPOSITORY);

test("deletions of builds, a slot and a roster are undone in turn, by the keyboard too", async (t) => {
  const page = await openWorkshop(t, site);
  await importFile(page, { name: "Trio", mechs: ["cinder", "bastion", "whippet"] });
  const before = await storage(page);
  for (const name of ["Remove from slot 2", "Delete roster", "Delete Cinder", "Delete Whippet"])
    await press(page, name);
  assert.deepEqual([await titles(page, "Roster"), await titles(page, "Saved builds")], [[], ["Bastion"]]);
  assert.match(await page.locator(".deleted").innerText(), /Deleted the build Whippet\. 3 earlier deletions/);
  await assertAccessible(page);
  for (let undone = 0; undone < 4; undone++) {
    await page.keyboard.press("Enter");
    await idle(page);
  }
  assert.deepEqual(await storage(page), before);
  assert.deepEqual(await titles(page, "Roster"), ["Cinder", "Bastion", "Whippet"]);
  assert.equal(await page.locator(".deleted").innerText(), "");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Edit slot 2");
});

test("Undo outlasts other work, and never overwrites what has been saved since", async (t) => {
  const page = await openWorkshop(t, site);
  await importFile(page, { name: "Pair", mechs: ["cinder", "bastion"] });
  await press(page, "Remove from slot 1");
  await importFile(page, { core: "foreman", kit: "foreman" });
  await press(page, "Save to slot 1");
  await press(page, "Undo deleting Cinder from slot 1");
  assert.match(await page.locator(".deleted").innerText(), /something else has been saved in its place/);
  assert.deepEqual(await titles(page, "Roster"), ["Foreman", "Bastion"]);
});

test("deleting what can't be read is undone", async (t) => {
  const page = await openWorkshop(t, site);
  await page.evaluate(() => localStorage.setItem("rulepress:/game/:build:torn", '{"version": 1, "val'));
  await page.reload();
  await idle(page);
  const before = await storage(page);
  await press(page, "Delete what can't be read");
  assert.deepEqual(await storage(page), {});
  await page.keyboard.press("Enter");
  await named(page, "Export everything").waitFor();
  assert.deepEqual(await storage(page), before);
});
