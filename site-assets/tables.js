// Sorting and filtering a table in place.

import { element } from "./element.js";
import { counted, folded, locale, say, whole } from "./words.js";

const collator = new Intl.Collator(locale, { numeric: true, sensitivity: "base" });

/** @param {string} text */
const numberIn = (text) => Number.parseFloat(text.replace("−", "-").replace(/[,<>\s]/g, ""));

/** @typedef {{filter: string, column: number, direction: number}} View A column of -1 is the order as written. */

/**
 * How a table was left, if the reader has come back to the page or reloaded it.
 * @param {string} key
 * @returns {View | null}
 */
function viewLeft(key) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return arrival?.type === "navigate" ? null : JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {View} view */
function keepView(key, view) {
  try {
    sessionStorage.setItem(key, JSON.stringify(view));
  } catch {
    // The table then comes back whole, with an empty filter.
  }
}

/** @param {HTMLTableElement} table */
export function makeSortable(table) {
  const body = table.tBodies[0];
  const headings = [...(table.tHead?.rows[0].cells ?? [])];
  const rows = [...body.rows].map((element) => {
    const cells = [...element.cells].map((cell) => cell.textContent ?? "");
    const keys = [...element.cells].map((cell) => Number(cell.dataset.sort));
    return { element, cells, keys, text: folded(cells.join(" ")) };
  });

  const key = `rulepress:table:${location.pathname}:${[...document.querySelectorAll("table[data-sortable]")].indexOf(table)}`;
  const view = viewLeft(key) ?? { filter: "", column: -1, direction: 1 };

  const filter = element("input", {
    type: "search",
    // Or the browser puts the old text back by itself, and tells nobody.
    autocomplete: "off",
    value: view.filter,
    placeholder: say("Filter"),
    ariaLabel: say("Filter the rows"),
  });
  const count = element("span", { role: "status" });
  const bar = element("div", { className: "table-filter" }, filter, count);
  table.parentElement?.before(bar);

  // Rows are taken out, not hidden, so that the stripes still alternate.
  const show = () => {
    const words = folded(filter.value).split(/\s+/);
    const shown = rows.filter((row) => words.every((word) => row.text.includes(word)));
    body.replaceChildren();
    for (const row of shown) body.append(row.element);
    count.textContent =
      shown.length === rows.length
        ? counted(rows.length, "{count} in all", "{count} in all")
        : say("{part} of {whole}", { part: whole(shown.length), whole: whole(rows.length) });
    keepView(key, Object.assign(view, { filter: filter.value }));
  };
  filter.addEventListener("input", show);

  headings.forEach((heading, column) => {
    const button = element("button", {}, ...heading.childNodes);
    heading.append(button);
    // The build gives a key to each cell of a column such as `5%` or `2d6`. Bare numbers are their own.
    if (heading.classList.contains("number") && rows.every((row) => Number.isNaN(row.keys[column]))) {
      for (const row of rows) row.keys[column] = numberIn(row.cells[column] ?? "");
    }
    /**
     * Values come first, then words, then blanks, in either direction.
     * @param {(typeof rows)[number]} row
     */
    const group = (row) => (Number.isFinite(row.keys[column]) ? 0 : row.cells[column] ? 1 : 2);
    const sort = (/** @type {number} */ direction) => {
      Object.assign(view, { column, direction });
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      rows.sort((a, b) => {
        if (group(a) !== group(b)) return group(a) - group(b);
        if (group(a) === 0) return direction * (a.keys[column] - b.keys[column]);
        return direction * collator.compare(a.cells[column], b.cells[column]);
      });
    };
    button.addEventListener("click", () => {
      sort(heading.ariaSort === "ascending" ? -1 : 1);
      show();
    });
    if (view.column === column) sort(view.direction);
  });
  show();
}
