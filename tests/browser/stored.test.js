// What the browser keeps: its first version still opens, and two tabs lose nothing.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { named } from "./controls.js";
import { REPOSITORY, open, packet, publish } from "./harness.js";
import { andWait, logOf, pickable, told } from "./play-table.js";
import { cardsIn, pileOf, settled, shownLog } from "./scripted-table.js";
import { said } from "./tuner-controls.js";
import { storage } from "./workshop-seat.js";

const FIRST = path.join(REPOSITORY, "tests/fixtures/v1");
const SCRIPTED = path.join(REPOSITORY, "tests/fixtures/scripted");

/** What storage held when a folder's export of everything was made. */
function storedIn(folder) {
  const { records } = JSON.parse(fs.readFileSync(path.join(folder, "saved-things.json"), "utf8"));
  return Object.fromEntries(records.map(({ name, text }) => [`rulepress:/game/:${name}`, text]));
}

const STORED = storedIn(FIRST);
const GAME = Object.keys(STORED).find((key) => key.includes(":game:"));

const book = packet({ "index.md": "# Home" });
fs.cpSync(path.join(FIRST, "corebox"), book.folder, { recursive: true });
fs.cpSync(path.join(REPOSITORY, "site-assets"), path.join(book.folder, "site-assets"), { recursive: true });
const site = await publish(book.folder);
const scripted = await publish(path.join(SCRIPTED, "packet"));

const heading = (page, region, name) =>
  page.getByRole("region", { name: region, exact: true }).getByRole("heading", { name }).waitFor();

async function returning(t, stored = STORED, url = site.url) {
  const page = await open(t, url);
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  return page;
}

/** The last choice of each saved game. */
async function lastChoices(page) {
  const games = Object.entries(await storage(page)).filter(([key]) => key.includes(":game:"));
  return games.map(([, text]) => JSON.parse(text).value.replay.choices.at(-1).do).sort();
}

test("every kind of record opens as its first version stored it", async (t) => {
  const page = await returning(t);
  await page.goto(`${site.url}workshop/`);
  await heading(page, "Roster", "Großvater");
  await heading(page, "Saved builds", "Whippet");
  assert.equal(await page.getByLabel("Roster's name").inputValue(), "Night shift");
  assert.equal(await page.locator(".card.open h3").innerText(), "Großvater");

  await page.goto(`${site.url}play/`);
  await told(page, "Twin strikes at Two-Hander's Head");
  assert.equal(await page.locator("button.pool-die[aria-pressed=true]").count(), 1);

  await page.goto(`${site.url}bench/#rules`);
  await page.waitForFunction(() => [...document.querySelectorAll("input")].some(({ value }) => value === "4242"));
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
  assert.deepEqual(await storage(page), STORED);

  await page.evaluate(() => localStorage.removeItem("rulepress:/game/:bench:rules"));
  await page.reload();
  await page.getByText("Seed 1717").waitFor();
  assert.equal(await page.getByLabel("Distance", { exact: true }).inputValue(), "3");
  await page.evaluate(
    (key) => localStorage.setItem(key, localStorage[key].replace("3\\n}", "3,")),
    "rulepress:/game/:bench:form",
  );
  await page.reload();
  await page.getByText("This isn't JSON").waitFor();
  assert.match(await page.getByLabel("JSON", { exact: true }).inputValue(), /"distance": 3,$/);
});

test("the first version's share link and export of everything open", async (t) => {
  const page = await open(t, `${site.url}workshop/${fs.readFileSync(path.join(FIRST, "link.txt"), "utf8").trim()}`);
  await page.getByText("Opened Großvater.").waitFor();
  await page.locator(".workshop [type=file]").setInputFiles(path.join(FIRST, "saved-things.json"));
  await page
    .getByText("Imported 2 builds, 1 saved game, 1 roster, what is typed into the bench and the Tuner's edits.")
    .waitFor();
});

