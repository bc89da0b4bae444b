// Play, on packets unlike ours.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { downloaded, named } from "./controls.js";
import { PHONE, assertAccessible, assertFitsScreen, open, packet, publish, serve } from "./harness.js";
import { doubleClick } from "./pressing.js";
import { begin, options, press, printed, question, reported, settled, shownLog } from "./scripted-table.js";

const HEAP = `fn game(input) {
  let end = repeat("heap.turn", #{stones: input.stones, seat: 0, done: false});
  #{winners: [1 - end.seat], half: input.rate / 4}
}
fn turn(state) {
  let taken = choose(state.seat, "Take how many?", [1, 2, 3].filter(|n| n <= state.stones));
  if state.stones == 99 && taken == 3 { throw "the heap falls over"; }
  #{stones: state.stones - taken, seat: 1 - state.seat, done: state.stones == taken}
}`;
const heapPacket = () =>
  packet({
    "rulepress.toml":
      'format = 2\n[[games]]\nid = "heap"\nrule = "heap.game"\nplayers = 2\ninput = { stones = 10, rate = 2.0 }',
    "content/index.md": "# Heap\n\n## Setting up\n\n## Take how many\n",
    "data/rules/heap.rhai": HEAP,
  });
const heap = await publish(heapPacket().folder);

const GOODS = ["<b>Salt</b> & co", "Tar", "Rope"];
const harbor = (more, files = {}) =>
  packet({
    "rulepress.toml": `format = 2\n[[games]]\nid = "harbor"\nrule = "harbor.game"\nplayers = [1, 3]\nseats = ["Red", "<i>Blue</i>", "Green"]\n${more}`,
    "content/index.md": "# Harbor\n\n## Sailing",
    "data/goods.csv": `name,cost,text\n${GOODS.map((name, cost) => `${name},${cost + 1},<img src=x> costs ${cost + 1}`).join("\n")}`,
    "data/rules/harbor.rhai": `fn game(input) {
      board("sea", #{quay: ["reef", "light"], reef: ["light"], light: ["deep"]});
      pile("market", cards_from(data.goods, "name"), "all");
      pile("sold", ["Tar"], "all");
      counter("wind", 3);
      for seat in 0..input.players { pile(["hold", seat], [], "all"); counter(["coins", seat], 5 + seat); }
      put("Red ship", "quay");
      move_card("Red ship", "quay", choose(0, "Sail to", neighbors("quay")));
      for good in choose_many(0, "Buy", cards("market"), 1, 3) { move_card(good, "market", ["hold", 0]); }
      #{winners: if choose(0, "Share?", [true, false]) { [0, input.players - 1] } else { [] }}
    }`,
    ...files,
  });

test("a link sets the form up, its input reaches the rule as it was written, and best gives the winning hint", async (t) => {
  const page = await open(t, `${heap.url}play/`);
  await named(page, "Start the game").waitFor();
  await page.goto(`${heap.url}play/#new?game=heap&input=${encodeURIComponent('{"stones":7}')}&bots=,best`);
  await page.getByLabel("Hints from").selectOption("best");
  await named(page, "Start the game").click();
  await page.getByLabel("Bot pace").selectOption("Instant");
  await settled(page);
  assert.equal(await question(page).getByRole("link").getAttribute("href"), `${heap.url}#take-how-many`);
  // Whoever leaves a multiple of four wins.
  for (let stones = 7; stones > 1; stones = Number(await page.locator(".counter b").textContent())) {
    await named(page, "Hint").click();
    assert.equal(await page.locator(".option.hinted").textContent(), String(stones % 4));
    await press(page, page.locator(".option.hinted"));
  }
  assert.equal(await page.locator(".won").textContent(), "Player 1 wins");
  assert.equal(await page.locator(".measures").textContent(), "Half0.5");
  assert.equal(reported("game", "--replay", await downloaded(page, "Download replay")).result.half, 0.5);
});

test("a copied link brings a friend to the same game", async (t) => {
  const page = await open(t, `${heap.url}play/`);
  await page.getByLabel("Stones", { exact: true }).fill("21");
  await page.getByLabel("Playouts").nth(1).fill("30");
  await page.getByLabel("Seed").fill("8");
  await named(page, "Copy link").click();
  const friend = await open(t, await page.locator(".handed textarea").inputValue(), PHONE);
  await named(friend, "Start the game").tap();
  const { input, bots, seed } = reported("game", "--replay", await downloaded(friend, "Download replay"));
  assert.deepEqual([input.stones, bots, seed], [21, ["a person", "search:30"], 8]);
});

