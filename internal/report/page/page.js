// @ts-check
"use strict";

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const rule = /** @type {HTMLSelectElement} */ (document.getElementById("rule"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const nothing = /** @type {HTMLElement} */ (document.getElementById("nothing"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @typedef {{entry: HTMLAnchorElement, article: HTMLElement, text: string}} Finding */
/** @type {Finding[]} */
const findings = Array.from(document.querySelectorAll("nav a"), (element) => {
  const entry = /** @type {HTMLAnchorElement} */ (element);
  const article = /** @type {HTMLElement} */ (document.getElementById(entry.hash.slice(1)));
  return { entry, article, text: `${entry.textContent} ${entry.dataset.function}`.toLowerCase() };
});

/** @returns {Finding[]} */
const listed = () => findings.filter((finding) => !finding.entry.hidden);

/** Shows the finding that the address names or, if the filters hide it, the first that they list. */
function select() {
  const chosen = listed().find((finding) => finding.entry.hash === location.hash) ?? listed()[0];
  for (const finding of findings) {
    finding.article.hidden = finding !== chosen;
    finding.entry.ariaCurrent = String(finding === chosen);
  }
  nothing.hidden = chosen !== undefined;
  chosen?.entry.scrollIntoView({ block: "nearest" });
  main.scrollTop = 0;
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const levels = new FormData(filters).getAll("level");
  for (const { entry, text } of findings) {
    entry.hidden = !(
      levels.includes(entry.dataset.level ?? "") &&
      (rule.value === "" || rule.value === entry.dataset.rule) &&
      words.every((word) => text.includes(word))
    );
  }
  shown.value = `${listed().length} of ${findings.length} shown`;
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

/** @param {KeyboardEvent} event */
function navigate(event) {
  const typing = event.target === search || event.target === rule;
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    search.focus();
  } else if (event.key === "j" || event.key === "k") {
    const current = listed().findIndex((finding) => !finding.article.hidden);
    listed()[current + (event.key === "j" ? 1 : -1)]?.entry.click();
  }
}

filters.hidden = false;
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
for (const type of ["click", "mouseover", "focusin"]) main.addEventListener(type, highlight);
addEventListener("hashchange", select);
addEventListener("keydown", navigate);
// Browsers put back what the form held only after the script has run.
addEventListener("pageshow", filter);
filter();
