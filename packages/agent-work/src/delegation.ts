/** Giving an agent an objective, for the first time or after a restore. */
import { type Draft, Refusal } from "./decision.ts";
import { leaveClaim } from "./events.ts";
import { admitRun, type Capacity, logQueued } from "./queue.ts";
import { openerOf, type Run } from "./run.ts";

interface Delegation {
  readonly run: Run;
  readonly capacity: Capacity;
}

const whyNotAdmitted = (agent: string, { admission, canWork }: Capacity): Refusal | undefined => {
  if (admission.action !== "refuse") return undefined;
  const limit = canWork ? " (limit maxQueuedRuns)" : "";
  const remedy = admission.remedy ? ` To fix it: ${admission.remedy}` : "";
  return new Refusal(`${agent} cannot take work. ${admission.reason}${limit}${remedy}`);
};

/** Returns the new run's position in the queue, or null if it starts. */
export const delegate = (draft: Draft, { run, capacity }: Delegation): number | null | Refusal =>
  whyNotAdmitted(draft.claim.agent, capacity) ?? admitRun(draft, { run: logQueued(draft, run), capacity });

/** A person's word that a held run should run, though it may have before. */
export const releaseHeld = (draft: Draft, command: Delegation): number | null | Refusal => {
  draft.cause({ type: "withdraw", run: command.run.id, order: "recall" });
  return whyNotAdmitted(draft.claim.agent, command.capacity) ?? admitRun(draft, command);
};

/**
 * For each open run of a restored backup. The hub cannot know what happened after the backup, so it asks the runner,
 * and holds a run that had yet to start. One that a message opens is held with its message.
 */
export const restore = (draft: Draft, command: { readonly run: Run; readonly runner: string | undefined }): void => {
  const { run } = command;
  const runner = run.runner ?? command.runner;
  const awaitsStart = run.place.type === "starting" && run.kind === "delegation" && openerOf(run) === undefined;
  if (awaitsStart || run.place.type === "queued")
    leaveClaim(draft, draft.save({ ...run, runner, place: { type: "held" } }));
  else if (run.runner === undefined) return;
  if (runner === undefined) return;
  draft.cause({ type: "order", runner, order: { type: "recall", agent: draft.claim.agent, run: run.id } });
};
