/**
 * The transcripts are traffic of Codex 0.177.3, Claude Code 2.1.358, opencode 1.19.5, codex-acp 2.13.0 and gemini-cli
 * 0.72.0 with a scripted model, with
 * ids shortened and bulky fields removed. A line is `{in}`, `{out}` or `{restart}`.
 */
import { readdirSync, readFileSync } from "node:fs";
import { makeAcpTranslator } from "../src/acp/translator.ts";
import { makeClaudeTranslator } from "../src/claude/translator.ts";
import { makeCodexTranslator } from "../src/codex/translator.ts";

const folder = new URL("transcripts/", import.meta.url);

export const transcriptNames = readdirSync(folder).map((file) => file.replace(".jsonl", ""));

export const transcript = (name) =>
  readFileSync(new URL(`${name}.jsonl`, folder), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** How each session tells its translator of a line that it wrote. A message's id is its text, or Codex's client id. */
const engines = {
  codex: {
    make: makeCodexTranslator,
    // Some recordings steer with `turn/steer`, whose reply `replay` reshapes to that of `turn/start`.
    wrote: (translator, line) =>
      translator.sent(line.method === "turn/steer" ? { ...line, method: "turn/start" } : line),
  },
  claude: {
    make: makeClaudeTranslator,
    wrote: (translator, line) => translator.sent(line, line.message?.content),
  },
  opencode: {
    make: makeAcpTranslator,
    wrote: (translator, line) => translator.sent(line, line.params?.prompt?.[0].text),
  },
};

export const replay = (name, lines = transcript(name)) => {
  const { make, wrote } = engines[name.split("-")[0].replace("acp", "opencode")];
  let translator = make();
  const events = lines.flatMap((line) => {
    if (line.restart) translator = make();
    if (line.in) return wrote(translator, line.in) ?? [];
    const turnId = line.out?.result?.turnId;
    return line.out ? translator.received(turnId ? { ...line.out, result: { turn: { id: turnId } } } : line.out) : [];
  });
  const all = (type) => events.filter((event) => event.type === type);
  return {
    translator,
    events,
    all,
    endings: all("turn_ended").map(({ ending }) => ending),
    tokens: all("usage").reduce((sum, { tokens }) => sum + tokens, 0),
    /** Receipts, turns, questions and operations, one phrase each. */
    story: events.flatMap((event) => {
      if (event.type === "receipt") return `${event.state} ${event.message}`;
      if (event.type === "turn_ended") return `turn ${event.ending.status}`;
      if (event.type.startsWith("operation")) return `${event.name} ${event.type.replace("operation_", "")}`;
      return /^(turn|question)/.test(event.type) ? event.type : [];
    }),
  };
};

/** The transcript up to the first line that holds this text, and that line. */
export const upTo = (name, text) => {
  const lines = transcript(name);
  const last = lines.findIndex((line) => JSON.stringify(line).includes(text));
  if (last === -1) throw new Error(`${name} does not hold ${text}`);
  return lines.slice(0, last + 1);
};
