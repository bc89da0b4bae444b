import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { TRIAL, game, goTo, lineUp, printed, reported, seat, site } from "./bench-seat.js";
import { downloaded, named } from "./controls.js";
import { PHONE, assertAccessible, assertFitsScreen, open } from "./harness.js";

const shownLog = (page) => page.locator(".game-log:visible li").allTextContents();
const textsOf = ({ events }) => events.map(({ text }) => text);
const atChoice = (page, count) => page.getByText(new RegExp(`^Choice ${count} of`)).waitFor();
const slider = (page) => page.getByLabel("Point in the game");
const pieces = (page) =>
  page
    .locator(".battle .piece")
    .evaluateAll((all) => all.map((piece) => `${piece.getAttribute("class")} ${piece.style.transform}`));
const upload = (page, name, text) =>
  page
    .locator(".battle input[type=file]")
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });

/** The replay that the command line saves for a game. */
function replayOf(...words) {
  const file = path.join(game.folder, "replay.json");
  printed(game, "game", ...words, "--save", file);
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** Where the command line says that a replay stands after so many choices. */
function after(replay, choices) {
  game.save("cut.json", JSON.stringify({ ...replay, choices: replay.choices.slice(0, choices), log: [] }));
  return reported(game, "game", "--replay", path.join(game.folder, "cut.json"));
}

async function scrubTo(page, choices) {
  await slider(page).fill(String(choices));
  await atChoice(page, choices);
}

test("stepping and scrubbing keep the board and the log at the same point of the command line's game", async (t) => {
  const [page, replay] = [
    await seat(t, "battle"),
    replayOf("--scenario", "low-tide", "--seed", 12, "--bots", "tactician,baseline"),
  ];
  await lineUp(page, { scenario: "low-tide", seed: 12, bots: ["tactician"] });
  await named(page, "Watch a game").click();
  await named(page, "Pause").click();
  await scrubTo(page, 0);
  const opening = await pieces(page);

  await scrubTo(page, 30);
  const [middle, board] = [after(replay, 30), await pieces(page)];
  assert.deepEqual(await shownLog(page), textsOf(middle));
  assert.notDeepEqual(board, opening);
  for (const { name, at } of middle.mechs.filter(({ destroyed }) => !destroyed)) {
    await page.locator(`.battle [data-hex=${at}]`).dispatchEvent("pointermove");
    assert.match(await page.locator(".battle .readout").textContent(), new RegExp(`^${at}: ${name}`));
  }
  await named(page, "Step forward").press("Enter");
  await atChoice(page, 31);
  assert.deepEqual(await shownLog(page), textsOf(after(replay, 31)));
  await slider(page).press("ArrowLeft");
  await atChoice(page, 30);
  assert.deepEqual([await shownLog(page), await pieces(page)], [textsOf(middle), board]);
  await named(page, "Step back").click();
  await atChoice(page, 29);
  await assertAccessible(page);

  await named(page, "Go to the end").click();
  await atChoice(page, replay.choices.length);
  const end = after(replay, Infinity);
  assert.deepEqual(
    [await shownLog(page), await page.locator(".ending").textContent()],
    [textsOf(end), `${end.sides[end.outcome.winner]} wins`],
  );
  assert.deepEqual(JSON.parse(fs.readFileSync(await downloaded(page, "Download replay"), "utf8")), replay);
  await named(page, "Go to the start").click();
  await atChoice(page, 0);
  assert.deepEqual(await pieces(page), opening);
});

test("a paused Battle waits through visits to the other tools, and can be taken over in Play", async (t) => {
  const [page, replay] = [await seat(t, "battle"), replayOf("--seed", 1)];
  await scrubTo(page, 20);
  const before = [await shownLog(page), await pieces(page)];
  await goTo(page, "Workshop");
  await page.locator(".workshop").waitFor();
  await goTo(page, "Play");
  await named(page, "Start the game").waitFor();
  await goTo(page, "Bench");
  await page.getByRole("tab", { name: "Batch" }).click();
  await page.getByRole("tab", { name: "Battle" }).click();
  assert.deepEqual([await slider(page).inputValue(), await shownLog(page), await pieces(page)], ["20", ...before]);

  await named(page, "Take over both in Play").click();
  await page.getByText("Taken over from Battle.").waitFor();
  assert.deepEqual([page.url(), await shownLog(page)], [`${site.url}play/`, textsOf(after(replay, 20))]);
  await page.goBack();
  await scrubTo(page, 0);
  const { side } = after(replay, 1).mechs[replay.choices[0].mech];
  await named(page, `Take over ${["Red", "Blue"][side]} in Play`).click();
  await page.getByText(/Your earlier game .* is kept/).waitFor();
  assert.deepEqual(
    await page
      .locator(".force:visible h3 small")
      .allTextContents()
      .then((players) => players.map((player) => /bot/.test(player))),
    [side !== 0, side !== 1],
  );
  await page.locator(".orders .stack button").first().click();
  await page.locator(".game-log:visible li.is-activation").waitFor();
});

test("on a phone a roster from the Workshop plays to its end unattended, and its names are only text", async (t) => {
  const mech = { ...TRIAL.sides[1].mechs[0], version: 1, name: "<b>R&D</b>" };
  const page = await seat(t, "battle", {
    ...PHONE,
    stored: { "roster:second": { name: "Reserves" }, "slot:second.0": mech },
  });
  await page.getByLabel("Speed").selectOption({ label: "Fast" });
  await lineUp(page, { scenario: TRIAL.id, mechs: ["Reserves"], seed: 3 });
  await named(page, "Watch a game").tap();
  await page.getByRole("region", { name: "Dice of the exchange" }).waitFor();
  await assertFitsScreen(page);
  await page.locator(".ending", { hasText: /wins|draw/ }).waitFor();
  game.save("roster.json", JSON.stringify([mech]));
  assert.deepEqual(
    await shownLog(page),
    textsOf(
      reported(game, "game", "--scenario", TRIAL.id, "--seed", 3, "--roster-a", path.join(game.folder, "roster.json")),
    ),
  );
  await named(page, "Play").waitFor();
});

test("a replay file opens, here or in Play, and one that can't is explained and leaves the game on show", async (t) => {
  const [page, replay] = [await seat(t, "battle"), replayOf("--scenario", TRIAL.id, "--seed", 5)];
  await upload(
    page,
    "short.json",
    `\uFEFF${JSON.stringify({ ...replay, choices: replay.choices.slice(0, 4) }, null, 1).replaceAll("\n", "\r\n")}`,
  );
  await page.getByText("From short.json").waitFor();
  await named(page, "Go to the end").click();
  await page.getByText("The replay ends here, unfinished").waitFor();
  const shown = textsOf(after(replay, 4));
  for (const [name, text, reason] of [
    ["cut.json", '{"format": 1, "se', /not valid JSON/],
    ["null.json", "null", /replay/],
    ["build.json", '{"core": "foreman"}', /not a Corebox replay/],
    ["cheat.json", JSON.stringify({ ...replay, choices: [{ do: "vent" }] }), /Choice 1 of the replay is illegal/],
    ["later.json", JSON.stringify({ ...replay, rules_version: 999 }), /version 999 of the rules/],
  ]) {
    await upload(page, name, text);
    assert.match(await page.getByRole("alert").filter({ hasText: name }).textContent(), reason);
    assert.deepEqual(await shownLog(page), shown);
  }
  await page.getByText("Read the log that was saved in it").click();
  assert.equal(await page.locator(".battle details pre").textContent(), replay.log.join("\n"));

  await goTo(page, "Play");
  await page.locator(".setup").getByLabel("Played by").last().selectOption("");
  await page.locator(".setup input[type=file]").setInputFiles(path.join(game.folder, "cut.json"));
  await named(page, "Undo").waitFor();
  assert.deepEqual(await shownLog(page), shown);
});

test("the Evidence page leads to each of the three tools", async (t) => {
  const page = await open(t, `${site.url}evidence/`);
  const links = page.locator("article").getByRole("link", { name: /^(Battle|Batch|Tuner)$/ });
  assert.deepEqual(
    await links.evaluateAll((all) => all.map(({ href }) => href)),
    ["battle", "batch", "tuner"].map((tab) => `${site.url}bench/#${tab}`),
  );
  await links.nth(1).click();
  await named(page, "Run the batch").waitFor();
});
