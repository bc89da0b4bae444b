// The screen before a game: which game, its own fields, and the saved games.

import { counted, locale, say } from "../../words.js";
import { button, field, showProblems } from "../controls.js";
import { undoableDeletions } from "../deleting.js";
import { download, element } from "../dom.js";
import { gameMenu } from "../games/list.js";
import { replayPicker } from "../games/replays.js";
import { importCommon } from "../importing.js";
import { exportedRecords } from "../store.js";
import { KIND, isFinished, savedGames, summaryOf } from "./saves.js";

/**
 * @import {Problem} from "../engine.js"
 * @import {Game} from "../games/list.js"
 * @import {Frame, Views} from "./match.js"
 * @typedef {object} Ways
 * @property {Frame["seed"]} seed
 * @property {Frame["start"]} start
 * @property {(game: Game) => Promise<Views>} viewsOf
 * @property {(save: any) => Game | null} gameOf
 * @property {(id: string) => unknown} resume
 * @property {Parameters<typeof replayPicker>[1]} open
 */

/**
 * @param {import("../store.js").Store} store
 * @param {Ways} ways
 */
function savedList(store, { viewsOf, gameOf, resume }) {
  const [list, deletions] = [element("div"), undoableDeletions(store)];

  /** @param {{id: string, value: any}} record */
  function row({ id, value }) {
    const summary = summaryOf(value);
    const time =
      Number(value.saved) && new Date(value.saved).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    async function save() {
      const game = gameOf(value);
      if (game && value.replay) await (await viewsOf(game)).download(value);
      else download(`saved-game-${id}.json`, JSON.stringify(value, null, 2));
    }
    const remove = () =>
      deletions.remove({ name: say("the saved game {game}", { game: summary }), records: [[KIND, id]] });
    const actions = element(
      "div",
      { className: "actions" },
      button(`resume ${id}`, () => resume(id), {}, say("Resume")),
      button(`export ${id}`, save, {}, say("Download")),
      button(`delete ${id}`, remove, {}, say("Delete")),
    );
    const words = element("span", {}, element("b", {}, summary), " ", element("small", {}, time || ""));
    return element("li", {}, words, actions);
  }

  function refresh() {
    const all = savedGames(store);
    const rows = all.map(row);
    const finished = all.filter(({ value }) => isFinished(value));
    const removeFinished = () =>
      deletions.remove({
        name: counted(finished.length, "{count} finished game", "{count} finished games"),
        records: finished.map(({ id }) => [KIND, id]),
      });
    const clear = button(
      "delete finished",
      removeFinished,
      { hidden: finished.length < 2 },
      say("Delete the finished games"),
    );
    list.hidden = rows.length === 0;
    list.replaceChildren(
      element("h2", {}, say("Saved games")),
      element("ul", { className: "saved" }, ...rows),
      element("p", {}, clear),
    );
  }

  store.subscribe(KIND, () => list.isConnected && refresh());
  return { parts: [list, deletions.root], refresh };
}

/**
 * @param {import("../shell.js").Services} services
 * @param {Ways} ways
 */
export function setupView({ store, book }, ways) {
  const { seed, start, viewsOf } = ways;
  const menu = gameMenu(book, () => refresh());
  const saved = savedList(store, ways);
  const [problems, own] = [element("div"), element("div")];
  const root = element("div", { className: "setup" }, problems, menu.root, own, ...saved.parts);
  /** @param {Problem[]} found */
  const tell = (found) => showProblems(problems, found);
  /** @param {unknown} file */
  function takeExport(file) {
    const exported = exportedRecords(file);
    if (!exported) return false;
    const lines = importCommon(store, exported).map((line) =>
      typeof line === "string" ? element("p", {}, line) : line,
    );
    problems.replaceChildren(element("div", { role: "status" }, ...lines));
    problems.scrollIntoView({ block: "nearest" });
    return true;
  }
  const picker = replayPicker(book, ways.open, tell, takeExport);
  const seedField = field(
    say("Seed"),
    seed.input,
    element("small", {}, say("The same seed and choices give the same game.")),
  );
  /** @type {Game | undefined} */
  let drawn;

  /** @type {(game: Game, views: Views) => void} */
  function draw(game, views) {
    const go = element("button", { className: "primary" }, say("Start the game"));
    const actions = element("div", { className: "actions" }, go, ...views.actions, ...picker);
    const form = element("form", {}, ...views.fields, seedField, actions);
    form.onsubmit = (event) => {
      event.preventDefault();
      start(game, { bots: [], ...views.chosen(), seed: seed.chosen() });
    };
    own.replaceChildren(...(views.before ?? []), element("div", { className: "plan" }, form, views.preview));
    drawn = game;
  }

  /** @param {URLSearchParams} [query] From a link, which names the game and may fill its form in. */
  async function refresh(query) {
    const wanted = query?.get("game");
    const isKnown = !wanted || menu.choose(wanted);
    tell(
      isKnown
        ? []
        : [
            {
              message: say("This book has no game “{name}”", { name: wanted }),
              hints: [say("The link may be an old one.")],
            },
          ],
    );
    const game = menu.chosen();
    const views = await viewsOf(game);
    if (game !== menu.chosen()) return;
    if (game !== drawn) draw(game, views);
    if (query) seed.input.value = query.get("seed") ?? "";
    views.refresh();
    if (query && isKnown) views.follow(query);
    saved.refresh();
  }

  return { root, refresh, tell, choose: menu.choose };
}
