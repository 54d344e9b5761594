/** The real Claude Code, on the scripted model, answered from the status page in a real browser. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { heading, newTab, openCard, press } from "../../../apps/hub/test/page/tabs.ts";
import { fleet } from "../../e2e/fleet.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

it("shows Claude Code's command, write, edit and question whole, and gives it each answer", async () => {
  const model = await startModel();
  const claude = realEngine("claude", model, { asks: true });
  onTestFinished(model.close);
  onTestFinished(claude.remove);
  const f = await fleet({ coder: { engine: "claude", command: [claude.program], dir: claude.dir, env: claude.env } });
  onTestFinished(() => f.runner.stop());

  const file = join(claude.dir, "page.html");
  const command = "touch denied\n  touch 'also denied'";
  const options = ["SQLite", "PostgreSQL"].map((label) => ({ label, description: `Use ${label}` }));
  const ask = (question) => ({
    tool: "AskUserQuestion",
    input: { questions: [{ question, header: "Database", options, multiSelect: false }] },
  });
  model.on(
    "Build the page",
    { shell: command },
    { tool: "Write", input: { file_path: file, content: "<h1>Hello</h1>\n<p>old</p>\n" } },
    { tool: "Edit", input: { file_path: file, old_string: "<p>old</p>", new_string: "<p>new</p>" } },
    ask("Which database?"),
    ask("And for the tests?"),
    { say: "Built." },
  );
  const page = await newTab();
  await page.goto((await f.box.ok("page")).trim());
  const run = await f.delegate("coder", "Build the page");
  const question = (text) => page.locator(".question", { hasText: text });

  expect(await question("touch denied").locator("blockquote").innerText()).toContain(command);
  await press(question("touch denied"), "Deny");
  expect(await question("<h1>Hello</h1>").innerText()).toContain(file);
  expect(existsSync(file)).toBe(false);
  await press(question("<h1>Hello</h1>"), "Allow");
  expect(await question("<p>new</p>").locator("ins").last().innerText()).toContain("<p>new</p>");
  expect(await question("<p>new</p>").locator("del").last().innerText()).toContain("<p>old</p>");
  await press(question("<p>new</p>"), "Allow");
  await question("Which database?").getByRole("button", { name: "PostgreSQL" }).click();
  await question("And for the tests?").getByLabel("Your answer").fill("Whatever is fastest");
  await press(question("And for the tests?"), "Answer");

  await f.card(run, { status: "completed" });
  await heading(page, "Nothing needs you");
  expect(existsSync(join(claude.dir, "denied"))).toBe(false);
  expect(readFileSync(file, "utf8")).toBe("<h1>Hello</h1>\n<p>new</p>\n");
  const results = model.requests.at(-1).filter(({ role }) => role === "tool");
  expect(results.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining("PostgreSQL"),
    expect.stringContaining("Whatever is fastest"),
  ]);
  const sheet = await openCard(page, run);
  expect(await sheet.getByLabel("The answer").innerText()).toBe("Built.");
});
