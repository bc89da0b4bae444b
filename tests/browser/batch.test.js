import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { TRIAL, game, gamePacket, goTo, lineUp, printed, reported, seat, site } from "./bench-seat.js";
import { column, csvRows, downloaded, downloadedRows, named } from "./controls.js";
import { PHONE, assertAccessible, assertFitsScreen, open, publish } from "./harness.js";
import { enter } from "./tuner-controls.js";

const ended = (page, status = "done") => page.locator(`.run[data-status=${status}]`).waitFor();
const played = (page) => page.getByLabel("Games played").evaluate((meter) => meter.value);
const playedOver = (page, games) =>
  page.waitForFunction((games) => document.querySelector(".run progress")?.value > games, games);
/** Halves go up. The nudge carries those that a binary fraction holds as a little less. */
const tenths = (value) => (value + 1e-9).toFixed(1);
const percent = (share) => (share === 0 ? "0%" : `${tenths(100 * share)}%`);
const setCores = (page, value) =>
  page.evaluate(
    (value) => void Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }),
    value,
  );
const PARRY_COST = { path: ["parts", "items", ["id", "greatblade"], "parry_cost"], was: "2", now: "4" };
const ADDED_HEAT = { path: ["parts", "items", ["id", "cleaver"], "heat_dice"], was: null, now: '"1d4"' };

function edit(packet, name, change) {
  const data = JSON.parse(fs.readFileSync(path.join(packet.folder, name), "utf8"));
  change(data);
  packet.save(name, JSON.stringify(data));
}

function withEditsSaved() {
  const packet = gamePacket();
  edit(packet, "data/parts.json", ({ items }) => {
    items.find(({ id }) => id === "greatblade").parry_cost = 4;
    items.find(({ id }) => id === "cleaver").heat_dice = "1d4";
  });
  return packet;
}

async function runBatch(page, plan, button = "Run the batch") {
  await lineUp(page, plan);
  await named(page, button).click();
  await page.locator(".run h2:focus").waitFor();
  await ended(page);
}

/** Pastes the copied study into a packet and runs it. Gives each block's wins, losses, draws and rounds. */
async function studied(page, packet) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await named(page, "Copy as a study").click();
  await page.getByText("Copied.").waitFor();
  packet.save("content/pasted.md", await page.evaluate(() => navigator.clipboard.readText()));
  printed(packet, "evidence", "run");
  const { studies } = JSON.parse(fs.readFileSync(path.join(packet.folder, "content/pasted.results.json"), "utf8"));
  return Object.fromEntries(Object.entries(studies).map(([id, { results }]) => [id.split("_")[0], results[0]]));
}

const scoreOf = ({ wins, draws, rounds, games }) => ({
  wins: wins[0],
  losses: wins[1],
  draws,
  rounds: Math.round(rounds.mean * games),
});

test("a Batch gives the totals of `rulepress batch` for the same seed, and any of its games opens in Battle", async (t) => {
  const page = await seat(t, "batch");
  await setCores(page, 3);
  await runBatch(page, { scenario: "curfew", bots: ["baseline", "headhunter"], seed: 77, games: 301 });
  const command = ["batch", "--scenario", "curfew", "--bots", "baseline,headhunter", "--seed", 77, "--games", 301];
  const [report, native] = [reported(game, ...command), csvRows(printed(game, ...command, "--csv"))];
  assert.deepEqual(
    (await downloadedRows(page, "Totals as CSV")).map((row) => row.slice(1)),
    native,
  );
  assert.deepEqual(await column(page, "Wins", 2), [...report.wins, report.draws].map(String));
  assert.deepEqual(
    await column(page, "Wins", 3),
    [...report.win_shares, report.draw_share].map(
      ({ share, low, high }) => `${percent(share)} ${percent(low)} to ${percent(high)}`,
    ),
  );
  assert.deepEqual(
    await column(page, "Damage by source", 3),
    Object.values(report.damage).map(({ taken }) => tenths(taken[1] / 301)),
  );
  for (const { rounds, games } of report.rounds.lengths)
    assert.equal(
      await page.getByRole("img", { name: `Round ${rounds}: ${percent(games / 301)}`, exact: true }).count(),
      1,
    );
  await page.getByText("settle no question of balance").waitFor();
  await assertAccessible(page);

  const games = (await downloadedRows(page, "Games as CSV")).slice(1);
  assert.deepEqual(
    report.sides.map((side) => games.filter(([, winner]) => winner === side).length),
    report.wins,
  );
  await page.getByLabel("Outcome").selectOption({ label: `${report.sides[1]} wins` });
  await page.getByLabel("From game").fill("200");
  await named(page, "Later").click();
  const [number, winner, rounds] = games.filter(([number, winner]) => number >= 200 && winner === report.sides[1])[8];
  await named(page, `Watch game ${number}`).click();
  await page.getByText(`Game ${number} of a batch`).waitFor();
  await named(page, "Go to the end").click();
  await page.locator(".ending", { hasText: `${winner} wins` }).waitFor();
  const replay = await downloaded(page, "Download replay");
  const { stream, outcome } = reported(game, "game", "--replay", replay);
  assert.deepEqual([stream, outcome.rounds], [number - 1, Number(rounds)]);
});

