// What the Workshop stores, and the builds that come and go as files and links.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { site } from "./bench-seat.js";
import { downloadedText, named } from "./controls.js";
import { open } from "./harness.js";
import {
  boxed,
  entry,
  fit,
  idle,
  importFile,
  openWorkshop,
  press,
  reload,
  said,
  slot,
  storage,
  titles,
} from "./workshop-seat.js";

const OLDER = {
  name: "Grandad",
  core: "foreman",
  head: "watchman",
  leftArm: "shield-arm",
  rightArm: "rifle-arm",
  legs: "strider",
  pilot: "juno",
};

const key = (name) => `rulepress:/game/:${name}`;

const workshop = (t) => openWorkshop(t, site);

test("an older build imports through the catalog's mapping, however its file was saved", async (t) => {
  const page = await workshop(t);
  const [left, right] = [OLDER.leftArm, OLDER.rightArm].map((id) => entry("combined_arms", id));
  const { leftArm, rightArm, ...kept } = OLDER;
  const expected = {
    version: 1,
    ...kept,
    left_arm: leftArm,
    right_arm: rightArm,
    left_hand: left.item,
    right_hand: right.item,
  };
  const text = `\ufeff${JSON.stringify(OLDER, null, 2).replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"]) {
    await importFile(page, Buffer.from(text, encoding));
    assert.match(await said(page), /The Rifle Arm is now a Service Arm holding a Line Carbine/);
    assert.deepEqual(JSON.parse(await downloadedText(page, "Export")), expected);
  }
  await importFile(page, { ...OLDER, leftArm: "drill-arm" });
  assert.match(await said(page), /drill-arm.*left empty/);
  assert.deepEqual(JSON.parse(await downloadedText(page, "Export")), { ...expected, left_arm: null, left_hand: null });
});

test("a link carries a build to another browser, with its name as text, and prints as a record sheet", async (t) => {
  const name = '<b>R&D</b> "剣" </script><img src=x>';
  const page = await workshop(t);
  await importFile(page, boxed("reaver", { name }));
  await press(page, "Share link");
  const other = await open(t, await page.getByLabel("Link to this build").inputValue());
  await idle(other);
  await press(other, "Save to slot 1");
  assert.deepEqual([await titles(other, "Roster"), await titles(other, "Saved builds")], [[name], [name]]);
  assert.equal(await other.locator("main img").count(), 0);
  assert.equal(other.url(), `${site.url}workshop/`);
  await other.emulateMedia({ media: "print" });
  await other.locator(".record h2").getByText(name).waitFor();
  const printed = await other.locator("main").innerText();
  assert.ok(
    printed.trim().startsWith(name) && printed.includes("Breaker's Cleaver") && !printed.includes("Saved builds"),
    printed,
  );
});

test("a damaged link or file gets a message and changes nothing", async (t) => {
  const page = await workshop(t);
  await importFile(page, boxed("reaver"));
  await press(page, "Share link");
  const link = await page.getByLabel("Link to this build").inputValue();
  const before = await storage(page);
  for (const damaged of [link.slice(0, -30), link.replace("=eyJ", "=eyK"), `${site.url}workshop/#build=%`]) {
    await press(page, "Dismiss");
    await page.goto(damaged);
    assert.match(await page.getByRole("alert").innerText(), /This link can't be opened/);
  }
  for (const [contents, cause] of [
    ["", /It is empty/],
    ['{"core": "fore', /not valid JSON/],
    ["null", /holds no build/],
    ["{}", /holds no build/],
    [{ ...boxed("foreman"), version: 99 }, /newer/],
    [{ haed: "watchman" }, /head/],
    [{ mechs: ["foreman", 7] }, /should be/],
    [Array(501).fill("foreman"), /more than 500/],
  ]) {
    await importFile(page, contents);
    assert.match(await page.getByRole("alert").innerText(), cause);
  }
  assert.deepEqual(await storage(page), before);
  assert.match(await slot(page, "core").innerText(), /Reaver/);
});

