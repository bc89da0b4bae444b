// Every text that comes from data shows letter for letter, and makes no element, wherever it is shown.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { makeCards } from "./cards-packet.js";
import { downloadedText, named } from "./controls.js";
import { open, packet, publish } from "./harness.js";
import { begin, options, press, printed } from "./scripted-table.js";
import { enter } from "./tuner-controls.js";

const MARKS = `</script></template></style></textarea><b id=x>"'&amp; {{ 1 }} ]]> $& 1.5 <img src=x onerror=flag()>`;
const marked = (word) => `${word} ${MARKS}`;
/** A die's face can't hold `&`, `/` or a number, which part its symbols or count them. */
const tagged = (word) => `${word}<b id=x>"'<img src=x onerror=flag()>`;
const [AXE, SEAT, SYMBOL, DIE] = [marked("=Axe"), marked("=Ann"), tagged("hit"), tagged("bone")];
const FILE = "<b id=x>'&amp;";

const quoted = (word) => JSON.stringify(marked(word));
const csv = (...rows) => rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join("\n");
const block = (kind, body) => `\`\`\`{${kind}}\n${body}\n\`\`\`\n\n`;
const game = (id) => `[[games]]
id = "${id}"
title = ${quoted("Title")}
rule = "duel.game"
players = 2
seats = [${JSON.stringify(SEAT)}, "Bo"]
`;

const { folder, save } = packet({
  "rulepress.toml": `format = 2
title = ${quoted("Book")}
[[translations]]
language = "de"
[[decks]]
id = "main"
title = ${quoted("Deck")}
rows = "data.cards"
size = "jumbo"
[[registry]]
rows = "data.cards"
section = "cards"
[data.goods]
markdown = ["text"]
${game("plain")}${game("own")}template = "table.html"`,
  "data/cards.csv": csv(
    ["name", "name (de)", "type", "text", marked("Column")],
    [AXE, marked("Axt"), marked("Type"), `**Bold** ${marked("Rules")} [link](javascript:flag())`, "1"],
    ["Bow", "Bogen", "Tool", "Shoots", "2"],
  ),
  "data/goods.csv": csv(
    ["name", "name (de)", "text", "text (de)"],
    [marked("Salt"), marked("Salz"), `**Dear** ${marked("Taste")}`, `**Teuer** ${marked("Würze")}`],
  ),
  "data/omens.csv": csv(["d2", marked("Heading")], ["1", marked("Omen")], ["2", marked("Omen")]),
  "data/banner.yaml": `words: ${quoted("Template")}`,
  "data/dice.json": JSON.stringify({ [DIE]: [[SYMBOL], [SYMBOL]] }),
  [`data/${FILE}.yaml`]: `${quoted("Key")}: ${quoted("Value")}`,
  "data/rules/duel.rhai": `fn throw_two(input) { symbols(${quoted("Roll")}, #{${JSON.stringify(DIE)}: 2}) }
  fn look(input) { data[input.file] }
  fn game(input) {
    board(${quoted("Board")}, #{${quoted("Space")}: ["quay"]});
    put(${quoted("Piece")}, "quay");
    pile(${quoted("Pile")}, cards_from(data.cards, "name") + cards_from(data.goods, "name"), "all");
    counter([${quoted("Counter")}, 0], 3);
    note(${quoted("Note")});
    throw_two(#{});
    choose(0, ${quoted("Question")}, [${JSON.stringify(AXE)}, ${quoted("Option")}]);
    #{winners: [0], ending: ${quoted("Ending")}}
  }`,
  "templates/table.html": '<h3>{{ data.banner.words }}</h3><p data-seat="each" data-seat-name></p>',
  "templates/snippets/omen.md": "Snippet of `= row.name`, *`= row.text`*",
  "content/index.md": `# Home\n\n${[
    block("cards", "deck: main"),
    block("table", "rows: data.cards\nsortable: true"),
    block("table", "rows: data.omens\nroll: true"),
    block("snippet", "use: omen\nrows: data.goods"),
    block("figure", "draw: dice"),
    block("example", "rule: duel.throw_two\nseed: 1"),
  ].join("")}`,
  "translations/de/index.md": `# Start\n\n${[
    block("cards", "deck: main"),
    block("table", "rows: data.goods"),
    block("table", "rows: data.omens\nroll: true"),
  ].join("")}`,
});
const site = await publish(folder);

/** Waits for each text in that part of the page, and then holds that none of them has made an element anywhere. */
async function assertShows(part, ...texts) {
  for (const text of texts) await part.getByText(text).first().waitFor({ state: "attached" });
  const made = part.page().locator("#x, img[src=x], [onerror*=flag], [href^='javascript:' i]");
  assert.deepEqual(await made.evaluateAll((all) => all.map((it) => it.parentElement.outerHTML)), []);
}

const CARD = [AXE, marked("Type"), `Bold ${marked("Rules")} link`, marked("Column")];

