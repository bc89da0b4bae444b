// The Tuner's other half: what differs, what that breaks, and the ways to compare and keep it.

import { counted, messageOf, say } from "../../words.js";
import { arrow, keepSigns } from "../direction.js";
import { element } from "../dom.js";
import { dotted, replacedBy } from "../edits.js";
import { audit } from "./audit.js";
import { nameOf } from "./editor.js";
import { earlierGroups, followingGroup, groupView, groupsOf, tally } from "./findings.js";
import {
  EDITS_FILE,
  downloadEdits,
  downloadFiles,
  hasWholeFiles,
  isServed,
  onNewestFiles,
  readEdits,
  saveFiles,
} from "./keep.js";
import { keyOf } from "./state.js";
import { follow } from "./tree.js";
import { refusalView, shownValue, withCode } from "./words.js";

/**
 * @import {Group} from "./findings.js"
 * @typedef {object} Options
 * @property {() => unknown} compare
 * @property {() => unknown} [compareGames]
 * @property {(engine: import("../engine.js").Spawned) => Promise<Group[]>} [check]
 *   A game's own findings, on the tuned data.
 */

const INVITATION = say("Change a value to see what it would break.");

/** @param {import("../edits.js").Lapse} lapse */
function lapseWords({ edit, cause }) {
  const path = dotted(edit.path);
  return {
    changed: say("`{path}` has been published with another value", { path }),
    gone: say("`{path}` is no longer in the data", { path }),
    refused: say("`{path}` doesn't suit the rest of the new data", { path }),
  }[cause];
}

/** @type {(changes: import("./state.js").Draft["changes"]) => string} */
const pathsIn = (changes) => changes.map(({ file }) => `\`${file.path}\``).join(", ");

/**
 * @param {string} broken By the edits, such as "2 examples".
 * @param {string} earlier The same of what was broken without them.
 * @param {number} partial How many pages could be checked only in part.
 */
