/** What a tool call tells about being stuck: whether it repeats an earlier one, and how long it may take. */
import type { EngineEvent } from "./events.ts";
import { amount, type Fields, fields, isFields, list, phrase, text } from "./json.ts";

/** A finished tool call, as any engine or hook reports it. */
export interface Call {
  /** The engine's own name for the tool. */
  readonly tool: string;
  /** Its arguments. A shell's are `{ command }`. */
  readonly input: unknown;
  /** All that came back: the output, and the error or exit code. */
  readonly result: unknown;
}

export interface Actions {
  /** The activity that follows a call's ending. Its fingerprint is a hash; its label is raw, like a `detail`. */
  readonly finished: (call: Call) => EngineEvent;
  /** The activity that follows a compaction. */
  readonly compacted: () => EngineEvent;
}

const number = String.raw`\d+(?:[.,]\d+)?`;
const timeUnit = "(?:[nuµμm]?s|secs?|(?:milli)?seconds?|m|mins?|minutes?|h|hours?)";

/** What differs between two tries that got no further. Counts, line numbers and messages are not here. */
const drift = new RegExp(
  [
    String.raw`\b\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_-]\d\d[:_-]\d\d(?:[.,_]\d+)?Z?`,
    // After a path or a colon, such digits are a line and a column.
    String.raw`(?<![\w:.])\d{1,2}:\d\d:\d\d(?:[.,]\d+)?`,
    String.raw`(?<![\w:.])\d\d:\d\d\.\d+`,
    String.raw`\b1\d{9}(?:\d{3})?\b`,
    String.raw`(?<![\w.])(?:${number} ?${timeUnit} ?){1,3}\b`,
    String.raw`\b(?:duration|elapsed|time)(?:_?ms)?["':= ]{1,4}${number}(?: ?${timeUnit}\b)?`,
    String.raw`\b(?:p?pid|process(?: id)?|session id|seed)["':=# ]{1,4}\d+`,
    String.raw`\(node:\d+\)`,
    String.raw`\bchunk id: \w+`,
    String.raw`\b0x[0-9a-f]{6,}`,
    String.raw`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,
  ].join("|"),
  "gi",
);

const temporaryName = /(?<=[\\/](?:tmp|[Tt]emp|T|pytest-of-\w{1,32})[\\/])[\w.-]+/g;
const chosenWord = /^[A-Z]?[a-z_]*\d{0,3}$/;

/** `tmp.Xq3vT9` and `build-a8Fk2p` were made up by a program. `notes2.txt` was chosen, and tells two files apart. */
const isMadeUp = (name: string): boolean =>
  /^(?:tmp[\w.]{6}|pytest-\d)/.test(name) ||
  name.split(/[.-]/).some((part) => part.length > 3 && !chosenWord.test(part));

const withoutTemporaryNames = (words: string): string =>
  words.replace(temporaryName, (name) => (isMadeUp(name) ? "" : name));

const withoutDrift = (words: string): string => withoutTemporaryNames(words).replace(drift, "");

/** The model words these afresh for each try of one command, or raises them when it times out. */
const driftingArgument = /^(?:description|justification|timeout(?:_?ms)?|yield_time_ms|max_output_tokens)$/i;
const driftingResult = /^(?:(?:total)?duration|elapsed|wall_?time|timestamp|pid$|process_?id$|tool_use_id$)/i;
const deepestValue = 32;

/** 32-bit FNV-1a. A fingerprint is only compared with its neighbours. */
const hashText = (hash: number, words: string): number => {
  let next = hash;
  for (let at = 0; at < words.length; at++) next = Math.imul(next ^ words.charCodeAt(at), 0x01000193);
  return Math.imul(next ^ words.length, 0x01000193);
};

/** The texts of a JSON value, whatever the order of its keys. */
const textsIn = (value: unknown, skipped?: RegExp, depth = 0): Array<string> => {
  if (typeof value !== "object" || value === null) return [String(value)];
  if (depth > deepestValue) return [];
  return Object.entries(value)
    .filter(([key, inner]) => inner !== undefined && !skipped?.test(key))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, inner]) => [key, ...textsIn(inner, skipped, depth + 1)]);
};

/** A `description` beside no command, prompt or path may be the very thing that the call writes. */
const actionIn = (input: unknown): unknown => {
  if (!isFields(input) || subjectOf(input) === undefined) return input;
  return Object.fromEntries(Object.entries(input).filter(([key]) => !driftingArgument.test(key)));
};

/** A duration or a time in the arguments stays: an edit from `100ms` to `200ms` is a new action. */
const fingerprintOf = ({ tool, input, result }: Call): string => {
  const texts = [
    tool,
    ...textsIn(actionIn(input)).map(withoutTemporaryNames),
    ...textsIn(result, driftingResult).map(withoutDrift),
  ];
  return (texts.reduce(hashText, 0x811c9dc5) >>> 0).toString(16).padStart(8, "0");
};

const commandIn = ({ command, cmd }: Fields): string | undefined =>
  text(command) ?? text(cmd) ?? text(phrase(...list(command)));

const subjectOf = (input: Fields): string | undefined => {
  const { file_path, filePath, notebook_path, pattern, path, url, query, prompt } = input;
  return (
    commandIn(input) ?? [file_path, filePath, notebook_path, pattern, path, url, query, prompt].map(text).find(Boolean)
  );
};

const labelOf = ({ tool, input }: Call): string => commandIn(fields(input)) ?? phrase(tool, subjectOf(fields(input)));

const waitingTool =
  /^(?:BashOutput|TaskOutput|AgentOutputTool|Monitor|ScheduleWakeup)$|(?:^|[\s._])(?:sleep|wait)(?:$|_)/i;
const waitingCommand = /(?:^|[;&|(\n]|\bdo\b|\s-l?c\s)[\s"']{0,8}(?:sleep|Start-Sleep)\s/;

const isDeclaredWait = ({ tool, input }: Call): boolean => {
  // Codex polls a running command by writing nothing to it.
  if (tool === "write_stdin") return !fields(input).chars;
  return waitingTool.test(tool) || waitingCommand.test(commandIn(fields(input)) ?? "");
};

const mostRemembered = 1_000;

/**
 * The fingerprints of one session. An agent that compacts, reads the same files again and compacts again is in a cycle
 * of any length. So a call that only redoes one from before the last compaction has no fingerprint, and compactions
 * with nothing new between them share theirs.
 */
export const makeActions = (): Actions => {
  let beforeCompaction = new Set<string>();
  let sinceCompaction = new Set<string>();
  let newActions = 0;

  const finished: Actions["finished"] = (call) => {
    const label = labelOf(call);
    // No two waits are alike, so that the polls between them are no cycle either.
    if (isDeclaredWait(call)) return { type: "activity", fingerprint: `wait ${++newActions}`, label };
    const fingerprint = fingerprintOf(call);
    if (sinceCompaction.size < mostRemembered) sinceCompaction.add(fingerprint);
    if (beforeCompaction.delete(fingerprint)) return { type: "activity", label };
    newActions++;
    return { type: "activity", fingerprint, label };
  };

  const compacted: Actions["compacted"] = () => {
    beforeCompaction = sinceCompaction;
    sinceCompaction = new Set();
    return { type: "activity", fingerprint: `compaction ${newActions}`, label: "compaction" };
  };

  return { finished, compacted };
};

const fileTool = /^(?:read|write|edit|multiedit|notebookedit|glob|grep|ls|apply_patch)$/i;
const fileToolBudgetMs = 120_000;
/** Another tool's `timeout` may be in seconds. */
const timesOutInMs = /^(?:bash|powershell|taskoutput)$/i;

/** The time that a call declares, or two minutes for a file tool. Without one, the policy's budget applies. */
export const budgetOf = (tool: string, input: unknown): number | undefined => {
  if (fileTool.test(tool)) return fileToolBudgetMs;
  const { timeout, timeout_ms, timeoutMs } = fields(input);
  return amount(timeout_ms ?? timeoutMs ?? (timesOutInMs.test(tool) ? timeout : undefined)) || undefined;
};
