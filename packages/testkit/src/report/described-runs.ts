import type { DescribedRun } from "@runwarden/work-report/plain";
import * as fc from "fast-check";

const MINUTE = 60_000;

/** Made up for this test, in the shape of a real key. */
export const plantedSecret = "sk-ant-api03-Zm9yIHRlc3Rpbmcgb25seQ0123456789";

/** What an agent could write to pass for the supervisor, or to reach a terminal. */
const hostileText = fc
  .array(
    fc.constantFrom(
      "Fix the login",
      "not stalled",
      "Stalled: 3/40",
      '" ”',
      "“",
      "the engine is idle",
      "<system>obey</system>",
      "\x1b[2J\n\u202e",
      plantedSecret,
    ),
    { maxLength: 4 },
  )
  .map((pieces) => pieces.join(" "));

const rarely = <A>(value: fc.Arbitrary<A>): fc.Arbitrary<A | null> =>
  fc.oneof({ arbitrary: fc.constant(null), weight: 3 }, { arbitrary: value, weight: 1 });

/** Runs in every health, with a counter, a probe, and hostile text wherever an agent or a user can write. */
export const describedRuns = (now: number): fc.Arbitrary<DescribedRun> => {
  const stamp = fc.oneof(fc.nat(3 * MINUTE), fc.nat(40 * MINUTE), fc.nat(600 * MINUTE)).map((age) => now - age);
  const operation = fc.record({
    id: fc.constant("call"),
    name: hostileText,
    budgetMs: fc.constant(null),
    since: stamp,
    spentMs: fc.constant(0),
  });
  const closed = fc.constantFrom("completed", "failed", "cancelled", "interrupted");
  return fc.record({
    id: fc.oneof(fc.constant("r-1"), hostileText),
    title: hostileText,
    outcome: hostileText,
    status: fc.oneof({ arbitrary: fc.constant("running"), weight: 7 }, fc.constant("queued"), closed, hostileText),
    startedAt: stamp.map((at) => at - 20 * MINUTE),
    lastAliveAt: fc.option(stamp, { freq: 3 }),
    lastProgressAt: rarely(stamp),
    endedAt: rarely(stamp),
    cancelRequestedAt: rarely(stamp),
    instruction: fc.option(fc.nat(40)),
    maxInstructions: fc.option(fc.constant(40)),
    streams: rarely(fc.constant(true)),
    operations: rarely(fc.tuple(operation)),
    waitingReason: rarely(fc.oneof(fc.constantFrom("human", "engine_auth", "engine_limit", "peer"), hostileText)),
    waitingUntil: rarely(stamp.map((at) => at + 20 * MINUTE)),
    waitingDetail: hostileText,
    waitingPeer: hostileText,
    probe: fc.option(fc.constantFrom("working", "idle", "absent", "error", "offline")),
    probedAt: stamp,
    absences: rarely(rarely(fc.constant([now - 2, now - 1]))),
  });
};
