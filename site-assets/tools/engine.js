// The way to the engine: one JSON request, one JSON reply.

/**
 * @typedef {{message: string, file?: string | null, line?: number | null, hints?: string[]}} Problem
 * @typedef {{ok: true, [key: string]: any} | {ok: false, problems: Problem[]}} Reply
 * @typedef {{start(): Promise<void>, ask(request: object): Promise<Reply>}} Engine
 */

/** @type {Engine} */
export const engine = {
  async start() {},
  async ask(request) {
    try {
      const response = await fetch("/_rulepress/engine", { method: "POST", body: JSON.stringify(request) });
      return await response.json();
    } catch {
      const hints = ["The bench works while `rulepress serve` is running this book."];
      return { ok: false, problems: [{ message: "The engine can't be reached", hints }] };
    }
  },
};
