// The bench of a packet with no Corebox: the starter, and one more script.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { rollsIn } from "../../site-assets/tools/bench/dice/state.js";
import { labeled, press } from "./controls.js";
import { BINARY, PHONE, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";
import { enter } from "./tuner-controls.js";

const starter = packet({
  "data/rules/storm.rhai": `fn hail(input) { #{worst: faces("hail", 30, 30)[0] - input.shelter} }
fn drift(input) { let far = roll("drift", "d1000"); for step in 0..input.hours { far += 0; } #{far: far} }
fn soak(input) { #{wet: input.cloak.rain / input.cloak.layers} }
// A site holds only the data that a rule can read, so this is what lets a form offer the wraps.
fn wear(input) { soak(#{cloak: data.wraps[input.wrap]}) }`,
});
execFileSync(BINARY, ["init", starter.folder]);
starter.save("data/wraps.json", '{"wool": {"rain": 7.0, "layers": 2.0}, "felt": {"rain": 5.0, "layers": 2.0}}');
starter.save(
  "content/weather.md",
  "# Weather\n\nWool has `= data.wraps.wool.layers` layers.\n\n```{example}\ntitle: Soaked\n" +
    "rule: storm.soak\ninput: {cloak: {rain: 7.0, layers: 2.0}}\n```\n",
);
const { url } = await publish(starter.folder);

/** Waits for a row of a table on show to read as given. */
function row(page, table, ...cells) {
  const text = new RegExp(`^${cells.join("").replace(/[.+()]/g, "\\$&")}`);
  return page.getByRole("table", { name: table }).locator("tr", { hasText: text }).waitFor();
}

test("a rule's form, roll and odds follow each other, outlast a switch of tab and a reload, and take up tuned data", async (t) => {
  const page = await open(t, `${url}bench/`);
  await page.getByText("2 steps, and 1 splash against a footing of 1.").waitFor();
  await labeled(page, "Odds of").selectOption("slipped");
  // Four dice give no splash in 16 of 81 ways, and one in 32.
  await row(page, "Every result", "yes", "40.74%", "11/27");
  await labeled(page, "Gear").selectOption("Ash Staff");
  await page.getByText("2 steps, and 1 splash against a footing of 2.").waitFor();
  await press(page, "Lower Dice");
  await row(page, "Every result", "yes", "3.70%", "1/27");
  assert.equal(await page.locator(".rule-results .die").count(), 3);
  await assertAccessible(page);

  await page.getByText("Set the dice").click();
  await labeled(page, "Faces").fill("walk: 1 1 9");
  assert.match(await page.getByRole("alert").innerText(), /9/);
  await labeled(page, "Faces").fill("walk: 1 1 2");
  await page.getByText("The walker slips").waitFor();
  await page.getByText("The input as JSON").click();
  await labeled(page, "JSON").fill("{");
  await page.getByText("This isn't JSON").waitFor();

  await page.getByRole("tab", { name: "Dice" }).click();
  await page.getByRole("tab", { name: "Rules" }).click();
  assert.equal(await labeled(page, "JSON").inputValue(), "{");
  await page.reload();
  await page.getByText("The walker slips").waitFor();
  await row(page, "Every result", "yes", "3.70%", "1/27");

  await press(page, "Copy link");
  const linked = await open(t, await page.locator("[name=copied]").inputValue(), PHONE);
  await linked.getByText("0 steps, and 3 splashes against a footing of 2.").waitFor();
  await assertFitsScreen(linked);

  await page.getByRole("tab", { name: "Tuner" }).click();
  await enter(page, "Ash Staff, Footing", 2);
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByText("3 splashes against a footing of 3.").waitFor();
  await row(page, "Every result", "no", "100%");
  await page.getByText("Its input is as published").waitFor();

  await labeled(page, "Rule").selectOption("storm.soak");
  await labeled(page, "Fill in from").selectOption("felt");
  await page.locator(".rule-results").getByText("2.5").first().waitFor();
  await page.getByRole("tab", { name: "Tuner" }).click();
  await page.getByLabel("Question").selectOption("Weather: Soaked");
  await labeled(page, "Fill in from").selectOption("felt");
  assert.match(await page.locator(".tuner-odds textarea").inputValue(), /"rain": 5\.0/);
});

test("a rule that no page uses gets its fields, and odds too large are refused, estimated or cancelled", async (t) => {
  const page = await open(t, `${url}bench/`);
  await labeled(page, "Rule").selectOption("storm.hail");
  assert.equal(await labeled(page, "Shelter").inputValue(), "1");
  await page.reload();
  assert.equal(await labeled(page, "Shelter").inputValue(), "1");
  await press(page, "Estimate from 10,000 rolls");
  const top = await page
    .getByRole("table", { name: "Every result" })
    .locator("tr", { hasText: /^29/ })
    .locator("td")
    .first()
    .innerText();
  assert.ok(top.startsWith("≈") && Math.abs(Number.parseFloat(top.slice(1)) - 100 * (1 - (29 / 30) ** 30)) < 2, top);

  await labeled(page, "Rule").selectOption("storm.drift");
  await row(page, "Summary", "Far", "0.10%", "500.50");
  await labeled(page, "Hours").fill("50000");
  await page
    .locator(".rule-odds")
    .getByRole("button", { name: /Estimate/ })
    .click();
  await page.locator(".rule-odds").getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Cancelled.").waitFor();
  await labeled(page, "Hours").fill("2");
  await page.getByText(/^Exact odds\./).waitFor();
});

test("the calculator compares rolls, names a bad line, and hands its work over", async (t) => {
  const page = await open(t, `${url}bench/#dice`);
  await labeled(page, "Rolls").fill("d20\n=<b>Advantage: 2d20kh1\n\nd6+{0..1}\n{2..4}d6>=7");
  assert.match(await page.getByRole("alert").innerText(), /^Line 5:[^]*\(2d6\)>=7/);
  assert.equal(await page.getByRole("alert").count(), 1);
  await page.getByRole("radio", { name: "At least" }).check();
  await labeled(page, "Target").fill("11");
  // Two dice both miss a half in a quarter of rolls. A third die is no lower than both in 2,870 of 8,000.
  await row(page, "Summary", "=<b>Advantage", "75.00%", "13.83", "4.71", "15", "1 to 20", "64.13%", "5.00%");
  await row(page, "Every result", "7", "70.00%", "91.00%", "0%", "16.67%");
  await assertAccessible(page);
  await page.getByRole("radio", { name: "At most" }).check();
  await row(page, "Every result", "1", "5.00%", "0.25%", "16.67%", "0%");

  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  assert.ok(fs.readFileSync(await saved.path(), "utf8").includes(`\r\n"'=<b>Advantage","exact",1,0.0025,1,0.0025\r\n`));

  await labeled(page, "Rolls").fill("Two: 2d6\nd12");
  await press(page, "Copy block");
  const pasted = packet({
    "index.md": (await page.locator("[name=copied]").inputValue()).replace(
      "show:",
      "id: both\nclaims: both.Two.mean == 7.0 && both.d12.max == 12\nshow:",
    ),
  });
  execFileSync(BINARY, ["check", pasted.folder, "--strict"]);
  await press(page, "Copy link");
  await page.getByLabel(/link/).waitFor();
  const linked = await open(t, await page.locator("[name=copied]").inputValue(), { ...PHONE, colorScheme: "dark" });
  await row(linked, "Summary", "Two", "97.22%", "7.00");
  await assertFitsScreen(linked);
  await assertAccessible(linked);

  await page.goto(`${url}bench/#dice?rolls=d4`);
  await row(page, "Summary", "d4");
  await page.locator(".odds-chart").click();
  await page.reload();
  await row(page, "Summary", "d4");
  assert.match(await page.evaluate(() => localStorage["rulepress:/game/:bench:dice"]), /Two: 2d6/);
  await labeled(page, "Rolls").fill("d8");
  await page.reload();
  await row(page, "Summary", "d8");
});

test("a list of rolls in braces is cut only at its own commas", () => {
  const rolls = rollsIn("{max(d8, d6), 2d[0,1]}+1").map(({ roll }) => roll);
  assert.deepEqual(rolls, ["max(d8, d6)+1", "2d[0,1]+1"]);
});
