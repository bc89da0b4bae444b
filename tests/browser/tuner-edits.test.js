// The Tuner of a site that publishes only part of its data, and taking its edits back to the packet.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { press } from "./controls.js";
import { assertAccessible, open, packet, publish, serve } from "./harness.js";
import { downloadedFiles, enter, finding, said } from "./tuner-controls.js";

const STATS = "target: 5 # a secret reason\nunused: 7\n";
const CARDS = "name,notes,bonus\nAxe,too strong,0\nBow,fine,1\n";
const RULES = `/* A long
   comment */ fn hit(input) { #{hits: roll("hit", "1d6") + data.cards.row("name", "Axe").bonus >= data.stats.target} }
fn odd(input) { /* é */ 6 / (data.stats.target - 3) }`;
const FIGHT = `# Fight

Roll \`= data.stats.target\` or more in \`= data.lore.city\`.

\`\`\`{example}
id: blow
rule: fight.hit
dice: [4]
expect: {hits: false}
\`\`\`

\`\`\`{table}
id: towns
rows: data.lore.towns
\`\`\`

There are \`= towns.len()\` towns.
`;

const game = () =>
  packet({
    "rulepress.toml": 'format = 2\n[data.cards]\nprivate = ["notes"]\n',
    "content/fight.md": FIGHT,
    "data/stats.yaml": STATS,
    "data/cards.csv": CARDS,
    "data/lore.yaml": "city: Ur\ntowns: [{name: Kish}]\n",
    "data/rules/fight.rhai": RULES,
  });

async function openEdits(page, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open edits…")]);
  await chooser.setFiles({ name: "tuner-edits.json", mimeType: "application/json", buffer: Buffer.from(buffer) });
}

test("a reader downloads the edits alone, and the author opens and saves them", async (t) => {
  const { folder } = game();
  const reader = await open(t, `${(await publish(folder)).url}bench/#tuner`);
  await enter(reader, "Axe, Bonus", 2);
  await said(reader, "This breaks 1 example. Parts of 1 page need data that this site leaves out.");
  assert.equal(await finding(reader, "Other passages").count(), 0);
  await press(reader, "stats.yaml");
  await enter(reader, "Target", 4);
  await said(reader, "2 changes");
  assert.doesNotMatch(await reader.locator(".tuner").innerText(), /Unused|lore|Notes/);
  const { "tuner-edits.json": edits } = await downloadedFiles(reader, 1);
  assert.deepEqual(JSON.parse(edits).edits, [
    { path: ["cards", ["name", "Axe"], "bonus"], was: "0", now: "2" },
    { path: ["stats", "target"], was: "5", now: "4" },
  ]);
  await assertAccessible(reader);

  const author = await open(t, `${await serve(folder)}bench/#tuner`);
  await openEdits(author, edits);
  await said(author, "Opened 2 edits.");
  await press(author, "stats.yaml");
  await enter(author, "Unused", 8);
  await said(author, "3 changes");
  await press(author, "Save");
  await said(author, "Saved data/");
  const read = (name) => fs.readFileSync(path.join(folder, "data", name), "utf8");
  assert.equal(read("stats.yaml"), "target: 4 # a secret reason\nunused: 8\n");
  assert.equal(read("cards.csv"), CARDS.replace("strong,0", "strong,2"));
});

test("an edit to a value that has since changed is named, and another file is refused", async (t) => {
  const page = await open(t, `${(await publish(game().folder)).url}bench/#tuner`);
  await openEdits(page, "[1, 2]");
  await said(page, "Nothing was opened");
  await openEdits(page, JSON.stringify({ format: 1, edits: [{ path: ["stats", "target"], was: "6", now: "2" }] }));
  await said(page, "stats.target has been published with another value");
  await said(page, "No changes");
});

test("an error in a script without its comments is at the same line and column", async (t) => {
  const page = await open(t, `${(await publish(game().folder)).url}bench/#tuner`);
  const problem = await page.evaluate(async () => {
    const { engine } = await import(new URL("../site-assets/tools/engine.js", location.href).href);
    await engine.start();
    await engine.tuning.set([{ path: ["stats", "target"], was: "5", now: "3" }]);
    return (await engine.ask({ ask: "run", rule: "fight.odd", input: {} })).problems[0];
  });
  assert.deepEqual([problem.line, problem.column], [3, RULES.split("\n")[2].indexOf("/ (") + 1]);
});
