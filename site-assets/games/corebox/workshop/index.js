// The Workshop: build a mech slot by slot, and keep rosters of them.

import { element } from "../../../tools/dom.js";
import { once } from "../../../tools/double-press.js";
import { say } from "../../../words.js";
import { savedRoster, shownName } from "../roster.js";
import { openArmory } from "./armory.js";
import { blueprintView } from "./blueprint.js";
import { catalogView } from "./catalog.js";
import { workshopDeletions } from "./deletions.js";
import { button, byKey, linker, redraw } from "./elements.js";
import { buildCards, composition, menu, rosterCards } from "./hangar.js";
import { Refusal } from "./refusal.js";
import { Rosters } from "./rosters.js";
import { recordSheet, sheet } from "./sheet.js";
import { Stand, isBlank, newId } from "./state.js";
import { LINK_START, exportFile, linkFragment, readFile, readLink, takeIn } from "./transfer.js";
import { frame, refusalView } from "./view.js";
import { SLOTS, copyNote, verdict } from "./words.js";

/** @typedef {import("./armory.js").Draft} Draft */

const PAUSE_MILLISECONDS = 400;

/**
 * @param {HTMLElement} root
 * @param {import("../../../tools/shell.js").Services} services
 */
export async function mount(root, services) {
  const { engine, store, shell } = services;
  const armory = await openArmory(engine);
  const link = linker(services);
  const stand = new Stand(armory, store, await armory.draft({}));
  const rosters = new Rosters(stand);
  let browsed = SLOTS.find(({ id }) => id === store.read("workshop", "slot")) ?? SLOTS[0];
  let scenario = armory.scenarios.default;
  /** @type {Draft | null} */
  let previewed = null;
  let queue = Promise.resolve();
  let queued = 0;
  let rosterDrawn = "";
  let recordTimer = 0;

  /**
   * Runs one piece of work at a time, so that each starts from what the last one left.
   * @param {() => unknown} work
   */
  function enqueue(work) {
    queued++;
    root.ariaBusy = "true";
    queue = queue
      .then(work)
      .then(
        () => {},
        (error) => view.messages.show(refusalOf(error)),
      )
      .finally(() => {
        if (--queued === 0) root.ariaBusy = null;
      });
  }

  /**
   * Makes a change, says what it gives, and redraws.
   * @param {() => (Node | string)[] | void | Promise<(Node | string)[] | void>} change
   * @param {{failure?: string, then?: () => void}} [options]
   */
  function act(change, { failure, then } = {}) {
    enqueue(async () => {
      view.refusal.replaceChildren();
      try {
        view.messages.show(...((await change()) ?? []));
      } catch (error) {
        view.messages.show(refusalOf(error, failure));
      }
      await drawStand();
      await drawHangar();
      then?.();
    });
  }

  /**
   * @param {unknown} error
   * @param {string} [title]
   */
  function refusalOf(error, title) {
    if (error instanceof Refusal) return refusalView(title ?? error.message, error.reasons);
    reportError(error);
    return refusalView(title ?? say("Something went wrong"), [String(error)]);
  }

  const blueprint = blueprintView(armory, {
    browse(slot) {
      enqueue(async () => {
        browsed = SLOTS.find(({ id }) => id === slot) ?? browsed;
        store.write("workshop", "slot", browsed.id);
        await drawStand();
        catalog.enter();
      });
    },
    fitBoxedKit: () =>
      act(async () => stand.change(await armory.draft({ kit: stand.draft.build.core, name: stand.draft.build.name }))),
  });

  const catalog = catalogView(armory, link, {
    choose(slot, id) {
      const choose = async () => {
        const draft = await armory.draft(stand.draft.build, { slot, id });
        stand.change(draft);
        return draft.notices;
      };
      catalog.root.close();
      act(choose, { then: () => blueprint.focus(slot) });
    },
    preview(draft) {
      if (draft === previewed) return;
      previewed = draft;
      drawMech().catch((error) => view.messages.show(refusalOf(error)));
    },
    leave: () => blueprint.focus(browsed.id),
  });

  function backToStand() {
    root.scrollIntoView();
    blueprint.focus(browsed.id);
  }

  /** @param {string} id */
  async function open(id) {
    await stand.open(id);
    const { notices } = stand.draft;
    return notices.length > 0 ? [...notices, say("The saved build stays as it was. Changes go to a copy.")] : [];
  }

  /** @param {number} index */
  async function save(index) {
    try {
      return await rosters.save(index);
    } catch (error) {
      view.refusal.replaceChildren(refusalOf(error));
    }
  }

  const revealRefusal = () => view.refusal.hasChildNodes() && view.refusal.scrollIntoView({ block: "nearest" });

  /** @param {number} index */
  async function edit(index) {
    const notices = await open(stand.keep(store.read("slot", `${rosters.id}.${index}`)));
    stand.source = { roster: rosters.id, index };
    return [copyNote(index), ...notices];
  }

  async function share() {
    const url = location.href.replace(/[?#].*/, "") + linkFragment(stand.draft.build);
    const field = element("input", {
      value: url,
      readOnly: true,
      ariaLabel: say("Link to this build"),
      onfocus: () => field.select(),
    });
    // The clipboard may wait on a question to the person, and the Workshop must not wait with it.
    const said = element("p", {}, say("This link holds the whole build."));
    navigator.clipboard?.writeText(url).then(
      () => said.prepend(say("Copied."), " "),
      () => {},
    );
    return [said, field];
  }

  function exportRoster() {
    const roster = savedRoster(store);
    if (!roster) return [say("This roster has no mech yet.")];
    exportFile(roster.name, roster);
  }

  function playWithRoster() {
    act(() => {
      if (!savedRoster(store)) return [say("This roster has no mech yet. Save a legal build to one of its slots.")];
      shell.go("play", `#new?game=corebox&roster=${encodeURIComponent(rosters.id)}`);
    });
  }

  function followLink() {
    if (!location.hash.startsWith(LINK_START)) return;
    const fragment = location.hash;
    history.replaceState(null, "", location.pathname + location.search);
    act(() => takeIn(readLink(fragment), rosters), {
      failure: say("This link can't be opened, and nothing has changed"),
    });
  }

  const deletions = workshopDeletions(rosters, (change, key) => {
    const then = () =>
      deletions.root.contains(document.activeElement) || byKey(root, key)?.focus({ preventScroll: true });
    act(change, { then });
  });
  const undo = button("undo", say("Undo"), () => act(() => stand.undo()));
  const needBuild = [
    button("export", say("Export"), () => act(() => exportFile(stand.draft.kit.name, stand.draft.build))),
    button("share", say("Share link"), () =>
      act(share, { then: () => view.messages.root.querySelector("input")?.focus() }),
    ),
    button("print", say("Print sheet"), () => enqueue(() => drawRecord().then(() => print()))),
  ];
  /** @type {HTMLElement[]} */
  let saves = [];
  const startOver = () => {
    browsed = SLOTS[0];
    stand.clear();
  };
  const view = frame(root, {
    blueprint: blueprint.root,
    catalog: catalog.root,
    tools: [
      undo,
      button("new", say("New build"), () => act(startOver)),
      button("import", say("Import"), () => view.file.click()),
      ...needBuild,
    ],
    rosterTools: [
      button("play", say("Play with it"), playWithRoster, { className: "primary" }),
      button("export roster", say("Export roster"), () => act(exportRoster)),
      once(button("new roster", say("New roster"), () => act(() => rosters.add()))),
      once(button("delete roster", say("Delete roster"), () => act(deletions.roster))),
    ],
    deleted: deletions.root,
  });

  const rosterActions = {
    edit: (/** @type {number} */ index) => act(() => edit(index), { then: backToStand }),
    assign: (/** @type {number} */ index, /** @type {string} */ pilot) => act(() => rosters.assign(index, pilot)),
    empty: (/** @type {number} */ index) => act(() => deletions.slot(index)),
  };

  const buildActions = {
    open: (/** @type {string} */ id) => act(() => open(id), { then: backToStand }),
    copy(/** @type {string} */ id) {
      const copy = () => {
        const twin = newId();
        store.write("build", twin, store.read("build", id));
        return open(twin);
      };
      act(copy, { then: backToStand });
    },
    remove: (/** @type {string} */ id) => act(() => deletions.build(id)),
  };

  function drawSaves() {
    if (saves.length === armory.rosterSize) return;
    saves = Array.from({ length: armory.rosterSize }, (_, index) =>
      button(
        `save ${index}`,
        say("Slot {slot}", { slot: index + 1 }),
        () => act(() => save(index), { then: revealRefusal }),
        {
          ariaLabel: say("Save to slot {slot}", { slot: index + 1 }),
        },
      ),
    );
    redraw(view.saving, element("span", {}, say("Save to roster")), ...saves);
  }

  function drawMech() {
    const { kit } = previewed ?? stand.draft;
    redraw(view.sheet, ...sheet(kit, stand.draft.kit, link));
    return blueprint.showMech(kit, browsed.id, previewed !== null);
  }

  async function drawStand() {
    const { build, kit } = stand.draft;
    const flown = new Map((await rosters.slots()).map(({ draft }) => [draft.build.pilot, draft.kit.name]));
    // Asking for everything first lets the browser lay the page out once, not after each reply.
    await Promise.all([armory.prepare(build), catalog.show(browsed, stand.draft, flown)]);
    previewed = null;
    if (document.activeElement !== view.name) view.name.value = build.name ?? "";
    view.name.placeholder = kit.parts.core?.name ?? say("Unnamed");
    view.origin.textContent = stand.source?.roster === rosters.id ? copyNote(stand.source.index) : "";
    view.verdict.textContent = verdict(kit);
    view.verdict.classList.toggle("over", !kit.legal);
    // Not `disabled`, which would drop the focus of someone who has just undone the last change.
    undo.ariaDisabled = String(stand.earlier.length === 0);
    for (const control of needBuild) control.disabled = isBlank(build);
    for (const control of saves) control.classList.toggle("primary", kit.legal);
    blueprint.showSlots(kit, browsed.id);
    await drawMech();
  }

  async function drawComposition(/** @type {Draft[]} */ drafts) {
    if (drafts.length === 0) return view.composition.replaceChildren();
    const team = await armory.team(
      drafts.map(({ build }) => build),
      { scenario },
    );
    const choice = menu(
      "scenario",
      say("Check against"),
      armory.scenarios.scenarios.map(({ id, name }) => [id, name]),
      scenario,
      (id) => act(() => void (scenario = id)),
    );
    redraw(view.composition, choice, composition(team));
  }

  async function drawRoster() {
    const [slots, all] = [await rosters.slots(), rosters.all()];
    const state = JSON.stringify([slots.map(({ index, build }) => [index, build]), all, rosters.id, scenario]);
    if (state === rosterDrawn) return;
    rosterDrawn = state;
    const choice = menu(
      "roster",
      say("Roster in use"),
      all.map(({ id, name }) => [id, shownName(name)]),
      rosters.id,
      (id) => act(() => rosters.choose(id)),
    );
    redraw(view.rosterChoice, ...(all.length > 1 ? [choice] : []));
    if (document.activeElement !== view.rosterName) view.rosterName.value = rosters.name;
    saves.forEach((control, index) => {
      const mech = slots.find((slot) => slot.index === index)?.draft.kit.name;
      control.title = mech ? say("Replaces {mech}", { mech }) : say("Empty");
    });
    redraw(view.roster, ...(await rosterCards(armory, slots, rosterActions)));
    await drawComposition(slots.map(({ draft }) => draft));
  }

  async function drawRecord() {
    view.record.replaceChildren(...(await recordSheet(stand.draft.kit, armory)));
  }

  async function drawHangar() {
    await drawRoster();
    redraw(view.builds, ...(await buildCards(armory, await stand.saved(), stand.id, buildActions)));
    // The browser's own Print doesn't wait for the engine, so the sheet is made ready in a pause.
    clearTimeout(recordTimer);
    recordTimer = setTimeout(() => enqueue(drawRecord), PAUSE_MILLISECONDS);
  }

  view.name.addEventListener("input", () => {
    const name = view.name.value.trim();
    act(() => stand.rename(name), { failure: say("That name can't be used") });
  });
  view.rosterName.addEventListener("input", () => {
    const name = view.rosterName.value.trim();
    act(() => rosters.rename(name));
  });
  view.file.addEventListener("change", () => {
    const file = view.file.files?.[0];
    view.file.value = "";
    if (file)
      act(async () => takeIn(await readFile(file), rosters), {
        failure: say("{file} can't be imported, and nothing has changed", { file: file.name }),
      });
  });
  for (const kind of ["build", "slot", "roster", "workshop"]) {
    store.subscribe(
      kind,
      ({ id, elsewhere }) => elsewhere && (kind !== "workshop" || id === "roster") && enqueue(drawHangar),
    );
  }
  addEventListener("hashchange", followLink);
  // Redrawing out of sight would hold up the Tuner's next edit.
  const section = root.closest("section") ?? root;
  let isOutdated = false;
  function followTuning() {
    if (!isOutdated || section.hidden) return;
    isOutdated = false;
    // Not `act`, which would clear a message still being read, such as that of the import that brought the edits.
    enqueue(async () => {
      rosterDrawn = "";
      view.refusal.replaceChildren();
      await armory.renew();
      if (!armory.scenarios.scenarios.some(({ id }) => id === scenario)) scenario = armory.scenarios.default;
      drawSaves();
      await stand.renew();
      if (stand.draft.notices.length > 0) view.messages.show(...stand.draft.notices);
      await drawStand();
      await drawHangar();
    });
  }
  engine.tuning.subscribe(() => {
    isOutdated = true;
    followTuning();
  });
  new MutationObserver(followTuning).observe(section, { attributeFilter: ["hidden"] });

  drawSaves();
  act(async () => {
    const last = store.read("workshop", "open");
    if ((await stand.saved()).some(({ id }) => id === last)) return open(last);
  });
  followLink();
}
