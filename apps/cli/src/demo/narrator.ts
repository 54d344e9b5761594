/** Tells what is done, prints what the system answered, and keeps the score. */
import { setTimeout as delay } from "node:timers/promises";
import type { Line } from "../terminal/output.ts";

export interface Check {
  readonly expected: string;
  /** The system's own words. */
  readonly answered: string;
  readonly right: boolean;
}

export interface Narrator {
  readonly checks: ReadonlyArray<Check>;
  readonly tell: (what: string) => void;
  readonly check: (expected: string, right: boolean, answered: string | null | undefined) => void;
  /** The first look that is `settled`, or the last one when patience runs out. Judging it is the caller's job. */
  readonly watch: <Seen>(look: () => Promise<Seen>, settled: (seen: Seen) => boolean) => Promise<Seen>;
}

const patienceMs = 30_000;
const lookEveryMs = 100;

export const makeNarrator = (print: (lines: Array<Line>) => void, signal: AbortSignal): Narrator => {
  const checks: Array<Check> = [];
  return {
    checks,
    tell: (what) => print([["   ", what]]),
    check: (expected, right, words) => {
      const answered = words || "(nothing)";
      checks.push({ expected, answered, right });
      print([
        ["   ", right ? ["green", "✓ "] : ["red", "✗ WRONG, expected: "], expected],
        ["     ", ["dim", answered]],
      ]);
    },
    watch: async (look, settled) => {
      const deadline = performance.now() + patienceMs;
      for (;;) {
        const seen = await look();
        if (settled(seen) || performance.now() > deadline) return seen;
        await delay(lookEveryMs, undefined, { signal });
      }
    },
  };
};
