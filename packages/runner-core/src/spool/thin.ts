/** Shortens a backlog to what still decides a verdict, and the newest part of each log. Whatever has no quota is kept. */
import type { Report } from "@runwarden/protocol";

export interface Stamped {
  /** On the runner's clock. */
  readonly at: number;
  readonly report: Report;
}

/** Enough to show a loop. */
const recent = 32;
/** Of words and of finished operations, which are the run's log. */
export const logged = 500;
/** As many as a run's facts hold. */
const openOperations = 64;
const hourMs = 3_600_000;

/** Which reports compete for room, and how many of the newest stay. */
const quotaOf = (report: Report): readonly [kind: string, keep: number] | undefined => {
  if (report.type === "progress" || report.type === "resumes_failed") return [`${report.type} ${report.run}`, 1];
  if (report.type === "slept") return [`slept ${report.run}`, recent];
  if (report.type !== "event") return undefined;
  const { run, event } = report;
  if (event.type === "heartbeat" || event.type === "processes") return [`${event.type} ${run}`, 1];
  if (event.type === "said") return [`said ${run}`, logged];
  if (event.type === "activity") return event.fingerprint ? [`action ${run}`, recent] : [`activity ${run}`, 1];
  const asksNothing = (event.type === "parked" || event.type === "resumed") && event.id === undefined;
  return asksNothing ? [`${event.type} ${run}`, recent] : undefined;
};

const makeCounter = (): ((kind: string) => number) => {
  const counts = new Map<string, number>();
  return (kind) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return count;
  };
};

interface Operation {
  readonly run: string;
  readonly first: number;
  readonly last: number;
  /** The hub may hold it open, so its ending must arrive. */
  readonly inherited: boolean;
  readonly open: boolean;
}

/** An operation is dropped whole or keeps its first and last event, so none is left open that has ended. */
const spareOperationEvents = (backlog: ReadonlyArray<Stamped>): Set<number> => {
  const spare = new Set<number>();
  const operations = new Map<string, Operation>();
  backlog.forEach(({ report }, index) => {
    if (report.type !== "event") return;
    const { run, event } = report;
    if (event.type !== "operation_started" && event.type !== "operation_ended") return;
    const open = event.type === "operation_started";
    const before = operations.get(`${run} ${event.id}`) ?? { run, first: index, inherited: !open };
    operations.set(`${run} ${event.id}`, { ...before, last: index, open });
    spare.add(index);
  });
  const count = makeCounter();
  for (const { run, first, last, inherited, open } of [...operations.values()].sort((a, b) => b.last - a.last)) {
    if (!inherited && count(`${open} ${run}`) > (open ? openOperations : logged)) continue;
    spare.delete(first);
    spare.delete(last);
  }
  return spare;
};

/** The same length as the backlog: each place holds its report, a sum of usage, or nothing. */
export const thin = (backlog: ReadonlyArray<Stamped>): Array<Stamped | undefined> => {
  const spare = spareOperationEvents(backlog);
  const kept: Array<Stamped | undefined> = backlog.map((entry, index) => (spare.has(index) ? undefined : entry));
  const count = makeCounter();
  const sums = new Map<string, number>();
  const oldestHour = Math.floor((backlog.at(-1)?.at ?? 0) / hourMs) - 48;
  for (const [index, { at, report }] of [...backlog.entries()].reverse()) {
    const quota = quotaOf(report);
    if (quota && count(quota[0]) > quota[1]) kept[index] = undefined;
    if (report.type !== "usage") continue;
    const hour = `${report.agent} ${report.run} ${Math.max(Math.floor(at / hourMs), oldestHour)}`;
    const place = sums.get(hour) ?? index;
    sums.set(hour, place);
    const sum = kept[place];
    if (place === index || sum?.report.type !== "usage") continue;
    const { tokens, cost } = sum.report;
    kept[place] = { at: sum.at, report: { ...report, tokens: tokens + report.tokens, cost: cost + report.cost } };
    kept[index] = undefined;
  }
  return kept;
};
