import { maxParkIds } from "./bounds.ts";
import type { EventOf } from "./event.ts";
import { type Draft, isNumber, type RunFacts } from "./facts.ts";
import { observedMs } from "./gaps.ts";
import { capped, keyOf } from "./text.ts";

/** Blank when the run is not parked. */
export const parkReason = (run: RunFacts): string => run.waitingReason?.trim() ?? "";

export const waitsForPerson = (reason: string): boolean => reason === "human" || reason === "engine_auth";

export const resumesByItself = (reason: string): boolean =>
  reason === "engine_limit" || reason === "platform_interrupt";

/** Ends the park, and gives each open operation back the time that it spent parked. */
export const unpark = (run: Draft, at: number): void => {
  if (parkReason(run))
    run.operations &&= run.operations.map((operation) => ({
      ...operation,
      since: Math.max(operation.since, at),
      spentMs: operation.spentMs + observedMs(run.gaps, operation.since, run.waitingSince ?? at, Infinity),
    }));
  run.waitingReason = run.waitingUntil = run.waitingSince = run.waitingDetail = run.waitingPeer = null;
  run.waitingIds = run.peerHealth = run.peerSince = null;
};

export const park = (run: Draft, event: EventOf<"parked">): void => {
  const reason = keyOf(event.reason) || "other";
  const current = parkReason(run);
  if (waitsForPerson(current) && !waitsForPerson(reason)) return;
  // A question stays open when a sign-in is asked for on top of it, and the other way round.
  const ids = reason === current || waitsForPerson(current) ? (run.waitingIds ?? []) : [];
  if (reason !== current) {
    unpark(run, event.at);
    run.waitingReason = reason;
    run.waitingSince = event.at;
  }
  const id = keyOf(event.id);
  const peer = keyOf(event.peer);
  run.waitingIds = id ? [...new Set(ids).add(id)].slice(-maxParkIds) : ids;
  if (isNumber(event.until)) run.waitingUntil = event.until;
  if (capped(event.detail)) run.waitingDetail = capped(event.detail);
  if (peer && run.waitingPeer && peer !== run.waitingPeer) run.peerHealth = run.peerSince = null;
  if (peer) run.waitingPeer = peer;
};

export const resume = (run: Draft, event: EventOf<"resumed">): void => {
  const id = keyOf(event.id);
  run.waitingIds &&= run.waitingIds.filter((open) => open !== id);
  if (!id || !run.waitingIds?.length) unpark(run, event.at);
};
