// The fields that set a scripted game up: how many play, who has each seat, and the game's input.

import { say } from "../../words.js";
import { field, select } from "../controls.js";
import { element } from "../dom.js";
import { dataInForce } from "../form/choices.js";
import { inputForm } from "../form/index.js";
import { isMap, parseValue } from "../form/values.js";
import { playerMenu } from "../games/players.js";
import { seatIcon, seatName } from "./seats.js";

/** @import {Declared} from "../games/list.js" */

const USUAL_PLAYOUTS = "200";
const MAX_PLAYOUTS = "100000";
/** @type {Record<string, string>} */
const ABOUT = {
  search: say("Imagines that many games before each choice."),
  random: say("Picks any option."),
  best: say("Solves the game first, which can take minutes. It can't play a game with secrets."),
};

/**
 * @param {Declared} game
 * @param {number} seat
 * @param {boolean} people
 */
function seatFields(game, seat, people) {
  const bots = ["search", "random", ...Object.keys(game.bots), ...(game.players[0] <= 2 ? ["best"] : [])];
  const player = playerMenu(bots, people);
  const playouts = element("input", { type: "number", min: "1", max: MAX_PLAYOUTS, step: "1", required: true });
  const [depth, about] = [field(say("Playouts"), playouts), element("small")];

  function refresh() {
    playouts.disabled = depth.hidden = player.value !== "search";
    about.textContent = Object.hasOwn(ABOUT, player.value) ? ABOUT[player.value] : "";
  }

  /** @param {string} bot */
  function set(bot) {
    const [name, count = USUAL_PLAYOUTS] = bot.split(":");
    if ([...player.options].some(({ value }) => value === name)) [player.value, playouts.value] = [name, count];
    refresh();
  }

  player.onchange = refresh;
  set(people ? (seat === 0 ? "" : "search") : "random");
  const legend = element("legend", {}, seatIcon(seat, game.seats), seatName(game, seat));
  return {
    root: element("fieldset", {}, legend, field(say("Played by"), player), depth, about),
    set,
    /** @param {number} players */
    seatAmong(players) {
      player.setCustomValidity(
        player.value === "best" && players > 2 ? say("The best bot plays only games for one or two.") : "",
      );
    },
    bot: () => (depth.hidden || playouts.value === USUAL_PLAYOUTS ? player.value || null : `search:${playouts.value}`),
  };
}

/** The keys of an input that differ from the game's own, as JSON text. @param {any} input @param {any} usual */
function differences(input, usual) {
  const differs = (/** @type {string} */ key) => JSON.stringify(input[key]) !== JSON.stringify(usual[key]);
  const keys = Object.keys(input).filter(differs);
  return keys.length > 0 ? JSON.stringify(Object.fromEntries(keys.map((key) => [key, input[key]]))) : undefined;
}

/**
 * @param {import("../engine.js").Engine} engine
 * @param {Declared} game
 * @param {{people: boolean, changed?(): void}} options Whether a person may take a seat.
 */
export async function lineupFields(engine, game, { people, changed }) {
  const [least, most] = game.players;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => String(least + more));
  const players = select(counts.map((count) => [count, count]));
  const seats = Array.from({ length: most }, (_, seat) => seatFields(game, seat, people));
  const [usual, inputs] = [parseValue(game.input), element("div")];
  const lore = { data: game.input === "{}" ? {} : await dataInForce(engine), inputs: [] };
  let input = usual;
  const root = element(
    "div",
    { className: "seating" },
    element("div", { className: "players", hidden: least === most }, field(say("Players"), players)),
    element("div", { className: "seats" }, ...seats.map(({ root }) => root)),
    inputs,
  );

  function drawInput() {
    inputs.hidden = Object.keys(input).length === 0;
    inputs.replaceChildren(inputForm(input, (now) => ((input = now), changed?.()), { lore }));
  }

  function refresh() {
    seats.forEach(({ root }, seat) => (root.disabled = root.hidden = seat >= Number(players.value)));
    for (const { seatAmong } of seats) seatAmong(Number(players.value));
    changed?.();
  }

  root.addEventListener("change", refresh);
  drawInput();
  return {
    root,
    refresh,
    fixPlayers: (/** @type {boolean} */ isFixed) => (players.disabled = isFixed),
    chosen: () => ({
      game: game.id,
      players: Number(players.value),
      input: differences(input, usual),
      bots: seats.slice(0, Number(players.value)).map(({ bot }) => bot()),
    }),
    /** What a link leaves out, or gets wrong, stays as it is. @param {URLSearchParams} query */
    follow(query) {
      if (counts.includes(query.get("players") ?? "")) players.value = query.get("players") ?? "";
      query
        .get("bots")
        ?.split(",")
        .forEach((bot, seat) => seats[seat]?.set(bot));
      try {
        const given = parseValue(query.get("input") ?? "{}");
        input = isMap(given) ? { ...usual, ...given } : usual;
      } catch {
        input = usual;
      }
      drawInput();
      refresh();
    },
  };
}
