/** How each event changes a run's facts. The facts stay small however many events arrive. */
import { advance, setClockBack } from "./clock-steps.ts";
import type { EventOf, RunEvent, RunEventInput } from "./event.ts";
import {
  type Draft,
  isClosed,
  isGoodProbe,
  isNumber,
  later,
  parkReason,
  type RunFacts,
  type RunRow,
  readRun,
  resumesByItself,
  waitsForPerson,
} from "./facts.ts";
import { addGap, observedMs } from "./gaps.ts";
import { addAction, noActions } from "./loops.ts";
import { readAnyTime, readTime, type TimeInput } from "./time.ts";

const maxOperations = 64;
const maxParkIds = 64;
const maxAbsences = 2;
const maxRecoveries = 16;
const maxTextLength = 4096;
const maxKeyLength = 256;
const maxLabelLength = 200;

const halfSurrogatePairAtEnd = /\p{Cs}$/u;

const trimmed = (text: string | undefined): string => String(text ?? "").trim();

const capped = (text: string | undefined, length = maxTextLength): string =>
  trimmed(text).slice(0, length).replace(halfSurrogatePairAtEnd, "");

/** A capped identifier. A hash stands for what was cut, so that two with the same beginning stay apart. */
const keyOf = (text: string | undefined): string => {
  const whole = trimmed(text);
  let hash = 0;
  for (let index = maxKeyLength; index < whole.length; index++) hash = (hash * 65_599 + whole.charCodeAt(index)) | 0;
  return capped(whole, maxKeyLength) + (hash || "");
};

const reopen = (run: Draft): void => {
  run.status = "running";
  run.reopened = true;
  run.endedAt = null;
  run.outcome = null;
  run.inferred = null;
};

const showLife = (run: Draft, at: number): void => {
  advance(run, "lastAliveAt", at);
  if (run.unreadableTime) run.unreadableTime = null;
  if (isClosed(run.status)) reopen(run);
};

const start = (run: Draft, at: number): void => {
  showLife(run, at);
  if (run.status !== "queued") return;
  run.status = "running";
  run.startedAt = later(run.startedAt, at);
  run.absences = null;
};

const showActivity = (run: Draft, at: number): void => {
  start(run, at);
  advance(run, "lastActivityAt", at);
  run.processes &&= null;
  run.absences = null;
};

const notParked = {
  waitingReason: null,
  waitingUntil: null,
  waitingSince: null,
  waitingDetail: null,
  waitingPeer: null,
  waitingIds: null,
  peerHealth: null,
  peerSince: null,
} satisfies Partial<RunFacts>;

/** Ends the park, and gives each open operation back the time that it spent parked. */
const unpark = (run: Draft, at: number): void => {
  if (parkReason(run) && run.operations) {
    const parkedAt = Math.min(run.waitingSince ?? at, at);
    run.operations = run.operations.map((operation) => ({
      ...operation,
      since: Math.max(operation.since, at),
      spentMs: operation.spentMs + observedMs(run.gaps ?? [], operation.since, parkedAt),
    }));
  }
  Object.assign(run, notParked);
};

const awaitPeer = (run: Draft, peer: string): void => {
  if (run.waitingPeer && run.waitingPeer !== peer) {
    run.peerHealth = null;
    run.peerSince = null;
  }
  run.waitingPeer = peer;
};

const park = (run: Draft, event: EventOf<"parked">): void => {
  showLife(run, event.at);
  const reason = keyOf(event.reason) || "other";
  const current = parkReason(run);
  if (waitsForPerson(current) && !waitsForPerson(reason)) return;
  // A question stays open when a sign-in is asked for on top of it, and the other way round.
  const openIds = reason === current || waitsForPerson(current) ? (run.waitingIds ?? []) : [];
  if (reason !== current) {
    unpark(run, event.at);
    run.waitingReason = reason;
    run.waitingSince = event.at;
  }
  const id = keyOf(event.id);
  const detail = capped(event.detail);
  const peer = keyOf(event.peer);
  run.waitingIds = id ? [...new Set(openIds).add(id)].slice(-maxParkIds) : openIds;
  if (event.until !== undefined) run.waitingUntil = event.until;
  if (detail) run.waitingDetail = detail;
  if (peer) awaitPeer(run, peer);
};

