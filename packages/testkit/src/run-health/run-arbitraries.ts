import type { RunEvent, RunFacts, UnstampedRunEvent } from "@runwarden/run-health/plain";
import * as fc from "fast-check";
import { factsOf, type RunTimeline } from "./incidents.ts";
import { epoch, minute } from "./script.ts";

const shortSpans = [0, 0.5, 1, 1.5, 5];
const longSpans = [15, 30, 35, 180, 360];

/** Durations on, and a millisecond to either side of, the default thresholds: that is where rules go wrong. */
const near = (minutes: ReadonlyArray<number>): fc.Arbitrary<number> =>
  fc
    .tuple(fc.constantFrom(...minutes), fc.integer({ min: -1, max: 1 }))
    .map(([span, offset]) => Math.max(0, span * minute + offset));

export const span: fc.Arbitrary<number> = near([...shortSpans, ...longSpans]);

const id = fc.constantFrom("a", "b", "c");
const reason = fc.constantFrom("engine_limit", "platform_interrupt", "human", "engine_auth", "peer", "review");

const event = <const Type extends string, Fields extends object>(
  type: Type,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
): fc.Arbitrary<Fields & { type: Type }> => fc.record(fields).map((values) => ({ ...values, type }));

/** `until` and `from` are durations here, and become times when the event is stamped. */
const midRun: fc.Arbitrary<UnstampedRunEvent> = fc.oneof(
  { weight: 3, arbitrary: event("heartbeat", {}) },
  event("started", {}),
  event("instruction", { n: fc.nat(5) }),
  event("activity", {}),
  event("activity", { fingerprint: id }),
  event("operation_started", { id, name: id }),
  event("operation_started", { id, name: id, budgetMs: span }),
  event("operation_ended", { id }),
  fc.oneof(event("parked", { reason }), event("parked", { reason, id }), event("parked", { reason, until: span })),
  fc.oneof(event("resumed", {}), event("resumed", { id })),
  event("peer", { health: fc.constantFrom("working", "waiting", "stalled", "unknown", "ended") }),
  {
    weight: 3,
    arbitrary: event("probe", { result: fc.constantFrom("absent", "working", "idle", "error", "offline") }),
  },
  event("observer_gap", { from: span }),
  fc.oneof(
    event("cancel_requested", {}),
    event("ended", {
      status: fc.constantFrom("completed", "failed", "cancelled", "interrupted"),
      inferred: fc.boolean(),
    }),
  ),
);

const stamp = (unstamped: UnstampedRunEvent, at: number): RunEvent => {
  if (unstamped.type === "observer_gap") return { ...unstamped, at, from: at - unstamped.from };
  if (unstamped.type === "parked" && unstamped.until !== undefined) {
    return { ...unstamped, at, until: at + unstamped.until };
  }
  return { ...unstamped, at };
};

/** At least one event, in time order, and a moment at or after the last. */
export const runTimelines: fc.Arbitrary<RunTimeline> = fc
  .record({
    first: fc.record({ type: fc.constantFrom("started", "started", "queued"), streams: fc.boolean() }),
    steps: fc.array(fc.tuple(fc.oneof(near(shortSpans), span), midRun), { maxLength: 24 }),
    wait: span,
  })
  .map(({ first, steps, wait }) => {
    let at = epoch;
    const events = [stamp(first, at)];
    for (const [delay, next] of steps) {
      at += delay;
      events.push(stamp(next, at));
    }
    return { events, now: at + wait };
  });

const past = span.map((ago) => epoch - ago);
const column = fc.oneof(
  { weight: 4, arbitrary: past },
  fc.constantFrom(undefined, null, Number.NaN, Infinity, epoch / 1000, epoch + minute, epoch + minute + 1),
);

const rows: fc.Arbitrary<RunFacts> = fc.record(
  {
    status: fc.constantFrom("running", "running", "running", "queued", "completed", "interrupted", "paused", ""),
    startedAt: column,
    lastAliveAt: column,
    lastProgressAt: column,
    waitingReason: fc.oneof(reason, fc.constantFrom(null, "", " ")),
    waitingUntil: fc.oneof(
      column,
      span.map((ahead) => epoch + ahead),
    ),
    waitingSince: column,
    cancelRequestedAt: column,
  },
  { requiredKeys: ["status"] },
);

/** Facts and a moment to judge them at: folded timelines, and rows of a host's table with their unusable stamps. */
export const runFacts: fc.Arbitrary<{ readonly run: RunFacts; readonly now: number }> = fc.oneof(
  runTimelines.map(({ events, now }) => ({ run: factsOf(events), now })),
  rows.map((run) => ({ run, now: epoch })),
);
