/** How a person or a lead ends a run: by asking it to stop, or by taking the claim from one that is stuck. */
import { isOpen, runHealth } from "@runwarden/run-health/plain";
import { sentence } from "@runwarden/work-report/internal";
import { quote } from "@runwarden/work-report/plain";
import type { Draft } from "./decision.ts";
import { record, retire } from "./events.ts";
import { mayHaveProcess, openerOf, type Run, withRefusal } from "./run.ts";

interface Cancel {
  readonly run: Run;
  /** Whether the order or message that would start the run is in the outbox, and has certainly not been sent. */
  readonly startUnsent: boolean;
  readonly graceMs: number;
  /** The lead that asks. Undefined for the owner. */
  readonly from: string | undefined;
}

export const orderStop = (draft: Draft, { run, graceMs, from }: Omit<Cancel, "startUnsent">): void => {
  const { id, agent, runner, place } = run;
  if (agent === undefined) return;
  if (runner !== undefined) {
    draft.cause({ type: "order", runner, from, order: { type: "cancel", agent, run: id, graceMs } });
  } else if (place.type === "driven") {
    const text = `Runwarden: stop run ${id}, and report it cancelled.`;
    draft.cause({ type: "notice", to: agent, id: `m-stop-${id}`, text, run: id });
  }
};

/** A run that waits for a peer is not among these: a message that wakes it may be on its way. */
const nothingWasWritten = ({ run, startUnsent }: Cancel): boolean =>
  run.place.type === "queued" || (run.place.type === "starting" && (run.runner === undefined || startUnsent));

/** An ended run may have left a process that its runner can stop. */
export const canBeCancelled = (run: Run): boolean =>
  isOpen(run.facts.status) || (mayHaveProcess(run) && run.runner !== undefined);

const cancelEnded = (draft: Draft, command: Cancel): string => {
  const { run } = command;
  const ended = `Run ${run.id} has already ended: ${run.facts.status}.`;
  if (!canBeCancelled(run)) return ended;
  orderStop(draft, command);
  return `${ended} Its runner is told to stop whatever is left of it.`;
};

/** Returns what was done, in words. */
export const cancel = (draft: Draft, command: Cancel): string => {
  const { run } = command;
  if (!isOpen(run.facts.status)) return cancelEnded(draft, command);
  const asked = record(draft, withRefusal(run, undefined), { type: "cancel_requested", at: draft.now });
  if (nothingWasWritten(command)) {
    const opener = openerOf(run);
    if (opener !== undefined) draft.cause({ type: "give-up", message: opener, why: "Its run was cancelled." });
    record(draft, asked, { type: "ended", at: draft.now, status: "cancelled" });
    return `Run ${run.id} is cancelled. Nothing was running.`;
  }
  orderStop(draft, command);
  if (run.place.type !== "held")
    return `Run ${run.id} is stopping. It is cancelled once its process is confirmed gone.`;
  retire(draft, asked, { status: "cancelled", why: "It was cancelled while a restore held it.", released: true });
  return `Run ${run.id} will not be started. If it has been since the backup, it is stopped.`;
};

interface RefusedCancel {
  readonly run: Run;
  readonly why: string;
  readonly from: string | undefined;
}

/** The lead that asked gets a message, and the owner a mark. */
export const cancelRefused = (draft: Draft, { run, why, from }: RefusedCancel): void => {
  if (from === undefined) {
    draft.save(withRefusal(run, undefined, { order: "cancel", why, at: draft.now }));
    return;
  }
  const text = sentence(`Runwarden: the runner refused to cancel run ${run.id}: ${quote(why, 400)}`);
  draft.cause({ type: "notice", to: from, id: `m-not-stopped-${run.id}-${run.logged}`, text });
};

/** It kills nothing, and leaves the claim of a run that is working or waiting. Returns what it did, in words. */
export const unstick = (draft: Draft, { canWork }: { readonly canWork: boolean }): string | undefined => {
  const { driver, claim } = draft;
  if (claim.cannotPay) {
    draft.saveClaim({ cannotPay: undefined });
    return "Its account is taken to be able to pay again.";
  }
  if (!driver) return undefined;
  const { health, needsYouBecause } = runHealth(driver.facts, draft.now, draft.policy);
  const cannotStart = driver.place.type === "starting" && !canWork;
  const isStuck = health === "stalled" || health === "unknown" || needsYouBecause === "cancel_unconfirmed";
  if (!isStuck && !cannotStart) return `Left run ${driver.id} alone: it is ${health}.`;
  retire(draft, driver, { why: "Its claim was released by unstick.", released: true });
  return `Released the claim of run ${driver.id}, now interrupted. Nothing was killed.`;
};
