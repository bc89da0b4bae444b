// The Tuner of a packet with no Corebox, and saving from it.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";

import { assertAccessible, open, packet, serve } from "./harness.js";
import { downloadedFiles, enter, finding, said } from "./tuner-controls.js";

const STATS =
  "# Épées\r\ntarget: 5   # to hit\r\nshare: 2.0\r\nmotto: Strike\r\nbase: &base {hp: 1}\r\ncopy: *base\r\n";
const CARDS = 'name;cost;rare;text\r\n"<b>Épée</b>";1,5;FALSE;Cuts\r\nAxe;2;TRUE;\r\n';
const UNITS = "[tank]\narmor = 1_000 # plate\ncall = 'Big'\n";
const RULES = `fn hit(input) { #{hits: roll("hit", "1d6") >= data.stats.target} }
fn endless(input) { let sum = 0; for die in 0..60 { sum += roll("die", "1d100") } sum + data.stats.target }`;
const FIGHT = `# Fight

Roll \`= data.stats.target\` or more.

\`\`\`{example}
id: blow
rule: fight.hit
dice: [4]
expect: {hits: false}
\`\`\`

\`\`\`{odds}
id: chance
export: true
rule: fight.hit
of: hits
\`\`\`
`;
const ADVICE = "# Advice\n\n```{odds}\nroll: d2\nclaims: chance.exactly(true) < 0.4\n```\n";

async function tuner(t, options) {
  const made = packet({
    "content/fight.md": FIGHT,
    "content/advice.md": ADVICE,
    "data/stats.yaml": STATS,
    "data/cards.csv": Buffer.from(CARDS, "latin1"),
    "data/units.toml": `\ufeff${UNITS}`,
    "data/rules/fight.rhai": RULES,
  });
  const site = await serve(made.folder);
  const page = await open(t, `${site}bench/#tuner`, options);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await press("stats.yaml");
  return { ...made, site, page, press, read: (name) => fs.readFileSync(path.join(made.folder, name)) };
}

test("an edit shows the example and the other page's claim that it breaks, and the exact odds before and after", async (t) => {
  const { page, press } = await tuner(t);
  await enter(page, "Target", 3);
  await said(page, "This breaks 1 example, 1 claim.");
  assert.match(await finding(page, "Examples").innerText(), /relies on hits: false, but the rule now gives true/);
  assert.match(await finding(page, "Claims that turn false").innerText(), /Advice[^]*chance\.exactly\(true\) < 0\.4/);
  await press("Compare before and after");
  // Two faces in six, then four.
  const hits = page.getByRole("row", { name: /^yes/ }).getByRole("cell");
  await hits.first().waitFor();
  assert.deepEqual(await hits.allInnerTexts(), ["33.33%", "66.67%", "+33.33"]);
  await assertAccessible(page);

  await enter(page, "Target", "");
  await said(page, "This should be a number. 3 stays in force.");
  await page.getByLabel("Question").selectOption("fight.endless");
  await press("Cancel");
  await said(page, "Cancelled.");
});

test("an edit shows the claim that it breaks in one use of a snippet", async (t) => {
  const call = (body) => `\`\`\`{snippet}\n${body}\n\`\`\`\n`;
  const { folder } = packet({
    "content/foes.md": `# Foes\n\n${call("use: foe\nrows: data.foes\nlimits: {most: 6}")}`,
    "templates/snippets/foe.md": call("use: bite\ntwice: = row.bite * 2"),
    "templates/snippets/bite.md": "```{odds}\nroll: d2\nclaims: row.twice <= row.limits.most\n```\n",
    "data/foes.yaml": "wolf: {bite: 3}\nrat: {nibble: 1, bite: 1}\n",
    "data/rules/fight.rhai": "fn hit(input) { data.foes.wolf.bite }",
  });
  const page = await open(t, `${await serve(folder)}bench/#tuner`);
  await page.getByLabel("Bite").first().fill("4");
  await page.keyboard.press("Enter");
  await said(page, "This breaks 1 claim.");
  assert.match(await finding(page, "Claims that turn false").innerText(), /Foes[^]*row\.twice <= row\.limits\.most/);
});

