// A seat at Corebox's bench, on a packet that holds the game and little else.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { BINARY, REPOSITORY, open, packet, publish } from "./harness.js";

const shipped = (name) => fs.readFileSync(path.join(REPOSITORY, name), "utf8");
const FILES = [
  "data/parts.json",
  "data/combat.json",
  "data/melee.json",
  "data/scenarios.json",
  "content/evidence/index.md",
];

export const gamePacket = () =>
  packet({
    ...Object.fromEntries(FILES.map((name) => [name, shipped(name)])),
    "rulepress.toml": 'format = 1\ngame = "corebox"',
    "content/index.md": "# Home",
  });

export const game = gamePacket();
fs.cpSync(path.join(REPOSITORY, "site-assets"), path.join(game.folder, "site-assets"), { recursive: true });
export const site = await publish(game.folder);

export const TRIAL = JSON.parse(shipped("data/scenarios.json")).scenarios.find(({ id }) => id === "twin-vs-two-handed");

/** What a command prints for a packet. */
export const printed = ({ folder }, ...words) =>
  execFileSync(BINARY, [...words.map(String), "--packet", folder], { encoding: "utf8", stdio: "pipe" });
export const reported = (...words) => JSON.parse(printed(...words, "--json"));

/** Opens a tab, with these records already stored. */
export async function seat(t, tab, { stored = {}, ...options } = {}) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({
    name: `rulepress:/game/:${name}`,
    value: JSON.stringify({ version: 1, value }),
  }));
  const page = await open(t, `${site.url}bench/#${tab}`, {
    storageState: { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage }] },
    ...options,
  });
  page.setDefaultTimeout(30_000);
  await page.locator(".lineup").waitFor();
  return page;
}

/** Fills in the form of the tab on show. */
export async function lineUp(page, { scenario, bots = [], mechs = [], seed, games }) {
  const form = page.locator(".lineup:visible");
  if (scenario) await form.getByLabel("Scenario", { exact: true }).selectOption(scenario);
  for (const [side, bot] of bots.entries()) await form.getByLabel("Played by").nth(side).selectOption(bot);
  for (const [side, label] of mechs.entries()) await form.getByLabel("Mechs").nth(side).selectOption({ label });
  if (seed !== undefined) await form.getByLabel("Seed").fill(String(seed));
  if (games !== undefined) await form.getByLabel("Games").fill(String(games));
}

export const goTo = (page, tool) => page.locator("header").getByRole("link", { name: tool, exact: true }).click();
