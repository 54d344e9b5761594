/** How a run comes by its agent's claim. One run drives an agent at a time, and the others queue. */
import type { Admission } from "@runwarden/subordinate-connectivity/plain";
import type { Draft } from "./decision.ts";
import { fold, retire, retired } from "./events.ts";
import { awaitsOf, objectiveMessageId, type Run } from "./run.ts";

/** What connectivity and admission say of the agent right now. */
export interface Capacity {
  readonly canWork: boolean;
  /** Why it can or cannot, as a sentence. */
  readonly why: string;
  readonly admission: Admission;
  /** The runner that new work would go to. Undefined for an agent that needs none, or has none yet. */
  readonly runner: string | undefined;
}

/** The run that had the claim, if it was swept, can no longer come back. */
export const takeClaim = (draft: Draft, run: Run, runner: string | undefined, opener?: string): Run => {
  const { holder, claim } = draft;
  if (holder?.place.type === "swept") draft.save({ ...holder, place: retired });
  draft.saveClaim({ run: run.id, exchange: undefined, queue: claim.queue.filter((id) => id !== run.id) });
  return draft.save({ ...run, runner, place: { type: "starting", awaits: awaitsOf(run), opener } });
};

const start = (draft: Draft, run: Run, runner: string | undefined): void => {
  const opener = runner === undefined ? objectiveMessageId(run.id) : undefined;
  draft.cause({ type: "hand-over", run: takeClaim(draft, run, runner, opener) });
};

/** Admits a run that `admit` did not refuse. Returns its position in the queue, 1 being next, or null if it starts. */
export const admitRun = (draft: Draft, command: { readonly run: Run; readonly capacity: Capacity }): number | null => {
  const { admission, runner } = command.capacity;
  const run = draft.save({ ...command.run, runner: undefined, place: { type: "queued" } });
  if (admission.action === "start") {
    start(draft, run, runner);
    return null;
  }
  draft.saveClaim({ queue: [...draft.claim.queue, run.id] });
  draft.cause({ type: "start-next", agent: draft.claim.agent });
  return draft.claim.queue.length;
};

export const logQueued = (draft: Draft, run: Run): Run => fold(draft, run, { type: "queued", at: draft.now });

/** `run` is the head of the queue. */
export const startNext = (
  draft: Draft,
  { run, capacity }: { readonly run: Run; readonly capacity: Capacity },
): void => {
  if (!draft.driver && capacity.canWork) start(draft, run, capacity.runner);
};

/**
 * A run that its runner already has, such as a person's prompt, cannot be refused. It takes the claim if that is free,
 * or is held by a run that the runner must have lost. A run that is starting or waits for a peer keeps the claim.
 */
export const adopt = (draft: Draft, { run }: { readonly run: Run }): Run => {
  const { driver } = draft;
  if (driver && driver.place.type !== "driven") return draft.save({ ...run, place: { type: "unclaimed", awaits: [] } });
  const adopted = takeClaim(draft, run, run.runner);
  if (driver) retire(draft, driver, { why: "A newer run took its place." });
  return adopted;
};

/**
 * For a run whose start has certainly not been sent. It follows its agent to another runner, because its own may never
 * come back.
 */
export const followAgent = (draft: Draft, run: Run, { canWork, runner }: Capacity): Run =>
  canWork && runner !== undefined && runner !== run.runner ? draft.save({ ...run, runner }) : run;

/** A removed agent's swept run must not come back, least of all beside the runs of a new agent of that name. */
export const forgetAgent = (draft: Draft): void => {
  if (draft.holder) draft.save({ ...draft.holder, place: retired });
};

/** Its queue waits, since each run that started would only fail. */
export const cannotPay = (draft: Draft, { why }: { readonly why: string }): void => {
  if (!draft.claim.cannotPay) draft.saveClaim({ cannotPay: { why, at: draft.now } });
};
