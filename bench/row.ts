import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One side of a comparison. Each call is one sample, in the row's unit. */
export type Side = () => number | Promise<number>;

export interface Row {
  readonly work: string;
  readonly against: string;
  /** A cost must stay at or under its target, a rate at or over it. A row with no target is only reported. */
  readonly measures: "cost" | "rate";
  readonly unit: string;
  /** What the target bounds: ours divided by theirs, which is the default, or ours less theirs. */
  readonly by?: "ratio" | "difference";
  readonly target?: number;
  readonly setUp: (resources: AsyncDisposableStack) => Promise<readonly [ours: Side, theirs: Side]>;
}

export const scratchFolder = (resources: AsyncDisposableStack): string =>
  resources.adopt(mkdtempSync(join(tmpdir(), "runwarden-bench-")), (dir) => rmSync(dir, { recursive: true }));

export const quantile = (samples: ReadonlyArray<number>, share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? Number.NaN;

export const elapsedMs = async (work: () => unknown): Promise<number> => {
  const began = performance.now();
  await work();
  return performance.now() - began;
};

export const perSecond = async (count: number, work: () => unknown): Promise<number> =>
  (count * 1_000) / (await elapsedMs(work));

/** `workers` loops side by side, each awaiting one task before it begins the next. */
export const inLoops = (workers: number, each: number, task: (worker: number) => Promise<unknown>): Promise<unknown> =>
  Promise.all(
    Array.from({ length: workers }, async (_, worker) => {
      for (let done = 0; done < each; done++) await task(worker);
    }),
  );