const resume = (run: Draft, event: EventOf<"resumed">): void => {
  showActivity(run, event.at);
  const id = keyOf(event.id);
  // The detail is the newest question's, and must not pass for that of one which is still open.
  if (id && id === run.waitingIds?.at(-1)) run.waitingDetail = null;
  run.waitingIds &&= run.waitingIds.filter((open) => open !== id);
  if (!id || !run.waitingIds?.length) unpark(run, event.at);
};

const instruct = (run: Draft, event: EventOf<"instruction">): void => {
  start(run, event.at);
  const isProgress = isNumber(event.n) && event.n > (run.instruction ?? -Infinity);
  if (!isProgress) return;
  run.instruction = event.n;
  advance(run, "lastProgressAt", event.at);
  run.absences = null;
  Object.assign(run, noActions);
  unpark(run, event.at);
};

/** New work ends any park but a wait for a person, since a parallel tool call can go on while a question is open. */
const beginWork = (run: Draft, at: number): void => {
  showActivity(run, at);
  if (!waitsForPerson(parkReason(run))) unpark(run, at);
};

const act = (run: Draft, event: EventOf<"activity">): void => {
  beginWork(run, event.at);
  const fingerprint = keyOf(event.fingerprint);
  const label = capped(event.label, maxLabelLength);
  if (label) run.lastAction = label;
  if (fingerprint) addAction(run, { fingerprint, ...(label && { label }) });
};

const startOperation = (run: Draft, event: EventOf<"operation_started">): void => {
  beginWork(run, event.at);
  const id = keyOf(event.id);
  const budgetMs = isNumber(event.budgetMs) && event.budgetMs >= 0 ? event.budgetMs : null;
  const others = (run.operations ?? []).filter((operation) => operation.id !== id);
  const detail = capped(event.detail, maxLabelLength);
  const started = { id, name: keyOf(event.name), ...(detail && { detail }), budgetMs, since: event.at, spentMs: 0 };
  run.operations = [...others, started].slice(-maxOperations);
};

/** It ends no park: a parallel tool call can finish during any wait. */
const endOperation = (run: Draft, event: EventOf<"operation_ended">): void => {
  showActivity(run, event.at);
  const id = keyOf(event.id);
  const ended = run.operations?.find((operation) => operation.id === id);
  if (ended) run.lastAction = ended.detail ?? ended.name;
  run.operations = (run.operations ?? []).filter((operation) => operation !== ended);
};

const isBefore = (at: number, stamp: number | null | undefined): boolean => isNumber(stamp) && at < stamp;

const recordProbe = (run: Draft, { result, at }: EventOf<"probe">): void => {
  if (isGoodProbe(result)) showLife(run, at);
  if (isClosed(run.status) || isBefore(at, run.probedAt)) return;
  run.probe = result;
  run.probedAt = at;
  if (isGoodProbe(result)) run.absences = null;
  // An engine may exit while it waits out a limit, and a look older than its last activity proves nothing.
  const provesAbsence = result === "absent" && !resumesByItself(parkReason(run)) && !isBefore(at, run.lastActivityAt);
  if (provesAbsence) run.absences = [...new Set(run.absences).add(at)].slice(0, maxAbsences);
};

const recordProcesses = (run: Draft, { state, at }: EventOf<"processes">): void => {
  if (isClosed(run.status) || isBefore(at, run.lastActivityAt) || isBefore(at, run.processesAt)) return;
  run.processes = state;
  run.processesAt = at;
};

const recordRecovery = (run: Draft, { step }: EventOf<"recovery">): void => {
  run.recoveries = [...(run.recoveries ?? []), step].slice(-maxRecoveries);
  // The process that had them open is gone, and will report no ending.
  if (step === "resume") run.operations = null;
};

