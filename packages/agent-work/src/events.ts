/** What an event does to a run: to its facts, to its place, and to its agent's claim. Every event goes through here. */
import { limits } from "@runwarden/protocol";
import { applyRunEvent, isOpen, type RunEvent, type RunFacts } from "@runwarden/run-health/plain";
import { keepEnds } from "@runwarden/work-report/internal";
import { cleanLines, cleanText } from "@runwarden/work-report/plain";
import type { Draft } from "./decision.ts";
import { awaitsOf, type Place, type Run } from "./run.ts";
import { withSign } from "./steady-signs.ts";

/** Text that is compared and not read. A cut keeps both ends and the length, so that two keys stay apart. */
const boundedKey = (key: string): string => {
  const end = limits.noteCharacters / 4;
  return key.length <= limits.noteCharacters ? key : `${key.slice(0, end)}${key.length}${key.slice(-end)}`;
};

const asKey = (text: string): string => boundedKey(cleanLines(text, Number.POSITIVE_INFINITY));
const asName = (text: string): string => cleanText(text, limits.titleCharacters);
const asNote = (text: string): string => keepEnds(cleanLines(text, Number.POSITIVE_INFINITY), limits.noteCharacters);

/** An id goes back to the engine that made it, so it is only bounded. Every other text is masked too. */
const cleaners: Readonly<Record<string, (text: string) => string>> = {
  id: boundedKey,
  peer: boundedKey,
  fingerprint: asKey,
  name: asName,
  label: asName,
  by: asName,
  why: asNote,
  reason: asName,
  detail: asNote,
  outcome: asNote,
  text: asNote,
};

const cleaned = (event: RunEvent): RunEvent => {
  const texts: Record<string, string> = {};
  for (const [field, value] of Object.entries(event)) {
    const clean = cleaners[field];
    if (clean && typeof value === "string") texts[field] = clean(value);
  }
  return { ...event, ...texts };
};

export const retired: Place = { type: "retired", outlived: false, released: false };

const placeAfter = (run: Run, facts: RunFacts): Place => {
  const { place } = run;
  const open = isOpen(facts.status);
  // A run that recovery had to stop is marked, whoever else is told.
  const unheard = run.recovery?.last?.step === "stop" && facts.status !== "completed";
  if (!open && !facts.inferred) return place.type === "ended" ? place : { type: "ended", unheard };
  switch (place.type) {
    case "unclaimed":
    case "retired":
    case "ended":
      return place;
    case "queued":
    case "held":
      return open ? place : retired;
    case "starting":
    case "driven":
    case "waiting":
    case "swept": {
      if (!open) return { type: "swept", awaits: place.awaits };
      const begins = place.type === "swept" || (place.type === "starting" && facts.status === "running");
      return begins ? { type: "driven", awaits: place.awaits } : place;
    }
  }
};

/** A sign-in on top of a question leaves it open, though it cannot be answered meanwhile. */
const heldQuestions = ({ facts, asked = [] }: Run): ReadonlyArray<string> =>
  isOpen(facts.status) ? [...(facts.waitingIds ?? []), ...asked.map(({ id }) => id)] : [];

/** What is known of a question lasts as long as the question: an approval is unmasked, and an id may be used again. */
const withoutClosedQuestions = (draft: Draft, before: Run, run: Run): Run => {
  const closed = new Set(heldQuestions(before));
  for (const question of heldQuestions(run)) closed.delete(question);
  if (closed.size === 0) return run;
  for (const question of closed) draft.cause({ type: "forget-question", run: run.id, question });
  return {
    ...run,
    answers: run.answers?.filter(({ question }) => !closed.has(question)),
    asked: run.asked?.filter(({ id }) => !closed.has(id)),
    refusals: run.refusals?.filter(({ question = "" }) => !closed.has(question)),
  };
};

