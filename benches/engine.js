// The browser engine's size, how soon Workshop and Play answer a click, and how long a Batch takes.
// The baselines are a budget of 1.3 MB compressed, 50 ms a click and a second for `search`,
// and `rulepress batch` on one core.
//
//   RULEPRESS=target/release/rulepress node benches/engine.js
//   RULEPRESS=target/release/rulepress node --test-name-pattern=Batch benches/engine.js

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { named } from "../tests/browser/controls.js";
import { BINARY, REPOSITORY, open, publish } from "../tests/browser/harness.js";
import { playOn, start } from "../tests/browser/play-table.js";
import { andSettle, begin, options } from "../tests/browser/scripted-table.js";

const ROUNDS = 40;
const GAMES = 3;
const BATCH_GAMES = 100_000;
const BATCH_RUNS = 5;

const site = await publish(REPOSITORY);

/** Runs in the page. Gives each measure's times in milliseconds. */
async function measure({ rounds, engineUrl }) {
  const { engine } = await import(engineUrl);
  const times = {};
  const timed = async (name, work) => {
    const start = performance.now();
    const result = await work();
    (times[name] ??= []).push(performance.now() - start);
    return result;
  };
  const root = document.querySelector(".workshop").parentElement;

  // From the click until every part of the page has been redrawn and laid out.
  async function click(name, key) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await timed(name, async () => {
      root.querySelector(`[data-key="${key}"]`).click();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => root.ariaBusy || resolve(observer.disconnect()));
        observer.observe(root, { attributeFilter: ["aria-busy"] });
      });
      return root.offsetHeight;
    });
  }

  const { data } = await engine.ask({ ask: "data" });
  for (const key of ["option foreman", "boxed", "save 0"]) await click("", key);
  const slots = [
    ["right_hand", "items"],
    ["legs", "legs"],
    ["left_arm", "arms"],
    ["head", "heads"],
  ];
  for (let round = 0; round < rounds; round++) {
    const [slot, list] = slots[round % slots.length];
    const rows = data.parts[list];
    await click("Workshop: open a slot's catalog", slot);
    await click("Workshop: fit a component", `option ${rows[Math.floor(round / slots.length) % rows.length].id}`);
  }
  for (let seed = 0; seed < rounds; seed++) {
    const { replay } = await engine.ask({ ask: "corebox.new_game", seed, bots: ["baseline", "baseline"] });
    const last = { keep: replay.choices.length - 1, choice: replay.choices.at(-1) };
    const reply = await timed("Engine: the last choice of a game", () =>
      engine.ask({ ask: "corebox.play", replay, ...last }),
    );
    if (!reply.ok || reply.refusal) throw new Error(JSON.stringify(reply.problems ?? reply.refusal));
  }
  delete times[""];
  return times;
}

/** Times each click from now on, until the redraw of some part is laid out. */
async function timeClicks(page, part) {
  await page.locator(".game").waitFor();
  await page.evaluate((part) => {
    let clicked;
    globalThis.times = [];
    addEventListener("click", () => (clicked = performance.now()), { capture: true });
    new MutationObserver(() => {
      if (clicked && document.body.offsetHeight) globalThis.times.push(performance.now() - clicked);
      clicked = undefined;
    }).observe(document.querySelector(part), { childList: true, subtree: true });
  }, part);
}

/** Plays whole games for two people. */
async function measurePlay(t) {
  const times = [];
  for (let seed = 1; seed <= GAMES; seed++) {
    const page = await open(t, `${site.url}play/`);
    await start(page, { scenario: "foundry-yard", seed });
    await timeClicks(page, ".game-log");
    while (await playOn(page)) await page.waitForTimeout(100);
    times.push(...(await page.evaluate(() => globalThis.times)));
    await page.close();
  }
  return times;
}

/** Plays whole games against bots. Gives the times of clicks, and of each of the bots' moves until it is drawn. */
async function measureScripted(t, example, query) {
  const published = await publish(path.join(REPOSITORY, example));
  const all = { clicks: [], moves: [] };
  for (let seed = 1; all.clicks.length < ROUNDS; seed++) {
    const page = await begin(t, published, { ...query, seed });
    // A sealed pick adds no line to the log.
    await timeClicks(page, ".asking");
    await page.evaluate(() => {
      let since;
      globalThis.moves = [];
      new MutationObserver(() => {
        if (since) globalThis.moves.push(performance.now() - since);
        since = document.querySelector(".whose").textContent.includes("thinking") && performance.now();
      }).observe(document.querySelector(".asking"), { childList: true });
    });
    for (let move = 0; (await named(page, "Play again").count()) === 0; move++) {
      await page.waitForTimeout(100);
      const option = options(page).nth(move % (await options(page).count()));
      await andSettle(page, () => option.evaluate((it) => it.click()));
    }
    all.clicks.push(...(await page.evaluate(() => globalThis.times)));
    all.moves.push(...(await page.evaluate(() => globalThis.moves)));
    await page.close();
  }
  return all;
}

