// Finding a page's buttons and tables by their names, and taking the files that it offers.

import fs from "node:fs";

export const named = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => named(page, name).click();

export const labeled = (page, name) => page.getByLabel(name, { exact: true }).filter({ visible: true });

/** The cells of a table's column, which is counted from 1. */
export const column = (page, table, index) =>
  page.getByRole("table", { name: table, exact: true }).locator(`tbody td:nth-child(${index})`).allTextContents();

/** Presses a button, and gives the path of the file that it downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

export const downloadedText = async (page, name) => fs.readFileSync(await downloaded(page, name), "utf8");

/** For a CSV with no quotes. */
export const csvRows = (text) =>
  text
    .replace(/^\uFEFF/, "")
    .trim()
    .split("\n")
    .map((line) => line.split(","));

export const downloadedRows = async (page, name) => csvRows(await downloadedText(page, name));
