/** A run that waits for another. The hub, which sees both, tells the waiting run how its peer is. */
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import type { Run } from "../store/documents.ts";
import type { Step, Steps, Tx } from "../store/transaction.ts";
import { foldEvent } from "./record.ts";
import { verdictOf } from "./views.ts";

export const refreshPeer = (tx: Tx, run: Run): Step<Run> => {
  const { status, waitingReason, waitingPeer, peerHealth } = run.facts;
  if (!isOpen(status) || waitingReason !== "peer" || !waitingPeer) return Effect.succeed(run);
  return Effect.map(tx.get("runs", waitingPeer), (peer) => {
    const health = peer && verdictOf(tx, peer).health;
    return health && health !== peerHealth ? foldEvent(tx, run, { type: "peer", at: tx.now, health }) : run;
  });
};

export const parkOnPeer = (tx: Tx, run: Run, at: number): Step<Run> =>
  refreshPeer(tx, foldEvent(tx, run, { type: "parked", at, reason: "peer", peer: run.awaiting?.[0] }));

/** A run that a runner drives is parked when its turn ends. Any other says nothing of turns, and is parked now. */
export const awaitPeer = (tx: Tx, run: Run, peer: string): Step<unknown> => {
  const waiting = { ...run, awaiting: [...(run.awaiting ?? []), peer] };
  tx.put("runs", run.id, waiting);
  return run.runner === undefined ? parkOnPeer(tx, waiting, tx.now) : Effect.void;
};

/** The outcome of `peer` has reached the agent, or a person gave it up: whoever waited for it waits no longer. */
export const stopAwaiting = Effect.fnUntraced(function* (tx: Tx, peer: string): Steps<Run | undefined> {
  const waiter = (yield* tx.get("runs", peer))?.awaitedBy;
  const run = waiter === undefined ? undefined : yield* tx.get("runs", waiter);
  if (!run?.awaiting?.includes(peer)) return undefined;
  const freed = { ...run, awaiting: run.awaiting.filter((id) => id !== peer) };
  tx.put("runs", run.id, freed);
  if (run.runner !== undefined || run.facts.waitingReason !== "peer") return freed;
  const resumed = foldEvent(tx, freed, { type: "resumed", at: tx.now });
  return freed.awaiting.length > 0 ? yield* parkOnPeer(tx, resumed, tx.now) : resumed;
});
