import type { EventOf } from "./event.ts";
import { type Draft, isNumber, type RunFacts } from "./facts.ts";
import { observedMs } from "./gaps.ts";
import { capped, keyOf } from "./text.ts";

const maxParkIds = 64;

/** Blank when the run is not parked. */
export const parkReason = (run: RunFacts): string => (run.waitingReason ? run.waitingReason.trim() : "");

export const waitsForPerson = (reason: string): boolean => reason === "human" || reason === "engine_auth";

export const resumesByItself = (reason: string): boolean =>
  reason === "engine_limit" || reason === "platform_interrupt";

/** Ends the park, and gives each open operation back the time that it spent parked. */
export const unpark = (run: Draft, at: number): void => {
  if (!parkReason(run)) return;
  const parkedAt = isNumber(run.waitingSince) ? run.waitingSince : at;
  run.operations &&= run.operations.map((operation) => ({
    ...operation,
    since: Math.max(operation.since, parkedAt, at),
    spentMs: operation.spentMs + observedMs(run.gaps, operation.since, parkedAt),
  }));
  run.waitingReason = run.waitingUntil = run.waitingSince = run.waitingDetail = run.waitingPeer = null;
  run.waitingIds = run.peerHealth = run.peerSince = null;
};

export const park = (run: Draft, event: EventOf<"parked">): void => {
  const reason = keyOf(event.reason) || "unspecified";
  const current = parkReason(run);
  if (waitsForPerson(current) && !waitsForPerson(reason)) return;
  // A question stays open when a sign-in is asked for on top of it, and the other way round.
  const ids = reason === current || waitsForPerson(current) ? (run.waitingIds ?? []) : [];
  if (reason !== current) {
    unpark(run, event.at);
    run.waitingReason = reason;
    run.waitingSince = event.at;
    run.waitingUntil = null;
  }
  const id = keyOf(event.id);
  const peer = keyOf(event.peer);
  run.waitingIds = id && !ids.includes(id) ? [...ids, id].slice(-maxParkIds) : ids;
  if (isNumber(event.until)) run.waitingUntil = event.until;
  run.waitingDetail = capped(event.detail) || run.waitingDetail || null;
  if (peer && run.waitingPeer && peer !== run.waitingPeer) run.peerHealth = run.peerSince = null;
  run.waitingPeer = peer || run.waitingPeer || null;
};

export const resume = (run: Draft, event: EventOf<"resumed">): void => {
  const id = keyOf(event.id);
  const others = run.waitingIds?.filter((open) => open !== id);
  if (id && others?.length) run.waitingIds = others;
  else unpark(run, event.at);
};
