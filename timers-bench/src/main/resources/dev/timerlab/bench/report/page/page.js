"use strict";

/** A filter acts on the table columns of this name, and on the elements with that data attribute in lower case. */
const FILTERS = ["Workload", "Scenario", "Timers", "Collector", "Subject"];

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node|string)} children
 * @returns {HTMLElement}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const sort = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column], sign)));
    };
    heading.replaceChildren(element("button", { onclick: sort }, heading.textContent));
  });
}

/**
 * Cells without a value go last in either direction.
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} sign
 * @returns {number}
 */
function compare(a, b, sign) {
  if (a.className === "text") {
    return !a.textContent - !b.textContent || sign * a.textContent.localeCompare(b.textContent);
  }
  const [x, y] = [a, b].map((cell) => numberIn(cell.dataset.key ?? cell.textContent));
  return isNaN(x) - isNaN(y) || sign * (x - y) || 0;
}

/**
 * @param {string} text
 * @returns {number}
 */
function numberIn(text) {
  return parseFloat(text.replaceAll(",", ""));
}

/**
 * Finds the rows, sections and parts of charts that a filter acts on, each with its value.
 * @param {string} filter
 * @returns {[Element, string][]}
 */
function targetsOf(filter) {
  const key = filter.toLowerCase();
  const tagged = [...document.querySelectorAll(`[data-${key}]`)].map((target) => [target, target.dataset[key]]);
  const rows = [...document.querySelectorAll("th")]
    .filter((heading) => heading.textContent === filter)
    .flatMap((heading) => [...heading.closest("table").tBodies[0].rows]
      .map((row) => [row, row.cells[heading.cellIndex].textContent]));
  return [...tagged, ...rows];
}

/**
 * @param {string[]} subjects
 * @returns {HTMLElement}
 */
function subjectsMenu(subjects) {
  const boxes = subjects.map((value) => element("input", { type: "checkbox", name: "Subject", value, checked: true }));
  const setAll = (label, checked) => element("button", {
    type: "button",
    onclick: () => {
      boxes.forEach((box) => (box.checked = checked));
      boxes[0].dispatchEvent(new Event("change", { bubbles: true }));
    },
  }, label);
  return element("details", { id: "subjects-filter" },
    element("summary", {}, "Subjects"),
    element("div", {}, setAll("Show all", true), setAll("Show none", false),
      ...boxes.map((box) => element("label", {}, box, " ", box.value))));
}

/** One set of filters acts on the whole page. A part of a chart fades, so that the rest stays in place. */
function addFilters() {
  const form = element("form", { id: "filters", ariaLabel: "Filters" }, "Show");
  const filters = new Map();
  for (const filter of FILTERS) {
    const targets = targetsOf(filter);
    const values = [...new Set(targets.map(([, value]) => value))];
    if (values.length > 1) {
      filters.set(filter, targets);
      if (filter === "Timers") {
        values.sort((a, b) => numberIn(a) - numberIn(b));
      }
      const all = new Option(filter === "Timers" ? "All sizes" : `All ${filter.toLowerCase()}s`, "");
      form.append(filter === "Subject" ? subjectsMenu(values.sort())
        : element("select", { name: filter, ariaLabel: filter }, all, ...values.map((value) => new Option(value, value))));
    }
  }
  form.onchange = (event) => {
    const chosen = new FormData(form);
    const excluded = new Set([...filters].flatMap(([filter, targets]) => {
      const wanted = chosen.getAll(filter);
      return targets.filter(([, value]) => wanted[0] !== "" && !wanted.includes(value)).map(([target]) => target);
    }));
    for (const [filter, targets] of filters) {
      for (const [target, value] of targets) {
        if (target.matches("[data-whole]")) {
          target.closest("figure").hidden = excluded.has(target);
        } else if (target instanceof SVGElement) {
          target.classList.toggle("filtered", excluded.has(target));
        } else {
          target.hidden = excluded.has(target);
          if (target.matches("details") && event.target.name === filter && event.target.value === value) {
            target.open = true;
          }
        }
      }
    }
  };
  if (filters.size > 0) {
    document.getElementById("bar").append(form);
  }
}

/**
 * The report's Java decides every ranking. This only looks one up; see Chooser.java for the data.
 * @param {{latenesses: object[], comparisons: object[]}} data
 */
function addChooser({ latenesses, comparisons }) {
  const keys = [["workload", "Workload"], ["timers", "Live timers"], ["runtime", "Collector and JDK"]];
  const menus = keys.map(([name]) => element("select", { name }));
  const lateness = element("select", { name: "lateness" }, ...latenesses.map(({ ns, label }) => new Option(label, ns)));
  const result = element("div", { id: "choice", ariaLive: "polite" });
  const show = () => {
    let matching = comparisons;
    for (const menu of menus) {
      const before = menu.value;
      const values = [...new Set(matching.map((comparison) => comparison[menu.name]))];
      menu.replaceChildren(...values.map((value) => new Option(value, value, false, value === before)));
      matching = matching.filter((comparison) => comparison[menu.name] === menu.value);
    }
    const answer = matching[0].answers.findLast(({ latenessNs }) => latenessNs <= Number(lateness.value));
    result.replaceChildren(
      element("p", {}, answer.verdict),
      ...(answer.java ? [element("pre", {}, element("code", {}, answer.java))] : []),
      ...(answer.places.length > 0 ? [ranking(matching[0].entries, answer.places)] : []));
  };
  const form = element("form", { onchange: show },
    ...menus.map((menu, i) => element("label", {}, keys[i][1], menu)),
    element("label", {}, "Lateness allowed", lateness));
  document.querySelector("#chooser > p").after(form, result);
  show();
}

/**
 * @param {object[]} entries
 * @param {[number, string, string][]} places each is an index into the entries, a ratio and an outcome
 * @returns {HTMLElement}
 */
function ranking(entries, places) {
  const row = (tag, ...cells) => element("tr", {},
    ...cells.map((cell, column) => element(tag, { className: column === 0 || column > 3 ? "text" : "" }, cell)));
  const most = entries[places.at(-1)[0]].ns;
  const rows = places.map(([index, ratio, outcome]) => {
    const { name, ns, cost, interval, colour } = entries[index];
    const bar = element("div", { style: `width: ${Math.max(1, 100 * ns / most)}%; background: ${colour}` });
    return row("td", name, cost, interval, ratio, outcome, bar);
  });
  const heading = row("th", "Queue", "ns per operation", "95% interval", "Ratio", "Outcome", "");
  return element("div", { className: "scroll" },
    element("table", { style: "width: 100%" }, element("thead", {}, heading), element("tbody", {}, ...rows)));
}

/** @param {HTMLElement} figure */
async function unpack(figure) {
  const bytes = Uint8Array.from(atob(figure.dataset.packed), (byte) => byte.charCodeAt(0));
  figure.innerHTML = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).text();
  delete figure.dataset.packed;
}

// A table of two columns is a list of facts.
document.querySelectorAll("table:has(th:nth-child(3))").forEach(makeSortable);
const rankings = document.getElementById("rankings").textContent;
if (rankings) {
  addChooser(JSON.parse(rankings));
}
const ready = Promise.all([...document.querySelectorAll("[data-packed]")].map(unpack)).finally(addFilters);
