// The buttons on examples and odds. The engine, and the code that uses it, load on the first press.

import { element } from "./element.js";
import { say } from "./words.js";

/** @typedef {{roll(): void, toggleForm(button: HTMLElement): void}} Live */

const PATIENCE = 300;

/** @type {(figure: HTMLElement, href: string) => void} */
function offerPlay(figure, href) {
  const link = element("a", { className: "play-on", href }, say("Play on from here"));
  figure.querySelector(":scope > .workings")?.before(link);
}

/** @param {HTMLElement} figure */
export function offerControls(figure) {
  if (figure.dataset.play) return offerPlay(figure, figure.dataset.play);
  const body = JSON.parse(figure.dataset.live ?? "{}");
  const bar = element("div", { className: "live-bar" });
  /** @type {Promise<Live> | undefined} */
  let live;
  const loading = element("span", { role: "status" }, say("Loading…"));

  /**
   * @param {string} label
   * @param {(live: Live, button: HTMLElement) => void} use
   */
  function offer(label, use) {
    const button = bar.appendChild(element("button", {}, label));
    button.addEventListener("click", () => {
      live ??= import("./tools/live/index.js").then(({ enliven }) => enliven(figure, bar));
      // On a slow line the first press takes a while, and would seem to do nothing.
      const timer = setTimeout(() => bar.prepend(loading), PATIENCE);
      const done = live.then(
        (loaded) => use(loaded, button),
        () =>
          bar.replaceChildren(
            element("span", { role: "alert" }, say("This didn't load. Reload the page to try again.")),
          ),
      );
      done.finally(() => (clearTimeout(timer), loading.remove()));
    });
    return button;
  }

  const isExample = figure.classList.contains("block-example");
  if ("dice" in body || "seed" in body) offer(say("Roll again"), (loaded) => loaded.roll());
  if (!isExample || ("input" in body && JSON.stringify(body.input) !== "{}")) {
    offer(say("Change the input"), (loaded, button) => loaded.toggleForm(button)).ariaExpanded = "false";
  }
  const caption = figure.querySelector(":scope > figcaption");
  if (caption) caption.after(bar);
  else figure.prepend(bar);
}
