import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { named } from "./controls.js";
import { BINARY, PHONE, REPOSITORY, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";
import { HANDS, andWait, hex, logOf, pickable, playOn, seedWhere, start, strike, told } from "./play-table.js";

const site = await publish(REPOSITORY);
const { scenarios } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "data/scenarios.json"), "utf8"));
const TRIAL = scenarios.find(({ id }) => id === "twin-vs-two-handed");
const OWN = { ...TRIAL.sides[1].mechs[0], version: 1, name: "<b>R&D</b>", pilot: "moreau" };
const key = (name) => `rulepress:/game/:${name}`;
const panel = (page) => page.getByRole("region", { name: "Melee exchange" });
const plenty = (own, other) => own >= 3 && other >= 3;

async function seat(t, options) {
  const page = await open(t, `${site.url}play/`, options);
  page.setDefaultTimeout(15_000);
  await named(page, "Start the game").waitFor();
  return page;
}

/** Two people, with side `first` having just started an exchange. */
async function duel(page, { scenario = TRIAL.id, first = 0, own = false, suits = plenty, hand = HANDS.pointer } = {}) {
  if (own) {
    await page.evaluate(
      ([name, value]) => localStorage.setItem(name, JSON.stringify({ version: 1, value })),
      [key("slot:first.0"), OWN],
    );
    await page.reload();
  }
  const seed = await seedWhere(page, { scenario, rosters: [own ? [OWN] : null, null] }, first, suits);
  await start(page, { scenario, seed, own });
  await hand.press(page, named(page, "Melee"));
  await hand.enemy(page, TRIAL.sides[1 - first].deploy[0]);
  await panel(page).waitFor();
}

test("two people answer each other's strikes, and the die that was picked is the one spent", async (t) => {
  const page = await seat(t);
  await assertAccessible(page);
  await duel(page);
  assert.match(await page.getByRole("group", { name: "Two-Hander's pool" }).textContent(), /Defending/);
  await assertAccessible(page);
  const place = Number((await pickable(page).last().getAttribute("data-key")).split(" ").at(-1));
  await strike(page);
  assert.match(
    await page.locator(".pool-die").nth(place).getAttribute("aria-label"),
    /^Left Breaker's Cleaver die: \d+, left, strike 1$/,
  );
  await andWait(page, () => named(page, "Take the hit").click());
  await strike(page);
  assert.match(await page.getByRole("group", { name: "Twin's pool" }).textContent(), /Defending/);
  await pickable(page).first().click();
  await pickable(page).last().click();
  await andWait(page, () => named(page, "Parry").click());
  assert.match(
    (await logOf(page)).join("\n"),
    /Twin strikes at Two-Hander's Head[^]*takes the hit[^]*Penetration[^]*Head takes \d+ damage[^]*Two-Hander strikes at Twin's Head[^]*Twin parries/,
  );
});

for (const [name, cost, setting] of [
  ["a Cleaver's parry costs one die", 1, {}],
  ["a Greatblade's parry costs two dice", 2, { first: 1 }],
  ["a shield takes one die off a Greatblade's parry", 1, { scenario: "twin-vs-shield", own: true }],
]) {
  for (const by of ["pointer", "keyboard"]) {
    test(`${name}, by ${by}`, async (t) => {
      const [page, hand] = [await seat(t), HANDS[by]];
      await duel(page, { ...setting, hand });
      await strike(page, hand);
      const before = await pickable(page).count();
      for (let picked = 0; picked < cost; picked += 1) {
        assert.equal(await named(page, "Parry").isDisabled(), true);
        await hand.press(page, pickable(page).nth(picked));
        assert.equal(await page.locator(":focus").getAttribute("aria-pressed"), "true");
      }
      await andWait(page, () => hand.press(page, named(page, "Parry")));
      assert.match((await logOf(page)).at(-1), new RegExp(`parries with .* and has ${before - cost} di`));
    });
  }
}

