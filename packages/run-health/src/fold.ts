import { maxOperations } from "./bounds.ts";
import type { EventOf, RunEvent } from "./event.ts";
import { type Draft, isClosed, isGoodProbe, isNumber, type RunFacts } from "./facts.ts";
import { addGap } from "./gaps.ts";
import { park, parkReason, resume, resumesByItself, unpark, waitsForPerson } from "./park.ts";
import { capped, keyOf } from "./text.ts";

const later = (stamp: number | null | undefined, at: number): number => (isNumber(stamp) && stamp > at ? stamp : at);

const signOfLife = (run: Draft, at: number): void => {
  run.lastAliveAt = later(run.lastAliveAt, at);
  if (!isClosed(run.status)) return;
  run.status = "running";
  run.reopened = true;
  run.endedAt = run.outcome = run.inferred = null;
};

const start = (run: Draft, at: number): void => {
  signOfLife(run, at);
  if (run.status !== "queued") return;
  run.status = "running";
  run.startedAt = later(run.startedAt, at);
  run.absences = null;
};

const activity = (run: Draft, at: number): void => {
  start(run, at);
  run.lastActivityAt = later(run.lastActivityAt, at);
  run.absences = null;
};

const instruct = (run: Draft, event: EventOf<"instruction">): void => {
  start(run, event.at);
  if (!isNumber(event.n) || event.n <= (run.instruction ?? -Infinity)) return;
  run.instruction = event.n;
  run.lastProgressAt = later(run.lastProgressAt, event.at);
  run.absences = run.fingerprint = run.repeats = null;
  unpark(run, event.at);
};

const work = (run: Draft, event: EventOf<"activity" | "operation_started" | "operation_ended">): void => {
  activity(run, event.at);
  // A parallel tool call can finish during any wait, and can go on while a question is open.
  if (event.type !== "operation_ended" && !waitsForPerson(parkReason(run))) unpark(run, event.at);
  if (event.type === "activity") {
    const fingerprint = keyOf(event.fingerprint);
    if (fingerprint) {
      run.repeats = fingerprint === run.fingerprint ? (run.repeats ?? 0) + 1 : 1;
      run.fingerprint = fingerprint;
    }
    return;
  }
  const id = keyOf(event.id);
  run.operations = run.operations?.filter((operation) => operation.id !== id) ?? [];
  if (event.type === "operation_ended") return;
  run.operations = [
    ...run.operations,
    {
      id,
      name: keyOf(event.name),
      budgetMs: isNumber(event.budgetMs) && event.budgetMs >= 0 ? event.budgetMs : null,
      since: event.at,
      spentMs: 0,
    },
  ].slice(-maxOperations);
};

const probe = (run: Draft, event: EventOf<"probe">): void => {
  if (isGoodProbe(event.result)) signOfLife(run, event.at);
  if (isClosed(run.status) || later(run.probedAt, event.at) > event.at) return;
  run.probe = event.result;
  run.probedAt = event.at;
  if (isGoodProbe(event.result)) run.absences = null;
  // An engine may exit while it waits out a limit, and a look older than its last activity proves nothing.
  if (
    event.result === "absent" &&
    !resumesByItself(parkReason(run)) &&
    later(run.lastActivityAt, event.at) === event.at
  ) {
    run.absences = [...new Set(run.absences).add(event.at)].slice(0, 2);
  }
};

const apply = (run: Draft, event: RunEvent): void => {
  switch (event.type) {
    case "queued":
    case "started":
      if (event.type === "started") start(run, event.at);
      if (event.streams) run.streams = true;
      break;
    case "heartbeat":
      signOfLife(run, event.at);
      run.heartbeats = true;
      break;
    case "instruction":
      instruct(run, event);
      break;
    case "activity":
    case "operation_started":
    case "operation_ended":
      work(run, event);
      break;
    case "parked":
      signOfLife(run, event.at);
      park(run, event);
      break;
    case "resumed":
      activity(run, event.at);
      resume(run, event);
      break;
    case "probe":
      probe(run, event);
      break;
    case "peer":
      if (!isClosed(run.status) && parkReason(run) === "peer" && event.health !== run.peerHealth) {
        run.peerHealth = event.health;
        run.peerSince = later(run.peerSince, event.at);
      }
      break;
    case "observer_gap":
      addGap(run, event.from, event.at);
      break;
    case "cancel_requested":
      if (!isClosed(run.status) && !isNumber(run.cancelRequestedAt)) run.cancelRequestedAt = event.at;
      break;
    case "ended":
      if (isClosed(run.status) && event.inferred) break;
      run.status = event.status;
      run.endedAt = isNumber(event.at) ? event.at : null;
      run.outcome = capped(event.outcome) || null;
      run.inferred = !!event.inferred;
  }
};

/**
 * Folds one event into a run's facts, without changing its arguments. Pass `undefined` for a run's first event.
 * The caller clamps `at` to its own clock. An event with no finite `at` is not evidence, unless it ends the run.
 */
export const applyRunEvent = (run: RunFacts | undefined, event: RunEvent): RunFacts => {
  if (run && isClosed(run.status) && !run.inferred) return run;
  const next: Draft = run
    ? { ...run }
    : { status: event.type === "queued" ? "queued" : "running", startedAt: isNumber(event.at) ? event.at : null };
  if (isNumber(event.at) || event.type === "ended") apply(next, event);
  return next;
};
