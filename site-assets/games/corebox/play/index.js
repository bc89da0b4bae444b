// Play: a game of Corebox, at one screen or against a bot.

import { problemView } from "../../../tools/dom.js";
import { Portraits } from "./cards.js";
import { KIND, faultOf, savedGames, saver } from "./saves.js";
import { setupView } from "./setup.js";
import { Match, PACES, nothingPicked } from "./state.js";
import { gameView } from "./view.js";
import { sentence } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {import("../../../tools/shell.js").Services} services
 */
export async function mount(root, services) {
  const { store, shell } = services;
  /** @type {import("./types.js").Engine} */
  const engine = services.engine;
  const [packet, listed] = await Promise.all([engine.ask({ ask: "data" }), engine.ask({ ask: "corebox.bots" })]);
  const failed = [packet, listed].find(({ ok }) => !ok);
  if (failed) return root.replaceChildren(...failed.problems.map(problemView));

  /** @type {import("./setup.js").Bot[]} */
  const bots = listed.bots;
  const portraits = new Portraits(engine);
  const setup = setupView(services, { scenarios: packet.data.scenarios.scenarios, first: packet.data.scenarios.default, bots, start, resume });
  /** @type {Match | undefined} */
  let playing;

  function showSetup() {
    playing?.stop();
    root.replaceChildren(setup.root);
    setup.refresh();
  }

  /**
   * @param {Match} match
   * @param {string} [id] Its record, if it has one.
   */
  function play(match, id) {
    const wasInUse = setup.root.isConnected;
    playing?.stop();
    playing = match;
    match.pace = Object.values(PACES).find((pace) => pace === store.read("play", "pace")) ?? match.pace;
    const view = gameView(match, {
      portraits,
      url: shell.url,
      warnings: bots.flatMap(({ name, warning }) => (warning && match.bots.includes(name) ? [warning] : [])),
      newGame() {
        showSetup();
        setup.root.querySelector("button")?.focus();
      },
      setPace(pace) {
        match.pace = pace;
        store.write("play", "pace", pace);
      },
    });
    const save = saver(store, match, id);
    setup.tell([]);
    root.replaceChildren(view.root);
    // Opening a saved game changes nothing, so it writes nothing.
    match.onchange = view.redraw;
    match.proceed();
    if (wasInUse) save();
    match.onchange = () => {
      save();
      view.redraw();
    };
    view.root.scrollIntoView();
    if (wasInUse) view.focusStart();
  }

  /** @param {import("./setup.js").Plan} plan */
  async function start({ bots, ...plan }) {
    const reply = await engine.ask({ ask: "corebox.new_game", ...plan });
    if (!reply.ok) return setup.tell(reply.problems);
    play(new Match(engine, reply, { bots, steps: [], dismissed: 0, selection: nothingPicked() }));
  }

  /** @param {string} id */
  async function resume(id) {
    const save = store.read(KIND, id) ?? {};
    const fault = faultOf(save);
    const reply = fault ? null : await engine.ask({ ask: "corebox.play", replay: save.replay, bots: save.bots, steps: 0 });
    if (reply?.ok) return play(new Match(engine, reply, save), id);
    showSetup();
    const kept = "It has been left exactly as it was. You can download it from the saved games below.";
    setup.tell([{ message: "This saved game can't be resumed", hints: [fault || sentence(reply.problems[0].message), kept] }]);
  }

  root.classList.add("play");
  const [latest] = savedGames(store);
  if (latest) await resume(latest.id);
  else showSetup();
}
