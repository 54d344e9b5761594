/** `run --format`: passes a command's output on unchanged, and reads it as an engine's events on the way. */
import { write } from "node:fs";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { makeHeadlessReader, makeLineDecoder } from "@runwarden/engine-protocols/driving";
import { makeObserver } from "@runwarden/engine-protocols/plain";
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";
import { hasCode } from "../command-line/failure.ts";
import type { Usage } from "./reporter.ts";

export interface EngineWork {
  /** Why the work has failed, whatever the exit code. */
  readonly failure: string | undefined;
  readonly answer: string;
  readonly usage: Usage;
}

/** What the command left running can hold its output open for ever, so after its exit a silence this long ends it. */
const drainMs = 250;

/** Not `process.stdout`, which would stop the heartbeats while a slow reader holds it up. */
const passOn = async (chunk: Buffer): Promise<void> => {
  for (let written = 0; written < chunk.length; ) {
    try {
      written += (await promisify(write)(1, chunk.subarray(written))).bytesWritten;
    } catch (error) {
      if (!hasCode(error, "EAGAIN")) throw error;
      await delay(10);
    }
  }
};

/** Resolves once all is passed on. If the reader goes away, `output` is closed, so the command finds that out. */
const relay = async (output: Readable, exited: Promise<unknown>, read: (text: string) => void): Promise<void> => {
  const decoder = new TextDecoder();
  let waitingSince: number | undefined;
  const closeWhenSilent = async (): Promise<void> => {
    await exited;
    while (!output.destroyed) {
      const silentSince = waitingSince;
      await delay(drainMs);
      if (silentSince !== undefined && silentSince === waitingSince && output.readableLength === 0) output.destroy();
    }
  };
  void closeWhenSilent();
  try {
    waitingSince = performance.now();
    for await (const chunk of output) {
      waitingSince = undefined;
      read(decoder.decode(chunk, { stream: true }));
      await passOn(chunk);
      waitingSince = performance.now();
    }
  } catch {
    // Either end was closed, which leaves nothing to pass on.
  }
  read("\n");
};

export const readEngineOutput = async (
  format: "claude" | "codex",
  output: Readable,
  exited: Promise<unknown>,
  report: (event: UnstampedRunEvent) => void,
): Promise<EngineWork> => {
  const linesIn = makeLineDecoder();
  const observe = makeObserver(format);
  const reader = makeHeadlessReader(format);
  const usage = { tokens: 0, cost: 0 };
  await relay(output, exited, (text) => {
    for (const line of linesIn(text)) {
      const events = line === "oversized" ? [{ type: "activity" } as const] : observe(line);
      // The run began with the command, and ends with it.
      for (const event of events) if (event.type !== "started" && event.type !== "ended") report(event);
    }
    for (const event of reader.read(text)) {
      if (event.type !== "usage") continue;
      usage.tokens += event.tokens;
      usage.cost += event.cost ?? 0;
    }
  });
  const { failure, answer = "" } = reader.work();
  return { failure: failure?.outcome, answer, usage };
};
