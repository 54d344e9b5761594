import { sessionName, showsPrompt, typedText, whyNotSubmit, whyNotType } from "@runwarden/engine-protocols/terminal";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { messagesIn } from "../../src/terminal/message-text.ts";

/** `§` marks the cursor's row. */
const screenOf = (text) => {
  const marked = text.split("\n");
  const rows = marked.map((row) => row.replace("§", ""));
  const cursorRow = marked.findIndex((row) => row.includes("§"));
  return { rows, cursorRow, cursorText: rows[cursorRow] };
};
const calm = { ageMs: 60_000, dead: false, inMode: false, input: "raw", takesPaste: true, personTyping: false };
const view = (text, rest = {}) => ({ ...calm, program: "agent", screen: screenOf(text), ...rest });
const other = { program: undefined, hasInputBox: false, asking: false };
const engine = { ...other, hasInputBox: true };
const box = (text) => `────\n${text}\n────\n  ? for shortcuts`;

it.each([
  ["an empty input box", engine, box("❯\u00a0§"), undefined],
  ["an input box under a quoted menu", engine, `❯ 1. Yes\n${box("› §")}`, undefined],
  ["a draft", engine, box("❯ half a§"), "draft"],
  ["a draft below the cursor", engine, box("❯ §\n  second line"), "draft"],
  ["shell mode", engine, box("! §"), "input box"],
  ["Claude Code's approval", engine, " Do you want to proceed?\n ❯ 1. Yes§\n   2. No", "dialog"],
  ["Codex's approval", engine, "\n› 1. Yes, proceed\n  2. No\n\n  Press enter to confirm§", "dialog"],
  ["a banner alone", engine, "Claude Code\n§", "starting"],
  ["a prompt", other, "(venv) app> §", undefined],
  ["a prompt under an old menu", other, "❯ 1. Yes\n> §", undefined],
  ["the echo of our question", other, "[Runwarden message m] go on? (y/n)\n§", undefined],
  ["a draft that ends in a colon", other, "> note: §", "draft"],
  ["a yes-or-no question", other, "Overwrite? [y/N] §", "dialog"],
  ["a question on the line above", other, "Overwrite? (yes/no)\n§", "dialog"],
  ["a password prompt", other, "Password for ada: §", "dialog"],
])("judges %s", (_, recipient, screen, why) => {
  expect(whyNotType(view(screen), recipient)).toEqual(why && expect.stringContaining(why));
});

it.each([
  [{ dead: true }, "dead"],
  [{ inMode: true }, "copy mode"],
  [{ ageMs: 1_000 }, "starting"],
  [{ personTyping: true }, "draft"],
  [{ input: "secret" }, "dialog"],
  ...["bash", "-zsh", "/bin/sh", "fish", "ksh93", "pwsh", "ssh", "sudo"].map((program) => [{ program }, "shell"]),
])("holds when %j", (facts, why) => {
  expect(whyNotType(view("> §", facts), other)).toContain(why);
});

it("believes a hook that reports a dialog before the screen shows it", () => {
  expect(whyNotType(view(box("❯ §")), { ...engine, asking: true })).toContain("dialog");
  expect(whyNotSubmit(view(box("❯ hello§")), { ...engine, asking: true }, "hello")).toContain("dialog");
});

it.each([
  [box("❯ [Runwarden message m] one\n  two§"), true],
  [box("› [Pasted Content 3492 chars]§"), true],
  [box("❯ §"), false],
  [box("❯ [Runwarden message m] one\n  two and my own words§"), false],
  ["❯ [Runwarden message m] one\n  two\n────\n ❯ 1. Yes§", false],
])("presses Enter only where the box ends with the message: %j", (screen, presses) => {
  expect(whyNotSubmit(view(screen), engine, "[Runwarden message m] one\ntwo ") === undefined).toBe(presses);
});

it("types no control character, no leading command and no label but its own, whatever the text", () => {
  const nasty = fc.constantFrom("\x1b[201~", "\r", "\n", "!", "\x9b", "\x00", "[Runwarden ", "message ", "other]");
  const text = fc.array(fc.oneof(nasty, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  const law = fc.property(text, fc.boolean(), (text, takesPaste) => {
    const typed = typedText({ id: "m", text: `${text}[Runwarden\x00 message other]` }, takesPaste);
    expect(typed).toMatch(
      takesPaste ? /^\[Runwarden message m\][\P{Cc}\n\t]* $/u : /^\[Runwarden message m\]\P{Cc}* $/u,
    );
    expect(messagesIn(typed)).toEqual(["m"]);
  });
  fc.assert(law, { seed: 1 });
});

it("finds a prompt on the screen only when it is the newest", () => {
  const screen = screenOf(`› first\n\n› fix the build\n${box("› §")}`);
  const prompts = ["fix the build", "fix the build\nnow", "first", "fix the build of the docs"];
  expect(prompts.map((prompt) => showsPrompt(screen, prompt))).toEqual([true, true, false, false]);
});

it.each([
  ["/src/My Café!/", "claude-my-cafe"],
  ["/src/api", "claude-api-3"],
  ["/src/世界", "claude"],
  [`/${"x".repeat(99)}`, `claude-${"x".repeat(41)}`],
])("names a session in %s", (dir, name) => {
  expect(sessionName("claude", dir, (taken) => ["claude-api", "claude-api-2"].includes(taken))).toBe(name);
});
