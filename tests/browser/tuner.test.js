// Corebox's Tuner, on the shipped data and a small book whose numbers are worked by hand.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  BINARY,
  PHONE,
  REPOSITORY,
  assertAccessible,
  assertFitsScreen,
  open,
  packet,
  publish,
  serve,
} from "./harness.js";
import { downloadedFiles, enter, finding, said } from "./tuner-controls.js";

const read = (...names) => fs.readFileSync(path.join(...names), "utf8");
const PARTS = read(REPOSITORY, "data/parts.json");
const GREATBLADE = '"damage": "2d8", "melee_dice": 2, "parry_cost": 2';

// The Headsman weighs 24 + 3 + 4 + 4 + 10, and 9 for its Greatblade.
const MELEE = `# Melee

A Greatblade costs \`= data.parts.items.row("greatblade").parry_cost\` dice to parry.

\`\`\`{example}
id: headsman
title: A heavy kit
rule: corebox.kit
input: {kit: headsman}
expect: {totals.weight: 54}
claims:
  - data.parts.items.row("greatblade").parry_cost == data.parts.items.row("ram").parry_cost
\`\`\`
`;
const report = (title, scenario) =>
  `---\ntitle: ${title}\ndate: 2026-01-01\n---\n\`\`\`{study}\nid: duel\nscenario: ${scenario}\ngames: 4\n\`\`\`\n`;

function corebox() {
  const data = ["parts", "combat", "melee", "scenarios"].map((name) => [
    `data/${name}.json`,
    read(REPOSITORY, `data/${name}.json`),
  ]);
  const { folder } = packet({
    ...Object.fromEntries(data),
    "rulepress.toml": 'format = 1\ngame = "corebox"',
    "content/melee.md": MELEE,
    "content/evidence/blades.md": report("Blades", "twin-vs-two-handed"),
    "content/evidence/shields.md": report("Shields", "twin-vs-shield"),
  });
  execFileSync(BINARY, ["evidence", "run"], { cwd: folder, stdio: "ignore" });
  return folder;
}

const { url } = await publish(corebox());

async function equipment(t, site, options) {
  const page = await open(t, `${site}bench/#tuner`, options);
  await page.getByRole("button", { name: "Equipment" }).click();
  return page;
}

test("an edit lists what it breaks, an invalid one is refused at its field, and a download changes only those bytes", async (t) => {
  const page = await equipment(t, url);
  const cost = await enter(page, "Greatblade, Parry cost", 3);
  await said(page, "This breaks 1 claim, 1 report.");
  assert.equal(
    await finding(page, "Claims that turn false").getByRole("link").getAttribute("href"),
    `${url}melee/#headsman`,
  );
  assert.equal(await finding(page, "Reports that go stale").getByRole("link").innerText(), "Blades");
  assert.match(await finding(page, "Pages whose numbers follow").innerText(), /Melee\s+2 → 3/);

  await enter(page, "Greatblade, Parry cost", 0);
  await said(page, "This should be a whole number from 1 to 20, not 0. 3 stays in force.");
  assert.equal(await cost.getAttribute("aria-invalid"), "true");
  await assertAccessible(page);
  await cost.press("Escape");
  assert.equal(await cost.inputValue(), "3");

  await enter(page, "Greatblade, Heat dice", "1d4");
  await enter(page, "Slag Torch, Heat dice", "");
  await said(page, "3 changes");
  assert.equal(await page.getByRole("button", { name: "Save", exact: true }).count(), 0);
  const expected = PARTS.replace(GREATBLADE, `${GREATBLADE.slice(0, -1)}3, "heat_dice": "1d4"`).replace(
    ', "heat_dice": "1d6"',
    "",
  );
  assert.equal(String((await downloadedFiles(page, 1))["parts.json"]), expected);
});

