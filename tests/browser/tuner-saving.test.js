// The Tuner around a save: a book that it leaves broken, files that change under it, and edits that follow at once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { downloadedText, press } from "./controls.js";
import { BINARY, assertAccessible, open, packet, publish, serve } from "./harness.js";
import { downloadedFiles, enter, finding, said } from "./tuner-controls.js";

const STATS = "target: 5\nluck: 1\nmotto: Strike\n";
const FIGHT = `# Fight

Roll \`= data.stats.target\` or more.

\`\`\`{example}
id: blow
rule: fight.hit
dice: [4]
expect: {hits: false}
claims: data.stats.luck < 3
\`\`\`
`;

function fight() {
  const made = packet({
    "content/fight.md": FIGHT,
    "data/stats.yaml": STATS,
    "data/rules/fight.rhai": 'fn hit(input) { #{hits: roll("hit", "1d6") >= data.stats.target} }',
  });
  return { ...made, stats: () => fs.readFileSync(path.join(made.folder, "data/stats.yaml"), "utf8") };
}

const tuner = async (t, folder) => open(t, `${await serve(folder)}bench/#tuner`);
const changes = async (page) => (await page.locator(".changes li > span + span").allInnerTexts()).join(", ");

/** Keeps the page from hearing of the next build's data until the function that it gives is called. */
async function holdBuild(page) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/packet.json", (route) => held.then(() => route.continue()));
  return release;
}

test("a server started on a book that a save has broken shows the book, the Tuner and the errors", async (t) => {
  const { folder, save } = fight();
  const first = await tuner(t, folder);
  await enter(first, "Target", 3);
  await press(first, "Save");
  await said(first, "Saved data/stats.yaml.");

  const site = await serve(folder);
  const book = await open(t, `${site}fight/`);
  await said(book, "Roll 3 or more.");
  assert.match(
    await book.getByRole("alert").innerText(),
    /until 1 error is mended\. content\/fight\.md:9:\d+: example/,
  );
  const page = await open(t, `${site}bench/#tuner`);
  await said(page, "The book can't be published until you mend what is listed here.");
  assert.match(await finding(page, "Examples").innerText(), /relies on hits: false, but the rule now gives true/);

  // A slip that leaves nothing to show doesn't take that book away.
  save("data/stats.yaml", "target: [");
  await said(book, "The build failed.");
  await book.reload();
  await said(book, "Roll 3 or more.");
  save("data/stats.yaml", STATS);
  await said(book, "Roll 5 or more.");
  assert.equal(await book.getByRole("alert").count(), 0);
});

test("after a reload, what a save broke is listed apart from what the next edit breaks", async (t) => {
  const page = await tuner(t, fight().folder);
  await enter(page, "Target", 3);
  await press(page, "Save");
  await said(page, "The rulebook shows the saved values. It can't be published");
  await page.reload();
  await finding(page, "Examples").waitFor();
  await enter(page, "Luck", 2);
  await said(page, "This breaks nothing more. Still to mend from before: 1 example.");
  await enter(page, "Luck", 3);
  await said(page, "This breaks 1 claim. Still to mend from before: 1 example.");
  assert.equal(await finding(page, "Examples").count(), 0);
  assert.match(await finding(page, "Examples already broken").innerText(), /hits: false/);
  await assertAccessible(page);
  await enter(page, "Target", 6);
  await finding(page, "Examples already broken").waitFor({ state: "detached" });
});

for (const next of [4, 5])
  test(`a value that is saved as 6 and at once set to ${next} is kept, and saved in its turn`, async (t) => {
    const { folder, stats } = fight();
    const page = await tuner(t, folder);
    await enter(page, "Target", 6);
    const release = await holdBuild(page);
    await press(page, "Save");
    const target = await enter(page, "Target", next);
    await enter(page, "Luck", 2);
    release();
    await page.locator(".changes li", { hasText: "1 → 2" }).waitFor();
    assert.deepEqual([await changes(page), await target.inputValue()], [`6 → ${next}, 1 → 2`, String(next)]);
    assert.equal(await page.getByText("no longer apply").count(), 0);
    await press(page, "Save");
    await said(page, "No changes");
    assert.equal(stats(), `target: ${next}\nluck: 2\nmotto: Strike\n`);
  });

for (const [label, value] of [
  ["Target", 6],
  ["Motto", "Parry"],
])
  test(`what is half typed as the build of a saved ${label} arrives is kept`, async (t) => {
    const page = await tuner(t, fight().folder);
    await enter(page, label, value);
    const release = await holdBuild(page);
    await press(page, "Save");
    await page.getByLabel("Luck", { exact: true }).selectText();
    await page.keyboard.type("2");
    release();
    await said(page, /^(No changes|1 → 2)$/);
    await page.getByRole("button", { name: `Undo ${label}` }).waitFor({ state: "detached" });
    await page.keyboard.type("7\n");
    await said(page, "1 → 27");
    assert.equal(await changes(page), "1 → 27");
  });

test("a download never undoes a change on disk that the book hasn't been built with", async (t) => {
  const { folder, save } = fight();
  const page = await tuner(t, folder);
  await enter(page, "Target", 6);
  // This luck makes the claim false, so the server stays on the old build.
  save("data/stats.yaml", STATS.replace("luck: 1", "luck: 9"));
  await press(page, "Hide");
  await press(page, "Download");
  await said(page, "data/stats.yaml has changed on disk, and this download would undo that.");
  assert.deepEqual(JSON.parse(await downloadedText(page, "Download the edits alone")).edits, [
    { path: ["stats", "target"], was: "5", now: "6" },
  ]);

  save("data/stats.yaml", `# Tested\n${STATS.replace("luck: 1", "luck: 2")}`);
  await page.waitForFunction(() => document.querySelector("[aria-label=Luck]").value === "2");
  assert.equal(String((await downloadedFiles(page, 1))["stats.yaml"]), "# Tested\ntarget: 6\nluck: 2\nmotto: Strike\n");
});

test("a download from a site that has been published again has both changes, unless they clash", async (t) => {
  const { folder, save } = fight();
  const { url, out } = await publish(folder);
  const republish = (text) => {
    save("data/stats.yaml", text);
    execFileSync(BINARY, ["build", folder, "--out", out, "--base-url", "/game/"]);
  };
  const page = await open(t, `${url}bench/#tuner`);
  await enter(page, "Target", 6);
  republish(`reach: 2\n${STATS}`);
  assert.equal(String((await downloadedFiles(page, 1))["stats.yaml"]), `reach: 2\n${STATS.replace("5", "6")}`);
  await said(page, "since this site was built aren't included");
  republish(STATS.replace("5", "7"));
  await press(page, "Download");
  await said(page, "stats.target has changed since this page was loaded.");
});
