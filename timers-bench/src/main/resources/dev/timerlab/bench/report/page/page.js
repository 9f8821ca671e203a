"use strict";

/** A filter acts on the table columns of this name, and on the elements with that data attribute in lower case. */
const FILTERS = ["Workload", "Scenario", "Timers", "Collector", "Subject"];

/** The selector for what a filter acts on. */
const tagged = (filter) => `[data-${filter.toLowerCase()}]`;

/** The value that each filter lets through, or an empty string for all. */
const only = {};

/** Each of these brings one part of the page into line with its address, which holds all of the reader's choices. */
const views = [];

function showAddress() {
  const address = new URLSearchParams(location.search);
  views.forEach((view) => view(address));
}

/**
 * Records a choice as a step that Back undoes.
 * @param {string} name
 * @param {string[]} values
 */
function choose(name, values) {
  const url = new URL(location.href);
  url.searchParams.delete(name);
  values.forEach((value) => url.searchParams.append(name, value));
  history.pushState(null, "", url);
  showAddress();
}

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

/** Gives each table row the data attributes that the filters act on. */
function tagRows() {
  for (const heading of document.querySelectorAll("th")) {
    if (FILTERS.includes(heading.textContent)) {
      for (const row of heading.closest("table").tBodies[0].rows) {
        row.dataset[heading.textContent.toLowerCase()] = row.cells[heading.cellIndex].textContent;
      }
    }
  }
}

/**
 * @param {string[]} subjects
 * @returns {HTMLElement}
 */
function subjectsMenu(subjects) {
  const onchange = () => choose("hide", boxes.filter((box) => !box.checked).map((box) => box.value));
  const boxes = subjects.map((value) => element("input", { type: "checkbox", value, onchange }));
  const hide = (label, hidden) => element("button", { type: "button", onclick: () => choose("hide", hidden) }, label);
  const menu = element("details", { id: "subjects-filter" },
    element("summary", {}, "Subjects"),
    element("div", {}, hide("Show all", []), hide("Show none", subjects),
      ...boxes.map((box) => element("label", {}, box, " ", box.value))));
  views.push((address) => boxes.forEach((box) => (box.checked = !address.getAll("hide").includes(box.value))));
  document.addEventListener("click", (event) => (menu.open &&= menu.contains(event.target)));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && menu.open) {
      menu.open = false;
      menu.firstChild.focus();
    }
  });
  return menu;
}

/**
 * @param {string} filter
 * @param {string} all the label for no choice
 * @param {string[]} values
 * @returns {HTMLElement}
 */
function filterMenu(filter, all, values) {
  const name = `show-${filter.toLowerCase()}`;
  const onchange = () => choose(name, menu.value ? [menu.value] : []);
  const menu = element("select", { name: filter, ariaLabel: filter, onchange },
    new Option(all, ""), ...values.map((value) => new Option(value, value)));
  views.push((address) => {
    const value = values.includes(address.get(name)) ? address.get(name) : "";
    if (value && value !== only[filter.toLowerCase()]) {
      document.querySelectorAll("details.foldout").forEach((each) => (each.open ||= each.dataset[filter.toLowerCase()] === value));
    }
    menu.value = only[filter.toLowerCase()] = value;
  });
  return menu;
}

/** One set of filters acts on the whole page. */
function addFilters() {
  const form = element("form", { id: "filters", ariaLabel: "Filters", autocomplete: "off" }, "Show");
  for (const filter of FILTERS) {
    // A row that sums up several values has this label too.
    const all = filter === "Timers" ? "All sizes" : `All ${filter.toLowerCase()}s`;
    const tags = [...document.querySelectorAll(tagged(filter))].map((target) => target.dataset[filter.toLowerCase()]);
    const values = [...new Set(tags)].filter((value) => value !== all);
    if (filter === "Timers") {
      values.sort((a, b) => numberIn(a) - numberIn(b));
    }
    if (values.length > 1) {
      form.append(filter === "Subject" ? subjectsMenu(values.sort()) : filterMenu(filter, all, values));
    }
  }
  if (form.children.length > 0) {
    const notice = element("p", { id: "unmatched", role: "status" });
    const targets = [...document.querySelectorAll(FILTERS.map(tagged).join())];
    document.getElementById("bar").append(form, notice);
    views.push((address) => applyFilters(targets, address.getAll("hide"), notice));
  }
}

/**
 * @param {{[key: string]: string}} tags
 * @returns {boolean} whether no filter objects to them
 */
function passes(tags) {
  return Object.entries(only).every(([key, value]) => !value || (tags[key] ?? value) === value);
}

/**
 * A part of a chart fades, so that the rest stays in place. A chart or table with nothing left is hidden.
 * @param {Element[]} targets
 * @param {string[]} hiddenSubjects
 * @param {HTMLElement} notice
 */