const withEvent = (draft: Draft, run: Run, event: RunEvent): Run => {
  const facts = applyRunEvent(run.facts, event);
  if (run.place.type === "retired" && isOpen(facts.status)) {
    return { ...run, place: { ...run.place, outlived: run.runner !== undefined } };
  }
  return withoutClosedQuestions(draft, run, { ...run, facts, place: placeAfter(run, facts) });
};

/** A reader of the log wants the first heartbeat, and the sign that starts a run, reopens it or ends its wait. */
const isNews = (before: RunFacts, after: RunFacts): boolean =>
  before.status !== after.status ||
  before.heartbeats !== after.heartbeats ||
  Boolean(before.waitingReason) !== Boolean(after.waitingReason);

/** The run that an event leaves, if the event need not be logged. */
const keptOutOfLog = (draft: Draft, run: Run, next: Run, event: RunEvent): Run | undefined => {
  if (event.type === "processes") return event.state === run.facts.processes ? next : undefined;
  const isInOrder = run.loggedUntil !== undefined && event.at >= run.loggedUntil;
  if (!isInOrder || isNews(run.facts, next.facts)) return undefined;
  const inOperation = Boolean(run.facts.operations?.length);
  const unlogged = withSign(run.unlogged ?? [], event, { policy: draft.policy, inOperation });
  return unlogged && { ...next, unlogged };
};

/**
 * Folds an event into its run, with no regard for any other record. It is logged unless it is one of a steady series
 * of bare signs of life, or a look that found the processes as they were. An event with a `key` is always logged,
 * since that key is what refuses its repeat.
 */
export const fold = (draft: Draft, run: Run, reported: RunEvent, key?: string): Run => {
  const event = cleaned(reported);
  const next = withEvent(draft, run, event);
  const quiet = key === undefined && keptOutOfLog(draft, run, next, event);
  if (quiet) return draft.save(quiet);

  const logged = run.logged + 1;
  draft.log({ run: run.id, event, after: run.unlogged, number: logged, key });
  const loggedUntil = event.type === "clock_set_back" ? event.at : Math.max(event.at, run.loggedUntil ?? event.at);
  return draft.save({ ...next, logged, loggedUntil, unlogged: undefined });
};

/** Parks a run on what the hub knows that it waits for: its oldest question, or else its oldest peer. */
export const parkForWait = (draft: Draft, run: Run, at: number): Run => {
  const [question] = run.asked ?? [];
  if (question) {
    const { id, of, detail } = question;
    return fold(draft, run, { type: "parked", at, reason: of === undefined ? "human" : "lead", id, detail });
  }
  draft.cause({ type: "look-at-peer", waiter: run.id });
  return fold(draft, run, { type: "parked", at, reason: "peer", peer: awaitsOf(run)[0] });
};

/** A swept run keeps the claim, so that it can come back until another run starts. */
export const leaveClaim = (draft: Draft, run: Run): void => {
  const { agent, run: holder, queue } = draft.claim;
  const freed = holder === run.id && run.place.type !== "swept";
  draft.saveClaim({ run: freed ? null : holder, queue: queue.filter((id) => id !== run.id) });
  draft.cause({ type: "withdraw", run: run.id, order: "start" });
  draft.cause({ type: "start-next", agent });
};

const countFailures = (draft: Draft, { id, facts }: Run): void => {
  const { count = 0, firstRun = id } = draft.claim.failures ?? {};
  if (facts.status === "failed" && !facts.inferred) draft.saveClaim({ failures: { count: count + 1, firstRun } });
  if (facts.status === "completed") draft.saveClaim({ failures: undefined });
};

const afterEnding = (draft: Draft, before: Run, run: Run): void => {
  draft.cause({ type: "announce", run });
  if (run.awaitedBy !== undefined) draft.cause({ type: "look-at-peer", waiter: run.awaitedBy });
  if (before.place.type === "unclaimed") return;
  countFailures(draft, run);
  leaveClaim(draft, run);
};

