// The way to the engine: one JSON request, one JSON reply. Nothing is loaded until it is needed.

/**
 * @typedef {{message: string, file?: string | null, line?: number | null, hints?: string[]}} Problem
 * @typedef {{ok: true, [key: string]: any} | {ok: false, problems: Problem[]}} Reply
 * @typedef {object} Engine
 * @property {() => Promise<void>} start Rejects if the engine can't be loaded.
 * @property {(request: object) => Promise<Reply>} ask Never rejects.
 */

/** @type {((reply: Reply) => void)[]} */
const waiting = [];
/** @type {Promise<Worker> | undefined} */
let starting;

/** @returns {Promise<Worker>} */
function startWorker() {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ cause) => reject(new Error(`The engine failed to load: ${cause}.`));
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => fail("its worker didn't start"));
    worker.addEventListener("message", ({ data }) => {
      if (data.started) resolve(worker);
      else if (data.failure) fail(data.failure);
      else waiting.shift()?.(JSON.parse(data.reply));
    });
  });
}

/** @type {Engine} */
export const engine = {
  async start() {
    await (starting ??= startWorker());
  },
  async ask(request) {
    try {
      const text = JSON.stringify(request);
      const worker = await (starting ??= startWorker());
      return await new Promise((resolve) => {
        waiting.push(resolve);
        worker.postMessage(text);
      });
    } catch (error) {
      return { ok: false, problems: [{ message: error instanceof Error ? error.message : String(error) }] };
    }
  },
};
