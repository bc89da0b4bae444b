// The fields that say who meets whom: a scenario, and each side's mechs and player.

import { element } from "../../../tools/dom.js";
import { answered } from "../../../tools/engine.js";
import { playerMenu } from "../../../tools/games/players.js";
import { afterBuild } from "../../../tools/tuning.js";
import { capital, say } from "../../../words.js";
import { FIRST_ROSTER, currentRoster, savedRoster, shownName } from "../roster.js";
import { field, select } from "../../../tools/controls.js";
import { tokenIcon } from "./shapes.js";

/**
 * @import {Services} from "../../../tools/shell.js"
 * @import {Engine} from "./types.js"
 * @typedef {{id: string, name: string, fiction?: string, trial?: boolean, sides: {name: string}[]}} Scenario
 * @typedef {{name: string, summary: string, warning: string | null}} Bot
 * @typedef {{scenarios: Scenario[], first: string, bots: Bot[]}} Offer
 * @typedef {{name: string, mechs: Record<string, any>[]}} Roster
 * @typedef {{scenario: string, bots: (string | null)[], rosters: (Roster | null)[]}} Lineup
 */

/** The menu's value for the roster in use, whichever that is. */
const IN_USE = "own";

/**
 * The packet's scenarios and the engine's bots. It rejects if the engine can't say.
 * @param {Engine} engine
 * @returns {Promise<Offer>}
 */
export async function askOffer(engine) {
  const [packet, offered] = await Promise.all([engine.ask({ ask: "data" }), engine.ask({ ask: "corebox.bots" })]);
  const { scenarios, default: first } = answered(packet).data.scenarios;
  return { scenarios, first, bots: answered(offered).bots };
}

/**
 * @param {number} side
 * @param {Bot[]} bots
 * @param {Services} services
 * @param {boolean} people
 */
function sideFields(side, bots, { engine, store }, people) {
  const player = playerMenu(
    bots.map(({ name }) => name),
    people,
  );
  const mechs = select([]);
  const [name, about, verdict] = [element("span"), element("small"), element("small")];
  if (people && side === 1) player.selectedIndex = 1;
  const roster = () => (mechs.value ? savedRoster(store, mechs.value === IN_USE ? undefined : mechs.value) : null);

  function listRosters() {
    const [chosen, own] = [mechs.value, savedRoster(store)];
    const ids = new Set([FIRST_ROSTER, ...store.list("roster").map(({ id }) => id)]);
    ids.delete(currentRoster(store));
    const others = [...ids].flatMap((id) => {
      const other = savedRoster(store, id);
      return other ? [new Option(shownName(other.name), id)] : [];
    });
    mechs.replaceChildren(
      new Option(say("The scenario's // mechs"), ""),
      element(
        "option",
        { value: IN_USE, disabled: !own },
        own ? shownName(own.name) : say("My roster (none saved yet)"),
      ),
      ...others,
    );
    mechs.value = chosen === currentRoster(store) ? IN_USE : chosen;
    if (!roster()) mechs.value = "";
  }

  return {
    root: element(
      "fieldset",
      {},
      element("legend", {}, tokenIcon(side), name),
      field(say("Mechs"), mechs, verdict),
      field(say("Played by"), player, about),
    ),
    bot: () => player.value || null,
    roster,
    /** @param {string} id */
    field(id) {
      listRosters();
      mechs.value = id === currentRoster(store) ? IN_USE : id;
    },
    /** @param {Scenario} scenario */
    async refresh(scenario) {
      const bot = bots.find(({ name }) => name === player.value);
      name.textContent = scenario.sides[side].name;
      // Where only bots play, their warnings stand beside the results.
      about.textContent = bot ? `${bot.summary} ${(people && bot.warning) || ""}` : "";
      listRosters();
      verdict.textContent = "";
      const chosen = mechs.value;
      if (!chosen) return;
      const reply = await /** @type {Engine} */ (engine).ask({
        ask: "corebox.roster",
        roster: roster(),
        scenario: scenario.id,
      });
      if (!reply.ok || mechs.value !== chosen) return;
      const names = reply.kits.map((/** @type {{name: string}} */ kit) => kit.name).join(", ");
      verdict.textContent = [
        `${names}.`,
        ...reply.notices,
        ...reply.broken.map((/** @type {{text: string}} */ { text }) => capital(text)),
      ].join(" ");
    },
  };
}

/**
 * @param {Services} services
 * @param {Offer} offer Its scenarios are replaced when a build changes them.
 * @param {{people: boolean, renewed?(): void, changed?(): void}} options
 *   Whether a person may take a side, and what to tell of new scenarios and of any change.
 */
export function lineupFields(services, offer, { people, renewed, changed }) {
  const scenario = select([]);
  const fiction = element("small");
  const sides = [0, 1].map((side) => sideFields(side, offer.bots, services, people));
  const fields = [
    field(say("Scenario"), scenario, fiction),
    element("div", { className: "pair" }, ...sides.map(({ root }) => root)),
  ];

  function listScenarios() {
    const chosen = scenario.value;
    scenario.replaceChildren(...offer.scenarios.map(({ id, name }) => new Option(name, id)));
    scenario.value = offer.scenarios.some(({ id }) => id === chosen) ? chosen : offer.first;
  }

  async function renew() {
    const { scenarios, first } = await askOffer(services.engine).catch(() => offer);
    if (JSON.stringify([scenarios, first]) === JSON.stringify([offer.scenarios, offer.first])) return;
    Object.assign(offer, { scenarios, first });
    listScenarios();
    refresh();
    renewed?.();
  }

  function refresh() {
    const chosen = offer.scenarios[scenario.selectedIndex];
    fiction.textContent = chosen.fiction ?? "";
    for (const side of sides) side.refresh(chosen);
    changed?.();
  }

  for (const made of fields) made.addEventListener("change", refresh);
  for (const kind of ["slot", "roster", "workshop"])
    services.store.subscribe(kind, () => scenario.isConnected && refresh());
  services.engine.tuning.subscribe(() => scenario.isConnected && refresh());
  afterBuild(renew);
  listScenarios();
  return {
    fields,
    scenario,
    refresh,
    /** Gives the first side a saved roster. @param {string} id */
    field(id) {
      sides[0].field(id);
      refresh();
    },
    /** @returns {Lineup} */
    chosen: () => ({
      scenario: scenario.value,
      bots: sides.map(({ bot }) => bot()),
      rosters: sides.map(({ roster }) => roster()),
    }),
  };
}