test("a double click answers one question, a fault can be undone, and a deleted game comes back", async (t) => {
  const page = await begin(t, heap, { bots: ",", input: '{"stones": 100}' });
  await doubleClick(page, named(page, "1"), () => page.locator(".whose", { hasText: "Player 2 to choose" }).waitFor());
  await press(page, named(page, "3"));
  assert.match(await question(page).getByRole("alert").textContent(), /heap falls over.*heap\.rhai, line 7/s);
  await page.reload();
  await settled(page);
  await press(page, named(page, "Undo"));
  assert.equal(await page.locator(".counter b").textContent(), "99");

  await named(page, "New game").click();
  await named(page, "Start the game").click();
  await named(page, "New game").click();
  await doubleClick(page, named(page, "Delete").last(), () => page.getByText(/^Deleted the saved game/).waitFor());
  assert.equal(await page.locator(".saved li").count(), 1);
  await page.getByRole("button", { name: /^Undo deleting/ }).click();
  await named(page, "Resume").last().click();
  await settled(page);
  assert.equal(await page.locator(".game .counter b").textContent(), "99");
});

test("a game goes on under its own rules after an edit, and says so", async (t) => {
  const { folder, save } = heapPacket();
  const page = await begin(t, { url: await serve(folder) }, { bots: "," });
  await press(page, named(page, "2"));
  save("data/rules/heap.rhai", HEAP.replace("[1, 2, 3]", "[1, 5]"));
  await page.getByText("It goes on under its own").waitFor();
  assert.deepEqual(await options(page).allTextContents(), ["1", "2", "3"]);
  await named(page, "New game").click();
  await named(page, "Start the game").click();
  await named(page, "5").waitFor();
  assert.equal(await page.locator(".game .origin").isVisible(), false);
});

test("a replay from the command line is played on, and a damaged one or a damaged save is explained", async (t) => {
  const { folder } = heapPacket();
  printed("game", "--packet", folder, "--save", `${folder}/game.json`);
  const replay = fs.readFileSync(`${folder}/game.json`, "utf8");
  const withChoices = (choices) => replay.replace(/"choices": \[[^\]]*\]/, `"choices": ${choices}`);
  const page = await open(t, `${heap.url}play/`);
  const upload = (text) =>
    page
      .locator(".setup input[type=file]")
      .setInputFiles({ name: "game.json", mimeType: "application/json", buffer: Buffer.from(text) });
  for (const [text, cause] of [
    [withChoices("[7]"), /Choice 1 is illegal/],
    [replay.slice(0, 99), /not valid JSON/],
    ['{"seed": 1}', /not a .*replay/],
  ]) {
    await upload(text);
    await page.getByRole("alert").filter({ hasText: cause }).waitFor();
  }
  await upload(`\uFEFF${withChoices("[3, 1]").replaceAll("\n", "\r\n")}`);
  await settled(page);
  assert.equal(await page.locator(".game .counter b").textContent(), "6");

  const [key, text] = await page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes(":game:")));
  const damaged = text.replace('"hints":"search"', '"hints":7');
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, damaged]);
  await page.reload();
  await page.getByRole("alert").filter({ hasText: "It is damaged" }).waitFor();
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), damaged);
});