/** A turn that completes while an outcome is still owed to the run is a wait, not an ending. */
const waitsInstead = (run: Run, event: RunEvent): boolean =>
  event.type === "ended" &&
  event.status === "completed" &&
  run.runner !== undefined &&
  (run.place.type === "driven" || run.place.type === "waiting") &&
  !run.facts.cancelRequestedAt &&
  run.place.awaits.length > 0;

/** An inferred ending and the reported one that corrects it are two endings. */
const hasJustEnded = (before: RunFacts, after: RunFacts): boolean =>
  !isOpen(after.status) && (isOpen(before.status) || (before.inferred === true && !after.inferred));

/** A message waits while its run is starting, asks a question or waits out a limit. */
const letsMessagesMove = (before: RunFacts, after: RunFacts): boolean =>
  before.status !== after.status || Boolean(before.waitingReason && !after.waitingReason);

/** When a runner's run does not complete, its outcome is a cause, and no answer. */
const keepOutcome = (draft: Draft, run: Run, event: RunEvent): void => {
  if (event.type !== "ended" || event.inferred || !event.outcome || run.place.type === "ended") return;
  if (run.runner !== undefined && event.status !== "completed") return;
  draft.cause({ type: "keep-outcome", run: run.id, outcome: event.outcome });
};

const afterGivingUp = ({ gaveUp }: Run, event: RunEvent): RunEvent =>
  gaveUp !== undefined && event.type === "ended" && event.status === "completed"
    ? { ...event, status: "failed", outcome: `The agent reported that it failed: ${gaveUp}` }
    : event;

/** Returns the run as the event left it. `key` is the event's key in the log, if its reporter numbered it. */
export const record = (draft: Draft, run: Run, reported: RunEvent, key?: string): Run => {
  keepOutcome(draft, run, reported);
  const event = afterGivingUp(run, reported);
  if (waitsInstead(run, event)) {
    draft.saveClaim();
    return parkForWait(draft, { ...run, place: { type: "waiting", awaits: awaitsOf(run) } }, event.at);
  }
  const next = fold(draft, run, event, key);
  if (hasJustEnded(run.facts, next.facts)) afterEnding(draft, run, next);
  else if (next.place.type === "driven" && letsMessagesMove(run.facts, next.facts)) draft.saveClaim();
  if (event.type === "parked" && event.reason === "peer") draft.cause({ type: "look-at-peer", waiter: run.id });
  return next;
};

export interface Retirement {
  readonly why: string;
  readonly status?: "interrupted" | "cancelled";
  readonly released?: boolean;
}

/** Ends an open run whose claim must pass on. Its runner may still report the true ending, but cannot reopen it. */
export const retire = (draft: Draft, run: Run, { why, status = "interrupted", released = false }: Retirement): Run => {
  const ended = fold(draft, run, { type: "ended", at: draft.now, status, inferred: true, outcome: why });
  const next = draft.save({ ...ended, place: { type: "retired", outlived: false, released } });
  afterEnding(draft, run, next);
  return next;
};

/**
 * No work ends badly in silence. A person's own prompt, and a run that was asked to stop, surprise nobody. A run
 * that did nothing but ask a question has not done its work either.
 */
export const endingUnannounced = (draft: Draft, { run }: { readonly run: Run }): void => {
  const { facts, kind, place } = run;
  const endedBadly = place.type === "ended" && (facts.status === "failed" || facts.status === "interrupted");
  // A message that never started its run has a mark of its own.
  const wasGivenWork =
    kind === "delegation" || kind === "follow-up" || (kind === "message" && Boolean(facts.instruction));
  const caveats = run.work?.caveats ?? [];
  const onlyAsked = kind === "delegation" && caveats.includes("no_tool_used") && caveats.includes("ends_with_question");
  if ((endedBadly || onlyAsked) && wasGivenWork && !facts.cancelRequestedAt) {
    draft.save({ ...run, place: { type: "ended", unheard: true } });
  }
};

export const endingSeen = (draft: Draft, { run }: { readonly run: Run }): void => {
  if (run.place.type === "ended") draft.save({ ...run, place: { type: "ended", unheard: false } });
};
