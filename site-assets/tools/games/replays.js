// Opening a replay file, of any game.

import { messageOf, say, sentence } from "../../words.js";
import { button } from "../controls.js";
import { element } from "../dom.js";
import { readJson } from "../files.js";
import { gamesOf, scriptedGame } from "./list.js";

/**
 * @import {Problem} from "../engine.js"
 * @typedef {{text: string, value: any}} ReplayFile
 */

const MOST_REASONS = 4;

/**
 * A button that asks for a replay file, and the hidden input that it presses.
 * @param {import("./list.js").Games} book
 * @param {(game: import("./list.js").Game, file: ReplayFile, name: string) => Promise<Problem[] | undefined>} open
 *   Gives the engine's reasons if it can't be played.
 * @param {(problems: Problem[], log: string[]) => void} refused The log is what the file says happened.
 * @param {(value: any) => boolean} [takeOther] Says whether it took a file of some other kind.
 */
export function replayPicker(book, open, refused, takeOther) {
  const input = element("input", { type: "file", accept: ".json,application/json", hidden: true });

  /** @param {File} file */
  async function receive(file) {
    /** @type {(hints: string[], log?: unknown) => void} */
    const refuse = (hints, log) =>
      refused(
        [{ message: say("{file} can't be opened, and nothing has changed", { file: file.name }), hints }],
        Array.isArray(log) ? log.map(String) : [],
      );
    const read = await readJson(file).catch((error) => refuse([messageOf(error)]));
    if (!read || takeOther?.(read.value)) return;
    const id = read.value?.data?.game?.id;
    const game = typeof id === "string" ? scriptedGame(book, id) : gamesOf(book)[0];
    const problems = await open(game, read, file.name);
    const reasons = problems?.flatMap(({ message, hints = [] }) => [message, ...hints]);
    if (reasons) refuse(reasons.slice(0, MOST_REASONS).map(sentence), read.value?.log);
  }

  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await receive(file);
    // Or else the same file, once mended, couldn't be chosen again.
    input.value = "";
  };
  return [button("open", () => input.click(), {}, say("Open a replay")), input];
}
