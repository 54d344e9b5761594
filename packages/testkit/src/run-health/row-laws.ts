/** The stall rules, for a host that has a table and no events. What its row cannot hold is skipped, and counted. */
import { defaultRunPolicy, isStalled, type RunFacts, type RunPolicy } from "@runwarden/run-health/plain";
import { stringify } from "fast-check";
import type { Check } from "../check.ts";
import { factsOf, runIncidents } from "./incidents.ts";
import { epoch, minute } from "./script.ts";

export interface RowHost<Row> {
  /** The row that you would hold for such a run. Read only the facts that you store. Undefined skips the run. */
  readonly toRow: (run: RunFacts) => Row | undefined;
  readonly isStalled: (row: Row, now: number) => boolean | Promise<boolean>;
  /** Your thresholds, where they are not the defaults. */
  readonly policy?: Partial<RunPolicy> | undefined;
}

export interface SkippedCase {
  readonly law: string;
  readonly minute: number;
  /** Facts on which the verdict turns, and which `toRow` did not read. None if it gave no row. */
  readonly needs: ReadonlyArray<string>;
}

/** The checks, of which a law with no case left is not one. */
export interface RowLaws extends ReadonlyArray<Check> {
  /** How many cases the checks judge. */
  readonly judged: number;
  readonly skipped: ReadonlyArray<SkippedCase>;
  /** Both counts, and the facts that the skipped cases need, ready to print. */
  readonly report: string;
}

interface Case {
  readonly run: RunFacts;
  readonly now: number;
}

interface Law {
  readonly name: string;
  readonly cases: ReadonlyArray<Case>;
}

const lawsAt = (limit: number): ReadonlyArray<Law> => {
  const muchLater = [2, 10, 1_000].map((times) => epoch + times * limit);
  const at = (times: ReadonlyArray<number>, facts: (now: number) => Partial<RunFacts>): ReadonlyArray<Case> =>
    times.map((now) => ({ now, run: { status: "running", startedAt: epoch, lastAliveAt: epoch, ...facts(now) } }));
  return [
    { name: "silence inside the limit is no stall", cases: at([epoch, epoch + limit - 1], () => ({})) },
    { name: "silence past the limit stays a stall", cases: at([epoch + limit + 1, ...muchLater], () => ({})) },
    {
      name: "a run that never showed life is judged from its start",
      cases: at([epoch + limit - 1, ...muchLater], () => ({ lastAliveAt: null })),
    },
    { name: "a run that has just shown life is not stalled", cases: at(muchLater, (now) => ({ lastAliveAt: now })) },
    { name: "a queued run is not stalled", cases: at(muchLater, () => ({ status: "queued", lastAliveAt: null })) },
    {
      name: "an ended run is not stalled",
      cases: ["completed", "failed", "cancelled", "interrupted"].flatMap((status) => at(muchLater, () => ({ status }))),
    },
    {
      name: "a run that waits for a person is not stalled",
      cases: at(muchLater, () => ({ waitingReason: "human", waitingSince: epoch })),
    },
    ...runIncidents().map(({ name, moments }) => ({
      name,
      cases: moments
        .filter(({ expected }) => expected.health)
        .map(({ events, now }) => ({ run: factsOf(events), now })),
    })),
  ];
};

const only = (run: RunFacts, keep: (fact: string) => boolean): RunFacts => ({
  status: "running",
  ...Object.fromEntries(Object.entries(run).filter(([fact]) => keep(fact))),
});

/** A case is skipped when the facts that `toRow` reads would give Runwarden's own rules the other verdict. */
const express = <Row>(
  { toRow, policy }: RowHost<Row>,
  { run, now }: Case,
): { readonly row: Row; readonly stalled: boolean } | Pick<SkippedCase, "needs"> => {
  const read = new Set<string | symbol>();
  const get = (facts: RunFacts, fact: string | symbol): unknown => {
    read.add(fact);
    return Reflect.get(facts, fact);
  };
  const row = toRow(new Proxy(run, { get }));
  if (row === undefined) return { needs: [] };
  const stalled = isStalled(run, now, policy);
  const suffice = (keep: (fact: string) => boolean): boolean => isStalled(only(run, keep), now, policy) === stalled;
  if (suffice((fact) => read.has(fact))) return { row, stalled };
  const matters = (unread: string): boolean =>
    !suffice((fact) => fact !== unread) || suffice((fact) => fact === unread || read.has(fact));
  return { needs: Object.keys(run).filter((fact) => !read.has(fact) && matters(fact)) };
};

const reportOn = (judged: number, skipped: ReadonlyArray<SkippedCase>): string => {
  const needed = skipped.flatMap(({ needs }) => needs);
  const lines = [...new Set(needed)]
    .map((fact) => ({ fact, cases: needed.filter((other) => other === fact).length }))
    .sort((a, b) => b.cases - a.cases)
    .map(({ fact, cases }) => `- ${fact} matters in ${cases}`);
  return [`Judges ${judged} cases, and skips ${skipped.length} that the row cannot express.`, ...lines].join("\n");
};

/** Holds a stall test on your own row to Runwarden's verdict under your `policy`. */
export const rowLaws = <Row>(host: RowHost<Row>): RowLaws => {
  const checks: Array<Check> = [];
  const skipped: Array<SkippedCase> = [];
  const verdicts: Array<boolean> = [];
  for (const { name, cases } of lawsAt(host.policy?.stalledAfterMs ?? defaultRunPolicy.stalledAfterMs)) {
    const expressed = cases.flatMap((one) => {
      const found = { ...express(host, one), now: one.now, minute: Number(((one.now - epoch) / minute).toFixed(2)) };
      if ("row" in found) return [found];
      skipped.push({ law: name, minute: found.minute, needs: found.needs });
      return [];
    });
    if (expressed.length === 0) continue;
    verdicts.push(...expressed.map(({ stalled }) => stalled));
    const run = async (): Promise<void> => {
      for (const { row, now, minute, stalled } of expressed) {
        const answer = await host.isStalled(row, now);
        if (answer !== stalled)
          throw new Error(`At minute ${minute}: expected ${stalled}, got ${answer}, for ${stringify(row)}`);
      }
    };
    checks.push({ name, run });
  }
  const report = reportOn(verdicts.length, skipped);
  checks.push({
    name: "the row can express a stalled run, and one that is not",
    run() {
      if (new Set(verdicts).size < 2) throw new Error(report);
    },
  });
  return Object.assign(checks, { judged: verdicts.length, skipped, report });
};
