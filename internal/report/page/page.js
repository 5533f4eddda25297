// @ts-check
"use strict";

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const rule = /** @type {HTMLSelectElement} */ (document.getElementById("rule"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const list = /** @type {HTMLElement} */ (document.getElementById("entries"));
const keys = /** @type {HTMLElement} */ (document.getElementById("keys"));
const nothing = /** @type {HTMLElement} */ (document.getElementById("nothing"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @typedef {{entry: HTMLAnchorElement, article: HTMLElement, text: string}} Finding */
/** @type {Finding[]} */
const findings = Array.from(list.querySelectorAll("a"), (entry) => {
  const article = /** @type {HTMLElement} */ (document.getElementById(entry.hash.slice(1)));
  return { entry, article, text: `${entry.textContent} ${entry.dataset.names}`.toLowerCase() };
});

/** @type {Finding | undefined} */
let chosen;
// Kept apart from the address, since browsers stop changing that while a key is held down.
let wanted = location.hash;

const listed = () => findings.filter((finding) => !finding.entry.hidden);

/** Shows the wanted finding or, if the filters hide it, the first that they list. */
function select() {
  const before = chosen;
  chosen = listed().find((finding) => finding.entry.hash === wanted) ?? listed()[0];
  for (const finding of findings) {
    finding.article.hidden = finding !== chosen;
    finding.entry.ariaCurrent = String(finding === chosen);
    // The list is one stop for Tab, however long it is.
    finding.entry.tabIndex = finding === chosen ? 0 : -1;
  }
  nothing.hidden = chosen !== undefined;
  chosen?.entry.scrollIntoView({ block: "nearest" });
  if (chosen !== before) main.scrollTop = 0;
}

/** @param {Finding | undefined} finding */
function choose(finding) {
  if (!finding) return;
  wanted = finding.entry.hash;
  select();
  if (wanted !== location.hash) history.pushState(null, "", wanted);
}

/** @param {number} distance */
const neighbour = (distance) => chosen && listed()[listed().indexOf(chosen) + distance];

/** Browsers scroll what has the focus, so this gives the finding the scrolling keys. */
function focusFinding() {
  (chosen?.article ?? nothing).focus({ preventScroll: true });
}

/** Also brings the finding into view, which in a narrow window lies below the list. */
function goToFinding() {
  focusFinding();
  main.scrollIntoView();
}

/**
 * Counts as the header does, with the suppressed findings apart.
 * @param {boolean} suppressed
 */
function share(suppressed) {
  const all = findings.filter(({ entry }) => (entry.dataset.grade === "suppressed") === suppressed);
  return { total: all.length, words: `${all.filter(({ entry }) => !entry.hidden).length} of ${all.length}` };
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const grades = new FormData(filters).getAll("grade");
  for (const { entry, text } of findings) {
    entry.hidden = !(
      grades.includes(entry.dataset.grade ?? "") &&
      (rule.value === "" || rule.value === entry.dataset.rule) &&
      words.every((word) => text.includes(word))
    );
  }
  const suppressed = share(true);
  shown.value = `${share(false).words} shown${suppressed.total ? ` (and ${suppressed.words} suppressed)` : ""}`;
  select();
}

/**
 * Lights up a step both in the lanes and in the source.
 * @param {Event} event
 */
function highlight(event) {
  const origin = /** @type {Element} */ (event.target).closest("[data-step]");
  if (!origin) return;
  for (const lit of main.querySelectorAll(".lit")) lit.classList.remove("lit");
  const selector = `[data-step="${origin.getAttribute("data-step")}"]`;
  for (const button of origin.closest("article")?.querySelectorAll(selector) ?? []) {
    button.closest(".step, .line")?.classList.add("lit");
    if (event.type === "click" && button !== origin) button.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Whether a key scrolls, and the element that has the focus has no use of its own for it.
 * @param {string} key
 * @param {Element} target
 */
function scrollsFinding(key, target) {
  if (target === rule || main.contains(target)) return false;
  if (key === " ") return !target.matches("input, summary");
  const panel = target.closest("body > details, .prominent");
  if (panel && panel.scrollHeight > panel.clientHeight) return false;
  return ["PageDown", "PageUp", "ArrowDown", "ArrowUp"].includes(key);
}

/** @param {KeyboardEvent} event */
function navigate(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { key } = event;
  const target = /** @type {Element} */ (event.target);
  const typing = target === search || target === rule;
  if (filters.contains(target) && (key === "Enter" || key === "Escape")) {
    event.preventDefault();
    goToFinding();
  } else if (list.contains(target) && (key === "ArrowDown" || key === "ArrowUp")) {
    event.preventDefault();
    choose(neighbour(key === "ArrowDown" ? 1 : -1));
    chosen?.entry.focus();
  } else if (scrollsFinding(key, target)) {
    focusFinding();
  } else if (!typing && key === "/") {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (!typing && (key === "j" || key === "k")) {
    neighbour(key === "j" ? 1 : -1)?.entry.click();
  }
}

function followAddress() {
  wanted = location.hash;
  select();
  goToFinding();
}

for (const finding of findings) {
  finding.entry.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(finding);
    goToFinding();
  });
}
filters.hidden = keys.hidden = false;
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
for (const type of ["click", "mouseover", "focusin"]) main.addEventListener(type, highlight);
addEventListener("hashchange", followAddress);
addEventListener("keydown", navigate);
// Browsers put back what the form held only after the script has run.
addEventListener("pageshow", filter);
filter();
if (wanted) goToFinding();
else focusFinding();
