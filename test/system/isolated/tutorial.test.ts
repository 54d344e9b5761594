/** Types the commands of docs/tutorial.md into real shells, and compares what they print with what the page says. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { diesWithTheTests } from "../../e2e/reaper.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const clone = resolve(import.meta.dirname, "../../..");
const until = (look) => vi.waitUntil(look, { timeout: 120_000, interval: 50 });

/** Each `sh` block, with its heading and the `text` block that follows it. */
const steps = readFileSync(join(clone, "docs/tutorial.md"), "utf8")
  .split(/^#+ /m)
  .flatMap((section) =>
    [...section.matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)].map(([, commands, printed]) => ({
      heading: section.split("\n")[0],
      commands,
      printed,
    })),
  );

const squeezed = (text) => text.replace(/ +/g, " ").replace(/^ | $/gm, "").trim();
const literal = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** The page's lines must come whole and one after the other. A `…` is any part of a line, or alone any lines. */
const expectPrinted = (output, printed) => {
  const pattern = (line) => (line === "…" ? "(?:.*\\n)*" : `${line.split("…").map(literal).join(".*")}\\n`);
  const lines = squeezed(printed).split("\n").map(pattern);
  expect(`${squeezed(output)}\n`, output).toMatch(new RegExp(`^${lines.join("")}`, "m"));
};

/** A shell in the clone that keeps its folder, aliases and `$?` from one block to the next. */
const openTerminal = (env) => {
  const shell = spawn("bash", ["-O", "expand_aliases"], { cwd: clone, env, detached: true });
  diesWithTheTests(shell, { group: true });
  const closed = once(shell, "close");
  onTestFinished(async () => {
    process.kill(-shell.pid, "SIGTERM");
    await closed;
  });
  let screen = "";
  shell.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  shell.stdin.write("exec 2>&1\n");
  const type = (commands) => {
    screen = "";
    shell.stdin.write(`{\n${commands}\n} </dev/null; code=$?; echo "exit code $code"; (exit $code)\n`);
  };
  const ended = () => {
    const match = /^(.*)exit code (\d+)\n$/s.exec(screen);
    return match ? { output: match[1], code: Number(match[2]) } : undefined;
  };
  const run = (commands) => {
    type(commands);
    return until(ended);
  };
  return { type, ended, run, screen: () => screen };
};

/** A reader whose engine asks before it acts, and who gives each `answer` command that `delegate` prints. */
const follow = async (engine, model, skips) => {
  const { env, home, remove } = realEngine(engine, model, { asks: true });
  onTestFinished(remove);
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Reader\nemail = reader@example.com\n");
  const [setUp, start, ...rest] = steps.filter(({ heading }) => !skips.test(heading));
  const [hub, main, side] = [openTerminal(env), openTerminal(env), openTerminal(env)];
  for (const terminal of [hub, main, side]) expect(await terminal.run(setUp.commands)).toMatchObject({ code: 0 });

  hub.type(start.commands);
  await until(() => /another terminal|exit code/.test(hub.screen()));
  expectPrinted(hub.screen(), start.printed);

  const allowed = new Set();
  const unanswered = () =>
    [...main.screen().matchAll(/\$ (runwarden answer \S+ allow)\|deny(.*)/g)]
      .map(([, answer, question]) => answer + question)
      .find((command) => !allowed.has(command));
  const runAndAllow = async (commands) => {
    main.type(commands);
    for (;;) {
      await until(() => main.ended() ?? unanswered());
      const command = unanswered();
      if (command === undefined) return main.ended();
      expect(await side.run(command)).toMatchObject({ code: 0 });
      allowed.add(command);
    }
  };

  let coderRun = "";
  for (const { commands, printed } of rest) {
    const { output, code } = await runAndAllow(commands.replace(/\bRUN\b/, coderRun));
    if (printed) expectPrinted(output, printed);
    expect(code, output).toBe(commands.includes("delegate boaster") ? 5 : 0);
    coderRun = /^(r-\w+) .* coder /m.exec(output)?.[1] ?? coderRun;
  }
  return { approvals: allowed.size };
};

const modelUnderTest = async () => {
  const model = await startModel();
  onTestFinished(model.close);
  return model;
};

const writeSlug = (body) => ({ shell: `echo 'exports.slug = (title) => ${body};' > slug.js` });
const delegate = (agent, goal) => ({ mcp: "delegate_goal", input: { agent, goal, wait: true } });

it.each([
  ["claude", /Codex|no key/],
  ["codex", /Claude|no key/],
])("takes a reader with %s from an empty folder to a verified result", async (engine, skips) => {
  const model = await modelUnderTest();
  model.on("Have coder make the tests pass", delegate("coder", "Fix slug.js"), { say: "I asked coder." });
  // The coder's cue is the page's direction, so nothing happens unless that reaches it.
  model.on(
    "delegate a review of your change",
    writeSlug('title.toLowerCase().match(/[a-z0-9]+/g).join("-")'),
    { shell: "node --test" },
    delegate("reviewer", "Review slug.js"),
    { say: "I fixed slug.js, and asked for a review." },
  );
  model.on("Review slug.js", { shell: "git diff" }, { say: "The change is sound." });
  model.on("The change is sound.", { say: "The reviewer approved." });
  model.on("Completed, verified", { say: "The coder fixed slug.js, the reviewer approved, and the check passed." });

  const { approvals } = await follow(engine, model, skips);
  expect(approvals).toBe(engine === "claude" ? 1 : 0);
});

it("takes a reader with no key to a verified result, and calls no model", async () => {
  const model = await modelUnderTest();
  await follow("claude", model, /^[4-7]\.|Claude|Codex/);
  expect(model.requests).toEqual([]);
});
