/** Runs that report for themselves: a wrapped command, a pipeline, any host's own kind. */
import {
  isBeyondListed,
  isListed,
  isRoutine,
  newRun,
  type Run,
  titleOf,
  withProgress,
  withReceived,
  withUsage,
} from "@runwarden/agent-work";
import { type Input, limits, type Output } from "@runwarden/protocol";
import type { ReportedEvent } from "@runwarden/protocol/internal";
import { isOpen, type RunEvent } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { findAgent, findRun, requireOwner, requireVoice } from "../agents/access.ts";
import { addUsage, type Usage } from "../agents/usage.ts";
import { heartbeatEveryMs } from "../kernel/settings.ts";
import { type Reader, type Step, type Steps, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { cardOf } from "./cards.ts";
import { onRun } from "./commit.ts";

/** What the owner reports under the name of an agent that a runner added is none of that agent's, or that runner's. */
const serialFor = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  name: string | undefined,
): Steps<Run["agentSerial"]> {
  if (name === undefined) return undefined;
  const agent = yield* read.get("agents", name);
  return !agent || (principal.kind === "owner" && agent.addedBy !== undefined) ? null : agent.serial;
});

/** The run that an event is about. What describes it is set by the first event that says. */
const runOf = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  reported: ReportedEvent,
  at: number,
): Steps<Run> {
  const known = yield* tx.get("runs", reported.run);
  if (!known) {
    const agent = reported.agent ?? (principal.kind === "agent" ? principal.name : undefined);
    const run = newRun(reported.run, at, { ...reported, agent, agentSerial: yield* serialFor(tx, principal, agent) });
    return reported.event.type === "queued" ? run : { ...run, facts: { ...run.facts, status: "running" } };
  }
  const agent = known.agent === undefined && principal.kind === "owner" ? reported.agent : undefined;
  return {
    ...known,
    ...(agent !== undefined && { agent, agentSerial: yield* serialFor(tx, principal, agent) }),
    kind: known.kind === "run" ? (reported.kind ?? known.kind) : known.kind,
    title: known.title ?? titleOf(reported.title),
    maxInstructions: known.maxInstructions ?? reported.maxInstructions,
  };
});

/** A gap keeps its length, however wrong the reporter's clock is. */
const stamped = ({ event, ageMs, at: own }: ReportedEvent, at: number): RunEvent =>
  event.type === "observer_gap" && ageMs !== undefined && own !== undefined
    ? { ...event, at, from: event.from + at - own }
    : { ...event, at };

/** Epoch seconds, read as milliseconds, fall in 1970 and would stall or excuse a run. A virtual clock may be there. */
const timeFault = (time: number, now: number): string | undefined => {
  if (time >= 1e9 && time < 1e11 && now >= 1e12) return "looks like epoch seconds. Give milliseconds.";
  return Math.abs(time - now) > limits.eventDistanceMs
    ? "is over ten years from now (limit eventDistanceMs)."
    : undefined;
};

/** With an age, `at` and `from` are on the reporter's own clock, which may be anywhere, so only the age is judged. */
const faultInTimes = ({ at, ageMs }: ReportedEvent, event: RunEvent, now: number): string | undefined => {
  const faultIn = (field: string, time: number | undefined, given = time): string | undefined => {
    const fault = time === undefined ? undefined : timeFault(time, now);
    return fault && `${field}: ${given} ${fault}`;
  };
  const ownFault = ageMs === undefined ? faultIn("at", at) : faultIn("ageMs", now - ageMs, ageMs);
  if (event.type === "observer_gap") return ownFault ?? faultIn("event.from", event.from);
  return event.type === "parked" ? (ownFault ?? faultIn("event.until", event.until)) : ownFault;
};

/** The log refuses a repeat by its key, `run/source/seq`. Once that is deleted, this must. */
const wasPruned = (run: Run, { source, seq }: ReportedEvent): boolean =>
  run.pruned?.upTo.some((newest) => newest.source === source && seq <= newest.seq) ?? false;

const keyOf = ({ run, source, seq }: ReportedEvent): string => `${run}/${source}/${seq}`;

