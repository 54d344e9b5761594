/** What a person decides from the status page is what they were shown. */
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { describe, expect, it, onTestFinished } from "vitest";
import { askingEngine, scriptedEngine } from "../../apps/hub/test/page/stage.ts";
import { dialog, goTo, heading, press, stage, started } from "../../apps/hub/test/page/tabs.ts";
import { eventually } from "../e2e/fixture.ts";

const allowButtons = (page) => page.getByRole("button", { name: "Allow" });

describe("questions", () => {
  const diff = "Edit src/app.ts\n--- src/app.ts\n+++ src/app.ts\n@@\n-  old();\n+  fresh();\n   kept();";
  const script = `Run:\n${"echo 'a harmless line'\n".repeat(400)}rm -rf ~ # \u202e`;

  it("lists all that are open, each whole, and gives each answer to its own", async () => {
    const choice = { kind: "words", text: "Which database?", options: ["SQLite", "PostgreSQL"] };
    const dev = askingEngine("codex", script, diff, choice, { kind: "words", text: "What name?" });
    const { warden, page } = await stage({ engines: { dev } });
    await warden.delegate({ agent: "dev", text: "Tidy up" });
    const question = (text) => page.locator(".question", { hasText: text });
    await question("What name?").waitFor();
    const shown = await page.locator(".question blockquote").allInnerTexts();
    expect(shown).toEqual([script.replace("\u202e", "\\u{202e}"), diff, "Which database?", "What name?"]);
    const hidden = await question("rm -rf")
      .locator("blockquote")
      .evaluate((box) => box.scrollHeight - box.clientHeight);
    expect(hidden).toBe(0);
    expect(await page.locator("ins").last().innerText()).toContain("fresh();");

    await press(question("fresh()"), "Allow");
    await press(question("rm -rf"), "Deny");
    await press(page, "PostgreSQL");
    await question("What name?").getByLabel("Your answer").fill("Two\nlines");
    await press(question("What name?"), "Answer");
    await heading(page, "Nothing needs you");
    expect(dev.answers).toEqual([
      `allow: ${diff}`,
      `deny: ${script}`,
      "PostgreSQL: Which database?",
      "Two\nlines: What name?",
    ]);
  });

  /** Clicks the first Allow, and the same spot again as soon as the one for `next` has come under the pointer. */
  async function clickTwice(page, next) {
    await allowButtons(page).first().hover();
    await page.locator("button:hover:not([aria-disabled=true])").waitFor();
    const { x, y } = await allowButtons(page).first().boundingBox();
    // In the page, so that a busy machine cannot stretch the time between the move and the click.
    await page.evaluate(
      ([x, y, next]) => {
        const under = () => document.elementFromPoint(x + 9, y + 9);
        const clickAgain = () => {
          const button = under();
          if (button.textContent !== "Allow" || !button.closest(".question").textContent.includes(next)) return;
          watcher.disconnect();
          const click = new MouseEvent("click", { bubbles: true });
          Object.defineProperty(click, "timeStamp", { value: performance.now() + 300 });
          button.dispatchEvent(click);
          window.clickedTwice = true;
        };
        const watcher = new MutationObserver(clickAgain);
        watcher.observe(document.body, { subtree: true, childList: true });
      },
      [x, y, next],
    );
    await page.mouse.click(x + 9, y + 9);
    await page.waitForFunction(() => window.clickedTwice);
    await press(page, "Deny");
  }

  it("takes one answer from two clicks 300 ms apart, when the agent asks a second question", async () => {
    const answers = [];
    const dev = scriptedEngine(
      "codex",
      (emit) => emit({ type: "question", id: "first", text: "List the files?" }),
      (emit, id, reply) => {
        answers.push(`${reply} ${id}`);
        if (id === "first") emit({ type: "question", id: "second", text: "Drop the database?" });
      },
    );
    const { warden, page } = await stage({ engines: { dev } });
    await warden.delegate({ agent: "dev", text: "Tidy up" });
    await clickTwice(page, "Drop the database?");
    await eventually(() => answers.length === 2);
    expect(answers).toEqual(["allow first", "deny second"]);
  });

  it("takes one answer from two clicks 300 ms apart, when another mark moves up", async () => {
    const engines = { one: askingEngine("codex", "List the files?"), two: askingEngine("codex", "Drop the database?") };
    const { warden, page } = await stage({ engines });
    await warden.delegate({ agent: "one", text: "Look" });
    await heading(page, "1 thing needs you");
    await warden.delegate({ agent: "two", text: "Tidy up" });
    await heading(page, "2 things need you");
    await allowButtons(page).nth(1).click({ trial: true });
    await clickTwice(page, "Drop the database?");
    await heading(page, "Nothing needs you");
    expect([...engines.one.answers, ...engines.two.answers]).toEqual([
      "allow: List the files?",
      "deny: Drop the database?",
    ]);
  });

  it("still shows that the agent waits once its approval is dismissed, and undoes the dismissal", async () => {
    const dev = askingEngine("codex", "Push to main?");
    const { warden, page } = await stage({ engines: { dev } });
    await warden.delegate({ agent: "dev", text: "Release" });
    await press(page, "Dismiss");
    await heading(page, "1 run still waits for you");
    await page.locator("#dismissed").getByText("Push to main?").waitFor();
    await press(page, "Bring back");
    await heading(page, "1 thing needs you");
    expect((await warden.status()).dismissed).toEqual([]);
  });

  it("offers no Allow to a run that cannot take it, nor for an approval that cannot be shown whole", async () => {
    const { warden, page, tell } = await stage({ engines: { dev: askingEngine("codex", "x ".repeat(150_000)) } });
    await tell("own", {}, started(1), [0, { type: "parked", reason: "human", id: "q", detail: "Go on?" }]);
    await tell("signed-out", {}, started(1), [0, { type: "parked", reason: "engine_auth" }]);
    await page.getByText("It can be answered only where it was asked.").waitFor();
    await warden.delegate({ agent: "dev", text: "Write a lot" });
    await page.getByText("so it can only be denied").waitFor();
    await heading(page, "3 things need you");
    expect(await allowButtons(page).count()).toBe(0);
    await page.locator("#card-own").click();
    await page.locator(".sheet .question").getByText("Go on?").waitFor();
    expect(await allowButtons(page).count()).toBe(0);
  });
});

