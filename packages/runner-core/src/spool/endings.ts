/** How this runner's runs ended: what may never start again, and what to tell a hub that has lost an ending. */
import * as Schema from "effect/Schema";
import type { Collection, Records } from "./records.ts";

const Ending = Schema.Struct({
  status: Schema.Literals(["completed", "failed", "cancelled", "interrupted"]),
  outcome: Schema.String,
});
export type Ending = typeof Ending.Type;

/** A hub that has acknowledged `reportedBy` has the ending. */
const ReportedEnding = Schema.Struct({ ...Ending.fields, reportedBy: Schema.Int });

export interface Endings {
  /** `wasOpen` is false for a cancel that found its run ended, or never had it. */
  readonly record: (run: string, ending: Ending, wasOpen: boolean, reportedBy: number) => void;
  /** The run was cut off, and the hub has had it resumed. */
  readonly reopen: (run: string) => void;
  /** How a run ended that may never start again. A completed one may: the hub can park it on a peer. */
  readonly finalStatus: (run: string) => Ending["status"] | undefined;
  /** What is still known, in the order in which it was reported: a completed run may have been cancelled later. */
  readonly of: (run: string) => ReadonlyArray<Ending>;
  /** The runs whose ending a hub lacks if its newest report is `seq`. */
  readonly reportedAfter: (seq: number) => ReadonlyArray<string>;
  readonly noteReported: (run: string, reportedBy: number) => void;
}

const finalStatusesKept = 10_000;
/** Fewer, since each holds an outcome of some thousand characters. */
export const endingsKept = 1_000;

const putBounded = <A>(collection: Collection<A>, capacity: number, key: string, value: A): void => {
  collection.put(key, value);
  const [oldest] = collection.all.keys();
  if (oldest !== undefined && collection.all.size > capacity) collection.remove(oldest);
};

export const openEndings = (records: Records): Endings => {
  const finalStatuses = records.collection("final-runs", Ending.fields.status);
  const endings = records.collection("endings", ReportedEnding);

  const noteReported: Endings["noteReported"] = (run, reportedBy) => {
    const ending = endings.all.get(run);
    if (ending) endings.put(run, { ...ending, reportedBy });
  };

  return {
    record: (run, ending, wasOpen, reportedBy) => {
      if (ending.status !== "completed") putBounded(finalStatuses, finalStatusesKept, run, ending.status);
      if (wasOpen || !endings.all.has(run)) putBounded(endings, endingsKept, run, { ...ending, reportedBy });
      else noteReported(run, reportedBy);
    },
    reopen: (run) => {
      finalStatuses.remove(run);
      endings.remove(run);
    },
    finalStatus: (run) => finalStatuses.all.get(run),
    of: (run) => {
      const ending = endings.all.get(run);
      const final = finalStatuses.all.get(run);
      const known: Array<Ending> = ending ? [{ status: ending.status, outcome: ending.outcome }] : [];
      if (final === undefined || final === ending?.status) return known;
      return [...known, { status: final, outcome: "The runner no longer has this run's outcome." }];
    },
    reportedAfter: (seq) => [...endings.all].flatMap(([run, { reportedBy }]) => (reportedBy > seq ? [run] : [])),
    noteReported,
  };
};
