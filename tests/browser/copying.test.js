// What the bench copies is pasted into a page, built by the binary, and held to what the screen showed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { labeled, press } from "./controls.js";
import { BINARY, REPOSITORY, open, packet, publish } from "./harness.js";
import { enter } from "./tuner-controls.js";

const shipped = (name) => [`data/${name}.json`, fs.readFileSync(path.join(REPOSITORY, `data/${name}.json`))];
const FILES = {
  ...Object.fromEntries(["parts", "combat", "melee", "scenarios"].map(shipped)),
  "rulepress.toml": 'format = 2\ngame = "corebox"',
  "data/sky.yaml": "bonus: 1",
  "data/rules/storm.rhai": `fn gust(input) { let far = roll("gust", "2d6") + data.sky.bonus; #{far: far, lost: far > 9} }
fn hail(input) { #{worst: faces("hail", 30, 30)[0]} }`,
  "content/rules.md": `# Rules

\`\`\`{example}
rule: storm.gust
dice: [3, 4]
\`\`\`

\`\`\`{example}
rule: corebox.exchange
input: {initiator: whippet, defender: headsman}
seed: 3
show: {Whippet dealt: dealt.initiator, Headsman's Head: defender.parts.head.state}
\`\`\`
`,
};
const { url } = await publish(packet(FILES).folder);

async function copied(page, name) {
  await press(page, `Copy ${name}`);
  return page.locator("[name=copied]:visible").inputValue();
}

/** Opens a page that holds the text, from a strict build. A study is run first, as the bench says to. */
async function pasted(t, text) {
  const { folder } = packet({ ...FILES, "content/pasted.md": `# Pasted\n\n${text}` });
  if (text.includes("{study}")) execFileSync(BINARY, ["evidence", "run"], { cwd: folder, stdio: "ignore" });
  return open(t, `${(await publish(folder, ["--strict"])).url}pasted/`);
}

/** A column of a table, as each row's heading and its first figure. */
const column = (table, place = 0) =>
  table
    .locator("tbody tr")
    .evaluateAll(
      (rows, place) =>
        rows.map((row) => `${row.cells[0].textContent} ${row.cells[place + 1].textContent.match(/[\d.]+/)}`),
      place,
    );
const onScreen = (page) => page.getByRole("table", { name: "Every result" });
const inPage = (page, place = 0) => page.locator("article figure table").nth(place);

async function refused(page, name, reason) {
  await press(page, `Copy ${name}`);
  await page.getByRole("alert").filter({ hasText: "Nothing was copied" }).getByText(reason).waitFor();
  assert.equal(await page.locator("[name=copied]").count(), 0);
}

test("a rule's odds are copied as they are shown: at least, a truth, or an estimate", async (t) => {
  const page = await open(t, `${url}bench/#rules`);
  await page.getByRole("radio", { name: "At least" }).check();
  const atLeast = await pasted(t, await copied(page, "odds"));
  assert.match(await atLeast.locator("article figure").textContent(), /Chance of at least this/);
  // 21 of 36 rolls are 7 or more.
  assert.ok((await column(inPage(atLeast))).includes("8 58.33"));

  await labeled(page, "Odds of").selectOption("lost");
  const truth = await pasted(t, await copied(page, "odds"));
  assert.deepEqual(await column(inPage(truth)), ["no 72.22", "yes 27.78"]);

  await labeled(page, "Rule").selectOption("storm.hail");
  await refused(page, "odds", "There are no odds on show.");
  await press(page, "Estimate from 10,000 rolls");
  await page.getByRole("radio", { name: "Exactly" }).check();
  const estimate = await pasted(t, await copied(page, "odds"));
  await page.getByText("run “rulepress evidence run”").waitFor();
  assert.deepEqual(await column(inPage(estimate)), await column(onScreen(page)));
});

test("an exchange is copied with its steps and its outcome, and a refused roll is not copied", async (t) => {
  const page = await open(t, `${url}bench/#rules`);
  await labeled(page, "Rule").selectOption("corebox.exchange");
  await press(page, "Roll");
  const text = await copied(page, "example");
  const parts = (scope) => scope.locator(".block-example > :not(figcaption, .live-bar)").allTextContents();
  const shown = await parts(page.locator(".rule-results"));
  assert.match(shown.join(), /Whippet dealt/);
  assert.deepEqual(await parts(await pasted(t, text)), shown);

  await page.getByText("Set the dice").click();
  await labeled(page, "Faces").fill("1");
  await refused(page, "example", "There is no roll on show.");
});

test("what depends on tuned values is not copied, and what doesn't still is", async (t) => {
  const plain = packet(Object.fromEntries(Object.entries(FILES).filter(([name]) => /sky|storm/.test(name))));
  plain.save("content/rules.md", "```{example}\nrule: storm.gust\ndice: [3, 4]\n```\n");
  const page = await open(t, `${(await publish(plain.folder)).url}bench/#tuner`);
  await enter(page, "Bonus", 2);
  await page.getByRole("tab", { name: "Rules" }).click();
  await onScreen(page).getByRole("rowheader", { name: "14" }).waitFor();
  for (const name of ["example", "odds"]) await refused(page, name, "depends on tuned values");
  await labeled(page, "Rule").selectOption("storm.hail");
  assert.match(await copied(page, "example"), /storm\.hail/);
});

test("the calculator copies the rolls on show: no faulty line, and an estimate as a study", async (t) => {
  const page = await open(t, `${url}bench/#dice`);
  await labeled(page, "Rolls").fill("2d");
  await refused(page, "block", "There are no odds on show.");
  await labeled(page, "Rolls").fill("Two: 2d6\n2d\n7\nd12");
  await page.getByRole("radio", { name: "At most" }).check();
  const three = await pasted(t, await copied(page, "block"));
  for (const place of [0, 1, 2])
    assert.deepEqual(await column(inPage(three), place), await column(onScreen(page), place));

  await labeled(page, "Rolls").fill("d4\n200d20!");
  await page.getByRole("radio", { name: "Exactly" }).check();
  await press(page, "Estimate from 10,000 rolls");
  const mixed = await pasted(t, await copied(page, "block"));
  for (const place of [0, 1]) {
    // The screen has only the rows around the target.
    const shown = (await column(onScreen(page), place)).filter((row) => !row.endsWith(" 0"));
    assert.ok(shown.length >= 4);
    assert.deepEqual((await column(inPage(mixed, place))).slice(0, shown.length), shown);
  }

  // Together these have more chances than one block may show.
  await labeled(page, "Rolls").fill("d3000\nd3001\nd3002\nd3003");
  assert.equal(await (await pasted(t, await copied(page, "block"))).locator("article figure").count(), 4);
});
