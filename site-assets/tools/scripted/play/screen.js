// A scripted game's part of Play: the table, the question with its options, the news and the log.

import { capital, say } from "../../../words.js";
import { button, prompt, startAt } from "../../controls.js";
import { onwardKey } from "../../direction.js";
import { element } from "../../dom.js";
import { once } from "../../double-press.js";
import { LogView } from "../../games/log.js";
import { endingView, eventsOf, faultView, kickerOf, newsItems, newsView } from "../news.js";
import { seatColor, seatIcon } from "../seats.js";
import { TableView } from "../table/index.js";
import { noOffers, offersOn } from "../table/offers.js";
import { questionView } from "./question.js";

/**
 * @import {Match} from "./match.js"
 * @typedef {import("../../play/match.js").Surroundings & {url(address: string): string, again(): unknown}} Surroundings
 */

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The arrow keys go from option to option, wherever on the table they are.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function stepThroughOptions(root, event) {
  const options = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".option")]);
  const [at, step] = [options.findIndex((option) => option === event.target), Reflect.get(STEPS, onwardKey(event))];
  if (at < 0 || !step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  options.at((at + step) % options.length)?.focus();
}

/**
 * @param {Match} match
 * @param {Surroundings} surroundings
 * @returns {import("../../play/match.js").Screen}
 */
export function gameScreen(match, { root, url, undo, newGame, again }) {
  const { game, bots, people } = match;
  const table = new TableView(
    game,
    bots.map((bot) => (bot ? say("{name} bot", { name: bot }) : "")),
  );
  const [log, links] = [new LogView(), new Map(game.links)];
  const curtain = element("div", { className: "curtain" });
  const [news, asking] = [element("ul"), element("div", { className: "asking" })];
  const hint = button("hint", () => match.askHint(), { hidden: people.length === 0 }, say("Hint"));
  const [whose, rule] = [element("p", { className: "whose" }), element("a", { target: "_blank" }, say("Rule"))];
  // These stay beside the question, since the bar above scrolls away.
  const helps = element("div", { className: "helps" }, whose, undo, hint, rule);
  const panel = element(
    "section",
    { className: "panel", ariaLabel: say("The question") },
    newsView(news),
    helps,
    asking,
  );
  /** @type {unknown} */
  let scrolledFor;

  function drawHelps() {
    const { question, seats } = match.position;
    const asked = match.awaited === undefined || match.awaited < 0 ? question : undefined;
    const address = asked && (links.get(asked.label) ?? links.get(""));
    rule.hidden = address === undefined;
    Object.assign(rule, {
      href: url(address ?? ""),
      ariaLabel: say("The rule for “{question}”", { question: asked?.shown ?? "" }),
    });
    hint.ariaDisabled = String(!match.question);
    if (!asked) return whose.replaceChildren();
    const name = seats[asked.seat];
    const words = bots[asked.seat]
      ? say("{name} is thinking…", { name })
      : people.length > 1
        ? say("{name} to choose", { name })
        : say("Your choice");
    whose.replaceChildren(seatIcon(asked.seat, seats), words);
  }

  function endView() {
    const { fault, has_secrets } = match.position;
    if (fault) return faultView(fault);
    const replay = button("again", again, { className: "primary" }, say("Play again"));
    const showAll = button(
      "show all",
      () => match.showAll(),
      { hidden: !has_secrets || match.showsAll },
      say("Show everything"),
    );
    const actions = element(
      "div",
      { className: "options" },
      replay,
      button("other", newGame, {}, say("Change the set-up")),
      showAll,
    );
    return [...endingView(match.position), once(actions)];
  }

  /** Nothing that is anyone's secret stays in the page. @param {number} seat */
  function drawCurtain(seat) {
    const { seats, question } = match.position;
    table.clear();
    scrolledFor = undefined;
    log.show([]);
    curtain.replaceChildren(
      ...(seat < 0 ? [] : [seatIcon(seat, game.seats)]),
      element("p", {}, say("The table is covered, so that nobody sees another's cards or choice.")),
    );
    if (seat < 0) return asking.replaceChildren(prompt(capital(question?.shown ?? "")));
    const take = button(
      "take",
      () => match.reveal(),
      { className: "primary" },
      say("I am {name}: show the table", { name: seats[seat] }),
    );
    startAt(once(take));
    asking.replaceChildren(
      prompt(say("Pass the device to {name}", { name: seats[seat] })),
      element("div", { className: "options" }, take),
    );
  }

  function drawTable() {
    const { position, question } = match;
    const offers = question ? offersOn(position.table, question) : noOffers();
    const pen = { offers, hinted: match.hint?.place ?? -1, pick: (/** @type {number} */ place) => match.choose(place) };
    table.show(position, match.you, pen);
    log.show(eventsOf(position), match.newFrom);
    if (match.isSolving)
      asking.replaceChildren(
        prompt(say("The best bot is solving the game…")),
        element("p", { className: "hint" }, say("In a large game that takes minutes.")),
      );
    else if (question) asking.replaceChildren(...questionView(position, question, pen, match.hint?.words));
    else asking.replaceChildren(...(position.question ? [prompt(capital(position.question.shown))] : endView()));
    startAt(root.querySelector(".option") ?? undefined);
  }

  root.addEventListener("keydown", (event) => stepThroughOptions(root, event));
  new ResizeObserver(() => root.style.setProperty("--panel-height", `${panel.offsetHeight}px`)).observe(panel);
  return {
    className: "scripted",
    parts: [table.root, curtain, element("div", { className: "aside" }, panel, log.root)],
    draw() {
      const { position, awaited } = match;
      const isCovered = awaited !== undefined;
      curtain.hidden = !(log.root.hidden = isCovered);
      if (isCovered) drawCurtain(awaited);
      else drawTable();
      news.replaceChildren(...newsItems(position, match.newFrom, (line) => !isCovered || !line.seen_by));
      drawHelps();
      panel.style.setProperty("--seat", seatColor(position.question?.seat ?? position.winners?.[0] ?? 0, game.seats));
      const isBotsTurn = position.question && bots[position.question.seat];
      const told = [...news.children, ...panel.querySelectorAll(".whose:not(:empty), .prompt, .hint")].map(
        (part) => part.textContent,
      );
      return {
        kicker: kickerOf(position, game),
        spoken: isBotsTurn ? "" : told.join(". "),
      };
    },
    drawn() {
      const options = [...root.querySelectorAll(".game-table .option")];
      // The viewer's own seat is at the foot of the table, where a phone's panel would cover it.
      const ownSeat = scrolledFor ? null : root.querySelector(".game-table .yours");
      const wanted = [ownSeat, options.at(-1), options[0], root.querySelector(".game-table .hinted")];
      const reason = match.hint ?? match.position;
      if (scrolledFor === reason || !curtain.hidden) return;
      scrolledFor = reason;
      // As much as fits is brought into view, and the later wins. By then the panel's new height is known.
      const scroll = () =>
        wanted.forEach((part) => part?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" }));
      requestAnimationFrame(() => requestAnimationFrame(scroll));
    },
  };
}
