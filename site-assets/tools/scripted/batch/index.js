// A scripted game's views for Batch.

import { say } from "../../../words.js";
import { yaml } from "../../batch/exports.js";
import { note } from "../../batch/words.js";
import { asLiteral } from "../../blocks.js";
import { element } from "../../dom.js";
import { parseValue } from "../../form/values.js";
import { playerWords } from "../../games/players.js";
import { lineupFields } from "../lineup.js";
import { seatColor, seatIcon, seatName } from "../seats.js";
import { playtestFindings } from "./findings.js";

/** @param {import("../../games/list.js").Plan} plan */
function studyLines({ game, players, input, bots, rotate }) {
  return [
    `game: ${yaml(game)}`,
    `players: ${players}`,
    `bots: ${yaml(bots)}`,
    ...(rotate ? ["rotate: true"] : []),
    ...(input ? [`input: ${JSON.stringify(parseValue(input), asLiteral)}`] : []),
  ];
}

/**
 * @param {import("../../shell.js").Services} services
 * @param {import("../../games/list.js").Declared} game
 * @returns {Promise<import("../../batch/index.js").Views>}
 */
export async function views({ engine }, game) {
  const lineup = await lineupFields(engine, game, { people: false });
  const rotate = element("input", { type: "checkbox" });
  const moving = element(
    "label",
    { className: "moving" },
    rotate,
    say("Move the bots round the seats, to compare the bots"),
  );
  if (game.players[1] > 1) lineup.root.append(moving);

  /** Whether the game can read any file that is tuned. @param {string} replay */
  function usesTuning(replay) {
    const { files } = JSON.parse(replay).data;
    return engine.tuning.edits().some(({ path }) => Object.hasOwn(files, String(path[0])));
  }

  return {
    fields: [lineup.root],
    chosen: () => ({ ...lineup.chosen(), rotate: rotate.checked }),
    refresh: lineup.refresh,
    requests: "games",
    usualGames: 2000,
    async prepare(plan) {
      const made = await engine.ask({ ask: "games.new", ...plan, games: undefined });
      if (!made.ok) return made;
      const byTurns = say("each of {bots} by turns", { bots: plan.bots.join(", ") });
      const isUntouched = engine.tuning.isTuned() && !usesTuning(made.replay);
      return {
        title: game.title,
        fileName: game.id,
        sides: plan.bots.map((bot, seat) => ({
          name: seatName(game, seat),
          csvName: game.seats[seat] ?? `Player ${seat + 1}`,
          player: plan.rotate ? byTurns : playerWords(bot),
        })),
        icon: (seat) => seatIcon(seat, game.seats),
        color: (seat) => seatColor(seat, game.seats),
        study: studyLines(plan),
        notes: isUntouched
          ? [note(say("The rules of {game} read none of the tuned values.", { game: game.title }))]
          : [],
        findings: (run) => playtestFindings(run),
      };
    },
    async aimAtTuning() {
      const made = await engine.ask({ ask: "games.new", game: game.id });
      return made.ok && usesTuning(made.replay) ? [] : null;
    },
  };
}
