// The screen before a game: the trials, any scenario with its players and mechs, and saved games.

import { download, element, problemView } from "../../../tools/dom.js";
import { savedRoster } from "../roster.js";
import { figure } from "./cards.js";
import { button } from "./controls.js";
import { KIND, savedGames } from "./saves.js";
import { tokenIcon } from "./shapes.js";
import { capitalized } from "./words.js";

/**
 * @import {Services} from "../../../tools/shell.js"
 * @import {Engine} from "./types.js"
 * @typedef {{id: string, name: string, fiction?: string, trial?: boolean, sides: {name: string}[]}} Scenario
 * @typedef {{name: string, summary: string, warning: string | null}} Bot
 * @typedef {{scenario: string, seed: number, bots: (string | null)[], rosters?: (object | null)[]}} Plan
 * @typedef {{scenarios: Scenario[], first: string, bots: Bot[], start(plan: Plan): void, resume(id: string): void}} Offer
 */

/** A seed that nobody chose is kept short enough to read out. */
const RANDOM_SEEDS = 1_000_000;

/** @param {string[][]} entries Values with their labels. */
const select = (entries) => element("select", {}, ...entries.map(([value, label]) => element("option", { value }, label)));

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {HTMLElement} note
 */
const field = (label, control, note) => element("div", { className: "field" }, element("label", { className: "field" }, label, Object.assign(control, { ariaLabel: label })), note);

/**
 * @param {number} side
 * @param {Bot[]} bots
 * @param {Services} services
 */
function sideFields(side, bots, { engine, store }) {
  const player = select([["", "A person"], ...bots.map(({ name }) => [name, `The ${name} bot`])]);
  const mechs = select([["", "The scenario's"], ["own", "My roster"]]);
  const [name, about, verdict] = [element("span"), element("small"), element("small")];
  if (side === 1) player.selectedIndex = 1;
  const roster = () => (mechs.value ? savedRoster(store) : null);
  return {
    root: element("fieldset", {}, element("legend", {}, tokenIcon(side), name), field("Mechs", mechs, verdict), field("Played by", player, about)),
    bot: () => player.value || null,
    roster,
    /** @param {Scenario} scenario */
    async refresh(scenario) {
      const [bot, own] = [bots.find(({ name }) => name === player.value), savedRoster(store)];
      name.textContent = scenario.sides[side].name;
      about.textContent = bot ? `${bot.summary} ${bot.warning ?? ""}` : "";
      Object.assign(mechs.options[1], { disabled: !own, text: own ? own.name : "My roster (none saved yet)" });
      if (!own) mechs.value = "";
      verdict.textContent = "";
      if (!roster()) return;
      const reply = await /** @type {Engine} */ (engine).ask({ ask: "corebox.roster", roster: own, scenario: scenario.id });
      if (!reply.ok || !roster()) return;
      const names = reply.kits.map((/** @type {{name: string}} */ kit) => kit.name).join(", ");
      verdict.textContent = [`${names}.`, ...reply.notices, ...reply.broken.map((/** @type {{text: string}} */ { text }) => capitalized(text))].join(" ");
    },
  };
}

/**
 * @param {Services} services
 * @param {(id: string) => void} resume
 * @param {() => void} refresh
 */
function savedList({ store }, resume, refresh) {
  const rows = savedGames(store).map(({ id, value }) => {
    const summary = String(value.summary ?? "A saved game");
    const remove = () => {
      if (!confirm(`Delete "${summary}"?`)) return;
      store.remove(KIND, id);
      refresh();
    };
    const when = element("small", {}, Number(value.saved) ? new Date(value.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "");
    const actions = element("div", { className: "actions" },
      button(`resume ${id}`, () => resume(id), {}, "Resume"),
      button(`export ${id}`, () => download(`corebox-${id}.json`, JSON.stringify(value.replay ?? value, null, 2)), {}, "Download"),
      button(`delete ${id}`, remove, {}, "Delete"));
    return element("li", {}, element("span", {}, element("b", {}, summary), " ", when), actions);
  });
  return rows.length > 0 ? [element("h2", {}, "Saved games"), element("ul", { className: "saved" }, ...rows)] : [];
}

/**
 * @param {Services} services
 * @param {Offer} offer
 */
export function setupView(services, { scenarios, first, bots, start, resume }) {
  const scenario = select(scenarios.map(({ id, name }) => [id, name]));
  scenario.value = first;
  const seed = element("input", { type: "number", min: "0", max: String(Number.MAX_SAFE_INTEGER), step: "1", placeholder: "Random" });
  const sides = [0, 1].map((side) => sideFields(side, bots, services));
  const [fiction, map, saved, problems] = [element("small"), element("div", { className: "map" }), element("div"), element("div")];
  const chosenSeed = () => (seed.value ? seed.valueAsNumber : Math.floor(Math.random() * RANDOM_SEEDS));

  const trials = scenarios.filter(({ trial }) => trial).map(({ id, name, fiction = "" }) => {
    const begin = () => seed.reportValidity() && start({ scenario: id, seed: chosenSeed(), bots: [null, null] });
    return button(id, begin, {}, element("b", {}, name), " ", element("span", {}, fiction));
  });
  const go = element("div", { className: "actions" }, element("button", { className: "primary" }, "Start the game"), button("workshop", () => services.shell.go("workshop"), {}, "Build a roster"));
  const form = element("form", {}, field("Scenario", scenario, fiction), element("div", { className: "pair" }, ...sides.map(({ root }) => root)),
    field("Seed", seed, element("small", {}, "The same seed and choices give the same dice. The trials use it too.")), go);
  form.onchange = ({ target }) => target !== seed && refresh();
  form.onsubmit = (event) => {
    event.preventDefault();
    start({ scenario: scenario.value, seed: chosenSeed(), bots: sides.map(({ bot }) => bot()), rosters: sides.map(({ roster }) => roster()) });
  };
  const intro = [element("h2", {}, "Melee trials"), element("p", {}, "Duels for two people at one screen, with the mechs already in contact. They are the quickest way to learn an exchange.")];
  const root = element("div", { className: "setup" }, problems, ...(trials.length > 0 ? intro : []), element("div", { className: "trials" }, ...trials),
    element("h2", {}, "A full game"), element("div", { className: "plan" }, form, map), saved);

  async function refresh() {
    const chosen = scenarios[scenario.selectedIndex];
    fiction.textContent = chosen.fiction ?? "";
    saved.replaceChildren(...savedList(services, resume, refresh));
    for (const side of sides) side.refresh(chosen);
    const drawing = await figure(services.engine, "corebox.board", { scenario: chosen.id });
    if (chosen.id === scenario.value) map.replaceChildren(drawing);
  }

  for (const kind of ["slot", "roster", "workshop"]) services.store.subscribe(kind, () => root.isConnected && refresh());
  return {
    root,
    refresh,
    /** @param {import("./types.js").Problem[]} found */
    tell(found) {
      problems.replaceChildren(...found.map(({ message, hints }) => problemView({ message: capitalized(message), hints })));
      if (found.length > 0) problems.scrollIntoView({ block: "nearest" });
    },
  };
}
