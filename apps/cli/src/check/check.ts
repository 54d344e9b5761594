import { createReadStream } from "node:fs";
import type { Writable } from "node:stream";
import { type RunPolicy, runHealth, sweepRun } from "@runwarden/run-health/plain";
import { cleanText, describeRun } from "@runwarden/work-report/plain";
import { type JsonRecord, lineBatches, RecordSplitter } from "./records.ts";
import { Refusal, shown } from "./refusal.ts";
import { type Row, readRow } from "./row.ts";
import type { StatusMap } from "./status.ts";

export { parseStatusMap } from "./status.ts";
export { parseNow } from "./time.ts";

export interface CheckOptions {
  /** A path, or "-" for stdin. */
  readonly input: string;
  readonly now: number;
  readonly json: boolean;
  readonly assumeUtc: boolean;
  readonly statusMap: StatusMap;
  policyFor(agent: string | undefined): Partial<RunPolicy>;
}

export interface CheckStreams {
  readonly stdin: AsyncIterable<Uint8Array>;
  readonly stdout: Writable;
  readonly stderr: Writable;
}

const maxRefusalsShown = 20;
const maxKeysNamed = 200;

const verdictLine = ({ id, agent, run }: Row, line: number, { now, json, policyFor }: CheckOptions): string => {
  const policy = policyFor(agent);
  const verdict = runHealth(run, now, policy);
  if (json) return JSON.stringify({ id, line, ...verdict, sweep: sweepRun(run, now, policy)?.status ?? null });
  const name = id === null ? `line ${line}` : cleanText(String(id), 200);
  return `${name}\t${verdict.health}\t${describeRun(run, now, { policy })}`;
};

/** Resolves once the stream has taken the text, so that a slow reader slows the input down. */
const write = (stream: Writable, lines: Array<string>): Promise<NodeJS.ErrnoException | null | undefined> =>
  new Promise((resolve) => (lines.length ? stream.write(`${lines.splice(0).join("\n")}\n`, resolve) : resolve(null)));

const isSystemError = (error: unknown): error is NodeJS.ErrnoException => error instanceof Error && "syscall" in error;

/**
 * Prints one verdict for each run in an export. A run that cannot be read is named on stderr, and the rest are still
 * judged. Returns 0 if every run was read, whatever its health, and 1 if not.
 */
export const check = async (options: CheckOptions, { stdin, stdout, stderr }: CheckStreams): Promise<number> => {
  const verdicts: Array<string> = [];
  const notes: Array<string> = [];
  const unknownKeys = new Set<string>();
  let refused = 0;
  let judged = 0;

  const onUnknownKey = (key: string): void => {
    if (unknownKeys.has(key) || unknownKeys.size >= maxKeysNamed) return;
    unknownKeys.add(key);
    notes.push(`Ignoring the unknown key ${shown(key)}.`);
  };
  const rowOptions = { ...options, onUnknownKey };
  const judge = ({ line, json }: JsonRecord): void => {
    try {
      verdicts.push(verdictLine(readRow(json, rowOptions), line, options));
      judged++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (++refused <= maxRefusalsShown) notes.push(`line ${line}: ${error.message}`);
    }
  };
  const finish = async (failure?: string): Promise<number> => {
    if (failure) notes.push(failure);
    if (refused) {
      const listed = refused > maxRefusalsShown ? ` The first ${maxRefusalsShown} are listed.` : "";
      notes.push(`Refused ${refused} of ${refused + judged} runs.${listed}`);
    }
    await write(stderr, notes);
    return failure || refused ? 1 : 0;
  };

  // A failed write reaches its callback. Without a listener it would also crash the process.
  for (const stream of [stdout, stderr]) stream.on("error", () => {});
  const splitter = new RecordSplitter();
  try {
    for await (const lines of lineBatches(options.input === "-" ? stdin : createReadStream(options.input))) {
      for (const line of lines) for (const record of splitter.feed(line)) judge(record);
      await write(stderr, notes);
      const failure = await write(stdout, verdicts);
      if (failure)
        return finish(failure.code === "EPIPE" ? undefined : `Cannot write the verdicts: ${failure.message}`);
    }
    splitter.end();
  } catch (error) {
    if (error instanceof Refusal) return finish(error.message);
    if (!isSystemError(error)) throw error;
    return finish(`Cannot read ${options.input}: ${error.message}. Give the path of a file, or - for stdin.`);
  }
  if (!judged && !refused) notes.push("No runs in the input.");
  return finish();
};
