// Examples and odds that a reader runs again, in packets with no Corebox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { press } from "./controls.js";
import { PHONE, assertAccessible, assertFitsScreen, open, packet, publish } from "./harness.js";

const block = (kind, body) => `\`\`\`{${kind}}\n${body}\n\`\`\`\n\n`;
const RULES = `fn blow(input) {
    if input.dice < 1 { throw "a blow needs a die"; }
    let damage = sum(faces("blow", input.dice, 6)) + data.blades.row("name", input.blade).bonus;
    let result = #{damage: damage, half: input.share / 2};
    if damage > 9 { result.stagger = damage - 9; }
    result
}`;
const site = await publish(
  packet({
    "content/index.md": `# Duel\n\n${[
      block(
        "example",
        "id: cut\nrule: duel.blow\ninput: {dice: 2, blade: Saber, share: 1.0}\ndice: [6, 4]\n" +
          "expect: {damage: 11}\nshow: {Saber's cut: damage, Half: half, Stagger: stagger}",
      ),
      block(
        "odds",
        "id: reach\nrule: duel.blow\ninput: {blade: Saber, share: 1}\nof: damage\nvary: {dice: 1..2}\n" +
          "measure: {at_least: 7}",
      ),
    ].join("")}The cut deals \`= cut.damage\`.\n`,
    "data/blades.csv": "name,bonus\nSaber,1\n= <b>Maul</b>,20\nTwig,-20\n",
    "data/rules/duel.rhai": RULES,
  }).folder,
);

const showing = (figure, selector, text) =>
  figure
    .locator(`.live-output ${selector}`, { hasText: new RegExp(`^${text}$`) })
    .first()
    .waitFor();
const outcome = (figure) => figure.locator(".outcome:visible dd").allInnerTexts();

test("an example loads the engine only when changed, is marked until it is reset, and prints as published", async (t) => {
  const page = await open(t, site.url);
  const cut = page.locator("#cut");
  await cut.getByRole("button", { name: "Roll again" }).waitFor();
  assert.deepEqual(
    await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/tools/"))),
    [],
  );

  await press(cut, "Change the input");
  await cut.getByLabel("Blade").selectOption("= <b>Maul</b>");
  await showing(cut, "dd", "30");
  assert.deepEqual(await outcome(cut), ["30", "0.5", "21"]);
  assert.deepEqual(await cut.locator(".outcome:visible dt").allTextContents(), ["Damage", "Half", "Stagger"]);
  assert.match(await cut.locator(".live-notice").innerText(), /Not the published example.*on the book's dice/);
  assert.equal(await page.locator("article b", { hasText: "Maul" }).count(), 0);
  assert.equal(await page.getByText("The cut deals 11.").count(), 1);
  await assertAccessible(page);

  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await outcome(cut), await cut.locator("button:visible").count()], [["11", "0.5", "2"], 0]);
  await page.emulateMedia({ media: "screen" });

  // This result has no `stagger` to show.
  await cut.getByLabel("Blade").selectOption("Twig");
  await showing(cut, "dd", "-10");
  await press(cut, "Raise Dice");
  await cut.getByText("on new dice").waitFor();
  assert.equal(await cut.locator(".die:visible").count(), 3);
  await cut.getByLabel("Dice", { exact: true }).fill("0");
  assert.match(await cut.getByRole("alert").innerText(), /a blow needs a die/);

  await press(cut, "Reset");
  assert.deepEqual([await outcome(cut), await cut.getByText("Not the published").count()], [["11", "0.5", "2"], 0]);
  assert.equal(await cut.getByLabel("Dice", { exact: true }).inputValue(), "2");
});

test("each new roll's result follows from the dice that it shows", async (t) => {
  const cut = (await open(t, site.url, PHONE)).locator("#cut");
  const totals = new Set();
  await cut.page().evaluate(() => {
    let rolls = 0;
    Math.random = () => ++rolls / 100;
  });
  for (const seed of [20_000, 30_000, 40_000, 50_000]) {
    await press(cut, "Roll again");
    await cut.locator(".live-output .workings code", { hasText: String(seed) }).waitFor({ state: "attached" });
    const faces = await cut
      .locator(".die:visible")
      .evaluateAll((dice) => dice.map((die) => Number.parseInt(die.ariaLabel)));
    assert.equal((await outcome(cut))[0], String(faces[0] + faces[1] + 1));
    assert.equal(await cut.locator(".outcome:visible dt").first().textContent(), "Saber's cut");
    totals.add(faces[0] + faces[1]);
  }
  assert.ok(totals.size > 1);
  await assertFitsScreen(cut.page());
});

