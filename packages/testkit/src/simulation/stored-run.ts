/** The simulation's only reads of how the supervisor records a run's place in its agent's work. */
import type { Documents } from "@runwarden/supervisor";

export type StoredRun = Documents["runs"];

/** The runner that the run was given to, if it has been. */
export const runnerOf = (run: StoredRun): string | undefined => run.runner;

/** It holds its agent's claim or queues for it, as a run that only reports does not. */
export const needsClaim = (run: StoredRun): boolean => run.place.type !== "unclaimed";

/** Its turn has completed, and the hub keeps it open for a peer's outcome. */
export const waitsForPeer = (run: StoredRun): boolean => run.place.type === "waiting";

/** It has asked to wait for a peer, whether or not it still does. */
export const everAwaited = (run: StoredRun, runs: Iterable<StoredRun>): boolean =>
  [...runs].some(({ awaitedBy }) => awaitedBy === run.id);

export const awaits = (run: StoredRun, peer: string): boolean =>
  "awaits" in run.place && run.place.awaits.includes(peer);