test("a saved build whose part has left the catalog opens without it, and the original is kept", async (t) => {
  const page = await workshop(t);
  const original = JSON.stringify({ version: 1, value: boxed("foreman", { name: "Relic", head: "periscope" }) });
  await reload(page, { [key("build:old")]: original });
  await press(page, "Open Relic");
  assert.match(await said(page), /periscope.*left empty/);
  await fit(page, "head", "heron");
  assert.equal((await storage(page))[key("build:old")], original);
  assert.deepEqual(await titles(page, "Saved builds"), ["Relic", "Relic"]);
});

test("corrupt or newer records get a notice, can be exported, and are never overwritten", async (t) => {
  const page = await workshop(t);
  const records = {
    [key("slot:first.0")]: '{"version": 1, "val',
    [key("slot:first.1")]: '{"version": 2, "value": {}}',
    [key("build:odd")]: '{"version": 1, "value": 7}',
    [key("build:next")]: '{"version": 1, "value": {"version": 2}}',
    "rulepress:/other-book/:build:theirs": JSON.stringify({ version: 1, value: boxed("cinder") }),
  };
  await reload(page, records);
  assert.match((await page.getByRole("alert").allInnerTexts()).sort().join(), /newer version[^]*can't be read/);
  await importFile(page, boxed("foreman"));
  await press(page, "Save to slot 1");
  assert.match(await said(page), /only until you leave this page/);
  assert.deepEqual([await titles(page, "Roster"), await titles(page, "Saved builds")], [["Foreman"], ["Foreman"]]);
  const stored = await storage(page);
  for (const name in records) assert.equal(stored[name], records[name]);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    named(page, "Export everything").first().click(),
  ]);
  const rescue = fs.readFileSync(await download.path(), "utf8");
  assert.ok(JSON.parse(rescue).records.some(({ text }) => text === records[key("slot:first.0")]));
  await press(page, "Delete what can't be read");
  await reload(page);
  assert.deepEqual(await titles(page, "Roster"), ["Foreman"]);
  for (const name of ["slot:first.1", "build:next"]) assert.equal((await storage(page))[key(name)], records[key(name)]);

  const other = await workshop(t);
  await importFile(other, rescue);
  assert.deepEqual(await titles(other, "Saved builds"), ["Foreman"]);
});

test("with storage full or blocked the Workshop carries on, and its export can be imported", async (t) => {
  const fill = () => {
    for (let size = 1 << 22, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const block = () =>
    Object.defineProperty(globalThis, "localStorage", {
      get: () => {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  for (const [fault, notice] of [
    [fill, /storage is full/],
    [block, /blocking storage/],
  ]) {
    const page = await workshop(t);
    await page.evaluate(fault);
    await importFile(page, boxed("lantern"));
    await press(page, "Save to slot 1");
    assert.match(await page.getByRole("alert").innerText(), notice);
    assert.deepEqual(await titles(page, "Roster"), ["Lantern"]);
    const other = await workshop(t);
    await importFile(other, await downloadedText(page, "Export everything"));
    assert.deepEqual(await titles(other, "Saved builds"), ["Lantern"]);
  }
});

test("two tabs that change one draft and save different builds both keep theirs", async (t) => {
  const first = await workshop(t);
  await importFile(first, boxed("foreman"));
  const second = await first.context().newPage();
  await second.goto(first.url());
  await idle(second);
  await first.getByLabel("Build's name").fill("Ash");
  await press(first, "Save to slot 1");
  await second.getByLabel("Pilot of slot 1").waitFor();
  await second.getByLabel("Build's name").fill("Birch");
  await fit(second, "pilot", "juno");
  await press(second, "Save to slot 2");
  await first.getByLabel("Pilot of slot 2").waitFor();
  await reload(first);
  assert.deepEqual(
    [await titles(first, "Roster"), await titles(first, "Saved builds")],
    [
      ["Ash", "Birch"],
      ["Birch", "Ash"],
    ],
  );
});

test("a deleted build can be brought back, and a deleted roster leaves its mechs", async (t) => {
  const page = await workshop(t);
  await importFile(page, { name: "Pair", mechs: ["cinder", "bastion"] });
  await press(page, "Delete Cinder");
  await press(page, "Undo deleting the build Cinder");
  await press(page, "Delete Bastion");
  assert.deepEqual(await titles(page, "Saved builds"), ["Cinder"]);
  await press(page, "Delete roster");
  assert.deepEqual([await titles(page, "Roster"), await titles(page, "Saved builds")], [[], ["Bastion", "Cinder"]]);
});
