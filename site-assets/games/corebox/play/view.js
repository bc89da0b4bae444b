// Corebox's part of a game in progress: the board or an exchange, the orders, the mechs and the log.

import { element, isShown } from "../../../tools/dom.js";
import { playerWords } from "../../../tools/games/players.js";
import { BoardView } from "./board.js";
import { showForces } from "./cards.js";
import { showExchange } from "./exchange.js";
import { keepQuestionInView } from "./in-view.js";
import { LogView } from "../../../tools/games/log.js";
import { say } from "../../../words.js";
import { orders } from "./orders.js";
import { chooseHex, marksOf } from "./targeting.js";
import { kickerOf } from "./words.js";

/**
 * @import {Portraits} from "./cards.js"
 * @import {Match} from "./state.js"
 * @typedef {object} Surroundings
 * @property {Portraits} portraits
 * @property {(path: string) => string} url
 * @property {string[]} warnings What the bots in this game say about themselves.
 */

/** The events that tell what happened, without their dice. */
const HEADLINES = new Set([
  "initiative",
  "move",
  "halted",
  "stand",
  "shot",
  "reaction",
  "attack",
  "parry",
  "wound",
  "overheat",
  "knocked_down",
  "destroyed",
]);
const RECAP_LINES = 4;

/**
 * @param {Match} match
 * @param {Surroundings & import("../../../tools/play/match.js").Surroundings} surroundings
 * @returns {import("../../../tools/play/match.js").Screen}
 */
export function gameScreen(match, { root, portraits, url, warnings, newGame, focusStart }) {
  const board = new BoardView(match.position.board, (hex) => chooseHex(match, hex));
  const log = new LogView();
  const panel = element("div", { className: "panel-body" });
  const refusal = element("p", { className: "refusal", role: "alert" });
  const command = element("section", { className: "orders", ariaLabel: say("Orders // to a mech") }, panel, refusal);
  const recap = element("ul", { className: "recap", ariaLabel: say("Latest // events") });
  const duel = element("div");
  const duelTitle = element(
    "header",
    {},
    element("h3", {}, say("Melee exchange")),
    element("a", { href: url("rules/melee/") }, say("How it works")),
  );
  const exchange = element("section", { className: "exchange", ariaLabel: say("Melee exchange") }, duelTitle, duel);
  const cards = element("section", { className: "forces", ariaLabel: say("Mechs") });
  cards.classList.toggle("duel", match.position.game.mechs.length === 2);
  const keys = say(
    "On the board: arrow keys move, N goes to the next marked hex, Enter chooses, and Escape returns to the orders.",
  );
  const notes = element(
    "footer",
    {},
    element("p", {}, keys, " ", element("a", { href: url("rules/reference/") }, say("Rules reference"))),
    ...warnings.map((warning) => element("p", {}, warning)),
  );
  const parts = [
    element("div", { className: "stage" }, board.root, exchange),
    element("div", { className: "aside" }, command, recap, log.root),
    cards,
    notes,
  ];
  board.field.addEventListener("keydown", ({ key }) => key === "Escape" && focusStart());
  const around = { newGame, focusBoard: (/** @type {string | undefined} */ hex) => board.focus(hex) };
  const players = match.bots.map(playerWords);
  /** @type {unknown} */
  let drawn;
  let wasDueling = false;

  function drawPosition() {
    const { position } = match;
    showForces(cards, position, portraits, players);
    log.show(position.game.events, match.newFrom);
    drawn = position;
  }

  function draw() {
    const { position, exchange: shown } = match;
    const { view, game } = position;
    // A person's only choice is about to be made for them, and drawing twice would double their wait.
    const isPassing = view.waiting && !match.bots[view.waiting.side] && !match.decision && !shown;
    if (drawn && isPassing && match.problems.length === 0) return;
    if (drawn !== position) drawPosition();
    refusal.textContent = match.refusal && say("Not allowed: {reason}.", { reason: match.refusal });
    exchange.hidden = !shown;
    root.classList.toggle("dueling", Boolean(shown));
    board.root.hidden = command.hidden = recap.hidden = Boolean(shown);
    if (shown) showExchange(duel, match, shown, portraits);
    else duel.replaceChildren();
    panel.replaceChildren(...(shown ? [] : orders(match, around)));

    // With no person playing, nothing marks where the news begins but the last activation.
    const since = match.bots.includes(null)
      ? match.newFrom
      : game.events.findLastIndex(({ kind }) => kind === "activation");
    const recent = game.events.slice(Math.max(since, 0));
    const news = recent
      .filter(({ kind }) => HEADLINES.has(kind))
      .slice(-RECAP_LINES)
      .map(({ text }) => text);
    recap.replaceChildren(...news.map((text) => element("li", {}, text)));
    const told =
      match.decision || shown?.over || !view.waiting
        ? [...news, root.querySelector(".prompt")?.textContent].join(" ")
        : "";
    const sight = match.decision === "act" && !shown ? [...view.sight, match.mech.at] : undefined;
    if (!shown)
      board.show({
        mechs: game.mechs,
        sides: game.sides,
        active: view.turn?.mech,
        sight,
        marks: marksOf(match),
        recent,
      });
    return { kicker: kickerOf(position), spoken: told };
  }

  return {
    parts,
    draw,
    drawn() {
      // The board and the exchange take each other's place, and the new one should be seen from its top.
      const stage = wasDueling ? board.root : exchange;
      if (wasDueling === exchange.hidden && isShown(stage)) stage.scrollIntoView({ block: "nearest" });
      wasDueling = !exchange.hidden;
      keepQuestionInView(root);
    },
  };
}
