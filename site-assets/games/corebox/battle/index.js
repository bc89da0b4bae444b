// Corebox's views for Battle.

import { playerWords } from "../../../tools/games/players.js";
import { say } from "../../../words.js";
import { Portraits } from "../play/cards.js";
import { askOffer, lineupFields } from "../play/lineup.js";
import { tokenIcon } from "../play/shapes.js";
import { Match, downloadReplay, joining } from "../play/state.js";
import { battleScreen } from "./view.js";

/**
 * @param {import("../../../tools/shell.js").Services} services
 * @returns {Promise<import("../../../tools/battle/index.js").Views>}
 */
export async function views(services) {
  /** @type {import("../play/types.js").Engine} */
  const engine = services.engine;
  const [offer, portraits] = [await askOffer(engine), new Portraits(engine)];
  const lineup = lineupFields(services, offer, { people: false });

  /**
   * @param {import("../play/types.js").Position} end
   * @param {(string | null)[]} [bots] A replay doesn't say who played.
   * @returns {import("../../../tools/battle/state.js").Recording}
   */
  function recordingOf(end, bots) {
    const { replay } = end;
    const players = [0, 1].map((side) => (bots ? playerWords(bots[side]) : say("as recorded")));
    const warnings = offer.bots.flatMap(({ name, warning }) => (warning && bots?.includes(name) ? [warning] : []));
    return {
      title: end.board.name,
      sides: end.game.sides,
      icon: tokenIcon,
      length: replay.choices.length,
      // Making the last choice afresh has the engine say which events are its doing.
      at: (count) =>
        engine.ask({ ask: "corebox.play", replay, keep: Math.max(count - 1, 0), choice: replay.choices[count - 1] }),
      screen: () => battleScreen(end, { engine, portraits, players, warnings }),
      takenOver(position, sides) {
        const seated = (bots ?? lineup.chosen().bots).map((bot, side) => (sides.includes(side) ? null : bot));
        return new Match(engine, position, joining(position, seated)).record();
      },
      download: () => downloadReplay(replay),
    };
  }

  return {
    fields: lineup.fields,
    chosen: lineup.chosen,
    refresh: lineup.refresh,
    request: (plan) => ({ ask: "corebox.new_game", ...plan }),
    record: async (end, { bots }) => ({ recording: recordingOf(end, bots) }),
    async open({ value }) {
      const end = await engine.ask({ ask: "corebox.play", replay: value });
      return end.ok ? { recording: recordingOf(end) } : end;
    },
  };
}