test("kits that become illegal are listed, and the edits reach the Workshop and Play and outlast tabs and reloads until they are reset", async (t) => {
  const page = await open(t, `${url}workshop/`, PHONE);
  const build = {
    version: 1,
    name: "Mine",
    core: "headsman",
    ...JSON.parse(PARTS).boxes.find(({ id }) => id === "headsman").kit,
  };
  await page.evaluate((build) => {
    localStorage.setItem("rulepress:/game/:build:a", JSON.stringify({ version: 1, value: build }));
    localStorage.setItem("rulepress:/game/:workshop:open", JSON.stringify({ version: 1, value: "a" }));
  }, build);
  await page.reload();
  const card = page.locator("[data-tool=workshop] .card", { hasText: "Mine" }).first();
  await card.getByText("Weight 54").waitFor();
  const go = (name) => page.locator("header").getByRole("link", { name }).click();
  await go("Bench");
  await page.getByRole("tab", { name: "Tuner" }).click();
  await page.getByRole("button", { name: "Equipment" }).click();

  // Its two Service Arms carry 6 each.
  await enter(page, "Greatblade, Weight", 13);
  const kits = finding(page, "Kits that become illegal");
  assert.match(await kits.innerText(), /Headsman\s+Boxed kit\s+.* 13, over .* 12[^]*Low Tide: Blue/);
  assert.doesNotMatch(await kits.innerText(), /Low Tide: Red|Foreman\s+Boxed/);
  assert.match(await finding(page, "Your builds that become illegal").innerText(), /Mine/);
  assert.match(await finding(page, "Examples").innerText(), /relies on totals\.weight: 54, but the rule now gives 58/);
  await assertFitsScreen(page);

  const damage = await enter(page, "Ram, Damage", "lots");
  await page.getByRole("tab", { name: "Rules" }).click();
  await go("Workshop");
  await card.getByText("Weight 58").waitFor();
  await page.getByLabel("Build's name").fill("Mine too");
  await card.getByText("Mine too").waitFor();
  await go("Play");
  await page.getByRole("button", { name: /Twin Against Two-Handed/ }).click();
  await said(page, "Two-Hander is not legal: the Greatblade's Weight is 13");
  await page.getByRole("link", { name: "See the Tuner" }).click();
  await said(page, "is not a weapon's dice");
  assert.equal(await damage.inputValue(), "lots");
  await finding(page, "Your builds that become illegal").getByText("Mine too").waitFor();

  await page.reload();
  await said(page, "1 value differs from the published rules");
  assert.equal(await page.getByLabel("Greatblade, Weight", { exact: true }).inputValue(), "13");
  await page.getByLabel("Other data").selectOption("Combat rules");
  await enter(page, "Roster, Max mechs", 4);
  await said(page, "2 values differ");
  await go("Workshop");
  await card.getByText("Weight 58").waitFor();
  const slots = () =>
    Promise.all([page.getByRole("button", { name: /^Save to slot/ }).count(), page.locator(".card.vacant").count()]);
  assert.deepEqual(await slots(), [4, 4]);
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await card.getByText("Weight 54").waitFor();
  assert.deepEqual(await slots(), [3, 3]);
});

test("a save rewrites one number, the rulebook follows though a claim fails, and a comparison keeps its results", async (t) => {
  const folder = corebox();
  const site = await serve(folder);
  const page = await equipment(t, site, { expected: /status of 422/ });
  const save = page.getByRole("button", { name: "Save", exact: true });

  await enter(page, "Greatblade, Weight", 13);
  await save.click();
  await said(page, "The default kit of Headsman is not legal");
  await page.getByRole("button", { name: "Undo Greatblade, Weight" }).click();

  await enter(page, "Greatblade, Parry cost", 3);
  await said(page, "This breaks 1 claim, 1 report.");
  await page.getByRole("button", { name: "Compare before and after" }).click();
  await said(page, "Done: 10,000 games, each played twice");
  await page.getByRole("tab", { name: "Tuner" }).click();
  await save.click();
  await said(page, "The rulebook shows the saved values. It can't be published until");
  assert.equal(read(folder, "data/parts.json"), PARTS.replace(GREATBLADE, `${GREATBLADE.slice(0, -1)}3`));
  assert.match(await finding(page, "Claims that turn false").innerText(), /content\/melee\.md:5/);
  assert.match(
    await finding(page, "Reports that go stale").innerText(),
    /rulepress evidence run content\/evidence\/blades\.md/,
  );
  assert.equal(await page.locator(".tuned").isVisible(), false);
  assert.match(await (await page.request.get(`${site}melee/`)).text(), /A Greatblade costs 3 dice/);

  fs.writeFileSync(path.join(folder, "content/melee.md"), MELEE.replace("==", ">"));
  await finding(page, "Claims that turn false").waitFor({ state: "detached" });
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByLabel("Start from").waitFor();
  fs.writeFileSync(
    path.join(folder, "content/melee.md"),
    MELEE.replace("==", ">")
      .replace("A heavy kit", "Another kit")
      .replace("kit: headsman", "kit: foreman")
      .replace(/expect.*\n/, ""),
  );
  for (const menu of ["[name=example]", ".tuner-odds select"])
    await page.locator(menu, { hasText: "Another kit" }).waitFor({ state: "attached" });
  assert.match(await page.locator("[name=input]").inputValue(), /foreman/);
  fs.writeFileSync(
    path.join(folder, "data/scenarios.json"),
    read(folder, "data/scenarios.json").replace("Low Tide", "High Tide"),
  );
  await page.getByRole("tab", { name: "Batch" }).click();
  await page.locator(".lineup select", { hasText: "High Tide" }).waitFor();
  await said(page, "Done: 10,000 games, each played twice");
});
