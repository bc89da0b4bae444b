// The browser engine's size, and how soon Workshop and Play answer a click. The baseline is a budget of
// 1 MB compressed and 50 ms.
//
//   RULEPRESS=target/release/rulepress node benches/engine.js

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { REPOSITORY, open, publish } from "../tests/browser/harness.js";
import { playOn, start } from "../tests/browser/play-table.js";

const ROUNDS = 40;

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
  const slots = [["right_hand", "items"], ["legs", "legs"], ["left_arm", "arms"], ["head", "heads"]];
  for (let round = 0; round < rounds; round++) {
    const [slot, list] = slots[round % slots.length];
    const rows = data.parts[list];
    await click("Workshop: open a slot's catalog", slot);
    await click("Workshop: fit a component", `option ${rows[Math.floor(round / slots.length) % rows.length].id}`);
  }
  for (let seed = 0; seed < rounds; seed++) {
    const { replay } = await engine.ask({ ask: "corebox.new_game", seed, bots: ["baseline", "baseline"] });
    const last = { keep: replay.choices.length - 1, choice: replay.choices.at(-1) };
    const reply = await timed("Engine: the last choice of a game", () => engine.ask({ ask: "corebox.play", replay, ...last }));
    if (!reply.ok || reply.refusal) throw new Error(JSON.stringify(reply.problems ?? reply.refusal));
  }
  delete times[""];
  return times;
}

/** Plays a whole game for two people, timing each click until its redraw is laid out. */
async function measurePlay(page, url) {
  await page.goto(url);
  await start(page, { scenario: "foundry-yard", seed: 1 });
  await page.locator(".game").waitFor();
  await page.evaluate(() => {
    let clicked;
    globalThis.times = [];
    addEventListener("click", () => (clicked = performance.now()), { capture: true });
    new MutationObserver(() => {
      if (clicked && document.body.offsetHeight) globalThis.times.push(performance.now() - clicked);
      clicked = undefined;
    }).observe(document.querySelector(".game-log"), { childList: true, subtree: true });
  });
  while (await playOn(page)) await page.waitForTimeout(100);
  return page.evaluate(() => globalThis.times);
}

test("the engine's size and speed", async (t) => {
  const site = await publish(REPOSITORY);
  const bytes = fs.readFileSync(path.join(site.out, "site-assets/tools/engine.wasm"));
  console.log(`${bytes.length} bytes; gzip -9 ${gzipSync(bytes, { level: 9 }).length}; Brotli ${brotliCompressSync(bytes).length}`);

  const page = await open(t, `${site.url}workshop/`);
  await page.waitForFunction(() => document.querySelector(".workshop") && !document.querySelector("[aria-busy]"));
  const times = await page.evaluate(measure, { rounds: ROUNDS, engineUrl: `${site.url}site-assets/tools/engine.js` });
  times["Play: make a choice"] = await measurePlay(page, `${site.url}play/`);
  for (const [name, all] of Object.entries(times)) {
    const at = (share) => all.sort((a, b) => a - b)[Math.ceil(share * all.length) - 1].toFixed(1);
    console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${all.length}`);
  }
  console.log(`${os.availableParallelism()} cores, load average ${os.loadavg()[0].toFixed(1)}`);
});
