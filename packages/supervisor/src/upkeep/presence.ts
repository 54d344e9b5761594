/** A hub's lease. Time in which no hub renewed one, through downtime or sleep, is excused in every open run and waiting message. */
import * as Effect from "effect/Effect";
import { ThisHub } from "../kernel/hub.ts";
import { missesAllowed } from "../kernel/leases.ts";
import { forEachRecord } from "../kernel/records.ts";
import { scanDocuments, transact, type UseCase } from "../kernel/transaction.ts";
import type { HubLease } from "../ports/documents.ts";
import { onMessage, onRun } from "../work/commit.ts";

export interface Presence {
  readonly renew: UseCase<void>;
  /** Run before any verdict: if the lease has lapsed, it waits until the gap is on record. */
  readonly observed: UseCase<void>;
  readonly leave: UseCase<void>;
}

/** A smaller step back is within what the verdicts allow a clock. */
const setBackFromMs = 60_000;

/** The gaps of a hub that died before it had told every run pass to this one. */
const renewLease = (exclusive: boolean, sleeps: boolean): UseCase<HubLease> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const { id, settings } = tx.hub;
      const hubs = yield* scanDocuments(tx, "hubs", "all");
      const isLive = (hub: HubLease): boolean => hub.until > tx.now && (hub.id === id || !exclusive);
      const watchedUntil = Math.max(...hubs.map((hub) => hub.renewedAt));
      const gaps = hubs.flatMap((hub) => hub.gaps);
      const lapsed = !sleeps && hubs.length > 0 && !hubs.some(isLive) && watchedUntil < tx.now;
      const setBack = watchedUntil - tx.now > setBackFromMs;
      if (lapsed || setBack) gaps.push({ from: watchedUntil, at: tx.now });
      for (const hub of hubs) if (hub.id !== id && !isLive(hub)) tx.delete("hubs", hub.id);
      const distinct = [...new Map(gaps.map((gap) => [`${gap.from} ${gap.at}`, gap])).values()];
      const lease = {
        id,
        renewedAt: tx.now,
        until: tx.now + missesAllowed * settings.timings.leaseEveryMs,
        gaps: distinct,
      };
      tx.put("hubs", id, lease);
      return lease;
    }),
  );

const amendLease = (amend: (hub: HubLease, now: number) => HubLease): UseCase<void> =>
  transact((tx) => Effect.map(tx.get("hubs", tx.hub.id), (hub) => hub && tx.put("hubs", hub.id, amend(hub, tx.now))));

const tellOfGap = Effect.fnUntraced(function* (gap: HubLease["gaps"][number]) {
  yield* forEachRecord("runs", "open", ({ key }) =>
    transact((tx) =>
      Effect.flatMap(tx.get("runs", key), (run) => (run ? onRun(tx, { type: "gap", run, ...gap }) : Effect.void)),
    ),
  );
  yield* forEachRecord("messages", "unsettled", ({ key }) =>
    transact((tx) =>
      Effect.flatMap(tx.get("messages", key), (message) =>
        message ? onMessage(tx, message, { type: "gap", ...gap }) : Effect.void,
      ),
    ),
  );
});

/** A hub that `sleeps` is there for every report, which wakes it, so silence in its sleep is still silence. */
export const makePresence = (sleeps: boolean): Effect.Effect<Presence, never, ThisHub> =>
  ThisHub.useSync((hub) => {
    let watched = { from: 0, until: Number.NEGATIVE_INFINITY };
    const renew: UseCase<void> = Effect.gen(function* () {
      let lease = yield* renewLease(hub.store.exclusive, sleeps);
      while (lease.gaps.length > 0) {
        for (const gap of lease.gaps) yield* tellOfGap(gap);
        // The time spent telling was watched, however long it took.
        yield* amendLease((own, now) => ({ ...own, gaps: [], renewedAt: now, until: now + own.until - own.renewedAt }));
        lease = yield* renewLease(hub.store.exclusive, sleeps);
      }
      watched = { from: lease.renewedAt - setBackFromMs, until: lease.until };
    });
    const whenLapsed = (effect: UseCase<void>): UseCase<void> =>
      Effect.flatMap(hub.store.now, (now) => (watched.from <= now && now < watched.until ? Effect.void : effect));
    return {
      renew: hub.inTurn("presence", renew),
      observed: whenLapsed(hub.inTurn("presence", whenLapsed(renew))),
      leave: amendLease((own, now) => (own.until > now ? { ...own, renewedAt: now, until: now } : own)),
    };
  });
