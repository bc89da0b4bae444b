// Builds on their way in and out: files, and links.

import { download } from "../../../tools/dom.js";
import { readJson } from "../../../tools/files.js";
import { exportedRecords } from "../../../tools/store.js";
import { counted, messageOf, say, sentence } from "../../../words.js";
import { takeInEverything } from "./everything.js";
import { Refusal } from "./refusal.js";
import { isBlank, isSame, unworn } from "./state.js";

/** @typedef {import("./armory.js").Build} Build */

const MAX_BUILDS_A_FILE = 500;
export const LINK_START = "#build=";

/**
 * @param {string} name
 * @param {object} value
 */
export function exportFile(name, value) {
  const stem = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  download(`${stem || "build"}.json`, `${JSON.stringify(value, null, 2)}\n`);
}

/** @param {File} file */
export async function readFile(file) {
  const read = await readJson(file).catch((error) => {
    throw new Refusal("", [messageOf(error)]);
  });
  return read.value;
}

/** FNV-1a. Without it, a link with one wrong letter could open as a different build. */
const checksum = (/** @type {string} */ text) =>
  ([...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0).toString(36);

/** @param {Build} build */
export function linkFragment(build) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(JSON.stringify(build)));
  const packed = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${LINK_START}${packed}.${checksum(packed)}`;
}

/** @param {string} fragment */
export function readLink(fragment) {
  const [, packed = "", sum] = fragment.slice(LINK_START.length).match(/^([\w-]+)\.([a-z\d]+)/) ?? [];
  try {
    if (sum !== checksum(packed)) throw new Error("the checksum differs");
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Refusal("", [say("It is damaged, or was cut short. Ask for it again, or for the build as a file.")]);
  }
}

/**
 * Takes in a build, a roster or an export of everything, and gives what its owner should know.
 * Nothing is stored until the engine has read it all.
 * @param {any} value
 * @param {import("./rosters.js").Rosters} rosters
 */
export async function takeIn(value, rosters) {
  const { armory, stand } = rosters;
  if (value?.choices && value.rules_version)
    throw new Refusal("", [say("It is the replay of a game, not a build or a roster.")]);
  const exported = exportedRecords(value);
  const listed = exported?.records.filter(({ kind }) => kind === "build") ?? value?.mechs ?? value;
  if (Array.isArray(listed) && listed.length > MAX_BUILDS_A_FILE)
    throw new Refusal("", [
      counted(MAX_BUILDS_A_FILE, "It holds more than {count} build.", "It holds more than {count} builds."),
    ]);
  if (exported) return takeInEverything(exported, rosters);
  const team = await armory.team(value ?? []);
  const builds = team.roster.mechs.map(unworn).filter((build) => !isBlank(build));
  if (builds.length === 0) throw new Refusal("", [say("It holds no build.")]);

  const ids = builds.map((build) => stand.keep(build));
  await stand.open(ids[0]);
  const notices = [...team.notices];
  if (team.roster.mechs.some((build) => !isSame(build, unworn(build))))
    notices.push(say("Damage and Heat were left behind."));
  if (!Array.isArray(value) && !value.mechs) return [say("Opened {mech}.", { mech: stand.draft.kit.name }), ...notices];
  if (team.legal) {
    rosters.add(team.roster.name, builds);
    return [say("Imported the roster {roster}.", { roster: rosters.name }), ...notices];
  }
  const faults = team.kits.flatMap((kit) =>
    kit.broken.map(({ text }) => `${say("{mech}: {fault}", { mech: kit.name, fault: text })}.`),
  );
  const broken = team.broken.map(({ text }) => sentence(text));
  return [
    counted(
      builds.length,
      "Imported {count} build, but not as a roster, since it isn't legal.",
      "Imported {count} builds, but not as a roster, since it isn't legal.",
    ),
    ...notices,
    ...faults,
    ...broken,
  ];
}