test("YAML, CSV and TOML are downloaded and saved with their comments, quotes, line ends and encodings", async (t) => {
  const { page, press, read } = await tuner(t);
  await enter(page, "Share", 3);
  await enter(page, "Motto", "No: 12");
  assert.equal(await page.getByLabel("Base, Hp").count(), 0);
  await press("cards.csv");
  await enter(page, "Axe, Cost", 2.25);
  await enter(page, "Axe, Text", 'A 2" haft; ash');
  await page.getByLabel("<b>Épée</b>, Rare").check();
  await press("units.toml");
  await enter(page, "Tank, Armor", 900);
  await enter(page, "Tank, Call", "Bigger");
  await said(page, "7 changes");
  const expected = {
    "cards.csv": Buffer.from(
      CARDS.replace("FALSE", "TRUE").replace("2;TRUE;", '2,25;TRUE;"A 2"" haft; ash"'),
      "latin1",
    ),
    "stats.yaml": Buffer.from(STATS.replace("2.0", "3.0").replace("Strike", '"No: 12"')),
    "units.toml": Buffer.from("\ufeff[tank]\narmor = 900 # plate\ncall = 'Bigger'\n"),
  };
  assert.deepEqual(await downloadedFiles(page, 3), expected);
  await press("Save");
  await said(page, "Nothing is left to mend.");
  for (const [name, bytes] of Object.entries(expected)) assert.deepEqual(read(`data/${name}`), bytes);
});

test("an edit that a sheet would read back as something else is neither downloaded nor saved", async (t) => {
  const { page, press, read } = await tuner(t, { expected: /status of 422/ });
  await press("cards.csv");
  // Between semicolons this text would be the number 1.5.
  await enter(page, "Axe, Text", "1,5");
  await press("Download");
  await said(page, "Nothing was downloaded");
  await said(page, "would not read back with the values that were tuned");
  await press("Save");
  await said(page, "Nothing was saved");
  assert.deepEqual(read("data/cards.csv"), Buffer.from(CARDS, "latin1"));
});

test("a file that has changed on disk is not saved over, and the edits move to it once it builds", async (t) => {
  const { page, press, save, read } = await tuner(t, { expected: /status of 409/ });
  await enter(page, "Target", 6);
  save("data/stats.yaml", `${STATS}luck: [`);
  await page.getByRole("button", { name: "Hide" }).click();
  await press("Save");
  await said(page, "data/stats.yaml has changed on disk");
  assert.equal(String(read("data/stats.yaml")), `${STATS}luck: [`);

  save("data/stats.yaml", `luck: 1\r\n${STATS}`);
  await page.getByLabel("Luck").waitFor();
  await press("Save");
  await said(page, "Saved data/stats.yaml.");
  assert.equal(String(read("data/stats.yaml")), `luck: 1\r\n${STATS.replace("5", "6")}`);
});

test("the Tuner's own request is refused when a page of another origin sends it", async (t) => {
  const { page, press, site, read } = await tuner(t, { expected: /status of 403/ });
  const address = `${site}_rulepress/save`;
  await page.route(address, (route) => route.fulfill({ json: { ok: false, problems: [] } }), { times: 1 });
  await enter(page, "Target", 6);
  const [request] = await Promise.all([page.waitForRequest(address), press("Save")]);
  const send = (from) =>
    from.evaluate(
      ([address, body]) => void fetch(address, { method: "POST", mode: "no-cors", body }).catch(() => {}),
      [address, request.postData()],
    );
  const statusFrom = async (from) => (await Promise.all([from.waitForResponse(address), send(from)]))[0].status();

  const other = http.createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<title>Other</title>"),
  );
  await new Promise((resolve) => other.listen(0, "127.0.0.1", resolve));
  t.after(() => other.close().closeAllConnections());
  const stranger = await page.context().newPage();
  await stranger.goto(`http://127.0.0.1:${other.address().port}/`);
  assert.equal(await statusFrom(stranger), 403);
  assert.equal(String(read("data/stats.yaml")), STATS);

  await stranger.goto(site);
  assert.equal(await statusFrom(stranger), 200);
  assert.equal(String(read("data/stats.yaml")), STATS.replace("5", "6"));
});
