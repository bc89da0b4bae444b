// The engine's thread. It answers requests in the order that they come.

import { instantiate } from "./instance.js";

/** @param {string} name */
async function fetched(name) {
  // Both files change with the book, and an old copy of one may not suit the other.
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`the site answered ${response.status} for ${name}`);
  return response;
}

// Not compiled as a stream, since that needs a media type that some static hosts don't send.
const parts = Promise.all([
  fetched("engine.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
  fetched("packet.json").then((response) => response.text()),
]);
const start = async () => instantiate(...(await parts));
const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @type {Promise<(request: string) => string>} */
let instance = start();
let turn = instance.then(
  () => postMessage({ started: true }),
  (error) => postMessage({ failure: messageOf(error) }),
);

addEventListener("message", ({ data: request }) => {
  turn = turn.then(async () => {
    try {
      postMessage({ reply: (await instance)(request) });
    } catch (error) {
      // After a trap its memory can't be trusted. It remembers nothing, so a new one is as good.
      instance = start();
      const problems = [{ message: "The engine couldn't finish that", hints: [messageOf(error), "Nothing has changed."] }];
      postMessage({ reply: JSON.stringify({ ok: false, problems }) });
    }
  });
});
