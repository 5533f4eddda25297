// Uses the extension in a running code-server through Chromium, and prints what it sees.
// In the project's folder, with PASSWORD set: node code-server.mjs ADDRESS CHROMIUM
import { chromium } from "playwright-core";

const [address, executablePath] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
page.setDefaultTimeout(120_000);
try {
  await useExtension();
} catch (failure) {
  console.log(await page.locator("body").innerText());
  throw failure;
} finally {
  await browser.close();
}

async function useExtension() {
  await page.request.post(`${address}login`, { form: { password: process.env.PASSWORD ?? "" } });
  await page.goto(`${address}?folder=${encodeURIComponent(process.cwd())}`);
  await page.getByRole("treeitem", { name: "scale.c" }).dblclick();
  await page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
  const problem = page.locator(".markers-panel .monaco-list-row", { hasText: "ignored-directive" }).first();
  await pressUntil(problem, "Control+Shift+M");
  await say("flagged", problem.locator(".marker-line"));

  await problem.getByText("ignored-directive").last().click();
  await say("page", line("# ignored-directive"));

  await problem.locator(".marker-line").dblclick();
  await line("#pragma opm").waitFor();
  const actions = page.locator(".action-widget", { hasText: "Suppress ignored-directive here" });
  await pressUntil(actions, "Control+.");
  await page.keyboard.press("Enter");
  await say("fixed", line("#pragma omp target"));
  await problem.waitFor({ state: "detached" });

  const hover = page.locator(".monaco-hover", { hasText: "what this directive does" });
  await pressUntil(hover, "Control+K", "Control+I");
  await say("hover", hover);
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
async function pressUntil(wanted, ...keys) {
  for (let tries = 0; tries < 6 && !(await wanted.isVisible()); tries++) {
    for (const key of keys) await page.keyboard.press(key);
    await wanted.waitFor({ timeout: 15_000 }).catch(() => undefined);
  }
  await wanted.waitFor();
}