test("a rule's odds follow its range and its target", async (t) => {
  const reach = (await open(t, site.url)).locator("#reach");
  await press(reach, "Change the input");
  // With the saber's 1, three dice fall short of 7 in 10 of 216 ways, and of 5 in one.
  await press(reach, "Raise Dice, to");
  await showing(reach, "td", "95.4%");
  await reach.getByLabel("At least", { exact: true }).fill("5");
  await showing(reach, "td", "99.5%");
  assert.equal(await reach.getByText("Not the published odds").isVisible(), true);
});

test("a packet with only notation has live odds and a calculator", async (t) => {
  const { url } = await publish(packet({ "index.md": block("odds", "id: pair\nroll: 2d6") }).folder);
  const page = await open(t, url);
  const pair = page.locator("#pair");
  await press(pair, "Change the input");
  await press(pair, "Raise Dice");
  await showing(pair, ".summary b", "10.50");
  assert.equal(await pair.getByLabel("Roll").inputValue(), "3d6");
  await pair.getByLabel("Roll").fill("9000d9000");
  assert.match(await pair.getByRole("alert").innerText(), /too large[^]*Try smaller numbers/);
  await pair.getByLabel("Roll").fill("2d6");
  await pair.getByText("Not the published").waitFor({ state: "detached" });
  await page.goto(`${url}bench/`);
  await page.getByLabel("Rolls").waitFor();
  assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Dice"]);
});

test("without JavaScript the page is whole and offers nothing that can't work", async (t) => {
  const page = await open(t, site.url, { javaScriptEnabled: false });
  assert.deepEqual(
    [await outcome(page.locator("#cut")), await page.locator("article button").count()],
    [["11", "0.5", "2"], 0],
  );
});

test("a block that is pushed past a limit says so in a reader's words", async (t) => {
  const { url } = await publish(
    packet({
      "content/index.md": [
        block("odds", "id: pool\nroll: '{count}d6'\nvary: {count: 1..3}\nlabels: {count: Dice}"),
        block("odds", "id: list\nroll: 'd{sides}'\nvary: {sides: [4, 6]}"),
        block("example", "id: walk\nrule: road.walk\ninput: {miles: 2, pace: 1}\ndice: [3]"),
      ].join(""),
      "data/rules/road.rhai":
        'fn walk(input) { let far = 0; for mile in 0..input.miles { far += 1 } far / input.pace + roll("luck", "d6") }',
    }).folder,
  );
  const page = await open(t, url);
  for (const id of ["pool", "list", "walk"]) await press(page.locator(`#${id}`), "Change the input");
  const tooLarge = "This is too large to work out here Try smaller numbers, or fewer of them.";
  for (const [id, label, value, words] of [
    ["pool", "Dice, to", "500", tooLarge],
    ["pool", "Dice, to", "0", "“Dice” has no values Give it at least one. A range runs upward, in whole numbers."],
    ["pool", "Dice, to", "60", tooLarge],
    ["list", "Sides", "4, 4", "“Sides” has 4 twice Remove one."],
    ["list", "Sides", "4, 9000", tooLarge],
    ["walk", "Pace", "0", "The rule can't work this out Try other values."],
    ["walk", "Miles", "90000000", tooLarge],
  ]) {
    const figure = page.locator(`#${id}`);
    await figure.getByLabel(label, { exact: true }).fill(value);
    await figure.getByRole("alert").getByText(words.slice(0, 12)).waitFor();
    assert.equal((await figure.getByRole("alert").innerText()).replace(/\s+/g, " "), words);
    assert.match(await figure.locator(".live-notice").innerText(), /Your input gives no result/);
  }
});
