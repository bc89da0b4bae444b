// A scripted game's part of Battle: the table as any seat sees it, the last choice, and the log.

import { capital, say } from "../../../words.js";
import { prompt, select } from "../../controls.js";
import { element } from "../../dom.js";
import { LogView } from "../../games/log.js";
import { playerWords } from "../../games/players.js";
import { endingView, eventsOf, faultView, kickerOf, newsItems, newsView } from "../news.js";
import { seatIcon } from "../seats.js";
import { TableView } from "../table/index.js";

/** @import {Described, Position} from "../game.js" */

/**
 * @param {Position} position
 * @param {boolean} isLast
 */
function nextView(position, isLast) {
  const { question, fault, seats } = position;
  if (fault) return faultView(fault);
  if (!question) return endingView(position);
  if (isLast) return [prompt(say("The replay ends here, unfinished"))];
  const whose = element(
    "p",
    { className: "whose" },
    seatIcon(question.seat, seats),
    say("{name} to choose", { name: seats[question.seat] }),
  );
  const options = question.options?.map(({ shown }) => shown).join(", ") ?? "";
  return [whose, prompt(capital(question.shown)), element("p", { className: "hint offered" }, options)];
}

/**
 * @param {Described} game
 * @param {Position} end
 * @param {(string | null)[]} bots
 * @param {(seat: number | null) => unknown} watchAs
 * @returns {import("../../battle/state.js").Screen}
 */
export function battleScreen(game, end, bots, watchAs) {
  const [table, log] = [new TableView(game, bots.map(playerWords)), new LogView()];
  const [news, next] = [element("ul"), element("div", { className: "asking" })];
  const viewer = select([
    ["", say("Everything shown")],
    ...end.seats.map((name, seat) => [String(seat), say("As {name} sees it", { name })]),
  ]);
  Object.assign(viewer, {
    ariaLabel: say("View // whose eyes"),
    hidden: !end.has_secrets,
    onchange: () => watchAs(viewer.value ? Number(viewer.value) : null),
  });
  return {
    className: "scripted",
    controls: [viewer],
    parts: [
      table.root,
      element("div", { className: "aside" }, element("div", { className: "panel" }, newsView(news), next), log.root),
    ],
    /** @param {Position} position */
    draw(position, isLast) {
      const from = position.answers.findLast(([, , isLone]) => !isLone)?.[3] ?? 0;
      table.show(position, position.seen_by);
      log.show(eventsOf(position), from);
      news.replaceChildren(...newsItems(position, from));
      next.replaceChildren(...nextView(position, isLast));
      return {
        kicker: kickerOf(position, game),
        news: position.log
          .slice(from)
          .map(({ text }) => text)
          .join(". "),
        isOver: !position.question,
      };
    },
  };
}