function report(times) {
  for (const [name, all] of Object.entries(times)) {
    const at = (share) => all.sort((a, b) => a - b)[Math.ceil(share * all.length) - 1].toFixed(1);
    console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms, of ${all.length}`);
  }
  console.log(`${os.availableParallelism()} cores, load average ${os.loadavg()[0].toFixed(1)}`);
}

test("the engine's size and speed", async (t) => {
  const bytes = fs.readFileSync(path.join(site.out, "site-assets/tools/engine.wasm"));
  console.log(
    `${bytes.length} bytes; gzip -9 ${gzipSync(bytes, { level: 9 }).length}; ` +
      `Brotli ${brotliCompressSync(bytes).length}`,
  );

  const page = await open(t, `${site.url}workshop/`);
  await page.waitForFunction(() => document.querySelector(".workshop") && !document.querySelector("[aria-busy]"));
  const times = await page.evaluate(measure, { rounds: ROUNDS, engineUrl: `${site.url}site-assets/tools/engine.js` });
  await page.close();
  report({ ...times, "Play: make a choice": await measurePlay(t) });
});

test("clicks and search in scripted games", async (t) => {
  for (const [example, query] of [
    ["examples/jackdaw", { players: 4, bots: ",search,search,search" }],
    ["starter", { bots: ",search" }],
    ["examples/thin-ice", { bots: ",search" }],
    ["examples/pig", { bots: ",steady" }],
  ]) {
    const { clicks, moves } = await measureScripted(t, example, query);
    report({ [`${example}: a click`]: clicks, [`${example}: a move of ${query.bots.split(",")[1]}`]: moves });
  }
});

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Seconds on the clock and of processor time, for the whole command. */
function nativeBatch(games) {
  const command = [BINARY, "batch", "--packet", REPOSITORY, "--games", String(games), "--threads", "1", "--json"];
  const { stdout, stderr } = spawnSync("bash", ["-c", 'TIMEFORMAT="%R %U %S"; time "$@"', "bash", ...command], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  const [clock, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { clock, processor: user + system, wins: JSON.parse(stdout).wins };
}

/** The same from the click until the totals are drawn, with the processor time of all Chromium's processes. */
async function browserBatch(page, games, button = "Run the batch") {
  const chromium = await page.context().browser().newBrowserCDPSession();
  const used = async () =>
    (await chromium.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await page.getByRole("spinbutton", { name: "Games" }).fill(String(games));
  const before = await used();
  const clock = await named(page, button).evaluate(async (button) => {
    const [start, panel] = [performance.now(), button.closest("[role=tabpanel]")];
    button.click();
    await new Promise((resolve) =>
      new MutationObserver(() => panel.querySelector("[data-status=done]") && resolve()).observe(panel, {
        subtree: true,
        attributeFilter: ["data-status"],
      }),
    );
    return (performance.now() - start) / 1000;
  });
  const processor = (await used()) - before;
  const counts = await page.locator(".wins tbody td:nth-child(2)").allTextContents();
  return { clock, processor, wins: counts.slice(0, 2).map((count) => Number(count.replaceAll(",", ""))) };
}

test("a Batch on one core against the command line, and a comparison on every core", async (t) => {
  const page = await open(t, `${site.url}bench/#batch`);
  await page.evaluate(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1, configurable: true }));
  const runs = [];
  for (let run = 0; run < BATCH_RUNS; run++) {
    const [native, browser] = [nativeBatch(BATCH_GAMES), await browserBatch(page, BATCH_GAMES)];
    assert.deepEqual(browser.wins, native.wins);
    runs.push({ native, browser });
  }
  for (const time of ["clock", "processor"]) {
    const [native, browser] = ["native", "browser"].map((where) =>
      median(runs.map((run) => run[where][time])).toFixed(2),
    );
    const ratios = runs.map((run) => run.browser[time] / run.native[time]);
    const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((ratio) =>
      ratio.toFixed(2),
    );
    console.log(
      `Batch: ${BATCH_GAMES} games, ${time} time: ${browser} s against ${native} s native; ` +
        `${middle} times (${least} to ${most}), of ${BATCH_RUNS}`,
    );
  }

  const tuned = await page.evaluate(async (url) => {
    delete navigator.hardwareConcurrency;
    const { engine } = await import(url);
    const { dice } = (await engine.ask({ ask: "data" })).data.melee.shield;
    return engine.tuning.set([{ path: ["melee", "shield", "dice"], was: String(dice), now: String(dice + 1) }]);
  }, `${site.url}site-assets/tools/engine.js`);
  assert.ok(tuned.ok);
  const comparisons = [];
  for (let run = 0; run < BATCH_RUNS; run++)
    comparisons.push((await browserBatch(page, 10_000, "Compare published and tuned")).clock);
  console.log(
    `Batch: 10000 games before and after tuning: median ${median(comparisons).toFixed(2)} s, of ${BATCH_RUNS}`,
  );
  console.log(`${os.availableParallelism()} cores, load average ${os.loadavg()[0].toFixed(1)}`);
});
