// The Workshop's questions to the engine, which alone knows what is legal and what it adds up to.

import { say } from "../../../words.js";
import { Refusal } from "./refusal.js";

/**
 * @typedef {Record<string, any>} Build As the command line reads it.
 * @typedef {Record<string, any>} Row An entry of the catalog.
 * @typedef {{limit: string, slot?: string, value: number, allowed: number, broken: boolean, text: string}} Limit
 * @typedef {{name: string, build: Build, parts: Record<string, Row | null>, two_handed: boolean, legal: boolean,
 *   limits: Limit[], broken: Limit[], totals: Record<string, number>, hit_table: any, pool: any, power_score: any}} Kit
 * @typedef {{build: Build, kit: Kit, notices: string[]}} Draft
 * @typedef {{roster: {name: string | null, mechs: Build[]}, kits: Kit[], notices: string[], legal: boolean, broken:
 *   Limit[],
 *   weight: number, weight_limit: number | null}} Team
 * @typedef {Awaited<ReturnType<typeof openArmory>>} Armory
 */

/** The engine gives one request one reply until its data is tuned, so the most recent are kept. */
const MOST_REPLIES = 400;

/** @param {import("../../../tools/engine.js").Engine} engine */
export async function openArmory(engine) {
  /** @type {Map<string, import("../../../tools/engine.js").Reply>} */
  const replies = new Map();

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  async function ask(request) {
    const key = JSON.stringify(request);
    const reply = replies.get(key) ?? (await engine.ask(request));
    if (!reply.ok)
      throw new Refusal(
        say("That can't be done"),
        reply.problems.map(({ message, hints = [] }) => [message, ...hints].join("; ")),
      );
    replies.delete(key);
    replies.set(key, reply);
    if (replies.size > MOST_REPLIES) replies.delete(replies.keys().next().value ?? "");
    return reply;
  }

  const { data } = await ask({ ask: "data" });

  return {
    /** @type {Record<string, Row[]>} */
    catalog: data.parts,
    /** @type {{default: string, scenarios: Row[]}} */
    scenarios: data.scenarios,
    /** @type {number} */
    rosterSize: data.combat.roster.max_mechs,

    /** Starts again from the data that is now in force. */
    async renew() {
      replies.clear();
      const { data } = await ask({ ask: "data" });
      Object.assign(this, { catalog: data.parts, scenarios: data.scenarios, rosterSize: data.combat.roster.max_mechs });
    },

    /**
     * @param {unknown} build
     * @param {{slot: string, id: string | null}} [set]
     * @returns {Promise<Draft>}
     */
    draft: (build, set) => ask({ ask: "corebox.draft", build, set }),

    /**
     * @param {unknown} roster
     * @param {{scenario?: string, assign?: {mech: number, pilot: string}}} [options]
     * @returns {Promise<Team>}
     */
    team: (roster, options) => ask({ ask: "corebox.roster", roster, ...options }),

    /**
     * Asks ahead for what showing a build will need.
     * @param {Build} build
     */
    prepare: (build) =>
      Promise.all([
        ask({ ask: "corebox.draft", build }),
        ...[true, false].map((pilot) => ask({ ask: "figure", draw: "corebox.mech", input: { mech: build, pilot } })),
      ]),

    /**
     * @param {string} name
     * @param {object} input
     */
    async figure(name, input) {
      const { svg } = await ask({ ask: "figure", draw: `corebox.${name}`, input });
      const holder = document.createElement("span");
      holder.className = "drawing";
      // The engine escapes every text in what it draws.
      holder.innerHTML = svg;
      return holder;
    },
  };
}
