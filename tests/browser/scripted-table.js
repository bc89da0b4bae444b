// A seat at a scripted game: starting one, and answering its questions.

import { execFileSync } from "node:child_process";

import { named } from "./controls.js";
import { BINARY, open } from "./harness.js";

export const options = (page) => page.locator(".game .option");
export const question = (page) => page.getByRole("region", { name: "The question" });
export const shownLog = (page) => page.locator(".game-log:visible li").allTextContents();
export const pileOf = (page, seat, name) =>
  page.getByRole("group", { name: seat, exact: true }).getByRole("group", { name, exact: true });
export const cardsIn = (pile) => pile.locator(".face > .name").allTextContents();

/** Waits until a person has something to press. */
export const settled = (page) =>
  page.locator(".game :is(.option, [data-key=again], [data-key=take], .problem)").first().waitFor();

export const printed = (...words) => execFileSync(BINARY, words.map(String), { encoding: "utf8", stdio: "pipe" });
export const reported = (...words) => JSON.parse(printed(...words, "--json"));

/** Follows a link to the form, and starts that game with the bots at their quickest. */
export async function begin(t, site, query, settings, start = "Start the game") {
  const pace = { name: "rulepress:/game/:play:pace", value: '{"version":1,"value":0}' };
  const storageState = { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage: [pace] }] };
  const page = await open(t, `${site.url}play/#new?${new URLSearchParams(query)}`, { storageState, ...settings });
  page.setDefaultTimeout(30_000);
  await named(page, start).click();
  await settled(page);
  return page;
}

/** Does something that redraws the question, and waits for the next thing to press. */
export async function andSettle(page, act) {
  const asked = await page.locator(".asking .prompt:visible").elementHandle();
  await act();
  await page.waitForFunction((asked) => !asked.isConnected, asked);
  await settled(page);
}

export const press = (page, control) => andSettle(page, () => control.click());
