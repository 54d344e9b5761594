import type { EventOf, RunEvent } from "./event.ts";
import { type Draft, isClosed, isGoodProbe, isNumber, type RunFacts } from "./facts.ts";
import { addGap } from "./gaps.ts";
import { park, parkReason, resume, resumesByItself, unpark, waitsForPerson } from "./park.ts";
import { capped, keyOf } from "./text.ts";

const maxOperations = 64;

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

/** Activity that shows the engine going again. It may come from a parallel tool call, so it answers no question. */
const freshActivity = (run: Draft, at: number): void => {
  activity(run, at);
  if (!waitsForPerson(parkReason(run))) unpark(run, at);
};

const begin = (run: Draft, { type, at, streams }: EventOf<"queued" | "started">): void => {
  if (type === "started") start(run, at);
  if (streams && !isClosed(run.status)) run.streams = true;
};

const handlers: { readonly [Type in RunEvent["type"]]: (run: Draft, event: EventOf<Type>) => void } = {
  queued: begin,
  started: begin,
  heartbeat(run, { at }) {
    signOfLife(run, at);
    run.heartbeats = true;
  },
  instruction(run, { at, n }) {
    start(run, at);
    if (!isNumber(n) || n <= (run.instruction ?? -Infinity)) return;
    run.instruction = n;
    run.lastProgressAt = later(run.lastProgressAt, at);
    run.absences = run.fingerprint = run.repeats = null;
    unpark(run, at);
  },
  activity(run, event) {
    freshActivity(run, event.at);
    const fingerprint = keyOf(event.fingerprint);
    if (!fingerprint) return;
    run.repeats = fingerprint === run.fingerprint ? (run.repeats ?? 0) + 1 : 1;
    run.fingerprint = fingerprint;
  },
  operation_started(run, { at, id, name, budgetMs }) {
    freshActivity(run, at);
    const operation = {
      id: keyOf(id),
      name: capped(name, 256),
      budgetMs: isNumber(budgetMs) && budgetMs >= 0 ? budgetMs : null,
      since: at,
      spentMs: 0,
    };
    const others = run.operations?.filter((open) => open.id !== operation.id) ?? [];
    run.operations = [...others, operation].slice(-maxOperations);
  },
  operation_ended(run, event) {
    activity(run, event.at);
    const id = keyOf(event.id);
    run.operations &&= run.operations.filter((open) => open.id !== id);
  },
  parked(run, event) {
    signOfLife(run, event.at);
    park(run, event);
  },
  resumed(run, event) {
    activity(run, event.at);
    resume(run, event);
  },
  peer(run, { at, health }) {
    if (isClosed(run.status) || parkReason(run) !== "peer" || health === run.peerHealth) return;
    run.peerHealth = health;
    run.peerSince = later(run.peerSince, at);
  },
  probe(run, { at, result }) {
    if (isGoodProbe(result)) signOfLife(run, at);
    if (isClosed(run.status) || later(run.probedAt, at) > at) return;
    run.probe = result;
    run.probedAt = at;
    if (isGoodProbe(result)) run.absences = null;
    // An engine may exit while it waits out a limit, and a look older than its last activity proves nothing.
    if (result === "absent" && !resumesByItself(parkReason(run)) && later(run.lastActivityAt, at) === at) {
      run.absences = [...new Set(run.absences).add(at)].slice(0, 2);
    }
  },
  observer_gap(run, { from, at }) {
    addGap(run, from, at);
  },
  cancel_requested(run, { at }) {
    if (!isClosed(run.status) && !isNumber(run.cancelRequestedAt)) run.cancelRequestedAt = at;
  },
  ended(run, { at, status, inferred, outcome }) {
    if (inferred && isClosed(run.status)) return;
    run.status = status;
    run.endedAt = isNumber(at) ? at : null;
    run.outcome = capped(outcome) || null;
    run.inferred = !!inferred;
  },
};

const handle = <Type extends RunEvent["type"]>(run: Draft, type: Type, event: EventOf<Type>): void =>
  handlers[type]?.(run, event);

/**
 * Folds one event into a run's facts, without changing its arguments. Pass `undefined` for a run's first event.
 * The caller clamps `at` to its own clock. An event with no finite `at` is not evidence, unless it ends the run.
 */
export const applyRunEvent = (run: RunFacts | undefined, event: RunEvent): RunFacts => {
  if (run && isClosed(run.status) && !run.inferred) return run;
  const stamped = isNumber(event.at);
  const next: Draft = run
    ? { ...run }
    : { status: event.type === "queued" ? "queued" : "running", startedAt: stamped ? event.at : null };
  if (stamped || event.type === "ended") handle(next, event.type, event);
  return next;
};
