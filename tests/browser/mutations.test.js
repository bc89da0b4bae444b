// Damaged share links, files and requests, made from a seed. Each must open or be refused with a reason.
// For a longer run: ROUNDS=20000 SEED=2 node --test tests/browser/mutations.test.js

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { openArmory } from "../../site-assets/games/corebox/workshop/armory.js";
import { Refusal } from "../../site-assets/games/corebox/workshop/refusal.js";
import { Rosters } from "../../site-assets/games/corebox/workshop/rosters.js";
import { Stand } from "../../site-assets/games/corebox/workshop/state.js";
import { linkFragment, readFile, readLink, takeIn } from "../../site-assets/games/corebox/workshop/transfer.js";
import { instantiate } from "../../site-assets/tools/instance.js";

const ROUNDS = Number(process.env.ROUNDS ?? 300);
const ODD = [
  null,
  true,
  0,
  -1,
  0.5,
  2,
  1e300,
  "",
  " ",
  "전투",
  "\ud800",
  "__proto__",
  "x".repeat(2000),
  [],
  {},
  [[]],
  [null],
  { length: 1 },
  { toString: 0 },
];
const fixture = (name) => fs.readFileSync(new URL(`../fixtures/v1/${name}`, import.meta.url), "utf8");

let state = Number(process.env.SEED ?? 1);
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
const pick = (list) => list[below(list.length)];

function mutateText(text) {
  const at = below(text.length);
  return text.slice(0, at) + pick(["", "", ...'Aa0_-.%"{[,\\é\0']) + text.slice(at + pick([0, 1, 1, 9, text.length]));
}

function mutate(value) {
  if (typeof value === "string" && value.startsWith('{"')) return JSON.stringify(mutate(JSON.parse(value)));
  const keys = value !== null && typeof value === "object" ? Object.keys(value) : [];
  if (keys.length === 0 || below(8) === 0) return pick(ODD);
  const [copy, key] = [structuredClone(value), pick(keys)];
  const changes = [() => undefined, () => value[pick(keys)], ...Array(4).fill(() => mutate(value[key]))];
  copy[key] = pick(changes)();
  return JSON.parse(JSON.stringify(copy));
}

const data = Object.fromEntries(
  ["combat", "melee", "parts", "scenarios"].map((name) => [name, JSON.parse(fixture(`corebox/data/${name}.json`))]),
);
const module = await WebAssembly.compile(
  fs.readFileSync(new URL("../../site-assets/games/corebox/engine.wasm", import.meta.url)),
);
const answer = await instantiate(module, JSON.stringify({ game: "corebox", data, scripts: [] }));
const armory = await openArmory({ ask: async (request) => JSON.parse(answer(JSON.stringify(request))) });

/** Whether an empty Workshop takes it in. What it stores must open again, and a refusal stores nothing. */
async function isTaken(read, shown) {
  const records = new Map();
  const store = {
    read: (kind, id) => records.get(`${kind}:${id}`)?.value ?? null,
    write: (kind, id, value) => records.set(`${kind}:${id}`, { kind, id, value: JSON.parse(JSON.stringify(value)) }),
    adopt: (...record) => store.write(...record),
    isFree: (kind, id) => !records.has(`${kind}:${id}`),
    list: (kind) => [...records.values()].filter((record) => record.kind === kind),
    reject: (kind) => assert.fail(`a ${kind} was stored that can't be opened, from ${shown.slice(0, 2000)}`),
  };
  const rosters = new Rosters(new Stand(armory, store, await armory.draft({})));
  try {
    await takeIn(await read(), rosters);
  } catch (error) {
    assert.ok(
      error instanceof Refusal && error.reasons.length > 0 && records.size === 0,
      `${error.stack}\nfrom ${shown.slice(0, 2000)}`,
    );
    return false;
  }
  assert.notEqual(records.size, 0);
  await rosters.stand.saved();
  await rosters.slots();
  return true;
}

test("a damaged link never opens as another build", () => {
  const link = fixture("link.txt").trim();
  for (let round = 0; round < 10 * ROUNDS; round++) {
    let build;
    try {
      build = readLink(mutateText(link));
    } catch (error) {
      assert.ok(error instanceof Refusal, error);
      continue;
    }
    assert.deepEqual(build, JSON.parse(fixture("build.json")));
  }
});

test("a link or a file with any contents is taken in whole, or refused with nothing stored", async () => {
  const samples = ["build.json", "older-build.json", "roster.json", "saved-things.json"].map((name) =>
    JSON.parse(fixture(name)),
  );
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    let value = pick(samples);
    for (let changes = below(3); changes >= 0; changes--) value = mutate(value);
    const text = below(5) === 0 ? mutateText(JSON.stringify(value)) : JSON.stringify(value);
    const read = round % 2 ? () => readLink(linkFragment(value)) : () => readFile(new Blob([text]));
    outcomes.add(await isTaken(read, text));
  }
  assert.equal(outcomes.size, 2);
});

test("the engine answers any request, and is still sound afterwards", () => {
  const folder = new URL("../../fuzz/seeds/request/", import.meta.url);
  const samples = fs.readdirSync(folder).map((name) => JSON.parse(fs.readFileSync(new URL(name, folder), "utf8")));
  const replies = () => samples.map((request) => answer(JSON.stringify(request)));
  const before = replies();
  for (let round = 0; round < ROUNDS; round++) {
    const request = JSON.stringify(mutate(mutate(pick(samples))));
    assert.doesNotThrow(() => {
      const reply = JSON.parse(answer(request));
      assert.ok(reply.ok || reply.problems.length > 0);
    }, request);
  }
  assert.deepEqual(replies(), before);
});
