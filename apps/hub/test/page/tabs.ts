/** One browser for the test file that imports this, and a tab in it for each test. */
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, startHub } from "./stage.ts";

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** A tab in a new profile. Its test fails on any uncaught error or breach of the content security policy. */
export async function newTab(options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export async function stage(options = {}, tab = {}) {
  const hub = await startHub(options);
  onTestFinished(hub.warden.close);
  const page = await newTab(tab);
  await page.goto(await hub.link());
  await page.getByText("Live", { exact: true }).waitFor();
  return { ...hub, page };
}

export const heading = (page, name) => page.getByRole("heading", { name, level: 1 }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const focused = (page) =>
  page.evaluate(
    () => document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.textContent,
  );
export const started = (ago) => [ago, { type: "started" }];

export const ended = (ago, status, outcome) => [ago, { type: "ended", status, outcome }];
export const dialog = (page, name) => page.getByRole("dialog", { name });
export const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
/** Opens a run from its card, and resolves to its view. */
export async function openCard(page, run) {
  await page.locator(`#card-${run}`).click();
  return page.locator(".sheet");
}
