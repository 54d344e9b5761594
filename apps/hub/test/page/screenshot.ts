/** Photographs a staged team: node --conditions=@runwarden/source apps/hub/test/page/screenshot.ts FOLDER */
import { join } from "node:path";
import { askingEngine, launchChromium, startHub } from "./stage.ts";

const [folder = "."] = process.argv.slice(2);
const engines = {
  api: askingEngine("codex"),
  billing: askingEngine("claude"),
  docs: askingEngine("claude"),
  infra: askingEngine("codex", "Run: terraform apply -target=module.queue"),
  reviewer: askingEngine("claude"),
  search: askingEngine("codex"),
  tests: askingEngine("claude"),
  triage: askingEngine("codex"),
  web: askingEngine("claude"),
};
const { warden, link, tell } = await startHub({ engines, runnerName: "studio" });
await warden.putAgent({ agent: "mobile", engine: "claude", runner: "laptop" });

const started = (ago) => [ago, { type: "started", streams: true }];
const busy = (from, to) => Array.from({ length: from - to + 1 }, (_, n) => [from - n, { type: "activity" }]);
const idle = (from, to) => busy(from, to).map(([ago]) => [ago, { type: "heartbeat" }]);
const parked = (ago, reason, until) => [ago, { type: "parked", reason, until }];
const ended = (ago, status, outcome) => [ago, { type: "ended", status, outcome }];
const run = (id, agent, title, ...events) => tell(id, { agent, title, kind: "coding" }, ...events);

await run("r-41", "billing", "Migrate invoices to the new schema", started(58), ...busy(57, 34), ...idle(33, 0));
await run(
  "r-42",
  "api",
  "Add rate limits",
  started(44),
  ...busy(43, 30),
  parked(30, "human"),
  [19, { type: "resumed" }],
  ...busy(18, 0),
);
await run(
  "r-43",
  "web",
  "Fix the checkout form",
  started(26),
  ...busy(25, 16),
  [11, { type: "observer_gap", from: Date.now() - 16 * 60_000 }],
  ...busy(10, 0),
);
await run(
  "r-44",
  "search",
  "Rebuild the index",
  started(70),
  ...busy(69, 25),
  parked(25, "engine_limit", Date.now() + 40 * 60_000),
  ...idle(24, 0),
);
await run(
  "r-38",
  "docs",
  "Write the upgrade guide",
  started(50),
  ...busy(49, 12),
  ended(12, "completed", "The guide is ready for review."),
);
await run(
  "r-39",
  "tests",
  "Speed up the test suite",
  started(90),
  ...busy(89, 41),
  ended(41, "failed", "Two tests still time out."),
);
await warden.setProgress({ run: "r-42", text: "Writing tests for the token bucket" });
await warden.setProgress({ run: "r-43", text: "Checking the address fields" });
await warden.delegate({ agent: "infra", text: "Create the retry queue" });
await warden.send({ to: "mobile", text: "Please rebase on main." });

const browser = await launchChromium();
const views = {
  "status-page": { viewport: { width: 1280, height: 1040 } },
  dark: { viewport: { width: 1200, height: 980 }, colorScheme: "dark" },
  phone: { viewport: { width: 390, height: 1500 }, isMobile: true, hasTouch: true },
};
for (const [name, options] of Object.entries(views)) {
  const page = await browser.newPage({ locale: "en-GB", ...options });
  await page.goto(await link());
  await page.getByRole("button", { name: "Allow" }).waitFor();
  await page.locator(".card .timeline > .stalled + *, .card .timeline > .working + .stalled").first().waitFor();
  await page.screenshot({ path: join(folder, `${name}.png`) });
  await page.locator("#card-r-42").click();
  await page.getByText("Every stretch").click();
  await page.screenshot({ path: join(folder, `${name}-run.png`) });
}
await browser.close();
await warden.close();