const recordPeerHealth = (run: Draft, { health, at }: EventOf<"peer">): void => {
  if (isClosed(run.status) || parkReason(run) !== "peer" || health === run.peerHealth) return;
  run.peerHealth = health;
  run.peerSince = later(run.peerSince, at);
};

const end = (run: Draft, event: Omit<EventOf<"ended">, "at">, at: number | null): void => {
  if (isClosed(run.status) && event.inferred) return;
  run.status = event.status;
  run.endedAt = at;
  run.outcome = capped(event.outcome) || null;
  run.inferred = Boolean(event.inferred);
};

const apply = (run: Draft, event: Exclude<RunEvent, { type: "ended" }>): void => {
  switch (event.type) {
    case "queued":
      if (event.streams) run.streams = true;
      break;
    case "started":
      start(run, event.at);
      if (event.streams) run.streams = true;
      break;
    case "heartbeat":
      showLife(run, event.at);
      run.heartbeats = true;
      break;
    case "instruction":
      instruct(run, event);
      break;
    case "activity":
      act(run, event);
      break;
    case "said":
      beginWork(run, event.at);
      break;
    case "operation_started":
      startOperation(run, event);
      break;
    case "operation_ended":
      endOperation(run, event);
      break;
    case "parked":
      park(run, event);
      break;
    case "resumed":
      resume(run, event);
      break;
    case "answered":
      // The wait ends only when the run says that it has resumed.
      break;
    case "probe":
      recordProbe(run, event);
      break;
    case "processes":
      recordProcesses(run, event);
      break;
    case "recovery":
      recordRecovery(run, event);
      break;
    case "peer":
      recordPeerHealth(run, event);
      break;
    case "observer_gap":
      addGap(run, { from: event.from, to: event.at });
      break;
    case "clock_set_back":
      setClockBack(run, event.from, event.at);
      break;
    case "cancel_requested":
      if (!isClosed(run.status)) run.cancelRequestedAt ??= event.at;
      break;
  }
};

/** An event's time, or null. One that cannot be read is noted, so that the run is unknown rather than silent. */
const readEventTime = (run: Draft, value: TimeInput | undefined, clock: number): number | null => {
  const time = readTime(value, clock);
  if (time !== "unreadable") return time;
  run.unreadableTime = true;
  return null;
};

/** Reads the event's other time, if it has one, and applies it. */
const applyAt = (run: Draft, event: Exclude<RunEventInput, { type: "ended" }>, at: number): void => {
  if (event.type === "observer_gap" || event.type === "clock_set_back") {
    const from = readEventTime(run, event.from, at);
    if (from !== null) apply(run, { ...event, at, from });
  } else if (event.type === "parked") {
    const until = readTime(event.until, at);
    apply(run, { ...event, at, until: isNumber(until) ? until : undefined });
    if (until === "unreadable") run.unreadableTime = true;
  } else {
    apply(run, { ...event, at });
  }
};

/**
 * Folds one event into a run's facts, without changing its arguments. Pass `undefined` for a run's first event.
 * The caller clamps `at` to its own clock. An event with no usable `at` is not evidence, unless it ends the run.
 */
export const applyRunEvent = (row: RunRow | undefined, event: RunEventInput): RunFacts => {
  // There is no `now` here, so the facts and the event are each read against the other's time.
  const eventTime = readAnyTime(event.at);
  const known = row && readRun(row, eventTime ?? 0);
  if (known && isClosed(known.status) && !known.inferred) return known;

  const firstStatus = event.type === "queued" ? "queued" : "running";
  const run: Draft = known ? { ...known } : { status: firstStatus, startedAt: eventTime };
  const at = readEventTime(run, event.at, run.lastAliveAt ?? run.startedAt ?? 0);
  if (event.type === "ended") end(run, event, at);
  else if (at !== null) applyAt(run, event, at);
  return run;
};
