// A data file as the build describes it: each value, and where in the text it stands.

/**
 * A single value's JSON and its bytes in the file. One with no bytes can't be edited here.
 * @typedef {[json: string, start?: number, end?: number]} Leaf
 * @typedef {Leaf | {map: [string, Tree][]} | {list: Tree[]}} Tree
 * @typedef {{name: string, path: string, syntax: "json" | "toml" | "yaml" | "csv", hash: string, tree: Tree,
 *   text?: string, encoding?: string, upper_half?: string | null}} DataFile A site may keep a file's text to itself.
 * @import {Step} from "../edits.js"
 */

/** @type {(tree: Tree | undefined) => tree is Leaf} */
export const isLeaf = (tree) => Array.isArray(tree);

/** A map's entries. Anything else has none. */
const entriesOf = (/** @type {Tree | undefined} */ tree) => (tree && "map" in tree && !isLeaf(tree) ? tree.map : []);

/** A list's items. Anything else has none. */
export const itemsOf = (/** @type {Tree | undefined} */ tree) => (tree && "list" in tree ? tree.list : []);

/** @type {(tree: Tree | undefined, key: string) => Tree | undefined} */
export const under = (tree, key) => entriesOf(tree).find(([name]) => name === key)?.[1];

/** @type {(tree: Tree | undefined) => any} */
export const valueOf = (tree) => (isLeaf(tree) ? JSON.parse(tree[0]) : undefined);

/** The same text for two trees that differ only in their numbers and truths, and so are laid out alike. */
export const shapeOf = (/** @type {Tree} */ tree) =>
  JSON.stringify(tree, (_, part) => {
    const isSingle = isLeaf(part) && typeof part[0] === "string" && typeof part[1] !== "object";
    return isSingle ? `${part.length} ${part[0].startsWith('"') ? part[0] : typeof valueOf(part)}` : part;
  });

/**
 * The field that tells a list's rows apart, if one does.
 * @param {Tree[]} rows
 */
function identityOf(rows) {
  const keys = entriesOf(rows[0]).map(([key]) => key);
  const likely = ["id", "name"].flatMap((word) => keys.filter((key) => key.toLowerCase() === word));
  return [...likely, ...keys.slice(0, 1)].find((key) => {
    const names = rows.map((row) => valueOf(under(row, key)));
    return names.every((name) => typeof name === "string" && name) && new Set(names).size === rows.length;
  });
}

/**
 * What a map or a list holds, each with the step that leads to it.
 * @param {Tree | undefined} tree
 * @returns {[Step, Tree][]}
 */
export function childrenOf(tree) {
  const rows = itemsOf(tree);
  if (rows.length === 0) return entriesOf(tree);
  const field = identityOf(rows);
  return rows.map((row, place) => [field === undefined ? place : [field, valueOf(under(row, field))], row]);
}

/**
 * What a path leads to, what holds that, and the keys on the way.
 * @param {Tree} root
 * @param {Step[]} steps
 */
export function follow(root, steps) {
  /** @type {{tree?: Tree, parent?: Tree, keys: string[]}} */
  let found = { tree: root, keys: [] };
  for (const step of steps) {
    const { tree: parent, keys } = found;
    const key = Array.isArray(step)
      ? itemsOf(parent).findIndex((row) => valueOf(under(row, step[0])) === step[1])
      : step;
    found = {
      tree: typeof key === "string" ? under(parent, key) : itemsOf(parent)[key],
      parent,
      keys: [...keys, String(key)],
    };
  }
  return found;
}

/**
 * The single value at a path, if there is one.
 * @param {DataFile[]} files
 * @param {Step[]} path
 */
export function leafAt(files, [name, ...steps]) {
  const file = files.find((file) => file.name === name);
  const tree = file && follow(file.tree, steps).tree;
  return isLeaf(tree) ? tree : undefined;
}
