// A batch on its way out: the table of its games, and the study that plays it again.

import { asLiteral } from "../blocks.js";
import { dotted, locate } from "../edits.js";
import { parseValue } from "../form/values.js";
import { seatsIn } from "./words.js";

/**
 * @import {Matchup} from "./index.js"
 * @import {Run} from "./state.js"
 */

/**
 * A row for each game, with both results side by side if it was played twice.
 * @param {string} name
 * @param {Run} run
 * @param {Matchup} matchup
 * @returns {import("../csv.js").Table}
 */
export function gamesTable(name, { series, counted }, matchup) {
  const headings = series.flatMap(({ values }) =>
    ["winner", "rounds"].map((heading) => (series.length > 1 ? `${values}_${heading}` : heading)),
  );
  return {
    name,
    headings: ["game", ...headings],
    count: counted,
    row: (game) => [
      game + 1,
      ...series.flatMap(({ winners, rounds }) => [
        seatsIn(winners[game], matchup)
          .map((seat) => matchup.sides[seat].csvName ?? matchup.sides[seat].name)
          .join(" and ") || null,
        rounds[game],
      ]),
    ],
    style: { bom: true },
  };
}

/**
 * JSON is YAML too. Text that starts with `= ` would be read as an expression, and no name bears on a game.
 * @param {unknown} value
 */
export const yaml = (value) =>
  JSON.stringify(value, (_, inner) => (typeof inner === "string" ? inner.replace(/^=\s+/, "=") : inner));

/**
 * A study would take a name such as "7" for a place in the list, so that row is given by its own place.
 * @param {unknown} data
 * @param {import("../edits.js").Step[]} path
 */
function pathInStudy(data, path) {
  const places = locate(data, path)?.keys ?? [];
  const isUnclear = (/** @type {[string, string]} */ [field, name]) => field !== "id" && /^\+?\d+(\.|$)/.test(name);
  return `data.${dotted(path.map((step, at) => (Array.isArray(step) && isUnclear(step) ? places[at] : step)))}`;
}

/**
 * Each block names the tuned values as they were for its games, so it holds whether or not they are saved.
 * @param {Run} run
 * @param {Matchup} matchup
 * @param {unknown} data
 */
export function studyText({ plan, counted, edits, series }, { study }, data) {
  // Ids must differ within a page, and several copies may be pasted into one.
  const ending = Math.random().toString(36).slice(2, 7);
  const blocks = series.map(({ values }) => {
    const set = edits.map(
      ({ path, was, now }) =>
        `  ${yaml(pathInStudy(data, path))}: ${JSON.stringify(parseValue((values === "tuned" ? now : was) ?? "null"), asLiteral)}`,
    );
    const told = edits.map(
      ({ path, was, now }) => `${dotted(path.slice(1))} at ${(values === "tuned" ? now : was) ?? "nothing"}`,
    );
    const lines = [
      `id: ${edits.length > 0 ? values : "batch"}_${ending}`,
      ...(edits.length > 0 ? [`title: On the ${values} values`] : []),
      ...(edits.length > 0 ? [`caption: ${yaml(`With ${told.join(", ")}.`)}`] : []),
      `games: ${counted}`,
      `seed: ${plan.seed}`,
      ...study,
      ...(edits.length > 0 ? ["set:", ...set] : []),
    ];
    return ["```{study}", ...lines, "```\n"].join("\n");
  });
  return blocks.join("\n");
}
