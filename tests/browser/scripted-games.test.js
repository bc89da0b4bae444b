// The starter and each example game, played to the end.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { downloaded, named } from "./controls.js";
import { PHONE, REPOSITORY, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";
import { deliberateTap } from "./pressing.js";
import {
  andSettle,
  begin,
  cardsIn,
  options,
  pileOf,
  press,
  printed,
  question,
  reported,
  settled,
  shownLog,
} from "./scripted-table.js";

const fresh = path.join(packet().folder, "my-game");
printed("init", fresh);
const example = (name) => publish(path.join(REPOSITORY, "examples", name));
const SITES = {
  starter: await publish(fresh),
  pig: await example("pig"),
  "thin-ice": await example("thin-ice"),
  jackdaw: await example("jackdaw"),
};

/** Each picks the option at a place. The keyboard starts from wherever the game has put it. */
const HANDS = {
  pointer: { settings: {}, pick: (page, place) => options(page).nth(place).click() },
  keyboard: {
    settings: { colorScheme: "dark" },
    async pick(page, place) {
      for (let tabs = 0; (await page.locator(".option:focus").count()) === 0; tabs++) {
        assert.ok(tabs < 30, "Tab never reached an option");
        await page.keyboard.press("Tab");
      }
      for (let step = 0; step < place; step++) await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
    },
  },
  touch: {
    settings: { ...PHONE, viewport: { width: 390, height: 664 } },
    pick: (page, place) => deliberateTap(options(page).nth(place)),
  },
};

async function assertQuestionInView(page) {
  const { y, height } = await question(page).boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height + 1, `the question is at ${y}`);
}

for (const [name, site] of Object.entries(SITES)) {
  for (const [by, { settings, pick }] of Object.entries(HANDS)) {
    test(`${name} is played to its end by ${by}, through a reload and another tool`, async (t) => {
      const query = { seed: 5, bots: ",search:10", ...(name === "pig" && { input: '{"goal": 60}' }) };
      const page = await begin(t, site, query, settings);
      let moves = 0;
      for (; (await named(page, "Play again").count()) === 0; moves++) {
        await assertQuestionInView(page);
        await andSettle(page, async () => pick(page, moves % (await options(page).count())));
        const before = await shownLog(page);
        if (moves === 1) await page.reload();
        if (moves === 2) {
          await page.locator("header").getByRole("link", { name: "Bench", exact: true }).click();
          await page.getByRole("tab", { name: "Battle" }).waitFor();
          await page.goBack();
        }
        if (moves > 2) continue;
        await settled(page);
        assert.deepEqual(await shownLog(page), before);
        await assertAccessible(page);
        await assertFitsScreen(page);
      }
      assert.ok(moves > 3);
      await assertAccessible(page);
      const { winners, seats, waits_for } = reported("game", "--replay", await downloaded(page, "Download replay"));
      assert.equal(waits_for, null);
      assert.equal(
        await page.locator(".won").textContent(),
        winners.length ? `${seats[winners[0]]} wins` : "Nobody wins",
      );
    });
  }
}

test("a card is picked by pressing it, Undo takes the bot's reply back too, and a question leads to its rule", async (t) => {
  const page = await begin(t, SITES.jackdaw, { seed: 3, bots: ",hoarder" });
  const rule = () =>
    question(page)
      .getByRole("link")
      .evaluate(({ href }) => href);
  assert.equal(await rule(), `${SITES.jackdaw.url}rules/playing/#your-turn`);
  const [hand, opening] = [pileOf(page, "Player 1", "Hand"), await shownLog(page)];
  const [card] = await cardsIn(hand);
  async function nest() {
    await press(page, hand.locator(".option").first());
    if (await named(page, "Nest it").count()) await press(page, named(page, "Nest it"));
  }
  await nest();
  assert.deepEqual(await cardsIn(pileOf(page, "Player 1", "Nest")), [card]);
  const after = await shownLog(page);
  assert.match(after.join("\n"), /Player 2 \(Play a card\)/);
  while (await named(page, "Undo").isEnabled()) await press(page, named(page, "Undo"));
  assert.deepEqual([await shownLog(page), await cardsIn(pileOf(page, "Player 1", "Nest"))], [opening, []]);
  await nest();
  assert.deepEqual(await shownLog(page), after);
});

test("an example is played on from its table, and the command line reads that game", async (t) => {
  const page = await open(t, `${SITES.jackdaw.url}rules/playing/`);
  await page.locator("#nesting").getByRole("link", { name: "Play on from here" }).click();
  await page.getByLabel("Played by").nth(0).selectOption("search");
  await page.getByLabel("Played by").nth(1).selectOption("");
  await named(page, "Start the game").click();
  await settled(page);
  assert.deepEqual(await cardsIn(pileOf(page, "Player 2", "Hand")), ["Glass Bead", "Marble", "Old Key"]);
  assert.deepEqual(await cardsIn(pileOf(page, "Player 1", "Nest")), ["Silver Spoon"]);
  await press(page, page.getByRole("button", { name: /^Glass Bead/ }));
  const { table } = reported("game", "--replay", await downloaded(page, "Download replay"));
  const size = ({ cards, hidden }) => cards.length + hidden;
  assert.equal(
    table.piles.map(size).reduce((sum, more) => sum + more),
    50,
  );
  assert.match((await shownLog(page)).join("\n"), /^Turn 1\nPlayer 2 \(Play a card\): Glass Bead/);
  // This one ends its game, so there is nothing to play on from.
  await page.goto(SITES["thin-ice"].url);
  await page.locator("#opening .play-on").waitFor();
  assert.equal(await page.locator("#trap .play-on").count(), 0);
});

test("the shipped site offers each duel from its chapter", async (t) => {
  const { url } = await publish(REPOSITORY);
  for (const [chapter, title] of [
    ["mechastellar-duel", "A MechaStellar duel"],
    ["mssl-duel", "An MSSL duel"],
  ]) {
    const page = await open(t, `${url}companions/${chapter}/`);
    await page.getByRole("link", { name: "Play a duel" }).click();
    await named(page, "Start the game").click();
    await page.getByRole("heading", { name: title }).waitFor();
    await settled(page);
    await press(page, options(page).first());
    assert.match((await shownLog(page)).join("\n"), /^Red \(/m);
    await assertAccessible(page);
  }
});