test("named spaces and a market are pressed, several picks are made one by one, and names stay text", async (t) => {
  const page = await begin(t, await publish(harbor("").folder), { players: 3, bots: ",random,random" }, PHONE);
  assert.deepEqual(await options(page).evaluateAll((all) => all.map(({ dataset }) => dataset.space).sort()), [
    "light",
    "reef",
  ]);
  await assertAccessible(page);
  await assertFitsScreen(page);
  await press(page, page.locator("[data-space=reef]"));
  assert.match(
    await page.locator("[data-space=reef]").getAttribute("aria-label"),
    /^Reef: Red ship, next to (Light, Quay|Quay, Light)$/,
  );
  // Tar is in another pile too, where it is no option.
  assert.deepEqual(await options(page).locator(".name").allTextContents(), GOODS);
  await press(page, options(page).first());
  assert.match(await question(page).textContent(), /1 picked, of up to 3/);
  assert.deepEqual(await page.locator(".picked .name").allTextContents(), [GOODS[0]]);
  await press(page, named(page, "Done"));
  await press(page, named(page, "Yes"));
  assert.equal(await page.locator(".won").textContent(), "Red and Green win");
  assert.match((await shownLog(page)).join("\n"), /From market to Red's hold: <b>Salt<\/b> & co/);
  assert.equal(await page.locator(".game :is(i, img), .game :is(.name, .game-log) b").count(), 0);
});

test("a layout orders the places, and keeps those that it leaves out", async (t) => {
  const { folder } = harbor(
    'layout = [["sold", "wind"], ["hold", "coins", "market"]]\nlinks = { "Sail to" = "/#sailing" }',
  );
  const site = await publish(folder);
  const page = await begin(t, site, { players: 1 });
  const rows = (part) =>
    page
      .locator(`.game ${part} > .things`)
      .evaluateAll((rows) =>
        rows.map((row) => [...row.querySelectorAll(".place-name")].map(({ firstChild }) => firstChild.textContent)),
      );
  assert.deepEqual(await rows(".shared"), [["Sold", "Wind"], ["Market"], ["Sea"]]);
  assert.deepEqual(await rows(".yours"), [["Hold", "Coins"]]);
  assert.equal(await question(page).getByRole("link").getAttribute("href"), `${site.url}#sailing`);
});

test("a template's slots are filled for each seat, and what has no slot is still drawn", async (t) => {
  const template = `<h3>{{ data.goods | length }} goods</h3>
    <div class="chart">{% for space in ["quay", "reef", "light", "deep"] %}<div data-place="{{ space }}"></div>{% endfor %}</div>
    <p data-seat="others" class="rival"><b data-seat-name></b> <span data-place="coins"></span></p>
    <p data-seat="you" class="mine"><span data-place="coins"></span></p>`;
  const { folder } = harbor('template = "table.html"', { "templates/table.html": template });
  const page = await begin(t, await publish(folder), { players: 3, bots: ",random,random" });
  assert.equal(await page.locator(".own-table h3").textContent(), "3 goods");
  assert.deepEqual(await page.locator(".rival").allTextContents(), ["<i>Blue</i> Coins 6", "Green Coins 7"]);
  assert.equal(await page.locator(".mine.asked").textContent(), "Coins 5");
  await press(page, page.locator(".chart [data-space=light]"));
  assert.deepEqual(
    [await page.locator("[data-space]").count(), await options(page).locator(".name").allTextContents()],
    [4, GOODS],
  );
  await assertAccessible(page);
});

test("a faulty layout, template or link is reported at its line", () => {
  const slips = { "templates/slips.html": '<p data-place="Quay"></p>\n<p data-seat="me"></p>' };
  for (const [setting, cause] of [
    ['layout = ["market"]', /rulepress\.toml:7[^]*a list of names for each row/],
    ['template = "tabel.html"', /no template `tabel\.html`[^]*rulepress\.toml:7/],
    ['links = { "Sail to" = "/#sialing" }', /#sialing[^]*rulepress\.toml:7/],
    ['layout = [["markit"]]', /has no place `markit`[^]*rulepress\.toml:7[^]*did you mean `market`/],
    ['links = { "Sail" = "/" }', /has no question `Sail`[^]*rulepress\.toml:7/],
    ['template = "slips.html"', /has no place `Quay`[^]*slips\.html:1[^]*can't be `me`[^]*slips\.html:2/],
    ['links = ["/"]', /rulepress\.toml:7[^]*give each question its page/],
  ])
    assert.throws(
      () => printed("check", harbor(setting, slips).folder, "--strict"),
      ({ stderr }) => (assert.match(stderr, cause), true),
    );
});

test("Undo doesn't wait for a bot that is thinking, and a hint changes no save", async (t) => {
  const page = await begin(t, heap, { bots: ",search:100000", input: '{"stones": 90}' });
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  await named(page, "1").click();
  await page.getByText("Player 2 is thinking…").waitFor();
  await press(page, named(page, "Undo"));
  assert.equal(await page.locator(".counter b").textContent(), "90");
  const before = await stored();
  await named(page, "Hint").click();
  await page.locator(".hinted").waitFor();
  assert.deepEqual(await stored(), before);
});