/** The log is asked only about a number that the run's own lists leave in doubt. */
const isRepeat = (tx: Tx, run: Run, reported: ReportedEvent): Step<boolean> => {
  const { received = [], hasUnlistedNumbers } = run;
  if (isListed(received, reported, isRoutine(reported.event)) || wasPruned(run, reported)) return Effect.succeed(true);
  if (!hasUnlistedNumbers && isBeyondListed(received, reported)) return Effect.succeed(false);
  return Effect.map(tx.get("events", keyOf(reported)), (logged) => logged !== undefined);
};

export const storeEvents = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  events: ReadonlyArray<ReportedEvent>,
): Steps<Output<"report">> {
  const stopping = new Set<string>();
  let stored = 0;
  for (const reported of events) {
    const at = Math.min(reported.ageMs === undefined ? (reported.at ?? tx.now) : tx.now - reported.ageMs, tx.now);
    const event = stamped(reported, at);
    const fault = faultInTimes(reported, event, tx.now);
    if (fault) return yield* fail("invalid", `Run ${reported.run}: ${fault}`);
    let run = yield* runOf(tx, principal, reported, at);
    yield* requireVoice(tx, principal, run);
    if (event.type === "answered") yield* requireOwner(principal, "report an answer");
    if (!(yield* isRepeat(tx, run, reported))) {
      const received = withReceived(run.received ?? [], reported);
      const needsNoKey = isRoutine(event) && isListed(received, reported, true);
      run = yield* onRun(tx, {
        type: "report",
        run: { ...run, received },
        event,
        key: needsNoKey ? undefined : keyOf(reported),
        byAgent: principal.kind === "agent",
      });
      stored += 1;
    }
    if (run.facts.cancelRequestedAt && isOpen(run.facts.status)) stopping.add(run.id);
    else stopping.delete(run.id);
  }
  const repeated = events.length - stored;
  return { stored, repeated, stopping: [...stopping], heartbeatEveryMs: heartbeatEveryMs(tx.hub.settings) };
});

/** Its span takes no stack trace, which would be a twentieth of the cost of a heartbeat. */
export const report = (principal: Principal, { events }: Input<"report">): UseCase<Output<"report">> =>
  transact((tx) => storeEvents(tx, principal, events), { turn: `run:${events[0]?.run}` }).pipe(
    Effect.withSpan("report", undefined, { captureStackTrace: false }),
  );

export const setProgress = Effect.fn("setProgress")(function* (principal: Principal, input: Input<"setProgress">) {
  const body = Effect.fnUntraced(function* (tx: Tx): Steps<Output<"setProgress">> {
    const run = yield* findRun(tx, principal, input.run);
    yield* requireVoice(tx, principal, run);
    const next = withProgress(run, input.text);
    if (next !== run) tx.put("runs", run.id, next);
    return cardOf(tx, next);
  });
  return yield* transact(body, { turn: `run:${input.run}` });
});

export const recordUsage = (tx: Tx, agent: string, usage: Partial<Usage>): Step<void> =>
  Effect.map(tx.get("usage", agent), (known) =>
    tx.put("usage", agent, { agent, window: addUsage(known?.window, usage, tx.now) }),
  );

export const reportUsage = Effect.fn("reportUsage")(function* (principal: Principal, input: Input<"reportUsage">) {
  const body = Effect.fnUntraced(function* (tx: Tx): Steps<Output<"reportUsage">> {
    const run = input.run === undefined ? undefined : yield* findRun(tx, principal, input.run);
    if (run) {
      yield* requireVoice(tx, principal, run);
      tx.put("runs", run.id, withUsage(run, input));
      if (!(yield* tx.get("agents", input.agent))) return { message: `Recorded usage of run ${run.id}.` };
    }
    const { name, serial } = yield* findAgent(tx, principal, input.agent);
    yield* requireVoice(tx, principal, { agent: name, agentSerial: serial });
    yield* recordUsage(tx, name, input);
    return { message: `Recorded usage of ${name}.` };
  });
  return yield* transact(body, { turn: `agent:${input.agent}` });
});
