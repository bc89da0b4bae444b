// Battle, Batch and the Tuner, for a game that is a script.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { column, csvRows, downloaded, downloadedRows, named } from "./controls.js";
import { PHONE, REPOSITORY, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";
import { printed, reported, settled, shownLog } from "./scripted-table.js";
import { enter } from "./tuner-controls.js";

function jackdaw() {
  const made = packet();
  fs.cpSync(path.join(REPOSITORY, "examples/jackdaw"), made.folder, { recursive: true });
  fs.rmSync(path.join(made.folder, "content/evidence"), { recursive: true });
  return made;
}

const { folder } = jackdaw();
const site = await publish(folder);
const done = (page) => page.locator(".run[data-status=done]").waitFor();

async function lineUp(t, url, { players, bots = [], games, seed }, settings) {
  const page = await open(t, url, settings);
  page.setDefaultTimeout(60_000);
  const form = page.locator(".lineup:visible");
  if (players) await form.getByLabel("Players").selectOption(String(players));
  for (const [seat, bot] of bots.entries()) await form.getByLabel("Played by").nth(seat).selectOption(bot);
  if (games) await form.getByLabel("Games").fill(String(games));
  await form.getByLabel("Seed").fill(String(seed));
  return page;
}

async function copiedStudy(page) {
  const study = page.getByLabel("The study");
  const before = await study.inputValue();
  await named(page, "Copy as a study").click();
  while ((await study.inputValue()) === before) await page.waitForTimeout(20);
  return study.inputValue();
}

test("a Batch gives the totals of `batch` and the findings of `playtest`, and any game opens in Battle", async (t) => {
  const page = await lineUp(t, `${site.url}bench/#batch`, { players: 3, bots: ["hoarder"], games: 60, seed: 7 });
  await named(page, "Run the batch").click();
  await done(page);
  const flags = ["--packet", folder, "--bots", "hoarder,random,random", "--seed", 7, "--games", 60];
  assert.deepEqual(
    (await downloadedRows(page, "Totals as CSV")).map((row) => row.slice(1)),
    csvRows(printed("batch", ...flags, "--csv")),
  );
  const { cards, search, wins } = reported("playtest", ...flags);
  assert.deepEqual(await column(page, "Wins", 2), [...wins, 0].map(String));
  assert.deepEqual(
    await column(page, "Cards", 2),
    cards.map(({ offered }) => String(offered)),
  );
  await named(page, "Play search against random").click();
  await page.getByText(`${search.games} of ${search.games} games of search played`).waitFor();
  const shown = async (table, index) => (await column(page, table, index)).map((text) => parseFloat(text));
  const isClose = (figure, share) => Math.abs(figure - 100 * share) <= 0.0501;
  assert.ok(isClose((await shown("How much thinking helps", 2))[0], search.share));
  const bySearch = await shown("Cards", 4);
  assert.ok(cards.every(({ by_search }, row) => isClose(bySearch[row], by_search.taken / by_search.offered)));
  await assertAccessible(page);

  await named(page, "Watch game 5").click();
  await page.getByText("Game 5 of a batch").waitFor();
  await named(page, "Go to the end").click();
  const { winners, choices } = reported("game", ...flags.slice(0, -2), "--stream", 4);
  await page.locator(".won", { hasText: `Player ${winners[0] + 1} wins` }).waitFor();
  assert.deepEqual(reported("game", "--replay", await downloaded(page, "Download replay")).choices, choices);
});

test("a card's change is compared on the same seeds, and studies that are copied one after another all build", async (t) => {
  const page = await lineUp(t, `${site.url}bench/#batch`, { bots: ["hoarder"], games: 120, seed: 2 }, PHONE);
  await page.getByLabel("Move the bots round the seats").check();
  await named(page, "Run the batch").click();
  await done(page);
  const first = await copiedStudy(page);
  await page.getByRole("tab", { name: "Tuner" }).click();
  await enter(page, "Thorn, Shine", 9);
  await named(page, "Compare games in Batch").click();
  await page.locator(".progress", { hasText: "Done: 120 games, each played twice" }).waitFor();
  await assertFitsScreen(page);
  await assertAccessible(page);

  const [tuned, pasted] = [jackdaw(), jackdaw()];
  tuned.save("data/cards.csv", fs.readFileSync(`${folder}/data/cards.csv`, "utf8").replace("Thorn,7,1,", "Thorn,7,9,"));
  const [before, after] = [folder, tuned.folder].map((at) =>
    reported("batch", "--packet", at, "--bots", "hoarder,random", "--rotate", "--seed", 2, "--games", 120),
  );
  assert.notDeepEqual(before.measures, after.measures);
  const totals = await downloadedRows(page, "Totals as CSV");
  const winsOf = (values) =>
    totals.filter((row) => row[0] === values && row[1] === "wins").map((row) => Number(row[3]));
  assert.deepEqual([winsOf("published"), winsOf("tuned")], [before.wins, after.wins]);

  pasted.save("content/pasted.md", ["# Pasted", first, await copiedStudy(page), await copiedStudy(page)].join("\n\n"));
  printed("evidence", "run", "--packet", pasted.folder);
  printed("check", pasted.folder, "--strict");
  const { studies } = JSON.parse(fs.readFileSync(`${pasted.folder}/content/pasted.results.json`, "utf8"));
  assert.equal(Object.keys(studies).length, 5);
  for (const [id, { results }] of Object.entries(studies))
    assert.deepEqual(results[0].tally.wins, (id.startsWith("tuned") ? after : before).wins, id);
});

test("Battle is wound back and forth, and taken over in Play", async (t) => {
  const page = await lineUp(t, `${site.url}bench/#battle`, { bots: ["hoarder", "random"], seed: 11 }, PHONE);
  await named(page, "Watch a game").click();
  await named(page, "Pause").click();
  const { choices, log } = reported("game", "--packet", folder, "--bots", "hoarder,random", "--seed", 11);
  const at = async (count) => {
    await page.getByLabel("Point in the game").fill(String(count));
    await page.getByText(`Choice ${count} of ${choices.length}`).waitFor();
    return shownLog(page);
  };
  const [middle, end] = [await at(9), await at(choices.length)];
  assert.deepEqual(
    end,
    log.slice(1, -2).map((line) => line.trim()),
  );
  assert.deepEqual([await at(9), middle], [middle, end.slice(0, middle.length)]);
  await assertFitsScreen(page);
  await assertAccessible(page);
  await named(page, "Take over Player 2 in Play").click();
  await page.getByText("Taken over from Battle.").waitFor();
  await settled(page);
  const taken = reported("game", "--replay", await downloaded(page, "Download replay"));
  assert.deepEqual([taken.bots, taken.choices.slice(0, 9)], [["hoarder", "a person"], choices.slice(0, 9)]);
});

test("shared wins count for each winner, and a game that fails stops the batch at its line", async (t) => {
  const { folder } = packet({
    "rulepress.toml": 'format = 2\n[[games]]\nid = "toss"\nrule = "toss.game"\nplayers = 3\ninput = { cursed = 0 }',
    "content/index.md": "# Toss",
    "data/rules/toss.rhai": `fn game(input) {
      let face = roll("die", "d4");
      if face == input.cursed { throw "cursed"; }
      #{winners: [[], [0], [0, 2], [0, 1, 2]][face - 1]}
    }`,
  });
  const page = await lineUp(t, `${(await publish(folder)).url}bench/#batch`, { games: 400, seed: 1 });
  await named(page, "Run the batch").click();
  await done(page);
  const { wins, draws } = reported("batch", "--packet", folder, "--games", 400);
  assert.deepEqual(await column(page, "Wins", 2), [...wins, draws].map(String));
  await page.getByLabel("Outcome").selectOption({ label: "Player 3 wins" });
  assert.equal(await page.locator(".games .count").textContent(), `${wins[2]} games`);
  const winners = new Set((await downloadedRows(page, "Games as CSV")).slice(1).map(([, winner]) => winner));
  assert.deepEqual(winners, new Set(["", "Player 1", "Player 1 and Player 3", "Player 1 and Player 2 and Player 3"]));
  await page.getByLabel("Cursed", { exact: true }).fill("4");
  await named(page, "Run the batch").click();
  assert.match(await page.getByRole("alert").textContent(), /ursed.*toss\.rhai, line 3.*rulepress game --game toss/s);
});
