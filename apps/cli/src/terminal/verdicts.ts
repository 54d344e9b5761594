/** What `check` prints: a verdict for each run of an export, as fast as its reader takes them. */
import { createReadStream } from "node:fs";
import type { Writable } from "node:stream";
import { type Entry, ExportReader, Refusal, type Row, type StatusMap } from "@runwarden/exported-runs";
import { type RunPolicy, runHealth, sweepRun } from "@runwarden/run-health/plain";
import { sessionKindOf } from "@runwarden/session-replay";
import { cleanText, describeRun } from "@runwarden/work-report/plain";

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

const verdictLine = ({ id, agent, run }: Row, line: number, { now, json, policyFor }: CheckOptions): string => {
  const policy = policyFor(agent);
  const verdict = runHealth(run, now, policy);
  if (json) return JSON.stringify({ id, line, ...verdict, sweep: sweepRun(run, now, policy)?.status ?? null });
  const name = id === null ? `line ${line}` : cleanText(String(id), 200);
  return `${name}\t${verdict.health}\t${describeRun(run, now, { policy })}`;
};

/** Resolves once the stream has taken the text, so that a slow reader slows the input down. */
const write = async (stream: Writable, lines: Array<string>): Promise<NodeJS.ErrnoException | null | undefined> => {
  if (lines.length === 0) return null;
  const text = `${lines.splice(0).join("\n")}\n`;
  return new Promise((resolve) => stream.write(text, resolve));
};

const isSystemError = (error: unknown): error is NodeJS.ErrnoException => error instanceof Error && "syscall" in error;

/**
 * Prints one verdict for each run in an export. A run that cannot be read is named on stderr, and the rest are still
 * judged. Returns 0 if every run was read, whatever its health, and 1 if not.
 */
export const check = async (options: CheckOptions, { stdin, stdout, stderr }: CheckStreams): Promise<number> => {
  const verdicts: Array<string> = [];
  const notes: Array<string> = [];
  let refused = 0;
  let judged = 0;

  const judge = (entry: Entry): void => {
    if ("row" in entry) {
      judged++;
      verdicts.push(verdictLine(entry.row, entry.line, options));
    } else {
      refused++;
      if (refused <= maxRefusalsShown) notes.push(`line ${entry.line}: ${entry.refusal}`);
    }
  };
  const finish = async (failure?: string): Promise<number> => {
    const unwritten = await write(stdout, verdicts);
    if (unwritten && unwritten.code !== "EPIPE") return finish(`Cannot write the verdicts: ${unwritten.message}`);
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
  const reader = new ExportReader({ ...options, onNote: (note) => notes.push(note) });
  const decoder = new TextDecoder();
  let isFirstPiece = true;
  try {
    for await (const bytes of options.input === "-" ? stdin : createReadStream(options.input)) {
      const piece = decoder.decode(bytes, { stream: true });
      const session = isFirstPiece && sessionKindOf(piece);
      if (session) return finish(`This is ${session}, not an export of runs. Use: runwarden replay FILE`);
      isFirstPiece = false;
      for (const entry of reader.feed(piece)) judge(entry);
      await write(stderr, notes);
      const failure = await write(stdout, verdicts);
      if (failure?.code === "EPIPE") return finish();
      if (failure) return finish(`Cannot write the verdicts: ${failure.message}`);
    }
    for (const entry of reader.end()) judge(entry);
  } catch (error) {
    if (error instanceof Refusal) return finish(error.message);
    if (!isSystemError(error)) throw error;
    return finish(`Cannot read ${options.input}: ${error.message}. Give the path of a file, or - for stdin.`);
  }
  if (!judged && !refused) notes.push("No runs in the input.");
  return finish();
};
