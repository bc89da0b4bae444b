// A seat at the Workshop: opening it, pressing its buttons, and reading what it shows.

import fs from "node:fs";
import path from "node:path";

import { named } from "./controls.js";
import { REPOSITORY, open } from "./harness.js";

export const catalog = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "data/parts.json"), "utf8"));
export const entry = (list, id) => catalog[list].find((row) => row.id === id);
export const LISTS = {
  core: "boxes",
  head: "heads",
  left_arm: "arms",
  right_arm: "arms",
  legs: "legs",
  pilot: "pilots",
  left_hand: "items",
  right_hand: "items",
};
export const boxed = (id, changes) => ({ version: 1, name: null, core: id, ...entry("boxes", id).kit, ...changes });

export const idle = (page) =>
  page.waitForFunction(() => document.querySelector(".workshop") && !document.querySelector("[aria-busy]"));
export const slot = (page, id) => page.locator(`.slot[data-key=${id}]`);
export const said = (page) => page.locator(".messages").innerText();
export const titles = (page, region) =>
  page.getByRole("region", { name: region, exact: true }).locator("h3").allInnerTexts();
export const storage = (page) => page.evaluate(() => ({ ...localStorage }));

export async function openWorkshop(t, site, options) {
  const page = await open(t, `${site.url}workshop/`, options);
  await idle(page);
  return page;
}

export async function press(page, name) {
  await named(page, name).click();
  await idle(page);
}

export async function importFile(page, contents) {
  const buffer = Buffer.isBuffer(contents)
    ? contents
    : Buffer.from(typeof contents === "string" ? contents : JSON.stringify(contents));
  await page
    .locator(".workshop [type=file]")
    .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await idle(page);
}

export async function reload(page, records = {}) {
  await page.evaluate((records) => Object.assign(localStorage, records) && null, records);
  await page.reload();
  await idle(page);
}

export async function fit(page, id, part) {
  await slot(page, id).click();
  await idle(page);
  await press(page, entry(LISTS[id], part).name);
}