test("in a page: cards, tables, a snippet, symbol dice, and what a reader rolls", async (t) => {
  const page = await open(t, site.url);
  assert.equal(await page.title(), `Home · ${marked("Book")}`);
  await assertShows(page.locator(".deck-card"), ...CARD);
  await assertShows(page.locator("table[data-sortable]"), ...CARD);
  await assertShows(page.locator(".snippet"), `Snippet of ${marked("Salt")}, Dear ${marked("Taste")}`);
  await assertShows(page.locator(".die-faces"), DIE, SYMBOL);
  await named(page, "Roll d2").click();
  await assertShows(page.locator(".one-result"), marked("Omen"));
  await named(page, "Roll again").click();
  await assertShows(page.locator(".live-output"), marked("Roll"), DIE, SYMBOL);
  await page.keyboard.press("/");
  await page.keyboard.type("axe");
  await assertShows(page.getByRole("listbox"), AXE);
});

test("in a deck's gallery, sheets and Tabletop Simulator's file, the print edition and a translation", async (t) => {
  const page = await open(t, `${site.url}decks/main/`);
  await assertShows(page.locator("main"), marked("Deck"), ...CARD);
  await page.locator(".deck-gallery h2 a").first().click();
  await assertShows(page.locator(".fields"), marked("Column"), marked("Type"));
  await page.goBack();
  await page.locator(".deck-facts a").click();
  await assertShows(page.locator(".sheets"), marked("Deck"), marked("Book"), ...CARD);
  await page.goto(`${site.url}print/`);
  await assertShows(page.locator("main"), marked("Book"), ...CARD);
  await page.goto(`${site.url}de/`);
  await assertShows(page.locator(".deck-card"), marked("Axt"));
  await assertShows(page.locator("table"), marked("Salz"), `Teuer ${marked("Würze")}`);

  const { read } = await makeCards(folder, ["--format", "tts", "--dpi", "20"]);
  const [{ Nickname, ContainedObjects }] = JSON.parse(read("tts/main.json")).ObjectStates;
  assert.deepEqual([Nickname, ContainedObjects.map((card) => card.Nickname).sort()], [marked("Deck"), [AXE, "Bow"]]);
});

const TABLE = [SEAT, ...["Board", "Space", "Piece", "Pile", "Counter", "Salt"].map(marked), `Dear ${marked("Taste")}`];
const LOG = [SEAT, DIE, SYMBOL, ...["Roll", "Note", "Question", "Option"].map(marked)];

test("in Play, with and without a template, and in a translation", async (t) => {
  const page = await begin(t, site, { game: "plain", bots: ",random" });
  await assertShows(page.locator(".game-table"), ...TABLE);
  await assertShows(page.locator(".game-table .deck-card"), ...CARD);
  await assertShows(page.locator(".panel"), marked("Question"), marked("Option"), marked("Roll"), `= 2 ${SYMBOL}`);
  await press(page, options(page).last());
  await assertShows(page.locator(".game-log"), ...LOG);
  await assertShows(page.locator(".panel"), `${SEAT} wins`, marked("Ending"));

  const own = await begin(t, site, { game: "own", bots: ",random" });
  await assertShows(own.locator(".own-table"), SEAT, marked("Template"));
  const german = await begin(t, { url: `${site.url}de/` }, { game: "plain", bots: ",random" }, {}, "Partie beginnen");
  await assertShows(german.locator(".game-table"), marked("Salz"), `Teuer ${marked("Würze")}`);
});

test("in Battle, Batch and its files, and the Tuner", async (t) => {
  const page = await open(t, `${site.url}bench/#battle`);
  await named(page, "Go to the end").click();
  await assertShows(page.locator(".battle .game"), marked("Title"), `${SEAT} wins`, ...TABLE);

  await page.getByRole("tab", { name: "Batch" }).click();
  await page.getByLabel("Games", { exact: true }).fill("4");
  await named(page, "Run the batch").click();
  await page.locator(".run[data-status=done]").waitFor();
  await assertShows(page.locator(".totals"), `${SEAT} wins`, AXE, marked("Option"), marked("Ending"));
  assert.ok((await downloadedText(page, "Games as CSV")).includes(`\n1,${csv([`'${SEAT}`])},`));
  assert.doesNotMatch(await downloadedText(page, "Totals as CSV"), /(^|,)"?=/m);

  await page.getByRole("tab", { name: "Tuner" }).click();
  await named(page, `${FILE}.yaml`).click();
  assert.equal(await page.getByLabel(marked("Key"), { exact: true }).inputValue(), marked("Value"));
  await named(page, "cards.csv").click();
  await enter(page, `${AXE}, ${marked("Column")}`, 5);
  await assertShows(page.locator(".changes"), `${AXE}, ${marked("Column")}`);

  // A block would run this text, if the study that Batch writes didn't quote it.
  await enter(page, "Bow, Text", "= 6 * 7");
  await named(page, "Compare games in Batch").click();
  await page.locator(".progress", { hasText: "Done: 4 games, each played twice" }).waitFor();
  await named(page, "Copy as a study").click();
  await page.getByLabel("The study").waitFor();
  const study = await page.getByLabel("The study").inputValue();
  save("content/pasted.md", `# Pasted\n\n${study}`);
  printed("evidence", "run", "--packet", folder);
  assert.match(fs.readFileSync(`${folder}/content/pasted.results.json`, "utf8"), /"= 6 \* 7"/);
});
