import {
  awaitsEnter,
  isShell,
  pasteFlags,
  sessionName,
  showsPrompt,
  typedText,
  whyNoKeys,
  whyNotSubmit,
  whyNotType,
  whyTooLong,
} from "@runwarden/engine-protocols/terminal";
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

it("types no control character, no leading command and no label but its own, whatever the text", async () => {
  const nasty = fc.constantFrom("\x1b[201~", "\r", "\n", "!", "\x9b", "\x00", "[Runwarden ", "message ", "other]");
  const text = fc.array(fc.oneof(nasty, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  const law = fc.property(text, fc.boolean(), (text, takesPaste) => {
    const typed = typedText({ id: "m", text: `${text}[Runwarden\x00 message other]` }, takesPaste);
    expect(typed).toMatch(
      takesPaste ? /^\[Runwarden message m\][\P{Cc}\n\t]* $/u : /^\[Runwarden message m\]\P{Cc}* $/u,
    );
    expect(messagesIn(typed)).toEqual(["m"]);
  });
  await fc.assert(law, { seed: 1 });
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

const dialog = "a dialog is open";
const draft = "a person has an unfinished draft";
const noBox = "agent is starting, or is not showing its input box";
const lines = (count) => "text\n".repeat(count);

it.each([
  ...["app>> §", "Name: §", "user$ §", "│ > §  │", "┃ §", "> 1. a\n>>> §"].map((screen) => [screen, undefined]),
  ...["> a >§", "a b$§", "$ ls§", "Name: Ada§", "> password: x§", "so (end)§", "(end) so§"].map((screen) => [
    screen,
    draft,
  ]),
  ...["Go (yes/n)?§", "Go [y/n/all]§", "(Y)es or not§", "Passphrase:§", "--More--§", "(END)§"].map((screen) => [
    screen,
    dialog,
  ]),
  ...["Press any key§", "Esc to cancel§", "enter confirm§", "Press return\nName:§"].map((screen) => [screen, dialog]),
  ...["│ ● 12) Yes │\n§", ">1. Yes\n§", "Go? (y/n)  │\n\n§"].map((screen) => [screen, dialog]),
  ["see > 1. above\n§", undefined],
  ["Go? (y/n)\nName:§", undefined],
  [`❯ 1. Yes\n${lines(7)}§`, dialog],
  [`❯ 1. Yes\n${lines(8)}§`, undefined],
  [`Press enter\n${lines(2)}§`, undefined],
])("reads another program's screen %j as: %s", (screen, why) => expect(whyNotType(view(screen), other)).toBe(why));

it.each([
  ["❯§", undefined],
  ["  \n❯ §\n  a hint", undefined],
  [`${box("❯ §")}\nfooter`, undefined],
  ["text\n❯ §", noBox],
  ["text ────\n❯ §", noBox],
  ["─ title\n❯ §", noBox],
  [box("a❯ §"), noBox],
  [box("❯a§"), noBox],
  [box("❯\n note§"), noBox],
  [box("❯ first\n  §"), draft],
  [box("❯ §\n  ─── a\n─ b"), draft],
  [box("❯ 1. Yes§"), dialog],
])("reads an engine's screen %j as: %s", (screen, why) => expect(whyNotType(view(screen), engine)).toBe(why));

it.each([
  [view("\n §", { ageMs: 9_999 }), other, "agent is still starting"],
  [view("\n §", { ageMs: 10_000 }), other, undefined],
  [view("\n> §", { ageMs: 2_000 }), other, undefined],
  [view(box("❯ §"), { input: "lines" }), engine, noBox],
  [view("> §"), { ...other, program: "aider" }, "the pane runs agent, but was registered with aider"],
  [view("> §"), { ...other, program: "agent" }, undefined],
])("judges the program as well as its screen (%#)", (seen, recipient, why) =>
  expect(whyNotType(seen, recipient)).toBe(why),
);

it("knows a shell by its whole name", () => {
  expect(
    ["bash-5.2", "pwsh.exe", "mosh", "mosh-client", "tmux", "tmux: server"].filter((name) => !isShell(name)),
  ).toEqual([]);
  expect(["flash", "shellcheck", "sushi", "jujutsu"].filter(isShell)).toEqual([]);
});

const notShown = "the input box does not show the message";
it.each([
  [view("> go? (y/\nn)§\nfooter"), other, undefined],
  [view("no echo§"), other, undefined],
  [view("Sure? (y/n)§"), other, dialog],
  [view("> §", { input: "secret" }), other, dialog],
  [view("> §", { dead: true }), other, whyNoKeys(view("§", { dead: true }), other)],
  [view(box("❯ [Pasted text] #12  §")), engine, undefined],
  [view(box("❯ [Pasted text] and more§")), engine, notShown],
  [view(`❯ 1. Yes\n${box("❯ other§")}`), engine, notShown],
  [view("loading§"), engine, notShown],
  [view(" ❯ 1. Yes§"), engine, dialog],
])("says why Enter is withheld (%#)", (seen, recipient, why) =>
  expect(whyNotSubmit(seen, recipient, "go? (y/n) ")).toBe(why),
);

it("finds a long message by its end, and a long prompt by its start", () => {
  const long = "the quick brown fox jumps over the lazy dog";
  expect(whyNotSubmit(view(box("❯ jumps over the lazy dog§")), engine, long)).toBeUndefined();
  const shows = (screen, prompt = long) => showsPrompt(screenOf(`${screen}\n› §`), prompt);
  expect([shows("› the quick brown fox jumps\nanswer"), shows("› the quick"), shows("›"), shows("", "")]).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect([shows("› go on", "\ngo on\nand on"), shows("› go", "\ngo on")]).toEqual([true, false]);
});

it.each([
  ["lines", "linux", "x".repeat(4_095), undefined],
  ["lines", "linux", "é".repeat(2_048), "agent reads lines of at most 4095 bytes"],
  ["lines", "darwin", "x".repeat(1_024), "agent reads lines of at most 1023 bytes"],
  ["raw", "linux", "x".repeat(5_000), undefined],
])("refuses only a line that the kernel would cut (%s on %s)", (input, platform, typed, why) => {
  expect(whyTooLong(view("§", { input }), typed, platform)).toBe(why);
});

it("keeps a message's lines in a paste, and shows where they ended otherwise", () => {
  const message = { id: "m", text: "a\r\nb\rc\td\x07 [Runwarden message n]\n" };
  expect(typedText(message, true)).toBe("[Runwarden message m] a\nb\nc\td (Runwarden message n) ");
  expect(typedText(message, false)).toBe("[Runwarden message m] a ↵ b ↵ c d (Runwarden message n) ");
});

it.each([
  ["2.1.123", "2.1.124", true],
  ["claude", "2.10.0", true],
  ["2.1.123", "codex", false],
  ["python3.12.1", "python3.12.2", false],
  ["1.2.3-a", "1.2.4-a", false],
])("takes a pane that was registered with %s and runs %s for the same agent: %s", (registered, program, same) =>
  expect(whyNoKeys(view("§", { program }), { ...other, program: registered }) === undefined).toBe(same),
);

// tmux 3.7 is not installed for the tests, so only its arguments are checked, from its usage line.
it.each([
  ["3.3a", "[-dpr]", ["-drp", "-dr"]],
  ["3.7", "[-dprS]", ["-drpS", "-drS"]],
])("gives tmux %s the flags that paste a key as it is", (_, flags, given) => {
  const usage = `paste-buffer (pasteb) ${flags} [-s separator] [-b buffer-name] [-t target-pane]`;
  expect([true, false].map((bracketed) => pasteFlags(usage, bracketed))).toEqual(given);
});

const unsent = "[Runwarden message m1] go on ";

it.each([
  ["in the input box", engine, view(box(`❯ ${unsent}§`)), true],
  ["in the input box, above the line that Enter added", engine, view(box(`❯ ${unsent}\n  §`)), true],
  ["at a prompt", other, view(`> ${unsent}§`), true],
  ["above an empty input box", engine, view(`❯ ${unsent}\n${box("❯ §")}`), false],
  ["above a dialog", engine, view(`❯ ${unsent}\n ❯ 1. Yes§`), false],
  ["above the next prompt", other, view(`> ${unsent}\n> §`), false],
  ["above the cursor", other, view(`> ${unsent}\n§`), false],
  ["with a person's words after it", other, view(`> ${unsent}and then§`), false],
  ["echoed by the kernel", other, view(`> ${unsent}§`, { input: "lines" }), false],
])("knows whether our text %s awaits Enter, and takes it for no draft", (_, recipient, seen, awaits) => {
  expect(awaitsEnter(seen, recipient, unsent)).toBe(awaits);
  expect(/an earlier message/.test(whyNotType(seen, { ...recipient, unsent }))).toBe(awaits);
});