test("a parry that can't be afforded is explained", async (t) => {
  const page = await seat(t);
  await duel(page, { first: 1, suits: (own, other) => own >= 2 && other === 4 });
  // Of Twin's four dice, two go on a parry and one on a strike.
  await strike(page);
  await pickable(page).first().click();
  await pickable(page).last().click();
  await andWait(page, () => named(page, "Parry").click());
  await strike(page);
  await andWait(page, () => named(page, "Take the hit").click());
  await strike(page);
  assert.match(await panel(page).innerText(), /Twin can't parry: this parry costs 2 dice, and the mech has 1 left/);
  assert.equal(await pickable(page).count(), 0);
  await named(page, "Take the hit").click();
  await told(page, "Twin can't pay for a parry");
});

test("a person answers a bot's exchange with the same choices", async (t) => {
  const page = await seat(t);
  await start(page, {
    scenario: TRIAL.id,
    seed: await seedWhere(page, { scenario: TRIAL.id }, 1, plenty),
    bot: "baseline",
  });
  await named(page, "Take the hit").waitFor();
  await pickable(page).first().click();
  await pickable(page).last().click();
  await named(page, "Parry").click();
  await told(page, "Twin parries");
  assert.match(await page.locator(".game footer").innerText(), /settle no question of balance/);
});

test("a half-picked parry survives a visit to the Workshop, and a reload", async (t) => {
  const page = await seat(t);
  await duel(page, { first: 1 });
  await strike(page);
  await pickable(page).last().click();
  const before = await panel(page).ariaSnapshot();
  assert.match(before, /\[pressed\]/);
  await page.getByRole("link", { name: "Workshop", exact: true }).first().click();
  await panel(page).waitFor({ state: "hidden" });
  await page.goBack();
  assert.equal(await panel(page).ariaSnapshot(), before);
  await page.reload();
  assert.equal(await panel(page).ariaSnapshot(), before);
  await pickable(page).first().click();
  await named(page, "Parry").click();
  await told(page, "Twin parries");
});

test("undo takes the log back, the same choice gets the same dice, and the command line reads the replay", async (t) => {
  const page = await seat(t);
  await duel(page);
  await strike(page);
  const before = await logOf(page);
  await andWait(page, () => named(page, "Take the hit").click());
  const after = await logOf(page);
  await andWait(page, () => named(page, "Undo").click());
  assert.deepEqual(await logOf(page), before);
  await andWait(page, () => named(page, "Take the hit").click());
  assert.deepEqual(await logOf(page), after);

  const [download] = await Promise.all([page.waitForEvent("download"), named(page, "Download replay").click()]);
  const file = path.join(packet().folder, download.suggestedFilename());
  await download.saveAs(file);
  const replayed = JSON.parse(execFileSync(BINARY, ["game", "--replay", file, "--json"]));
  assert.deepEqual(
    replayed.events.map(({ text }) => text),
    after,
  );
});

test("one's own roster takes the field, and its names are only text", async (t) => {
  const page = await seat(t);
  await duel(page, { own: true });
  await told(page, "<b>R&D</b> starts an exchange");
  assert.equal(await panel(page).locator("h4 span").first().textContent(), OWN.name);
});

test("the board is played by keyboard, and the engine says why a hex is refused", async (t) => {
  const page = await seat(t);
  await start(page, { scenario: TRIAL.id, seed: await seedWhere(page, { scenario: TRIAL.id }, 0) });
  await HANDS.keyboard.press(page, named(page, "Move"));
  for (const name of ["ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(name);
  await page.getByText("Not allowed: G1 is a wall.").waitFor();
  for (const name of ["ArrowLeft", "Enter"]) await page.keyboard.press(name);
  await HANDS.keyboard.press(page, named(page, "Keep the reaction"));
  await told(page, "Twin moves from E3 to F1");
});

test("a whole game against a bot reaches its end, showing chances before shots", async (t) => {
  const page = await seat(t, { colorScheme: "dark" });
  await start(page, { scenario: "foundry-yard", seed: 1, bot: "baseline" });
  await page.getByLabel("Bot pace").selectOption("Instant");
  await assertAccessible(page);
  const chances = [];
  while (await playOn(page)) chances.push(...(await page.locator(".flag.above").allTextContents()));
  assert.match(chances.join(" "), /^\d+%( \d+%)*$/);
  assert.match(await page.locator(".verdict").innerText(), /wins|draw/);
  assert.match((await logOf(page)).join("\n"), /(Foreman|Bastion) fires[^]*(wins|draw)[^\n]*$/);
  await assertAccessible(page);
});

test("on a phone a trial is one tap away, and everything fits", async (t) => {
  const page = await seat(t, PHONE);
  await assertFitsScreen(page);
  await page.getByLabel("Seed").fill(String(await seedWhere(page, { scenario: TRIAL.id }, 0, plenty)));
  await page.getByRole("button", { name: TRIAL.name }).tap();
  await named(page, "Melee").tap();
  await hex(page, "D4").tap();
  await strike(page, HANDS.touch);
  await assertFitsScreen(page);
  await assertAccessible(page);
  await named(page, "New game").tap();
  await start(page, { scenario: "foundry-yard", seed: 1, bot: "baseline" });
  await page.getByRole("button", { name: "Activate Bastion" }).tap();
  await named(page, "Vent").waitFor();
  await hex(page, "B8").tap();
  await told(page, "Bastion moves from A8 to B8");
  await assertFitsScreen(page);
});

test("a save that is damaged or from a newer version gets a notice, and is never overwritten", async (t) => {
  const page = await seat(t);
  await duel(page);
  const [name, text] = await page.evaluate(() =>
    Object.entries(localStorage).find(([name]) => name.includes(":game:")),
  );
  const { value } = JSON.parse(text);
  const altered = (changes) => JSON.stringify({ version: 1, value: { ...value, saved: 9e12, ...changes } });
  for (const [stored, notice] of [
    [altered({ version: 2 }), /newer version/],
    [altered({ steps: 7 }), /It is damaged/],
    [altered({ replay: { ...value.replay, choices: [{ do: "take" }] } }), /of the replay is illegal/],
    [text.slice(0, 200), /can't be read/],
  ]) {
    await page.evaluate(([name, stored]) => (localStorage.clear(), localStorage.setItem(name, stored)), [name, stored]);
    await page.reload();
    await page.getByRole("alert").filter({ hasText: notice }).waitFor();
    await page.getByRole("button", { name: TRIAL.name }).click();
    await named(page, "Melee").waitFor();
    assert.equal(await page.evaluate((name) => localStorage.getItem(name), name), stored);
  }
});

test("a player is told which hexes provoke an attack, and what a strike will cost to parry", async (t) => {
  const page = await seat(t);
  await start(page, { scenario: TRIAL.id, seed: await seedWhere(page, { scenario: TRIAL.id }, 1, plenty) });
  await named(page, "Move").click();
  await page.getByText("A hex marked ! draws a Disengage attack.").first().waitFor();
  await named(page, "Melee").click();
  await hex(page, TRIAL.sides[0].deploy[0]).click();
  await pickable(page).last().click();
  await HANDS.pointer.aim(page);
  await page
    .getByText(/A parry will cost (2|two) dice/)
    .first()
    .waitFor();
});

test("the stronger bots play each other to the end that the command line gives", async (t) => {
  const page = await seat(t);
  await page.getByLabel("Played by").first().selectOption("planner");
  await start(page, { scenario: TRIAL.id, seed: 3, bot: "tactician" });
  await page.getByLabel("Bot pace").selectOption("Instant");
  await page.locator(".verdict").waitFor();
  const options = ["game", "--scenario", TRIAL.id, "--seed", "3", "--bots", "planner,tactician", "--json"];
  const { events } = JSON.parse(execFileSync(BINARY, options, { cwd: REPOSITORY }));
  assert.deepEqual(
    (await logOf(page)).slice(-5),
    events.slice(-5).map(({ text }) => text),
  );
});

test("a roster that has become illegal is refused with the limit that it breaks", async (t) => {
  const page = await seat(t);
  const record = JSON.stringify({ version: 1, value: { ...OWN, legs: null } });
  await page.evaluate(([name, value]) => localStorage.setItem(name, value), [key("slot:first.0"), record]);
  await page.reload();
  await start(page, { scenario: TRIAL.id, seed: 1, own: true });
  assert.match(await page.locator(".setup").getByRole("alert").first().innerText(), /legs/i);
});
