/** Runs that report for themselves: a wrapped command, a pipeline, any host's own kind. */
import type { Input, Output, ReportedEvent } from "@runwarden/protocol";
import { isOpen, type RunEvent } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { findRun, requireVoice } from "../access.ts";
import { fail } from "../failures.ts";
import type { Principal } from "../principal.ts";
import { heartbeatEveryMs } from "../settings.ts";
import type { Run } from "../store/documents.ts";
import { type Step, type Steps, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { wasPruned } from "../watch/retention.ts";
import { recordEvent } from "./lifecycle.ts";
import { newRun, titleOf, withProgress } from "./record.ts";
import { cardOf } from "./views.ts";

const described = (known: Run | undefined, reported: ReportedEvent, at: number, principal: Principal): Run => {
  if (!known) {
    const agent = reported.agent ?? (principal.kind === "agent" ? principal.name : undefined);
    const run = newRun(reported.run, at, { ...reported, agent });
    return reported.event.type === "queued" ? run : { ...run, facts: { ...run.facts, status: "running" } };
  }
  return {
    ...known,
    agent: known.agent ?? (principal.kind === "owner" ? reported.agent : undefined),
    kind: known.kind === "run" ? (reported.kind ?? known.kind) : known.kind,
    title: known.title ?? titleOf(reported.title),
    maxInstructions: known.maxInstructions ?? reported.maxInstructions,
  };
};

/** A gap keeps its length, however wrong the reporter's clock is. */
const stamped = ({ event, ageMs, at: own }: ReportedEvent, at: number): RunEvent =>
  event.type === "observer_gap" && ageMs !== undefined && own !== undefined
    ? { ...event, at, from: event.from + at - own }
    : { ...event, at };

/** Epoch seconds, read as milliseconds, fall in 1970 and would stall or excuse a run. A virtual clock may be there. */
const looksLikeSeconds = (time: unknown, now: number): boolean =>
  typeof time === "number" && time >= 1e9 && time < 1e11 && now >= 1e12;

const checkUnits = ({ run, at, ageMs, event }: ReportedEvent, now: number): Step<void> => {
  // With an age, `at` and `from` are on the reporter's own clock, which may be anywhere.
  const ownClock = ageMs !== undefined && at !== undefined;
  const times = [
    ["at", !ownClock && at],
    ["event.from", !ownClock && event.type === "observer_gap" && event.from],
    ["event.until", event.type === "parked" && event.until],
  ];
  const wrong = times.find(([, time]) => looksLikeSeconds(time, now));
  return wrong
    ? Effect.fail(fail("invalid", `Run ${run}: ${wrong.join(": ")} looks like epoch seconds. Give milliseconds.`))
    : Effect.void;
};

/** A run that waits for its agent's claim would be a second driver if an event started it. */
const checkClaim = (tx: Tx, run: Run): Step<void> =>
  Effect.flatMap(tx.get("claims", run.agent ?? ""), (claim) =>
    claim?.queue.includes(run.id)
      ? Effect.fail(fail("refused", `Run ${run.id} is waiting for its turn, so it takes no events yet.`))
      : Effect.void,
  );

const storeEvents = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  events: ReadonlyArray<ReportedEvent>,
): Steps<Output<"report">> {
  const keys = new Set<string>();
  const stopping = new Set<string>();
  for (const reported of events) {
    yield* checkUnits(reported, tx.now);
    const at = Math.min(reported.ageMs === undefined ? (reported.at ?? tx.now) : tx.now - reported.ageMs, tx.now);
    let run = described(yield* tx.get("runs", reported.run), reported, at, principal);
    if (principal.kind !== "owner") yield* requireVoice(tx, principal, run.agent);
    if (run.admitted && run.facts.status === "queued") yield* checkClaim(tx, run);
    const key = `${run.id}/${reported.source}/${reported.seq}`;
    // Repeats are rare, so the log is read only after it has refused one.
    const known = keys.has(key) || wasPruned(run, reported.source, reported.seq);
    if (!known && !(tx.retried && (yield* tx.get("events", key)))) {
      keys.add(key);
      run = yield* recordEvent(tx, run, stamped(reported, at), key);
    }
    if (run.facts.cancelRequestedAt && isOpen(run.facts.status)) stopping.add(run.id);
    else stopping.delete(run.id);
  }
  return {
    stored: keys.size,
    repeated: events.length - keys.size,
    stopping: [...stopping],
    heartbeatEveryMs: heartbeatEveryMs(tx.hub.settings),
  };
});

export const report = (principal: Principal, { events }: Input<"report">): UseCase<Output<"report">> =>
  transact((tx) => storeEvents(tx, principal, events), `run:${events[0]?.run}`);

export const setProgress = (principal: Principal, input: Input<"setProgress">): UseCase<Output<"setProgress">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const run = yield* findRun(tx, principal, input.run);
      yield* requireVoice(tx, principal, run.agent);
      const next = withProgress(run, input.text);
      if (next !== run) tx.put("runs", run.id, next);
      return cardOf(tx, next);
    }),
    `run:${input.run}`,
  );
