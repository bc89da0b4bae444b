// The Tuner with data in a folder or a workbook, and with texts that quote their row's values.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { press } from "./controls.js";
import { open, packet, serve } from "./harness.js";
import { enter, said } from "./tuner-controls.js";

const WORKBOOK = new URL("../fixtures/workbooks/cards.xlsx", import.meta.url);
const RULE = { "data/rules/fight.rhai": "fn all(input) { data[input.file] }" };

test("a file in a folder is saved with its references, and the book follows", async (t) => {
  const { folder } = packet({
    ...RULE,
    "rulepress.toml": "format = 2\n[data.sets]\nmarkdown = true\n",
    "content/index.md": "`= data.sets.core[0].text`",
    "data/sets/core.csv": "name,bonus,text\nJab,+1,Gain {Bonus} attack\nHook,+3,Swing\n",
  });
  const site = await serve(folder);
  const page = await open(t, `${site}bench/#tuner`);
  await enter(page, "Jab, Bonus", 2);
  await press(page, "Save");
  await said(page, "No changes");
  const text = fs.readFileSync(path.join(folder, "data/sets/core.csv"), "utf8");
  assert.equal(text, "name,bonus,text\nJab,+2,Gain {Bonus} attack\nHook,+3,Swing\n");
  await said(await open(t, site), "Gain +2 attack");
});

test("a workbook is left as it is, and the cell to change is named", async (t) => {
  const { folder } = packet({ ...RULE, "rulepress.toml": "format = 2\n", "content/index.md": "Cards" });
  const copy = path.join(folder, "data/cards.xlsx");
  fs.copyFileSync(WORKBOOK, copy);
  const page = await open(t, `${await serve(folder)}bench/#tuner`, { expected: /status of 422/ });
  await enter(page, "Flare, Damage", 7);
  await press(page, "Save");
  await said(page, "7 in data/cards.xlsx, sheet Spells, cell D5");
  assert.deepEqual(fs.readFileSync(copy), fs.readFileSync(WORKBOOK));
});
