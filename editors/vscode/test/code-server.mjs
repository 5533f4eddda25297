// Uses the extension in a running code-server through Chromium, and prints what it sees.
// In the project's folder, with PASSWORD set: node code-server.mjs ADDRESS CHROMIUM EXAMPLE DOWNLOADS
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [address, executablePath, example, downloads] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
page.setDefaultTimeout(120_000);
try {
  await page.request.post(`${address}login`, { form: { password: process.env.PASSWORD ?? "" } });
  await useExample();
  await useProject();
  await useDownload("cuda", "download.cu");
  await useDownload("hip", "download.hip");
} catch (failure) {
  console.log(await page.locator("body").innerText());
  throw failure;
} finally {
  await browser.close();
}

/** Starts with a wrong omplint.path in the remote settings. */
async function useExample() {
  await open(example, "rod.c");
  await followNotification();
  await page.locator('.setting-item-contents[data-key="omplint.path"] input').fill("~/omplint");
  const problem = await showProblem("stale-host-read");
  const file = await page.locator(".markers-panel .monaco-list-row .label-name").first().innerText();
  const place = (await problem.locator(".marker-line").innerText()).match(/\d+/g)?.join(":");
  const level = (await problem.locator(".codicon-error").count()) > 0 ? "error" : "no error";
  const message = await problem.locator(".marker-message").first().innerText();
  console.log(`example: ${file}:${place}: ${level}: ${message} [stale-host-read]`);
}

/** Starts with wrong omplint.arguments in the workspace's settings. */
async function useProject() {
  await open(process.cwd(), "scale.c");
  await followNotification();
  const settings = ".vscode/settings.json";
  const mended = readFileSync(settings, "utf8").replace('"-Idriver"', '"--", "-I${workspaceFolder}/driver"');
  // VS Code may not be watching the file yet.
  await repeatUntil(problemCount(), async () => writeFileSync(settings, mended));
  const problem = await showProblem("ignored-directive");
  await say("flagged", problem.locator(".marker-line"));

  await problem.getByText("ignored-directive").last().click();
  await readPage("link");
  await takeAction(problem, /Explain ignored-directive/);
  await readPage("page");

  await takeAction(problem, /'omp'/);
  await say("fixed", line("#pragma omp target"));
  await problem.waitFor({ state: "detached" });

  const hover = page.locator(".monaco-hover", { hasText: "what this directive does" });
  await pressUntil(hover, "Control+K", "Control+I");
  await say("hover", hover);
}

/**
 * Opens a folder with no C or C++ file, which must start the extension too.
 * @param {string} folder
 * @param {string} file
 */
async function useDownload(folder, file) {
  await open(`${downloads}/${folder}`, file);
  const problem = await showProblem("async-use-after-free");
  await say(file, problem.locator(".marker-line"));
}

/**
 * @param {string} folder
 * @param {string} file
 */
async function open(folder, file) {
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  const text = page.locator(".editor-instance .view-line").first();
  await repeatUntil(text, () => page.getByRole("treeitem", { name: file }).dblclick());
}

/** Prints the notification about a setting, takes its button, and prints the tab that opens. */
async function followNotification() {
  // A toast would go away by itself, so it is read in the list.
  const list = page.locator(".notifications-center.visible");
  const ours = list.locator(".notification-list-item", { hasText: /omplint|server/i });
  const notification = ours.filter({ hasText: "No file is checked" });
  await repeatUntil(notification, async () => {
    if (!(await list.isVisible())) await page.locator('[id="status.notifications"]').click();
  });
  await say("notification", notification.locator(".notification-list-item-message"));
  console.log(`notifications: ${await ours.count()}`);
  await notification.getByRole("button", { name: /^Open .* Settings$/ }).click();
  await page.locator('.setting-item-contents[data-key^="omplint."]').first().waitFor();
  await say("tab", page.locator(".settings-tabs-widget .action-label.checked"));
}

function problemCount() {
  return page.locator('[id="status.problems"]', { hasText: /[1-9]/ });
}

/** @param {string} rule */
async function showProblem(rule) {
  await problemCount().click();
  const problem = page.locator(".markers-panel .monaco-list-row", { hasText: rule }).first();
  await problem.waitFor();
  return problem;
}

/**
 * @param {import("playwright-core").Locator} problem
 * @param {RegExp} title
 */
async function takeAction(problem, title) {
  await problem.locator(".marker-line").dblclick();
  await line("#pragma opm").waitFor();
  const actions = page.locator(".action-widget", { hasText: "Suppress ignored-directive here" });
  await pressUntil(actions, "Control+.");
  const chosen = actions.locator(".monaco-list-row.focused");
  for (let row = 0; row < 8 && !title.test(await chosen.innerText()); row++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
}

/**
 * Prints the heading of the rendered page, and closes it.
 * @param {string} label
 */
async function readPage(label) {
  await say(label, page.frameLocator("iframe.webview.ready").frameLocator("#active-frame").locator("h1"));
  const tab = page.getByRole("tab", { name: "ignored-directive.md" });
  await tab.click({ button: "middle" });
  await page.locator("iframe.webview").waitFor({ state: "detached" });
}

/** @param {string} text */
function line(text) {
  return page.locator(".view-line", { hasText: text }).first();
}

/**
 * @param {string} label
 * @param {import("playwright-core").Locator} shown
 */
async function say(label, shown) {
  console.log(`${label}: ${(await shown.innerText()).replaceAll("\u00a0", " ")}`);
}

/**
 * VS Code drops a request when one of its own overtakes it, so keys may need pressing again.
 * @param {import("playwright-core").Locator} wanted
 * @param {...string} keys
 */
function pressUntil(wanted, ...keys) {
  return repeatUntil(wanted, async () => {
    for (const key of keys) await page.keyboard.press(key);
  });
}

/**
 * @param {import("playwright-core").Locator} wanted
 * @param {() => Promise<void>} act
 */
async function repeatUntil(wanted, act) {
  for (let tries = 0; tries < 6 && !(await wanted.isVisible()); tries++) {
    await act();
    await wanted.waitFor({ timeout: 15_000 }).catch(() => undefined);
  }
  await wanted.waitFor();
}
