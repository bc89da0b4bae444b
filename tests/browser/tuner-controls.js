// What the Tuner's tests do as a person would.

import fs from "node:fs";

import { press } from "./controls.js";

/** Types a value into its field and presses Enter. */
export async function enter(page, label, value) {
  const field = page.getByLabel(label, { exact: true });
  await field.selectText();
  await field.press("Backspace");
  await field.pressSequentially(String(value));
  await field.press("Enter");
  return field;
}

export const said = (page, words) => page.getByText(words).filter({ visible: true }).first().waitFor();

export const finding = (page, name) => page.getByRole("region", { name, exact: true });

/** Presses Download, and gives each file's bytes by its name. */
export async function downloadedFiles(page, count) {
  const downloads = [];
  const arrived = new Promise((resolve) =>
    page.on("download", (download) => downloads.push(download) === count && resolve()),
  );
  await press(page, "Download");
  await arrived;
  return Object.fromEntries(
    await Promise.all(
      downloads.map(async (download) => [download.suggestedFilename(), fs.readFileSync(await download.path())]),
    ),
  );
}
