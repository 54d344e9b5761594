/** Runs that report for themselves: how fast their events are made durable, and what a long life costs to read. */
import { join } from "node:path";
import { createWarden, type Warden } from "runwarden";
import type { UnstampedRunEvent } from "runwarden/run-health/plain";
import { rawUpserts } from "./peers.ts";
import { elapsedMs, inLoops, perSecond, type Row, type Side, scratchFolder } from "./row.ts";

const reporters = 64;
const eventsEach = 100;
const beatMs = 30_000;
const weekMs = 7 * 24 * 60 * 60_000;
const batch = 500;

const openHub = async (resources: AsyncDisposableStack): Promise<Warden> =>
  resources.use(await createWarden({ db: join(scratchFolder(resources), "hub.db") }));

const heartbeat = (): UnstampedRunEvent => ({ type: "heartbeat" });

/** A tool call starts with one event and ends with the next. */
const operation = (seq: number): UnstampedRunEvent => {
  const id = `call-${Math.ceil(seq / 2)}`;
  const detail = `npm test -- packages/login/test/${id}.test.ts --reporter verbose`;
  return seq % 2 === 1
    ? { type: "operation_started", id, name: "Bash", detail }
    : { type: "operation_ended", id, name: "Bash", detail, exitCode: 0 };
};

/** Each reporter has a run of its own, and sends its next event once the last has been acknowledged. */
const reporting = (warden: Warden, eventOf: (seq: number) => UnstampedRunEvent): Side => {
  const sent = new Map<number, number>();
  const report = async (reporter: number): Promise<void> => {
    const seq = (sent.get(reporter) ?? 0) + 1;
    sent.set(reporter, seq);
    const { stored } = await warden.report({ run: `run-${reporter}`, source: "bench", seq, event: eventOf(seq) });
    if (stored !== 1) throw new Error("An event was taken for a repeat.");
  };
  return () => perSecond(reporters * eventsEach, () => inLoops(reporters, eventsEach, report));
};

/** Every heartbeat of those weeks is reported, with the time at which it would have come. */
const timelineAfter = async (resources: AsyncDisposableStack, weeks: number): Promise<Side> => {
  const warden = await openHub(resources);
  const startedAt = Date.now() - weeks * weekMs;
  const beats = (weeks * weekMs) / beatMs;
  for (let first = 0; first <= beats; first += batch) {
    const seqs = Array.from({ length: Math.min(batch, beats + 1 - first) }, (_, n) => first + n);
    await warden.report(
      seqs.map((seq) => ({ run: "long", source: "bench", seq, at: startedAt + seq * beatMs, event: heartbeat() })),
    );
  }
  const read = async (): Promise<void> => {
    const { stretches } = await warden.getRunTimeline({ run: "long" });
    if (stretches.length !== 1 || stretches[0]?.from !== startedAt) throw new Error("The timeline is not whole.");
  };
  const reads = 1_000;
  return async () => (await elapsedMs(() => inLoops(1, reads, read))) / reads;
};

const againstUpserts = { measures: "rate", unit: "a second", against: "raw node:sqlite upserts" } as const;

export const reportingRows: ReadonlyArray<Row> = [
  {
    ...againstUpserts,
    work: "Heartbeats acknowledged, 64 reporters",
    target: 3,
    setUp: async (resources) => [reporting(await openHub(resources), heartbeat), rawUpserts(resources)],
  },
  {
    ...againstUpserts,
    work: "Logged events (operations with details), 64 reporters",
    target: 1.5,
    setUp: async (resources) => [reporting(await openHub(resources), operation), rawUpserts(resources)],
  },
  {
    work: "The timeline of a run that has heartbeated for ten weeks",
    against: "for one",
    measures: "cost",
    unit: "ms",
    target: 2,
    setUp: async (resources) => [await timelineAfter(resources, 10), await timelineAfter(resources, 1)],
  },
];
