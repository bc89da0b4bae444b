// Taking the edits out of the browser: as files to download, or into the packet through the dev server.

import { say } from "../../words.js";
import { download } from "../dom.js";
import { areEdits, dotted, isSame, replacedBy } from "../edits.js";
import { loadPublished } from "./state.js";
import { follow, isLeaf } from "./tree.js";

/**
 * @import {Engine, Problem, Reply} from "../engine.js"
 * @import {Draft} from "./state.js"
 */

const FORMAT = 1;
export const EDITS_FILE = "tuner-edits.json";

/** The dev server adds its script to every page. */
export const isServed = () => document.querySelector("script[data-edition]") !== null;

/**
 * A file's edits as the engine and the dev server take them: the keys that lead to each value, and its new JSON.
 * @param {Draft["changes"][0]} change
 */
const editsOf = ({ file, edits }) => edits.map(({ path, now }) => [follow(file.tree, path.slice(1)).keys, now]);

/** Whether the site has the text of every edited file. Otherwise only the edits can be downloaded. */
export const hasWholeFiles = (/** @type {Draft["changes"]} */ changes) =>
  changes.every(({ file }) => file.text !== undefined);

/**
 * Downloads the edits as they are stored, one to a line so that a person can read them too.
 * @param {Draft["edits"]} edits
 */
export function downloadEdits(edits) {
  const lines = edits.map((edit) => `  ${JSON.stringify({ path: edit.path, was: replacedBy(edit), now: edit.now })}`);
  download(EDITS_FILE, `{"format": ${FORMAT}, "edits": [\n${lines.join(",\n")}\n]}\n`);
}

/**
 * The edits in a downloaded file, which are null if it holds something else.
 * @param {File} file
 * @returns {Promise<{edits: Draft["edits"] | null, isNewer: boolean}>}
 */
export async function readEdits(file) {
  const stored = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const edits = stored?.format === FORMAT && areEdits(stored.edits) ? stored.edits : null;
  return { edits, isNewer: Boolean(stored?.edits) && stored.format > FORMAT };
}

/** The data files that have changed on disk since the build being served. @returns {Promise<string[]>} */
async function changedOnDisk() {
  return isServed() ? (await (await fetch("/_rulepress/changed")).json()).changed : [];
}

/**
 * The edits with their files as those are now, or why a download would undo someone's change.
 * @param {Draft["changes"]} changes
 * @returns {Promise<{changes: Draft["changes"], problems: Problem[]}>}
 */
export async function onNewestFiles(changes) {
  // A site that can't be reached has nothing newer to give.
  const unbuilt = await changedOnDisk().catch(() => /** @type {string[]} */ ([]));
  const { files } = await loadPublished().catch(() => ({ files: changes.map(({ file }) => file) }));
  /** @type {Problem[]} */
  const problems = [];
  const newest = changes.map(({ file: loaded, edits }) => {
    const file = files.find(({ path, text }) => path === loaded.path && text !== undefined);
    const clashes = edits.filter((edit) => {
      const { tree, parent } = file ? follow(file.tree, edit.path.slice(1)) : {};
      const json = isLeaf(tree) ? tree[0] : null;
      return !parent || !(isSame(json, replacedBy(edit)) || isSame(json, edit.now));
    });
    if (unbuilt.includes(loaded.path))
      problems.push({
        message: say("`{file}` has changed on disk, and this download would undo that", { file: loaded.path }),
        hints: [
          say("your edits are kept, and move to the new file as soon as the book builds with it: then download again"),
        ],
      });
    else if (clashes.length > 0)
      problems.push({
        message: say("`{path}` has changed since this page was loaded", { path: dotted(clashes[0].path) }),
        hints: [say("reload the page, and your other edits move to the new file")],
      });
    return { file: file ?? loaded, edits };
  });
  return { changes: newest, problems };
}

/**
 * Downloads all of the files, or none if the engine refuses one.
 * @param {Engine} engine
 * @param {Draft["changes"]} changes
 * @returns {Promise<Reply>}
 */
export async function downloadFiles(engine, changes) {
  const files = [];
  for (const change of changes) {
    const { path, text, encoding, upper_half } = change.file;
    const reply = await engine.ask({ ask: "edit_file", path, text, encoding, upper_half, edits: editsOf(change) });
    if (!reply.ok) return reply;
    const bytes = Uint8Array.from(/** @type {string} */ (reply.bytes), (byte) => byte.charCodeAt(0));
    files.push({ name: path.slice(path.lastIndexOf("/") + 1), bytes });
  }
  for (const { name, bytes } of files) download(name, bytes);
  return { ok: true };
}

/**
 * @param {Draft["changes"]} changes
 * @returns {Promise<Reply>}
 */
export async function saveFiles(changes) {
  const files = changes.map((change) => ({ path: change.file.path, hash: change.file.hash, edits: editsOf(change) }));
  const body = JSON.stringify({ format: FORMAT, files });
  const response = await fetch("/_rulepress/save", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  }).catch(() => null);
  if (response?.headers.get("Content-Type") === "application/json") return response.json();
  const message = response ? (await response.text()).trim() : say("the dev server didn't answer");
  return {
    ok: false,
    problems: [{ message, hints: [say("check that `rulepress serve` is running, or download the files")] }],
  };
}
