// What one seat may not see is nowhere in the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { downloaded, named } from "./controls.js";
import { assertAccessible, open, packet, publish } from "./harness.js";
import { begin, options, press, question, reported, shownLog } from "./scripted-table.js";

const CARDS = [..."abcdefghijklmnopqrst"].map((letter) => `Zq${letter}x`);
const { folder } = packet({
  "rulepress.toml": 'format = 2\n[[games]]\nid = "stash"\nrule = "stash.game"\nplayers = 2\nseats = ["Ann", "Bo"]',
  "content/index.md": "# Stash",
  "data/cards.csv": ["name,text", ...CARDS.map((name) => `${name},The words of ${name} alone`)].join("\n"),
  // No card is ever shown, so each stays the secret of the seat that drew it.
  "data/rules/stash.rhai": `fn game(input) {
    pile("deck", cards_from(data.cards, "name"), "none");
    for seat in 0..2 { pile(["hand", seat], [], "owner"); pile(["stash", seat], [], "owner"); deal("deck", ["hand", seat], 3); }
    repeat("stash.turn", #{turn: 0, done: false});
    let picks = choose_together("Bid a card", [cards(["hand", 0]), cards(["hand", 1])]);
    #{winners: [if picks[0] < picks[1] { 0 } else { 1 }]}
  }
  fn turn(state) {
    let seat = state.turn % 2;
    let card = choose(seat, "Stash a card", cards(["hand", seat]));
    move_card(card, ["hand", seat], ["stash", seat]);
    note_to(seat, "You stashed " + card);
    choose(1 - seat, "Object?", ["pass"]);
    deal("deck", ["hand", seat], 1);
    #{turn: state.turn + 1, done: state.turn == 3}
  }`,
});
const site = await publish(folder);

/** Each seat's cards by the end. A pile's luck doesn't depend on what is chosen. */
const { table } = reported("game", "--seed", 4, "--packet", folder);
const OWN = [0, 1].map((seat) => table.piles.filter((pile) => pile.seat === seat).flatMap(({ cards }) => cards));

async function namesIn(page) {
  const markup = await page.content();
  return CARDS.filter((card) => markup.includes(card));
}

async function assertShowsOnly(page, seat) {
  const found = await namesIn(page);
  assert.ok(found.length >= 3);
  assert.deepEqual(
    found.filter((card) => !OWN[seat].includes(card)),
    [],
  );
}

test("between two people no hidden card's name is in the page, and the device is passed even for a lone option", async (t) => {
  const page = await begin(t, site, { seed: 4, bots: "," });
  const asked = [];
  let holder;
  while ((await named(page, "Play again").count()) === 0) {
    const take = page.locator("[data-key=take]");
    if (await take.count()) {
      assert.deepEqual(await namesIn(page), []);
      if (asked.length === 1) await assertAccessible(page);
      holder = (await take.textContent()).includes("Ann") ? 0 : 1;
      await press(page, take);
    }
    await assertShowsOnly(page, holder);
    asked.push(`${holder} ${await question(page).locator(".prompt").textContent()}`);
    if (asked.length === 2) {
      await page.reload();
      await take.waitFor();
      assert.deepEqual([await namesIn(page), await take.textContent()], [[], "I am Bo: show the table"]);
      await press(page, take);
      assert.deepEqual(await options(page).allTextContents(), ["Pass"], "a reload answers nothing");
      await press(page, named(page, "Undo"));
      assert.deepEqual(await namesIn(page), [], "Undo passes the device back");
      for (const control of [take, options(page).first(), named(page, "Undo")]) await press(page, control);
      assert.deepEqual(await namesIn(page), [], "and never uncovers the table");
      for (const control of [take, options(page).first(), take]) await press(page, control);
    }
    await press(page, options(page).first());
  }
  const round = ["0 Stash a card", "1 Object?", "1 Stash a card", "0 Object?"];
  assert.deepEqual(asked, [...round, ...round, "0 Bid a card", "1 Bid a card"]);
  await assertShowsOnly(page, 1);
  await press(page, named(page, "Show everything"));
  assert.deepEqual(await namesIn(page), OWN.flat().sort());
});

test("a bot's cards are never in the page, nor is another seat's in Battle", async (t) => {
  const page = await begin(t, site, { seed: 4, bots: "search:5," });
  await page.evaluate(() => {
    globalThis.drawn = "";
    new MutationObserver(() => (globalThis.drawn += document.body.innerHTML)).observe(document.body, {
      childList: true,
      subtree: true,
    });
  });
  await press(page, named(page, "Hint"));
  await page.locator(".hinted").waitFor();
  while ((await named(page, "Play again").count()) === 0) await press(page, options(page).last());
  const drawn = await page.evaluate(() => globalThis.drawn);
  assert.deepEqual(
    CARDS.filter((card) => drawn.includes(card)),
    OWN[1].toSorted(),
  );
  assert.match((await shownLog(page)).join("\n"), /Ann \(Stash a card\): a hidden card/);
  const file = await downloaded(page, "Download replay");

  const battle = await open(t, `${site.url}bench/#battle`);
  await battle.locator(".game").waitFor();
  await battle.locator(".battle input[type=file]").setInputFiles(file);
  await battle.getByText("on the values saved in it").waitFor();
  await named(battle, "Go to the end").click();
  await battle.locator(".won").waitFor();
  assert.deepEqual(await namesIn(battle), OWN.flat().sort());
  for (const [seat, name] of ["Ann", "Bo"].entries()) {
    await battle.getByLabel("View", { exact: true }).selectOption(String(seat));
    await battle.locator(".game-seat.yours", { hasText: name }).waitFor();
    await assertShowsOnly(battle, seat);
  }
  await assertAccessible(battle);
});
