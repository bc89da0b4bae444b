// A seat at Play: starting games, and making choices by pointer, touch or keyboard.

import assert from "node:assert/strict";

import { named } from "./controls.js";

export const hex = (page, name) => page.locator(`.hex-board [data-hex=${name}]`);
export const logOf = (page) => page.locator(".game-log li").allTextContents();
export const told = (page, text) => page.locator(".game-log li", { hasText: text }).first().waitFor();
export const pickable = (page) => page.locator("button.pool-die");

/** Runs `act`, and waits for the log to change. */
export async function andWait(page, act) {
  const before = (await logOf(page)).length;
  await act();
  await page.waitForFunction((before) => document.querySelectorAll(".game-log li").length !== before, before);
}

/** Reaches a control by Tab alone. */
async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses += 1) {
    assert.ok(presses < 40, "Tab never reached the control");
    const isAhead = await control.evaluate((it) =>
      Boolean(document.activeElement.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING),
    );
    await page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
  }
}

const pointing = (verb) => ({
  press: (_, control) => control[verb](),
  enemy: (page, at) => hex(page, at)[verb](),
  aim: (page) => page.getByRole("radio", { name: /^Head/ })[verb](),
});

/** Each hand presses a control, chooses the adjacent enemy on the board, and aims at the Head. */
export const HANDS = {
  pointer: pointing("click"),
  touch: pointing("tap"),
  keyboard: {
    async press(page, control) {
      await tabTo(page, control);
      await page.keyboard.press("Enter");
    },
    enemy: (page) => page.keyboard.press("Enter"),
    async aim(page) {
      await tabTo(page, page.getByRole("radio", { name: /^Core/ }));
      await page.keyboard.press("ArrowDown");
    },
  },
};

/** The first seed at which side `first` wins initiative, and the exchange that it starts has pools that suit. */
export function seedWhere(page, plan, first, suits = "() => true") {
  return page.evaluate(
    async ([plan, first, suits]) => {
      const { engine } = await import(new URL("../site-assets/tools/engine.js", location.href));
      for (let seed = 1; seed < 500; seed += 1) {
        let reply = await engine.ask({ ask: "corebox.new_game", ...plan, seed });
        if (reply.view.waiting.side !== first) continue;
        for (const choice of [
          { do: "activate", mech: first },
          { do: "melee", target: 1 - first },
        ]) {
          reply = await engine.ask({ ask: "corebox.play", replay: reply.replay, choice });
        }
        const { initiator, defender } = reply.view.exchange.pools;
        if (globalThis.eval(suits)(initiator.successes, defender.successes)) return seed;
      }
      throw new Error("no seed suits");
    },
    [plan, first, String(suits)],
  );
}

export async function start(page, { scenario, seed, bot = "", own = false }) {
  await page.getByLabel("Scenario", { exact: true }).selectOption(scenario);
  await page.getByLabel("Played by").last().selectOption(bot);
  if (own) await page.getByLabel("Mechs").first().selectOption("own");
  await page.getByLabel("Seed").fill(String(seed));
  await named(page, "Start the game").click();
}

export async function strike(page, hand = HANDS.pointer) {
  await hand.press(page, pickable(page).last());
  await hand.aim(page);
  await andWait(page, () => hand.press(page, named(page, "Declare")));
}

/** Makes one plain choice for whoever is asked: attack if it can, and never move. False at the end. */
export async function playOn(page) {
  await page.locator("[data-start], [data-key=again]").first().waitFor();
  return page.evaluate(() => {
    const find = (selector) => document.querySelector(`.game ${selector}`);
    const press = (selector) => find(selector)?.click();
    if (find("[data-key=again]")) return false;
    if (find("[data-key=declare]")) {
      if (!find("button.pool-die[aria-pressed=true]")) press("button.pool-die");
      press("input[type=radio]:enabled");
    } else if (find("[data-key=fire]:not(.idle, [aria-pressed=true])")) {
      press("[data-key=fire]");
    }
    const next = ["[data-key=declare]", "[data-key=take]", "[data-key=leave]", ".stack button", "[data-key=end]"].find(
      find,
    );
    press(next);
    return true;
  });
}
