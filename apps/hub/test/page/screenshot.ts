/**
 * Photographs a staged team: node --conditions=@runwarden/source apps/hub/test/page/screenshot.ts FOLDER
 * The README's picture is now-light.png.
 */
import { join } from "node:path";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { askingEngine, launchChromium, operation, scriptedEngine, startHub, turnEnded } from "./stage.ts";

const [folder = "."] = process.argv.slice(2);
const edit = [
  "Edit infra/queue.tf",
  '@@ resource "aws_sqs_queue" "retry"',
  "-  visibility_timeout_seconds = 30",
  "+  visibility_timeout_seconds = 300",
].join("\n");
const review = [
  { type: "said", text: "I will read the change, then run the tests." },
  ...operation("1", "Read", "src/limits/bucket.ts"),
  ...operation("2", "Bash", "npm test -- limits", { failed: true, exitCode: 1 }),
  { type: "said", text: "The bucket refills twice when the clock steps back. I will fix that." },
  ...operation("3", "Edit", "src/limits/bucket.ts"),
  ...operation("4", "Bash", "npm test -- limits"),
  { type: "usage", tokens: 48_210, cost: 0.37 },
  turnEnded(
    "completed",
    "Sound, after one fix.\n\nThe bucket now ignores a clock that steps back, and a test covers it.",
  ),
];
const checked = {
  check: {
    command: "npm test",
    tries: 2,
    budgetMs: 60_000,
    run: async () => ({ ended: "passed", exitCode: 0, output: "Tests  212 passed (212)" }),
  },
  gather: async () => ({
    finish: async () => ({
      folderRead: true,
      commits: [{ id: "4be91c07d2", subject: "Ignore a clock that steps back" }],
      files: [
        { path: "src/limits/bucket.ts", added: 4, removed: 1 },
        { path: "test/bucket.test.ts", added: 18, removed: 0 },
      ],
    }),
  }),
};
const engines = {
  api: askingEngine("codex"),
  billing: askingEngine("claude"),
  docs: askingEngine("claude"),
  infra: askingEngine("codex", edit),
  reviewer: { ...scriptedEngine("claude", (emit) => review.forEach(emit)), ...checked },
  search: askingEngine("codex"),
  tests: askingEngine("claude"),
  triage: askingEngine("codex", {
    kind: "words",
    text: "Is the login bug a blocker for 2.4?",
    options: ["Yes", "No, next release"],
  }),
  web: askingEngine("claude"),
};
const github = await startGitHubStandIn();
const { warden, link, tell } = await startHub({
  engines,
  runnerName: "studio",
  github: { token: "any", baseUrl: github.url },
});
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

const { run: reviewed } = await warden.delegate({ agent: "reviewer", text: "Review the rate limiter" });

const browser = await launchChromium();
const screens = {
  light: { viewport: { width: 1280, height: 1120 } },
  dark: { viewport: { width: 1280, height: 1120 }, colorScheme: "dark" },
  phone: { viewport: { width: 390, height: 1300 }, isMobile: true, hasTouch: true },
};
const pages = [];
for (const [screen, options] of Object.entries(screens)) {
  const page = await browser.newPage({ locale: "en-GB", ...options });
  await page.goto(await link());
  pages.push([screen, page]);
}
const photograph = async (name, prepare) => {
  for (const [screen, page] of pages) {
    await prepare(page);
    await page.waitForTimeout(1_500);
    await page.screenshot({ path: join(folder, `${name}-${screen}.png`), fullPage: name === "now" });
  }
};
const visit = (address) => (page) => page.goto(`${warden.url}/#${address}`);

await photograph("now", (page) => page.locator(".card .timeline > .working + .stalled").waitFor());
await warden.delegate({ agent: "triage", text: "Sort the new issues" });
await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/shop" });
for (const title of ["Checkout fails without a postcode", "Search ignores accents"]) {
  const input = { title, body: "Steps:\n\n1. Open the form.\n2. Submit it.", labels: ["bug"] };
  await warden.callTool({ agent: "lead", tool: "github_create_issue", input });
}
await photograph("needs", visit(""));
await photograph("consent", (page) => page.getByRole("button", { name: "Give consent" }).first().click());
await photograph("run", visit(`run=${reviewed}`));
for (const tab of ["history", "messages", "filings"]) await photograph(tab, visit(`tab=${tab}`));
await browser.close();
await warden.close();
await github.close();