test("a running Batch carries on behind Workshop and Play, narrows its intervals, and when cancelled is the batch of that size", async (t) => {
  const page = await seat(t, "batch");
  await setCores(page, 1);
  const width = () =>
    page.evaluate(() =>
      document
        .querySelector(".wins small")
        .textContent.match(/[\d.]+/g)
        .reduce((low, high) => high - low),
    );
  await lineUp(page, { scenario: "mirror", bots: ["planner", "planner"], games: 1_000_000 });
  await named(page, "Run the batch").click();
  await playedOver(page, 0);
  const [early, first] = [await width(), await played(page)];
  for (const tool of ["Workshop", "Play"]) {
    await goTo(page, tool);
    await playedOver(page, await played(page));
    assert.equal(await page.locator(".run").isVisible(), false);
  }
  await goTo(page, "Bench");
  await playedOver(page, 2 * first);
  await named(page, "Cancel").click();
  await ended(page, "cancelled");
  assert.ok((await width()) < early);
  const [games, wins] = [await played(page), await column(page, "Wins", 2)];
  // What is left: the tools' shared engine, and the one that opens this batch's games.
  while (page.workers().length > 2) await page.waitForTimeout(50);

  await setCores(page, 3);
  await runBatch(page, { games });
  assert.deepEqual(await column(page, "Wins", 2), wins);
});

test("a comparison plays the same games on both sets of values, and its study reproduces it before and after they are saved", async (t) => {
  const [page, saved] = [
    await seat(t, "batch", { stored: { "tuning:edits": [PARRY_COST, ADDED_HEAT] } }),
    withEditsSaved(),
  ];
  await runBatch(page, { scenario: TRIAL.id, seed: 9, games: 400 }, "Compare published and tuned");
  const [before, after] = [game, saved].map((packet) =>
    reported(packet, "batch", "--scenario", TRIAL.id, "--seed", 9, "--games", 400),
  );
  for (const [index, { win_shares }] of [before, after].entries())
    assert.ok((await column(page, "Wins", index + 2))[1].startsWith(percent(win_shares[1].share)));
  const gain = after.wins[1] - before.wins[1];
  assert.ok(
    (await page.locator(".finding").textContent()).startsWith(
      `${before.sides[1]} wins more often on the tuned values: +${tenths(100 * (gain / 400))} points (+`,
    ),
  );
  const totals = await downloadedRows(page, "Totals as CSV");
  assert.equal(totals.find((row) => row.slice(0, 3).join() === "difference,wins,b")[3], String(gain));
  for (const packet of [gamePacket(), saved])
    assert.deepEqual(await studied(page, packet), { published: scoreOf(before), tuned: scoreOf(after) });
  await assertAccessible(page);

  // The batch keeps the values that it was played on.
  await named(page, "Reset").click();
  const changed = (await downloadedRows(page, "Games as CSV")).slice(1).filter(([, was, , now]) => was !== now);
  await page.getByText(`changed the outcome of ${changed.length} games`).waitFor();
  await page.getByLabel("Outcome").selectOption("changed");
  const [number, was, , now] = changed[0];
  for (const [values, winner] of [
    ["published", was],
    ["tuned", now],
  ]) {
    await page.getByRole("tab", { name: "Batch" }).click();
    await named(page, `Watch game ${number} on the ${values} values`).click();
    await page.getByText(`of a batch, on the ${values} values`).waitFor();
    await named(page, "Go to the end").click();
    await page.locator(".ending", { hasText: `${winner} wins` }).waitFor();
  }
});

test("on a phone, the Tuner's comparison finds a match-up that uses its edit, and one that doesn't says so", async (t) => {
  const page = await seat(t, "batch", { ...PHONE, stored: { "tuning:edits": [PARRY_COST] } });
  await lineUp(page, { games: 2000 });
  await page.getByRole("tab", { name: "Tuner" }).tap();
  await named(page, "Compare before and after").tap();
  await page.getByText(/^No mech in Shift Change uses a tuned value, so this is /).waitFor();
  await page.locator(".progress", { hasText: "Done: 2,000 games, each played twice" }).waitFor();
  assert.match(await page.locator(".run .finding").textContent(), /wins more often on the tuned values/);

  await runBatch(page, { scenario: "foundry-yard", games: 40 }, "Compare published and tuned");
  assert.match(await page.locator(".run .finding").textContent(), /^No clear difference in who wins: 0\.0 points/);
  await page.getByText("No mech in this match-up uses a tuned value").waitFor();
  await assertFitsScreen(page);
  await named(page, `Compare on ${TRIAL.name}`).tap();
  await page.getByRole("heading", { name: TRIAL.name }).waitFor();
  await ended(page);
  await assertFitsScreen(page);
});