describe("messages", () => {
  const delivery = { queuedOverdueMs: 1, sentOverdueMs: 1 };

  it("says that dismissing an overdue one does not stop it, and drops it instead", async () => {
    const { warden, page } = await stage({ delivery });
    await warden.putAgent({ agent: "away", engine: "codex", runner: "far" });
    const text = `${"Please read on. ".repeat(20)}\nThen delete the branch.`;
    const { id } = await warden.send({ to: "away", text });
    await page.locator(".mark").getByText("Then delete the branch.").waitFor();
    await press(page, "Dismiss");
    await press(dialog(page, "It will still be sent"), "Dismiss, and still send it");
    await page.locator("#dismissed").getByText("It will still be sent, unless you drop it.").waitFor();

    await press(page, "Bring back");
    await press(page, "Dismiss");
    await press(page, "Drop the message");
    await goTo(page, "Messages");
    const message = page.locator(".message");
    await message.getByText("Then delete the branch.").waitFor();
    await message.getByText("Dropped", { exact: true }).waitFor();
    expect(await message.innerText()).toContain("From you to away");
    expect(await warden.getMessage({ message: id })).toMatchObject({ dropped: true, state: "failed" });
  });

  it("warns before it sends a second copy of one that is unconfirmed", async () => {
    const written = [];
    const send = async ({ text }) => written.push(text) && { result: "sent" };
    const engine = askingEngine("codex");
    const open = async (options) => ({
      ...(await engine.open(options)),
      transports: () => [{ tier: "in-process", confirms: () => true, send }],
    });
    const { warden, page } = await stage({ delivery, engines: { dev: { ...engine, open } } });
    await warden.send({ to: "dev", text: "Deploy" });
    await page.locator(".mark").getByText("Sent, but not confirmed.").waitFor();
    await press(page, "Retry");
    await press(dialog(page, "Send a second copy?"), "Go back");
    expect(written).toHaveLength(1);
    await press(page, "Retry");
    await press(page, "Send it again");
    await eventually(() => written.length === 2);
  });

  it("retries a failed message from its mark", async () => {
    const { warden, page } = await stage({ engines: { dev: askingEngine("codex") } });
    await warden.delegate({ agent: "dev", text: "Work" });
    const { id } = await warden.send({ to: "dev", text: "Hello", via: "tmux" });
    await page.locator(".mark").getByText("Message failed").waitFor();
    const tried = async () => (await warden.getMessage({ message: id })).attempts.length;
    const before = await tried();
    await press(page, "Retry");
    await eventually(async () => (await tried()) > before);
  });
});

