"use strict";

const COLUMNS_WITH_MENUS = 6;
const ROWS_WORTH_FILTERING = 6;

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column], sign)));
    });
  });
}

/**
 * Empty cells go last in either direction.
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} sign
 * @returns {number}
 */
function compare(a, b, sign) {
  if (!a.textContent || !b.textContent) {
    return Number(!a.textContent) - Number(!b.textContent);
  }
  return sign * (a.dataset.number ? a.dataset.number - b.dataset.number : a.textContent.localeCompare(b.textContent));
}

/** @param {HTMLTableElement} table */
function makeFilterable(table) {
  const rows = [...table.tBodies[0].rows];
  const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter", ariaLabel: "Filter" });
  const count = document.createElement("output");
  const menus = new Map();
  for (const { cellIndex: column, textContent: title } of table.tHead.rows[0].cells) {
    const values = [...new Set(rows.map((row) => row.cells[column].textContent))];
    if (column < COLUMNS_WITH_MENUS && values.length > 1 && values.length < rows.length * 0.6) {
      const menu = Object.assign(document.createElement("select"), { ariaLabel: title });
      menu.append(new Option(`${title}: all`, ""), ...values.map((value) => new Option(value, value)));
      menus.set(column, menu);
    }
  }
  const apply = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const cells = [...row.cells].map((cell) => cell.textContent);
      const text = cells.join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word))
        || [...menus].some(([column, menu]) => menu.value && menu.value !== cells[column]);
    }
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  };
  const bar = Object.assign(document.createElement("div"), { className: "filters", oninput: apply, onchange: apply });
  bar.append(search, ...menus.values(), count);
  table.parentElement.before(bar);
  apply();
}

// A table of two columns is a list of facts.
for (const table of document.querySelectorAll("table:has(th:nth-child(3))")) {
  makeSortable(table);
  if (table.tBodies[0].rows.length >= ROWS_WORTH_FILTERING) {
    makeFilterable(table);
  }
}
