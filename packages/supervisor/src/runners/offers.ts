/** What follows from a runner's offer of an agent. */
import type { Offer } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import type { Steps, Tx } from "../kernel/transaction.ts";
import type { Runner } from "../ports/documents.ts";
import { startNext } from "../work/commit.ts";

/** The token that a runner made for an agent counts only if the runner may run that agent. It replaces the last one. */
export const adoptOfferedToken = Effect.fnUntraced(function* (
  tx: Tx,
  runner: string,
  { agent, tokenHash }: Offer,
): Steps<void> {
  if (!tokenHash || (yield* tx.get("tokens", tokenHash))) return;
  if (!(yield* tx.get("agents", agent))?.runners.includes(runner)) return;
  for (const { key, document } of yield* tx.scan("tokens", "byName", { match: agent })) {
    if (document.madeBy === runner) tx.delete("tokens", key);
  }
  tx.put("tokens", tokenHash, { kind: "agent", name: agent, createdAt: tx.now, madeBy: runner });
});

/** Stores the runner, and starts what its new or changed offers allow. */
export const storeOffers = Effect.fnUntraced(function* (
  tx: Tx,
  runner: Runner,
  before: ReadonlyArray<Offer>,
): Steps<void> {
  tx.put("runners", runner.name, runner);
  const unchanged = new Set(before.map((offer) => JSON.stringify(offer)));
  for (const offer of runner.offers) {
    if (unchanged.has(JSON.stringify(offer))) continue;
    yield* adoptOfferedToken(tx, runner.name, offer);
    yield* startNext(tx, offer.agent);
  }
});
