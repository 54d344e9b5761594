/** A hub's lease. Time in which no hub renewed one, through downtime or sleep, becomes an observer gap in every open run. */
import * as Effect from "effect/Effect";
import { Instance } from "../instance.ts";
import { missesAllowed } from "../runners/lease.ts";
import { recordEvent } from "../runs/lifecycle.ts";
import type { Hub } from "../store/documents.ts";
import { forEachRecord, scanDocuments, transact, type UseCase } from "../store/transaction.ts";

export interface Presence {
  readonly renew: UseCase<void>;
  /** Run before any verdict: if the lease has lapsed, it waits until the gap is on record. */
  readonly observed: UseCase<void>;
  readonly leave: UseCase<void>;
}

/** The gaps of a hub that died before it had told every run pass to this one. */
const renewLease: UseCase<Hub> = transact(
  Effect.fnUntraced(function* (tx) {
    const { id, store, settings } = tx.hub;
    const hubs = yield* scanDocuments(tx.hub, "hubs", "all");
    const isLive = (hub: Hub): boolean => hub.until > tx.now && (hub.id === id || !store.exclusive);
    const watchedUntil = Math.max(...hubs.map((hub) => hub.renewedAt));
    const gaps = hubs.flatMap((hub) => hub.gaps);
    if (hubs.length > 0 && !hubs.some(isLive) && watchedUntil < tx.now) gaps.push({ from: watchedUntil, at: tx.now });
    for (const dead of hubs.filter((hub) => hub.id !== id && !isLive(hub))) {
      const current = yield* tx.get("hubs", dead.id);
      if (current && !isLive(current)) tx.delete("hubs", dead.id);
    }
    const distinct = [...new Map(gaps.map((gap) => [`${gap.from} ${gap.at}`, gap])).values()];
    const lease = {
      id,
      renewedAt: tx.now,
      until: tx.now + missesAllowed * settings.timings.leaseEveryMs,
      gaps: distinct,
    };
    yield* tx.get("hubs", id);
    tx.put("hubs", id, lease);
    return lease;
  }),
);

const amendLease = (amend: (hub: Hub, now: number) => Hub): UseCase<void> =>
  transact((tx) => Effect.map(tx.get("hubs", tx.hub.id), (hub) => hub && tx.put("hubs", hub.id, amend(hub, tx.now))));

const tellRuns = (gaps: Hub["gaps"]): UseCase<void> =>
  forEachRecord("runs", "open", ({ key }) =>
    transact(
      Effect.fnUntraced(function* (tx) {
        let run = yield* tx.get("runs", key);
        for (const gap of gaps) {
          if (run && run.createdAt < gap.at) run = yield* recordEvent(tx, run, { type: "observer_gap", ...gap });
        }
      }),
    ),
  );

export const makePresence: Effect.Effect<Presence, never, Instance> = Instance.useSync((hub) => {
  let watchedUntil = Number.NEGATIVE_INFINITY;
  const renew: UseCase<void> = Effect.gen(function* () {
    let lease = yield* renewLease;
    while (lease.gaps.length > 0) {
      yield* tellRuns(lease.gaps);
      // The time spent telling was watched, however long it took.
      yield* amendLease((own, now) => ({ ...own, gaps: [], renewedAt: now, until: now + own.until - own.renewedAt }));
      lease = yield* renewLease;
    }
    watchedUntil = lease.until;
  });
  const whenLapsed = (effect: UseCase<void>): UseCase<void> =>
    Effect.flatMap(hub.store.now, (now) => (now < watchedUntil ? Effect.void : effect));
  return {
    renew: hub.inTurn("presence", renew),
    observed: whenLapsed(hub.inTurn("presence", whenLapsed(renew))),
    leave: amendLease((own, now) => (own.until > now ? { ...own, renewedAt: now, until: now } : own)),
  };
});