function withEdits(broken, earlier, partial) {
  const nothing = earlier
    ? say("This breaks nothing more.")
    : partial
      ? say("This breaks nothing that can be checked here.")
      : say("This breaks nothing in the book.");
  const left = earlier && say("Still to mend from before: {things}.", { things: earlier });
  const unchecked =
    partial &&
    counted(
      partial,
      "Parts of {count} page need data that this site leaves out.",
      "Parts of {count} pages need data that this site leaves out.",
    );
  return [broken ? say("This breaks {things}.", { things: broken }) : nothing, left, unchecked]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {import("./state.js").Draft} draft
 * @param {import("../shell.js").Services} services
 * @param {Options} options
 */
export function reviewView(draft, services, { compare, compareGames, check }) {
  const [title, changes, outcome] = [
    element("h2", { tabIndex: -1 }),
    element("ul", { className: "changes" }),
    element("div"),
  ];
  const [verdict, findings] = [element("p", { className: "verdict", role: "status" }), element("div")];
  const buttons = [
    action(say("Compare before and after"), () => void compare()),
    ...(compareGames ? [action(say("Compare games in Batch"), () => void compareGames())] : []),
    ...(isServed() ? [action(say("Save"), save, { needsFiles: true })] : []),
    action(say("Download"), download, { needsFiles: true }),
  ];
  const chooser = element("input", { type: "file", accept: ".json", hidden: true, onchange: openEdits });
  const opener = element("button", { type: "button", onclick: () => chooser.click() }, say("Open edits…"));
  const actions = element("div", { className: "actions" }, ...buttons, opener, chooser);
  const root = element(
    "section",
    { className: "tuner-review", ariaLabel: say("Changes") },
    title,
    actions,
    outcome,
    changes,
    verdict,
    findings,
  );
  /** On a phone the review is far below the fields, so this stays in sight. */
  const summary = element("button", { type: "button", className: "tuner-summary", onclick: reveal });
  let hasSaved = false;
  /** @type {Group | undefined} */
  let following;
  /** @type {import("../engine.js").Spawned | undefined} */
  let auditor;
  /** The edits that were last saved, until the book has been built with them. */
  let sent = "";
  let isBusy = false;

  /**
   * @param {string} label
   * @param {() => unknown} work
   */
  function action(label, work, { needsFiles = false } = {}) {
    async function act() {
      // Pressing the button may be what commits a field.
      await (needsFiles ? draft.caughtUp() : draft.settled());
      if (isBusy || draft.edits.length === 0) return;
      isBusy = true;
      try {
        await work();
      } catch (error) {
        outcome.replaceChildren(refusalView(say("That can't be done"), [{ message: messageOf(error) }]));
      }
      isBusy = false;
    }
    return element("button", { type: "button", onclick: act }, label);
  }

  function reveal() {
    title.focus({ preventScroll: true });
    root.scrollIntoView();
  }

  /** @param {string} words */
  const confirm = (words) => element("p", { className: "saved", role: "status" }, ...withCode(words));

  /** Adds the edits that someone downloaded to those in force. */
  async function openEdits() {
    const file = chooser.files?.[0];
    if (!file) return;
    const { edits, isNewer } = await readEdits(file);
    chooser.value = "";
    if (!edits) {
      const hints = [say("choose a `{file}` that a Tuner has downloaded", { file: EDITS_FILE })];
      const problem = isNewer
        ? { message: say("It was saved by a newer version of this site") }
        : { message: say("this file holds no edits"), hints };
      return outcome.replaceChildren(refusalView(say("Nothing was opened"), [problem]));
    }
    await draft.settled();
    const opened = new Map([...draft.edits, ...edits].map((edit) => [keyOf(edit.path), edit]));
    const lapses = await draft.tuning.restore([...opened.values()]);
    const problems = lapses.map((lapse) => ({ message: lapseWords(lapse) }));
    outcome.replaceChildren(
      confirm(counted(edits.length, "Opened {count} edit.", "Opened {count} edits.")),
      problems.length > 0 ? refusalView(say("These no longer apply"), problems) : "",
    );
  }

  function downloadEditsAlone() {
    downloadEdits(draft.edits);
    const next = say(
      "The book's author can bring it into the Tuner with Open edits, and save it under `rulepress serve`.",
    );
    outcome.replaceChildren(confirm(`${say("Downloaded {files}.", { files: `\`${EDITS_FILE}\`` })} ${next}`));
  }

  async function download() {
    if (!hasWholeFiles(draft.changes)) return downloadEditsAlone();
    const { changes, problems } = await onNewestFiles(draft.changes);
    if (problems.length > 0) {
      const refusal = refusalView(say("Nothing was downloaded"), problems);
      refusal.append(
        element("div", { className: "actions" }, action(say("Download the edits alone"), downloadEditsAlone)),
      );
      return outcome.replaceChildren(refusal);
    }
    const reply = await downloadFiles(services.engine, changes);
    if (!reply.ok) return outcome.replaceChildren(refusalView(say("Nothing was downloaded"), reply.problems));
    // A published site can't see the author's disk.
    const caution = say(
      "Changes made to the packet since this site was built aren't included, so compare before you replace.",
    );
    const done = say("Downloaded {files}.", { files: pathsIn(changes) });
    outcome.replaceChildren(confirm(isServed() ? done : `${done} ${caution}`));
  }

  async function save() {
    const [files, edits] = [draft.changes, JSON.stringify(draft.edits)];
    if (edits === sent) return;
    const reply = await draft.save(saveFiles);
    if (!reply.ok) return outcome.replaceChildren(refusalView(say("Nothing was saved"), reply.problems));
    hasSaved = true;
    if (JSON.stringify(draft.edits) === edits) sent = edits;
    outcome.replaceChildren(confirm(say("Saved {files}.", { files: pathsIn(files) })));
  }

  /** @param {import("../edits.js").Edit} edit */
  function changeView(edit) {
    const file = draft.published.files.find(({ name }) => name === edit.path[0]);
    const steps = edit.path.slice(1);
    const names = steps.map((step, place) =>
      nameOf([step, (file && follow(file.tree, steps.slice(0, place + 1)).tree) ?? ["null"]]),
    );
    const name = names.slice(Math.max(0, steps.findLastIndex(Array.isArray))).join(", ");
    const undo = async () => {
      const reply = await draft.set({ ...edit, now: replacedBy(edit) });
      if (reply.ok) title.focus({ preventScroll: true });
      else outcome.replaceChildren(refusalView(say("Another edit depends on that one"), reply.problems));
    };
    const button = element(
      "button",
      { type: "button", ariaLabel: say("Undo {name}", { name }), onclick: undo },
      say("Undo"),
    );
    button.dataset.key = keyOf(edit.path);
    const values = element(
      "span",
      {},
      element("del", {}, keepSigns(shownValue(replacedBy(edit))) || say("none // no value")),
      arrow(),
      element("ins", {}, keepSigns(shownValue(edit.now)) || say("none // no value")),
    );
    return element("li", {}, element("span", {}, name, element("small", {}, file?.path ?? "")), values, button);
  }

  /** @type {(words: string, groups?: Group[]) => void} */
  function tell(words, groups = []) {
    verdict.textContent = words;
    summary.textContent = `${title.textContent}. ${words}`;
    findings.replaceChildren(
      ...groups.filter(({ entries }) => entries.length > 0).map((group) => groupView(group, services)),
    );
  }

  /** @param {import("./audit.js").Broken} broken */
  function withoutEdits({ examples, claims, others, reports }) {
    const fails = examples.length + claims.length + others.length > 0;
    if (!hasSaved) return fails ? say("The book can't be published until you mend what is listed here.") : INVITATION;
    const next = fails
      ? say("It can't be published until you mend what is listed here.")
      : reports.length === 0 && say("Nothing is left to mend.");
    return [say("The rulebook shows the saved values."), next].filter(Boolean).join(" ");
  }

  async function review() {
    auditor?.stop();
    auditor = undefined;
    const { edits, published } = draft;
    root.ariaBusy = null;
    // Only the author can mend what was broken before.
    if (edits.length === 0 && !isServed()) return tell(INVITATION);
    const engine = (auditor = services.engine.spawn({ data: "tuned" }));
    root.ariaBusy = "true";
    verdict.textContent = say("Checking the book…");
    try {
      const [own, found] = await Promise.all([
        edits.length > 0 ? check?.(engine) : [],
        audit(services.engine, engine, published, edits),
      ]);
      if (auditor !== engine) return;
      // Once the edits are saved there is nothing left to tell these pages by.
      if (edits.length > 0) following = followingGroup(found.following);
      const last = following ? [following] : [];
      if (edits.length === 0) tell(withoutEdits(found.already), [...groupsOf(found.already), ...last]);
      else {
        const groups = [...(own ?? []), ...groupsOf(found.byEdits)];
        const earlier = isServed() ? earlierGroups(found.already) : [];
        tell(withEdits(tally(groups), tally(earlier), found.partial), [...groups, ...earlier, ...last]);
      }
    } catch (error) {
      if (auditor !== engine) return;
      tell(say("The book can't be checked: {reason}.", { reason: messageOf(error) }).replaceAll("`", ""));
    }
    engine.stop();
    root.ariaBusy = null;
  }

  /** @param {{isNewBuild?: boolean}} [cause] */
  function refresh({ isNewBuild } = {}) {
    const { edits } = draft;
    if (JSON.stringify(edits) !== sent) sent = "";
    if (!isNewBuild) following = undefined;
    if (!isNewBuild || outcome.querySelector(".problem")) outcome.replaceChildren();
    title.textContent =
      edits.length > 0 ? counted(edits.length, "{count} change", "{count} changes") : say("No changes");
    changes.replaceChildren(...edits.map(changeView));
    summary.hidden = edits.length === 0;
    // Not `disabled`, which would drop the focus of someone who has just saved.
    for (const button of buttons) button.ariaDisabled = String(edits.length === 0);
    buttons[0].classList.toggle("primary", edits.length > 0);
    review();
  }

  return { root, summary, refresh, checkAgain: review };
}
