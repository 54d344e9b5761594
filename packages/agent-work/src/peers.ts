/**
 * A run that waits for the outcome of another. The hub parks it, not its runner, which would otherwise have to hear of
 * the wait before the turn ended.
 */
import { type Health, isOpen } from "@runwarden/run-health/plain";
import type { Draft } from "./decision.ts";
import { fold, parkForWait, record } from "./events.ts";
import { awaitsOf, type Run } from "./run.ts";

/** The runner is told, so that it does not run the owner's check on work that is only waiting. */
export const withAwaits = (draft: Draft, run: Run, awaits: ReadonlyArray<string>): Run => {
  const { id, agent, runner, place } = run;
  if (!("awaits" in place)) return run;
  if (runner !== undefined && agent !== undefined) {
    draft.cause({ type: "order", runner, order: { type: "awaiting", agent, run: id, waits: awaits } });
  }
  return draft.save({ ...run, place: { ...place, awaits } });
};

/** The run whose verdict this one's park depends on. */
export const awaitedPeer = ({ facts }: Run): string | undefined =>
  (isOpen(facts.status) && facts.waitingReason === "peer" && facts.waitingPeer) || undefined;

/** A run that a runner drives is parked when its turn ends. Any other says nothing of turns, and is parked now. */
export const awaitPeer = (draft: Draft, { run, peer }: { readonly run: Run; readonly peer: string }): void => {
  const waiter = withAwaits(draft, run, [...awaitsOf(run), peer]);
  if (run.runner === undefined) parkForWait(draft, waiter, draft.now);
};

export const seePeer = (draft: Draft, { run, health }: { readonly run: Run; readonly health: Health }): void => {
  if (health !== run.facts.peerHealth) fold(draft, run, { type: "peer", at: draft.now, health });
};

interface SettledOutcome {
  readonly run: Run;
  readonly peer: string;
  readonly givenUp: boolean;
}

/** The outcome wakes a run that a runner drives, as any message would. If it was given up, nothing will. */
export const stopAwaiting = (draft: Draft, { run, peer, givenUp }: SettledOutcome): void => {
  if (!awaitsOf(run).includes(peer)) return;
  const awaits = awaitsOf(run).filter((id) => id !== peer);
  const freed = withAwaits(draft, run, awaits);
  if (run.runner === undefined && awaitedPeer(run) !== undefined) {
    const resumed = fold(draft, freed, { type: "resumed", at: draft.now });
    if (awaits.length > 0) parkForWait(draft, resumed, draft.now);
  } else if (givenUp && run.place.type === "waiting" && awaits.length === 0) {
    const outcome = "The message that it waited for was dropped.";
    record(draft, freed, { type: "ended", at: draft.now, status: "interrupted", inferred: true, outcome });
  }
};
