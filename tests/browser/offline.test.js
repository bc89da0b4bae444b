import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { press } from "./controls.js";
import { BINARY, PHONE, assertAccessible, assertFitsScreen, open, packet, publish, serve } from "./harness.js";

const BOOK = {
  "index.md": "# Keep\n\n[Armor](rules/Rüstung.md#cost)",
  "rules/Rüstung.md":
    "---\naliases: [armor]\n---\n# Armor\n\n![A plate](<a plate.svg>)\n\n## Cost\n\nPlate costs 2.\n\n" +
    "```{table}\nrows: data.arms\nsortable: true\n```",
  "rules/a plate.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
  "data/arms.csv": "name,cost\nPike,10\nAxe,9",
  "data/rules/core.rhai": 'fn answer(input) { "fort" + "night" }',
};
const ARMOR = "rules/rüstung/";
/** What Chromium logs of a request that these tests make fail. */
const expected = /Failed to load resource/;

const cachesOf = (page) => page.evaluate(() => caches.keys());
const workersOf = (page) => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

async function hosted(t, options = {}) {
  const book = packet(BOOK);
  const site = await publish(book.folder);
  const page = await open(t, site.url, { expected, ...options });
  const revise = () => {
    book.save("rules/Rüstung.md", BOOK["rules/Rüstung.md"].replace("costs 2", "costs 3"));
    execFileSync(BINARY, ["build", book.folder, "--out", site.out, "--base-url", "/game/"]);
  };
  return { ...site, page, revise };
}

async function save(page) {
  await press(page, "Save for offline use");
  await press(page, "Save");
  await page.getByText(/^Saved\./).waitFor();
  await press(page, "Close");
}

async function firstResult(page, query) {
  await press(page, "Search");
  await page.getByRole("combobox", { name: "Search the book" }).fill(query);
  return page.getByRole("listbox", { name: "Results" }).getByRole("option").first().innerText();
}

test("from a folder, links, styles, fonts and images work, and search and tools ask for a host", async (t) => {
  const { out, url } = await publish(packet(BOOK).folder, ["--offline"]);
  const page = await open(t, pathToFileURL(path.join(out, "index.html")).href, { offline: true });
  await page.getByRole("article").getByRole("link", { name: "Armor" }).click();
  await page.getByRole("button", { name: "Cost" }).click();
  assert.equal(await page.locator("tbody td").first().innerText(), "Axe");
  assert.equal(await page.getByAltText("A plate").evaluate((image) => image.naturalWidth), 40);
  const fonts = await page.evaluate(async () =>
    [...(await document.fonts.ready)].filter(({ status }) => status === "loaded").map(({ family }) => family),
  );
  assert.match(fonts.join(), /Source Serif/);
  assert.equal(await page.locator(".masthead").evaluate((header) => getComputedStyle(header).position), "sticky");
  assert.equal(await page.locator(".saves-offline").count(), 0);
  await press(page, "Search");
  await page.getByText("Search needs a host").waitFor();
  await press(page, "Close");
  await page.getByRole("banner").getByRole("link", { name: "Bench" }).click();
  await page.getByText("This tool needs a host").waitFor();
  await page.goto(pathToFileURL(path.join(out, "armor/index.html")).href);
  await page.getByText("Plate costs 2").waitFor();

  await page.context().setOffline(false);
  await page.goto(url);
  assert.match(await firstResult(page, "plate"), /Plate costs 2/, "the same folder works in full on a host");
});

test("once saved, and not before, the book works with its host gone, until it is removed", async (t) => {
  const { page, url, stop } = await hosted(t, PHONE);
  assert.deepEqual([await workersOf(page), await cachesOf(page)], [0, []]);
  await save(page);
  stop();
  assert.match(await firstResult(page, "plate"), /Plate costs 2/);
  await page.keyboard.press("Enter");
  await page.getByText(/Offline\. This is the copy saved on/).waitFor();
  await press(page, "Hide");
  assert.equal(await page.locator(".edition-notice").innerText(), "");
  assert.equal(await page.getByAltText("A plate").evaluate((image) => image.naturalWidth), 40);
  await page.goto(`${url}bench#rules`);
  await page.getByRole("combobox", { name: "Rule", exact: true }).waitFor();
  await page.locator("main").getByText("fortnight").first().waitFor();
  assert.equal((await page.goto(`${url}nowhere/`)).status(), 404);

  await press(page, "Offline copy");
  await page.getByText("The host can't be reached now").waitFor();
  await assertFitsScreen(page);
  await assertAccessible(page);
  await press(page, "Remove the copy");
  await page.getByText("The copy is removed").waitFor();
  assert.deepEqual([await workersOf(page), await cachesOf(page)], [0, []]);
  await assert.rejects(page.goto(url));
});