test("a scripted game's saves, links and file of edits open as their first versions were written", async (t) => {
  const { url } = scripted;
  const page = await returning(t, storedIn(SCRIPTED), url);
  const valueOf = (label) => page.getByLabel(label, { exact: true }).filter({ visible: true }).first().inputValue();
  await page.goto(`${url}play/`);
  await settled(page);
  assert.deepEqual(await cardsIn(pileOf(page, "Player 1", "Hand")), ["Club", "Spear"]);
  await named(page, "New game").click();
  await page.locator(".saved li", { hasText: "Heap, finished" }).getByRole("button").first().click();
  await page.getByText("Player 2 wins").first().waitFor();
  assert.deepEqual((await shownLog(page)).join().match(/(?<=: )\d/g), ["3", "3", "1"]);

  await page.goto(`${url}bench/#tuner`);
  assert.equal(await valueOf("Sword, Power"), "5");
  await page.getByRole("tabpanel").locator("[type=file]").setInputFiles(path.join(SCRIPTED, "tuner-edits.json"));
  await said(page, "Opened 1 edit.");
  assert.equal(await valueOf("Spear, Power"), "3");

  const [play, dice, rules] = fs.readFileSync(path.join(SCRIPTED, "links.txt"), "utf8").split("\n");
  await page.evaluate(() => localStorage.clear());
  await page.goto(url + play);
  await said(page, "This game goes on from where the example ends.");
  assert.equal(await valueOf("Seed"), "8");
  await page.goto(url + dice);
  await page.getByRole("row", { name: "Sum 16.67% 7.00" }).waitFor();
  await page.goto(url + rules);
  await said(page, "Seed 326050");
  assert.equal(await valueOf("Reach"), "3");
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
});

test("Play takes back an export of everything in a book that has no Workshop", async (t) => {
  const page = await open(t, `${scripted.url}play/`);
  await page.locator(".setup [type=file]").setInputFiles(path.join(SCRIPTED, "saved-things.json"));
  await page.getByText("Imported 2 saved games").waitFor();
  await page.locator(".saved li", { hasText: "Heap, finished" }).waitFor();
  const isWork = ([key]) => /:(game|tuning|bench):/.test(key);
  const work = (stored) => Object.entries(stored).filter(isWork).sort();
  assert.deepEqual(work(await storage(page)), work(storedIn(SCRIPTED)));
});

test("a tool notices storage being cleared, and what changed while the back button held it", async (t) => {
  const page = await returning(t);
  const other = await page.context().newPage();
  await other.goto(site.url);
  await page.goto(`${site.url}workshop/`);
  await heading(page, "Saved builds", "Whippet");
  await other.evaluate(() => localStorage.clear());
  await page.waitForFunction(() => !document.querySelector(".builds .card"));
  // A page hears nothing of its own writes, as a page in the back-forward cache hears nothing of others'.
  await page.evaluate(
    (stored) =>
      Object.assign(localStorage, stored) && dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })),
    STORED,
  );
  await heading(page, "Saved builds", "Whippet");
});

test("two tabs that move one game on keep a game each, even within one tick of the clock", async (t) => {
  const first = await returning(t, { [GAME]: STORED[GAME] });
  await first.context().clock.setFixedTime(JSON.parse(STORED[GAME]).value.saved);
  const second = await first.context().newPage();
  for (const page of [first, second]) {
    await page.goto(`${site.url}play/`);
    await pickable(page).first().waitFor();
  }
  await andWait(first, () => named(first, "Take the hit").click());
  await second.waitForFunction(([key, old]) => localStorage.getItem(key) !== old, [GAME, STORED[GAME]]);
  await andWait(second, () => named(second, "Parry").click());
  assert.deepEqual(await lastChoices(second), ["parry", "take"]);
  assert.doesNotMatch((await logOf(first)).join(), /parries/);
});

test("a move that another tab makes while a game is opening is kept", async (t) => {
  const page = await returning(t, { [GAME]: STORED[GAME] });
  const moved = JSON.parse(STORED[GAME]);
  moved.value.replay.choices.push({ do: "take" });
  moved.value.saved += 1;
  await page.addInitScript(
    ([key, text]) => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (JSON.stringify(message).includes("corebox.play")) {
          localStorage.setItem(key, text);
          Worker.prototype.postMessage = post;
        }
        post.call(this, message, ...rest);
      };
    },
    [GAME, JSON.stringify(moved)],
  );
  await page.goto(`${site.url}play/`);
  await pickable(page).first().waitFor();
  await andWait(page, () => named(page, "Parry").click());
  assert.deepEqual(await lastChoices(page), ["parry", "take"]);
});
