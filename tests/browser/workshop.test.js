import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { downloadedText, named } from "./controls.js";
import { BINARY, PHONE, REPOSITORY, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";
import {
  LISTS,
  boxed,
  catalog,
  entry,
  fit,
  idle,
  importFile,
  openWorkshop,
  press,
  reload,
  said,
  slot,
  titles,
} from "./workshop-seat.js";

const site = await publish(REPOSITORY);

/** Adds up a build's Weight from the catalog, apart from the engine. */
function weightOf(build) {
  const slots = [
    "head",
    "left_arm",
    "right_arm",
    "legs",
    "right_hand",
    ...(entry("items", build.left_hand)?.hands === 1 ? ["left_hand"] : []),
  ];
  return slots.reduce(
    (sum, slot) => sum + entry(LISTS[slot], build[slot]).weight,
    entry("families", entry("boxes", build.core).family).weight,
  );
}

const workshop = (t, options) => openWorkshop(t, site, options);

test("a mech is built from nothing, in any order, saved, and still there after a reload", async (t) => {
  const page = await workshop(t);
  await assertAccessible(page);
  await page.locator(".picture [data-slot=legs] path").first().click({ force: true });
  await page.getByRole("heading", { name: "Legs", exact: true }).waitFor();
  await press(page, "Tern Aeroframe");
  const made = catalog.legs.filter(({ manufacturer }) => manufacturer === "tern");
  assert.deepEqual(
    await page.locator(".options button").allTextContents(),
    made.map(({ name }) => name),
  );

  const build = boxed("foreman");
  for (const id of ["right_hand", "pilot", "legs", "core"]) await fit(page, id, build[id]);
  assert.match(await slot(page, "core").innerText(), /Medium family\s+Foreman/i);
  await reload(page);
  assert.equal(await page.locator(".sheet .verdict").innerText(), "3 slots to fill");
  for (const id of ["left_arm", "head", "left_hand", "right_arm"]) await fit(page, id, build[id]);
  await page.getByLabel("Build's name").fill("Dockhand");
  await press(page, "Save to slot 2");
  assert.match(await said(page), /Saved Dockhand to slot 2/);
  const sums = await page.locator(".sums").innerText();
  assert.match(sums, new RegExp(`${weightOf(build)} of Load ${entry("legs", build.legs).load}`));
  assert.match(sums, /Power score \(legacy estimate\)/);
  await assertAccessible(page);
  await reload(page);
  assert.deepEqual(await titles(page, "Roster"), ["Dockhand"]);
  assert.deepEqual(JSON.parse(await downloadedText(page, "Export")), { ...build, name: "Dockhand" });
});

test("every link leads to a page and a heading that the book has", async (t) => {
  const page = await workshop(t);
  const links = new Set();
  for (const id of ["core", "head", "left_arm", "left_hand", "legs", "pilot"]) {
    await slot(page, id).click();
    await idle(page);
    assert.equal(await page.locator(".workshop .unlinked").count(), 0);
    for (const href of await page.locator(".workshop a").evaluateAll((all) => all.map((link) => link.href)))
      links.add(href);
  }
  assert.ok(links.size > catalog.items.length);
  for (const href of links) {
    const [address, anchor] = href.slice(site.url.length).split("#");
    const html = fs.readFileSync(path.join(site.out, address, "index.html"), "utf8");
    assert.ok(!anchor || html.includes(`id="${anchor}"`), href);
  }
});

test("a save is refused with every broken limit and its numbers", async (t) => {
  const page = await workshop(t);
  const build = boxed("whippet", { right_hand: "autocannon", head: "bunker", left_hand: "tower-shield" });
  await importFile(page, { ...build, pilot: null });
  await press(page, "Save to slot 1");
  const { capacity } = entry("arms", build.right_arm);
  assert.deepEqual(await page.getByRole("alert").getByRole("listitem").allInnerTexts(), [
    "The slot for the pilot is empty.",
    `The Rivet Autocannon's Weight is ${entry("items", "autocannon").weight}, ` +
      `over the Right arm's Capacity of ${capacity}.`,
    `The Lockgate Shield's Weight is ${entry("items", "tower-shield").weight}, ` +
      `over the Left arm's Capacity of ${capacity}.`,
    `Total Weight is ${weightOf(build)}, over the legs' Load of ${entry("legs", build.legs).load}.`,
  ]);
  assert.deepEqual(await titles(page, "Roster"), []);
});

test("a two-handed item says what it would displace, takes both hands, and can be undone", async (t) => {
  const page = await workshop(t);
  await importFile(page, boxed("foreman"));
  await slot(page, "left_hand").click();
  const [before, after] = [
    boxed("foreman"),
    boxed("foreman", { left_hand: "greatblade", right_hand: "greatblade" }),
  ].map(weightOf);
  await named(page, "Greatblade").hover();
  await page.locator(".sums").getByText(`${before} → ${after}`).waitFor();
  assert.match(
    await page.locator(".options li", { has: named(page, "Greatblade") }).innerText(),
    /displaces the Line Carbine[^]*displaces the Kite Shield/,
  );
  assert.match(await slot(page, "left_hand").innerText(), /Kite Shield/);
  await press(page, "Greatblade");
  assert.match(await said(page), /takes both hands, and displaces the Line Carbine/);
  for (const hand of ["left_hand", "right_hand"])
    assert.match(await slot(page, hand).innerText(), /both hands\s+Greatblade/i);
  await fit(page, "right_hand", "saber");
  assert.match(await slot(page, "left_hand").innerText(), /Empty/);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.deepEqual(JSON.parse(await downloadedText(page, "Export")), boxed("foreman"));
});

test("choosing a teammate's pilot swaps the two, and the command line plays the exported roster", async (t) => {
  const page = await workshop(t);
  await importFile(page, { version: 1, name: "Night shift", mechs: ["foreman", "whippet"] });
  const [first, second] = ["foreman", "whippet"].map((id) => boxed(id).pilot);
  await page.getByLabel("Pilot of slot 1").focus();
  await page.getByLabel("Pilot of slot 1").selectOption(second);
  await idle(page);
  assert.match(await said(page), /Foreman and Whippet swap pilots/);
  assert.equal(await page.getByLabel("Pilot of slot 2").inputValue(), first);
  assert.equal(await page.locator(":focus").inputValue(), second);

  await press(page, "Edit slot 2");
  await fit(page, "pilot", second);
  await page.getByLabel("Build's name").fill("Zephyr");
  await press(page, "Save to slot 3");
  assert.match(await page.getByRole("alert").innerText(), /already flies Foreman, in slot 1/);
  await press(page, "Save to slot 2");
  const roster = await downloadedText(page, "Export roster");
  assert.deepEqual(JSON.parse(roster), {
    version: 1,
    name: "Night shift",
    mechs: [boxed("foreman"), boxed("whippet", { name: "Zephyr" })],
  });
  const file = path.join(packet({ "roster.json": roster }).folder, "roster.json");
  assert.match(
    execFileSync(BINARY, ["game", "--packet", REPOSITORY, "--roster-a", file], { encoding: "utf8" }),
    /Zephyr/,
  );
});

test("the keyboard alone builds and saves a mech, and focus survives each redraw", async (t) => {
  const page = await workshop(t);
  const focused = () => page.evaluate(() => document.activeElement.dataset.key);
  const type = async (name) => {
    await page.keyboard.press(name);
    await idle(page);
  };
  const tabTo = async (wanted) => {
    for (let presses = 0; (await focused()) !== wanted; presses++) {
      assert.ok(presses < 60, `Tab never reaches ${wanted}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("core");
  await type("Enter");
  await type("Escape");
  assert.equal(await focused(), "core");
  await type("Enter");
  await type("ArrowDown");
  const chosen = (await focused()).replace("option ", "");
  await type("Space");
  assert.equal(await focused(), "core");
  await tabTo("boxed");
  await type("Enter");
  assert.equal(await focused(), "boxed");
  await tabTo("save 0");
  await type("Enter");
  assert.equal(await focused(), "save 0");
  assert.deepEqual(await titles(page, "Roster"), [entry("boxes", chosen).name]);
});

test("on a phone, in the dark, a mech is built and saved by touch", async (t) => {
  const page = await workshop(t, { ...PHONE, colorScheme: "dark" });
  const tap = async (target) => {
    await target.tap({ force: true });
    await idle(page);
  };
  await tap(page.locator(".picture [data-slot=core]").first());
  await assertAccessible(page);
  await named(page, "Bastion").tap();
  await named(page, "Fit the Bastion's boxed kit").tap();
  await idle(page);
  assert.equal(await page.getByRole("dialog").count(), 0);
  await page.getByLabel("Build's name").fill("W".repeat(80));
  await named(page, "Save to slot 3").tap();
  await idle(page);
  assert.deepEqual(await titles(page, "Roster"), ["W".repeat(80)]);
  await assertFitsScreen(page);
  await assertAccessible(page);
});

test("tools switch without a page load and keep their state, and the back button works", async (t) => {
  const page = await workshop(t);
  await fit(page, "core", "reaver");
  const stand = await page.locator(".workshop").elementHandle();
  const header = page.locator("header");
  await header.getByRole("link", { name: "Bench" }).click();
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByText("Set the dice").click();
  await page.locator("[data-tab=rules] [name=seed]").fill("4242");
  assert.deepEqual(
    [page.url(), await page.title(), await stand.isVisible()],
    [`${site.url}bench/#rules`, "Bench · Corebox", false],
  );
  await page.goBack();
  await page.goBack();
  await stand.waitForElementState("visible");
  assert.deepEqual(await header.locator("[aria-current]").allTextContents(), ["Workshop"]);
  await page.goForward();
  await header.getByRole("link", { name: "Rules" }).click();
  await page.waitForURL(`${site.url}rules/`);
  await header.getByRole("link", { name: "Bench" }).click();
  await page.getByRole("tab", { name: "Rules" }).click();
  assert.equal(await page.locator("[data-tab=rules] [name=seed]").inputValue(), "4242");
  await header.getByRole("link", { name: "Workshop" }).click();
  assert.match(await slot(page, "core").innerText(), /Reaver/);
});

test("reading pages never load the engine, and a tool says so when it can't", async (t) => {
  const page = await open(t, site.url);
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  for (const address of ["", "rules/melee/", "world/boxes/foreman/"]) await page.goto(site.url + address);
  assert.deepEqual(
    asked.filter((url) => /engine|packet\.json|worker/.test(url)),
    [],
  );
  await page
    .context()
    .route("**/engine.wasm", (route) => route.fulfill({ body: "<html>Sign in to this network</html>" }));
  await page.goto(`${site.url}workshop/`);
  assert.match(await page.getByRole("alert").innerText(), /Workshop failed to load[^]*The engine failed to load/);
});

test("only a packet with a tool is given the engine, and its bench runs on a static host", async (t) => {
  const plain = await publish(packet({ "index.md": "# Home" }).folder);
  assert.equal(fs.existsSync(path.join(plain.out, "site-assets/tools")), false);
  const ruled = await publish(
    packet({ "index.md": "# Home", "data/rules/sum.rhai": "fn twice(input) { #{total: input.n * 2} }" }).folder,
  );
  assert.equal(fs.existsSync(path.join(ruled.out, "workshop")), false);
  const page = await open(t, `${ruled.url}bench/`);
  await page.getByLabel("N", { exact: true }).fill("21");
  await page.locator(".outcome dd", { hasText: "42" }).waitFor();
});
