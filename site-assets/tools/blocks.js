// Having the engine work and draw a page's blocks again, on other input or dice.

import { capital, say } from "../words.js";
import { element, problemView } from "./dom.js";
import { copyOf, isMap, leavesOf, parseValue, setAt, valueAt } from "./form/values.js";

/**
 * @import {Problem} from "./engine.js"
 * @import {Ask} from "./runner.js"
 * @typedef {Record<string, any>} Body A block's keys, with its expressions worked out.
 * @typedef {{dice?: unknown, seed?: number}} Throw
 * @typedef {{nodes: Node[], problems: Problem[], body?: Body, result?: any, isCertain?: boolean}} Drawn
 *   With problems, the nodes tell of them. Without, the body is that of the block which draws the same.
 */

/** Laying out more HTML than this would stall the page. */
const MOST_DRAWN = 600_000;

/** A seed that nobody chose is kept short enough to read out. */
export const newSeed = () => Math.floor(Math.random() * 1e6);

/**
 * For `JSON.stringify`. A block would run text that starts with `= `, unless it is quoted.
 * @type {(key: string, value: unknown) => unknown}
 */
export const asLiteral = (_, value) =>
  typeof value === "string" && value.startsWith("= ") ? `= ${JSON.stringify(value)}` : value;

/** The engine's advice to sample is for the command line, and marks the refusals that sampling would get round. */
export const isSamplingHint = (/** @type {string} */ hint) => hint.includes("--sample");

/** The engine words its problems for a terminal. @param {Problem} problem */
export function toldView(problem) {
  const inWords = (/** @type {string} */ text) => capital(text.replace(/^or /, "").replace(/`([^`]*)`/g, "“$1”"));
  return problemView({ ...problem, message: inWords(problem.message), hints: problem.hints?.map(inWords) });
}

/** @type {(problems: Problem[]) => Drawn} */
export const refused = (problems) => ({ problems, nodes: problems.map(toldView) });

/**
 * An example on another input. Its author's headings may name what the input named, so they last only while that does.
 * @param {Body} body
 * @param {unknown} input
 * @returns {Body}
 */
export function withInput(body, input) {
  const keepsNames = leavesOf(body.input).every(
    ([path, leaf]) => typeof leaf !== "string" || valueAt(input, path) === leaf,
  );
  return { ...body, input, show: isMap(body.show) && !keepsNames ? Object.values(body.show) : body.show };
}

/** @type {(kind: string, body: Body) => object} */
export const blockRequest = (kind, body) => ({ ask: "block", kind, body: parseValue(JSON.stringify(body, asLiteral)) });

/**
 * @param {Ask} ask
 * @param {"example" | "odds"} kind
 * @param {Body} body
 * @returns {Promise<Drawn>}
 */
export async function drawBlock(ask, kind, body) {
  const reply = await ask(blockRequest(kind, body));
  if (!reply.ok) return refused(reply.problems);
  if (reply.html.length > MOST_DRAWN)
    return refused([{ message: say("This is too long to show here"), hints: [say("Try smaller numbers.")] }]);
  // The engine escapes every text in what it draws.
  const { content } = element("template", { innerHTML: reply.html });
  return { problems: [], body, nodes: [...content.querySelectorAll("figure > :not(figcaption)")] };
}

/** @type {(steps: any[]) => boolean} */
const hasChance = (steps) =>
  steps.some((step) => step.kind === "roll" || step.kind === "draw" || hasChance(step.steps ?? []));

/**
 * Other dice give other results, so nothing is expected, and only the parts that are there are shown.
 * @param {Ask} ask
 * @param {Body} body
 * @param {Throw} thrown
 * @returns {Promise<Drawn>}
 */
export async function drawExample(ask, { rule, input = {}, show, expect = {} }, thrown) {
  const run = await ask({ ask: "run", rule, input, ...thrown });
  if (!run.ok) return refused(run.problems);
  const { result } = run;
  const isThere = (/** @type {string} */ path) => valueAt(result, path) !== undefined;
  const shown = isMap(show)
    ? Object.fromEntries(Object.entries(show).filter(([, path]) => isThere(path)))
    : show && [show].flat().filter(isThere);
  // With no `show`, a long result is summed up by the paths of `expect`.
  const paths = Object.keys(expect).filter(isThere);
  const expected = Object.fromEntries(paths.map((path) => [path, valueAt(result, path)]));
  return {
    ...(await drawBlock(ask, "example", {
      rule,
      input,
      ...thrown,
      show: shown,
      expect: paths.length > 0 ? expected : undefined,
    })),
    result,
    isCertain: !hasChance(run.steps),
  };
}

/** The paths in the input that a key of `vary` sets. */
export const pathsOf = (/** @type {string} */ key) => key.split(",").map((path) => path.trim());

/** The ends of an axis of `vary` that is a range. */
export const endsOf = (/** @type {unknown} */ axis) =>
  typeof axis === "string" ? axis.split(/\.\.=?/).map(Number) : null;

/**
 * Inputs that a block gives its rule: one for each value that `vary` names, and at least one.
 * @param {Body} body
 * @returns {any[]}
 */
export function inputsOf({ input = {}, vary = {} }) {
  const axes = Object.entries(vary).map(([key, axis]) => ({ key, values: endsOf(axis) ?? Object.values(axis) }));
  /** @type {(base: any, key: string, value: unknown) => any} */
  const varied = (base, key, value) =>
    pathsOf(key).reduce((changed, path) => setAt(changed, path, value), copyOf(base));
  const first = axes.reduce((base, { key, values }) => varied(base, key, values[0]), input);
  return [first, ...axes.flatMap(({ key, values }) => values.slice(1).map((value) => varied(first, key, value)))];
}