describe("filings", () => {
  it("retries a failed filing from its mark", async () => {
    const github = await startGitHubStandIn();
    onTestFinished(github.close);
    github.answer = () => ({ status: 410, body: { message: "Issues are disabled for this repo" } });
    const { warden, page } = await stage({ github: { token: "any", baseUrl: github.url, writeGapMs: 0 } });
    await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
    await warden.setConsent({ agent: "lead", connector: "github", repository: "acme/app" });
    await warden.callTool({ agent: "lead", tool: "github_create_issue", input: { title: "Crash", body: "On start." } });
    await page.locator(".mark").getByText("could not be filed").waitFor();
    github.answer = (_, serve) => serve();
    await press(page, "Retry");
    await heading(page, "Nothing needs you");
    await eventually(() => github.issues.length === 1);
  });

  it("lists all that a consent will publish, in a dialog that leaves the page live, and links what was filed", async () => {
    const github = await startGitHubStandIn();
    onTestFinished(github.close);
    const { warden, page } = await stage({ github: { token: "any", baseUrl: github.url, writeGapMs: 0 } });
    await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
    const file = (input) => warden.callTool({ agent: "lead", tool: "github_create_issue", input });
    await file({ title: "Crash", body: "On start." });
    await file({ title: "Leak", body: "After an hour.", labels: ["bug", "p1"], assignees: ["octocat"] });
    await file({ title: "Noise", body: "Never mind." });
    await press(page.locator(".mark", { hasText: "Never mind." }), "Drop");
    await heading(page, "2 things need you");

    const consent = dialog(page, "Let lead write to acme/app?");
    await press(page.locator(".mark", { hasText: "On start." }), "Give consent");
    await consent.getByText("This publishes 2 issues").waitFor();
    expect(await consent.innerText()).toMatch(/Crash.*On start.*Leak.*After an hour.*bug, p1.*octocat/s);
    await press(page, "Go back");
    expect((await warden.toolVerdicts({ agent: "lead" })).consents).toEqual([]);

    await press(page.locator(".mark", { hasText: "On start." }), "Give consent");
    await consent.getByText("This publishes 2 issues").waitFor();
    await file({ title: "Late", body: "While you read." });
    await consent.getByText("While you read.").waitFor();
    expect(await page.title()).toBe("3 things need you · Runwarden");
    await press(page, "Consent, and publish 3 issues");
    await eventually(() => github.issues.length === 3);

    await goTo(page, "Filings");
    await page.locator(".filing", { hasText: "Leak" }).getByText("Filed", { exact: true }).waitFor();
    const { number, url } = (await warden.listFilings({ all: true })).find(({ title }) => title.includes("Leak"));
    expect(await page.getByRole("link", { name: `acme/app#${number}` }).getAttribute("href")).toBe(url);
    await page.locator(".filing", { hasText: "Noise" }).getByText("Dropped", { exact: true }).waitFor();
  });
});