test("a roster goes into the study whatever it is called, and an illegal one or a bad number is refused at no loss", async (t) => {
  const mech = { ...TRIAL.sides[1].mechs[0], version: 1, name: '= 1+1 "```" #<b>' };
  const page = await seat(t, "batch", {
    stored: { "slot:first.0": mech, "roster:broken": { name: "Broken" }, "slot:broken.0": { ...mech, legs: null } },
  });
  for (const games of [0, 1_000_001, 2.5]) {
    await lineUp(page, { games });
    await named(page, "Run the batch").click();
    assert.deepEqual(
      [await page.locator(":focus:invalid").getAttribute("aria-label"), await page.locator(".run").count()],
      ["Games", 0],
    );
  }
  await runBatch(page, { scenario: TRIAL.id, mechs: ["My roster"], games: 60 });
  await lineUp(page, { mechs: ["Broken"] });
  await named(page, "Run the batch").click();
  assert.match(await page.getByRole("alert").first().textContent(), /legs/i);
  await lineUp(page, { scenario: "curfew", mechs: ["My roster"] });
  await page.getByRole("tab", { name: "Tuner" }).click();
  await named(page, "Equipment").click();
  await enter(page, "Greatblade, Weight", 200);
  await page.getByRole("tab", { name: "Batch" }).click();
  await page.locator(".lineup small", { hasText: /Weight is 2\d\d/ }).waitFor();
  const { batch } = await studied(page, gamePacket());
  assert.deepEqual([batch.wins, batch.losses, batch.draws].map(String), await column(page, "Wins", 2));
  assert.notDeepEqual(batch, scoreOf(reported(game, "batch", "--scenario", TRIAL.id, "--games", 60)));
});

test("a side's name is exported as text, never as a formula", async (t) => {
  const packet = gamePacket();
  edit(
    packet,
    "data/scenarios.json",
    ({ scenarios: [{ sides }] }) => ([sides[0].name, sides[1].name] = ["=1+1", '<b>R&D</b>, "Mk 2"']),
  );
  const { out } = await publish(packet.folder);
  const page = await open(t, site.url);
  await page.route("**/packet.json", (route) =>
    route.fulfill({ path: path.join(out, "site-assets/tools/packet.json") }),
  );
  await page.goto(`${site.url}bench/#batch`);
  await runBatch(page, { games: 20 });
  await page.getByRole("rowheader", { name: '<b>R&D</b>, "Mk 2" wins' }).waitFor();
  const lines = fs
    .readFileSync(await downloaded(page, "Games as CSV"), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  assert.deepEqual(
    new Set(lines.map((line) => line.replace(/^\d+,|,\d+$/g, ""))),
    new Set(["'=1+1", '"<b>R&D</b>, ""Mk 2"""']),
  );
});

test("a share of exactly half a digit reads the same in Batch, on the command line and in a report", async (t) => {
  // Of 80 games, an odd number is a share that ends in .25% or .75%. Its nearest binary fraction may fall short.
  const onPaper = (wins) => `${Math.floor((wins * 25 + 1) / 2) / 10}`.replace(/^\d+$/, "$&.0") + "%";
  const command = (seed) => ["batch", "--scenario", TRIAL.id, "--seed", seed, "--games", 80];
  const isAwkward = ({ wins: [wins], draws }) => draws === 0 && `${(100 * (wins / 80)).toFixed(1)}%` !== onPaper(wins);
  const seed = Array.from({ length: 200 }, (_, seed) => seed).find((seed) =>
    isAwkward(reported(game, ...command(seed))),
  );
  const [wins] = reported(game, ...command(seed)).wins;
  const page = await seat(t, "batch");
  await runBatch(page, { scenario: TRIAL.id, seed, games: 80 });
  assert.ok((await column(page, "Wins", 3))[0].startsWith(`${onPaper(wins)} `));
  assert.match(printed(game, ...command(seed)), new RegExp(`wins +${wins} +${onPaper(wins)}`));
  const packet = gamePacket();
  await studied(page, packet);
  const { out } = await publish(packet.folder);
  assert.ok(fs.readFileSync(path.join(out, "pasted/index.html"), "utf8").includes(onPaper(wins)));
});