function applyFilters(targets, hiddenSubjects, notice) {
  targets.forEach((target) => target.classList.toggle("filtered",
    !passes(target.dataset) || hiddenSubjects.includes(target.dataset.subject)));
  const isLeft = (part) => !part.closest(".filtered");
  const hasNothingLeft = (parts) => parts.length > 0 && !parts.some(isLeft);
  for (const figure of document.querySelectorAll("figure")) {
    figure.hidden = FILTERS.some((filter) => hasNothingLeft([...figure.querySelectorAll(tagged(filter))]));
  }
  const rows = targets.filter((target) => target.matches("tr"));
  for (const table of document.querySelectorAll("details > .scroll")) {
    table.parentElement.classList.toggle("empty", hasNothingLeft([...table.querySelectorAll("tbody tr")]));
  }
  const chosen = Object.keys(only).filter((key) => only[key]);
  const measured = rows.some((row) => isLeft(row) && chosen.every((key) => row.closest(tagged(key))));
  notice.textContent = measured || rows.length === 0 ? "" : "Not measured: nothing in this run matches these filters.";
}

/**
 * The report's Java decides every ranking. This only looks one up; see Chooser.java for the data.
 * @param {{latenesses: object[], comparisons: object[]}} data
 */
function addChooser({ latenesses, comparisons }) {
  const labels = { workload: "Workload", timers: "Live timers", runtime: "Collector and JDK", lateness: "Lateness allowed" };
  const menus = Object.keys(labels).map((name) => element("select", { name }));
  const lateness = menus.at(-1);
  lateness.append(...latenesses.map(({ ns, label }) => new Option(label, ns)));
  const form = element("form", { autocomplete: "off", onchange: ({ target }) => choose(target.name, [target.value]) },
    ...menus.map((menu) => element("label", {}, labels[menu.name], menu)));
  const result = element("div", { id: "choice", ariaLive: "polite" });
  document.querySelector("#chooser > p").after(form, result);
  views.push((address) => {
    let matching = comparisons.filter(passes);
    form.hidden = matching.length === 0;
    if (form.hidden) {
      result.replaceChildren(element("p", {}, "Not measured: no comparison matches the filters."));
      return;
    }
    // The address keeps what was asked for, so a workload that lacks a size changes it only while it is shown.
    const asked = (name) => address.get(name) ?? comparisons[0][name];
    const distance = (size) => Math.abs(Math.log(numberIn(size) / numberIn(asked("timers"))));
    for (const menu of menus.slice(0, -1)) {
      const values = [...new Set(matching.map((comparison) => comparison[menu.name]))];
      const nearest = menu.name === "timers" ? values.reduce((a, b) => (distance(b) < distance(a) ? b : a)) : values[0];
      menu.replaceChildren(...values.map((value) => new Option(value, value)));
      menu.value = values.includes(asked(menu.name)) ? asked(menu.name) : nearest;
      matching = matching.filter((comparison) => comparison[menu.name] === menu.value);
    }
    lateness.selectedIndex = Math.max(0, latenesses.findLastIndex(({ ns }) => ns <= Number(address.get("lateness"))));
    const { workload, timers, runtime, entries, answers } = matching[0];
    const { verdict, caveats, java, places } = answers.findLast(({ latenessNs }) => latenessNs <= Number(lateness.value));
    const moved = address.has("timers") && !only.timers && timers !== asked("timers");
    const shown = places.filter(([index]) => !address.getAll("hide").includes(entries[index].name));
    const notes = [
      moved ? "The size that you chose was not measured for this workload, so this is the nearest." : "",
      caveats,
      shown.length < places.length ? "The answer includes the subjects that the filter hides." : "",
    ].join(" ").trim();
    const allowed = lateness.selectedIndex === 0 ? "exact" : `${latenesses[lateness.selectedIndex].label.toLowerCase()} late`;
    result.replaceChildren(
      element("p", {}, element("b", {}, `${workload} at ${timers} timers, ${allowed} (${runtime}).`), ` ${verdict}`),
      ...(notes ? [element("p", { className: "caveats" }, notes)] : []),
      ...(java ? [element("pre", {}, element("code", {}, java))] : []),
      ...(shown.length > 0 ? [ranking(entries, shown)] : []));
  });
}

/** Opens the section that the address names, and those around it, and scrolls to it. */
function revealSection() {
  const target = document.getElementById(location.hash.slice(1));
  for (let around = target?.closest("details"); around; around = around.parentElement.closest("details")) {
    around.open = true;
  }
  target?.scrollIntoView();
}

/**
 * Puts a section that the reader opens into the address, so that a reload or a link returns to it.
 * @param {HTMLDetailsElement} foldout
 */
function nameWhenOpened(foldout) {
  foldout.firstElementChild.onclick = () => {
    const url = new URL(location.href);
    url.hash = foldout.open ? "" : foldout.id;
    history.replaceState(null, "", url);
  };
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
  const svg = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).text();
  figure.insertAdjacentHTML("beforeend", svg);
  delete figure.dataset.packed;
}

tagRows();
// A table of two columns is a list of facts.
document.querySelectorAll("details:not(#decision) > .scroll > table:has(th:nth-child(3))").forEach(makeSortable);
document.querySelectorAll("details.foldout").forEach(nameWhenOpened);
const ready = Promise.all([...document.querySelectorAll("[data-packed]")].map(unpack)).finally(() => {
  addFilters();
  const rankings = document.getElementById("rankings").textContent;
  if (rankings) {
    addChooser(JSON.parse(rankings));
  }
  showAddress();
  revealSection();
  addEventListener("popstate", showAddress);
  addEventListener("pageshow", showAddress);
  addEventListener("hashchange", revealSection);
});
