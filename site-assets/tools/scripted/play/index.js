// A scripted game's views for Play.

import { say } from "../../../words.js";
import { copyButtons, linkTo } from "../../bench/sharing.js";
import { newSeed } from "../../blocks.js";
import { field, select } from "../../controls.js";
import { element } from "../../dom.js";
import { parseValue } from "../../form/values.js";
import { gamesOf } from "../../games/list.js";
import { DAMAGED } from "../../play/saves.js";
import { LiveGame, describe, downloadReplay } from "../game.js";
import { lineupFields } from "../lineup.js";
import { recordedBots } from "../seats.js";
import { Match } from "./match.js";
import { previewView } from "./preview.js";
import { gameScreen } from "./screen.js";

/**
 * @import {Declared} from "../../games/list.js"
 * @import {Opened} from "../../play/match.js"
 * @import {Described, Saved} from "../game.js"
 * @import {Players} from "./match.js"
 */

const OTHER_RULES = say(
  "The book's rules or data differ from this game's. It goes on under its own; a new game gets the book's.",
);

/**
 * The request that would begin a replay's game afresh.
 * @param {string} replay
 */
function planOf(replay) {
  const { game, players, input, start } = parseValue(replay).data;
  return { game: game.id, players, input: JSON.stringify(input), start: start && JSON.stringify(start) };
}

/**
 * @param {import("../../shell.js").Services} services
 * @param {Declared} game
 * @param {import("../../play/match.js").Frame} frame
 * @returns {Promise<import("../../play/match.js").Views>}
 */
export async function views(services, game, { seed, start }) {
  const { engine, book, shell } = services;
  const preview = previewView(services);
  const lineup = await lineupFields(engine, game, { people: true, changed: drawPreview });
  const hints = select([
    ["search", say("The search bot")],
    ["best", say("The best bot, in a game with no secrets")],
  ]);
  const fromExample = element(
    "p",
    { className: "origin", role: "note", hidden: true },
    say("This game goes on from where the example ends."),
  );
  /** Where that is, as JSON text. @type {string | undefined} */
  let position;
  const link = copyButtons({
    link() {
      const { bots, ...plan } = lineup.chosen();
      return linkTo("new", { ...plan, bots: bots.join(","), seed: seed.input.value, start: position });
    },
  });

  function drawPreview() {
    link.clear();
    preview.show({ ...lineup.chosen(), start: position });
  }

  /** @param {string} replay */
  async function isUnderOtherRules(replay) {
    const now = await engine.ask({ ask: "games.new", ...planOf(replay) });
    const rulesOf = (/** @type {string} */ text) =>
      JSON.stringify([JSON.parse(text).data].map(({ scripts, files }) => [scripts, files]));
    return !now.ok || rulesOf(now.replay) !== rulesOf(replay);
  }

  /**
   * @param {Saved} saved
   * @param {(game: Described) => Players} playersOf
   * @returns {Promise<Opened>}
   */
  async function open({ replay, choices, answered }, playersOf) {
    const live = new LiveGame(engine.spawn({ data: "tuned" }), replay);
    const refused = (/** @type {import("../../engine.js").Problem[]} */ problems) => (live.close(), { problems });
    const opened = await live.open(choices);
    if (!opened.ok) return refused(opened.problems);
    const described = describe(book, replay);
    const players = playersOf(described);
    const person = players.bots.indexOf(null);
    // Seating the bots can take minutes, so the table is shown first.
    const position = await live.play({
      picks: opened.picks.slice(0, Math.max(opened.chosen, Number(answered) || 0)),
      bots: players.bots.map((bot) => bot && "random"),
      seen_by: person < 0 ? null : person,
    });
    if (!position.ok) return refused(position.problems);
    if (position.has_secrets && players.bots.includes("best"))
      return refused([
        { message: say("The best bot can't play a game with secrets"), hints: [say("Choose the search bot.")] },
      ]);
    const match = new Match(engine, { live, game: described, position }, players);
    return { match, notice: (await isUnderOtherRules(replay)) ? OTHER_RULES : "" };
  }

  return {
    before: [element("h2", { hidden: gamesOf(book).length > 1 }, game.title)],
    fields: [fromExample, lineup.root, ...(game.players[0] <= 2 ? [field(say("Hints from"), hints)] : [])],
    actions: link.nodes,
    preview: preview.root,
    chosen: () => ({ ...lineup.chosen(), start: position, hints: hints.value }),
    refresh() {
      [position, fromExample.hidden] = [undefined, true];
      lineup.fixPlayers(false);
      lineup.refresh();
    },
    follow(query) {
      position = query.get("start") ?? undefined;
      fromExample.hidden = !position;
      lineup.fixPlayers(Boolean(position));
      lineup.follow(query);
    },
    async start({ bots, hints, ...plan }) {
      const made = await engine.ask({ ask: "games.new", ...plan, bots: bots.map((bot) => bot ?? "random") });
      return made.ok ? open({ replay: made.replay }, () => ({ bots, hints })) : made;
    },
    async resume({ replay, choices, answered, bots, hints }) {
      const isBot = (/** @type {unknown} */ bot) => bot === null || typeof bot === "string";
      const isSound =
        [replay, choices, hints].every((text) => typeof text === "string") && Array.isArray(bots) && bots.every(isBot);
      return isSound ? open({ replay, choices, answered }, () => ({ bots, hints })) : DAMAGED;
    },
    open: ({ text }) =>
      open({ replay: text }, ({ count, recorded }) => {
        const { bots } = lineup.chosen();
        const asRecorded = recordedBots(recorded);
        const others = Array.from({ length: count }, (_, seat) =>
          bots.length === count ? bots[seat] : seat === 0 ? null : "search",
        );
        return {
          bots: asRecorded.length === count && asRecorded.includes(null) ? asRecorded : others,
          hints: hints.value,
        };
      }),
    download: (save) => downloadReplay(engine, save),
    screen(/** @type {Match} */ match, surroundings) {
      const again = () =>
        start(game, { ...planOf(match.live.replay), bots: match.bots, hints: match.hints, seed: newSeed() });
      return gameScreen(match, { ...surroundings, url: shell.url, again });
    },
  };
}