test("a new edition is announced in every tab, and an update fetches only what changed", async (t) => {
  const { page, url, revise, asked, stop } = await hosted(t);
  await save(page);
  const other = await page.context().newPage();
  await other.goto(url + ARMOR);
  revise();
  await page.goto(url + ARMOR);
  await page.getByText("A newer edition is out").waitFor();
  assert.equal(await page.getByText("Plate costs 2").count(), 1);
  asked.length = 0;
  await press(page, "Update and reload");
  await page.getByText("Plate costs 3").waitFor();
  assert.deepEqual(
    asked.filter((address) => /\.(wasm|woff2|css)$/.test(address)),
    [],
  );

  await other.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await other.getByText("This page is from an older edition").waitFor();
  stop();
  assert.match(await firstResult(other, "plate"), /Plate costs 2/, "a page keeps to one edition");
  await other.keyboard.press("Escape");
  await press(other, "Reload");
  await other.getByText("Plate costs 3").waitFor();
});

test("an update from a half-published host fails, keeps the old copy whole, and can go on", async (t) => {
  const { page, url, out, revise } = await hosted(t);
  await save(page);
  const armor = path.join(out, ARMOR, "index.html");
  const stale = fs.readFileSync(armor);
  revise();
  const revised = fs.readFileSync(armor);
  fs.writeFileSync(armor, stale);
  await page.goto(url + ARMOR);
  await press(page, "Update and reload");
  await page.getByText(/index\.html is from another edition.*still whole/).waitFor();
  // Some hosts add a script of their own to every page.
  fs.writeFileSync(armor, `${revised}<p>Counted</p>`);
  const root = path.join(out, "site-assets/search/index/root.json");
  const whole = fs.readFileSync(root);
  fs.writeFileSync(root, "{}");
  await page.goto(url + ARMOR);
  await press(page, "Update and reload");
  await page.getByText(/root\.json is from another edition.*still whole/).waitFor();
  await page.reload();
  await page.getByText("Plate costs 2").waitFor();
  fs.writeFileSync(root, whole);
  await press(page, "Update and reload");
  await page.getByText("Counted").waitFor();
  fs.writeFileSync(armor, revised);
  await page.reload();
  const isAltered = () =>
    page.evaluate(async () =>
      (await (await caches.open("rulepress:/game/:files")).matchAll()).some(({ headers }) =>
        headers.has("rulepress-altered"),
      ),
    );
  for (let tries = 0; tries < 50 && (await isAltered()); tries++) await page.waitForTimeout(100);

  fs.rmSync(out, { recursive: true });
  await page.reload();
  await page.getByText("The host no longer has that edition").waitFor();
  await page.getByText("Plate costs 3").waitFor();
  assert.equal(await page.getByText("Counted").count(), 0, "the page as it was built has replaced the altered one");
});

test("the dev server offers no copy, and has no worker to give", async (t) => {
  const url = await serve(packet(BOOK).folder);
  const page = await open(t, url);
  await page.getByRole("button", { name: "Search" }).waitFor();
  assert.equal(await page.locator(".saves-offline").count(), 0);
  assert.equal((await fetch(`${url}rulepress-offline.js`)).status, 404);
});

test("a saved copy downloads its files and gives ranges of them, in a browser that lacks newer calls", async (t) => {
  const files = { "index.md": '# Keep\n\n<a href="Würfe 1.csv" download>Rolls</a>', "Würfe 1.csv": "0123456789" };
  const { url, stop } = await publish(packet(files).folder);
  const page = await open(t, url, { expected });
  await page.evaluate(() => {
    delete Navigator.prototype.storage;
    delete AbortSignal.any;
  });
  await save(page);
  stop();
  await page.reload();
  await page.getByText(/Offline\. This is the copy/).waitFor();
  const link = page.getByRole("link", { name: "Rolls" });
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  assert.equal(download.suggestedFilename(), "Würfe 1.csv");
  assert.equal(fs.readFileSync(await download.path(), "utf8"), "0123456789");
  for (const [range, answer] of [
    ["bytes=2-4", [206, "bytes 2-4/10", "234"]],
    ["bytes=7-", [206, "bytes 7-9/10", "789"]],
    ["bytes=8-99", [206, "bytes 8-9/10", "89"]],
    ["bytes=-2", [206, "bytes 8-9/10", "89"]],
    ["bytes=10-", [416, "bytes */10", ""]],
    ["bytes=0-1,4-5", [200, null, "0123456789"]],
  ]) {
    const found = await link.evaluate(async ({ href }, range) => {
      const response = await fetch(href, { headers: { range } });
      return [response.status, response.headers.get("content-range"), await response.text()];
    }, range);
    assert.deepEqual(found, answer, range);
  }
});
