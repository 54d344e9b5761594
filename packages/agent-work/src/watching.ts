/** What the hub learns of a run: from its reporter, from its runner, and from the passing of time. */
import { limits } from "@runwarden/protocol";
import { isOpen, type ProbeResult, type RunEvent, sweepRun } from "@runwarden/run-health/plain";
import { cleanText } from "@runwarden/work-report/plain";
import { type Draft, Refusal } from "./decision.ts";
import { record, retire } from "./events.ts";
import { awaitedPeer } from "./peers.ts";
import { adopt } from "./queue.ts";
import { hasEngine, type Run } from "./run.ts";
import { orderStop } from "./stopping.ts";

interface Event {
  readonly run: Run;
  readonly event: RunEvent;
}

interface Report extends Event {
  readonly key?: string | undefined;
  /** Whether the agent itself says so, with its own token. */
  readonly byAgent: boolean;
}

/** An event from outside any runner. Returns the run as the event left it. An agent that a runner drives can only say that it has failed. */
export const report = (draft: Draft, { run, event, key, byAgent }: Report): Run | Refusal => {
  if (run.place.type === "queued" || run.place.type === "held") {
    return new Refusal(`Run ${run.id} is waiting for its turn, so it takes no events yet.`);
  }
  if (byAgent && run.runner !== undefined) {
    if (event.type === "ended" && event.status === "failed") {
      return draft.save({ ...run, gaveUp: cleanText(event.outcome ?? "", limits.noteCharacters) });
    }
    return new Refusal(`Only its runner reports on run ${run.id}, which ends when your turn does.`);
  }
  return record(draft, run, event, key);
};

/** A runner speaks only of a run that it has open, or has just ended. */
export const runnerEvent = (draft: Draft, { run, event }: Event): void => {
  const { place } = run;
  if (place.type === "waiting" && place.resuming && event.type === "ended" && event.status === "interrupted") return;
  if (place.type === "waiting") record(draft, { ...run, place: { type: "driven", awaits: place.awaits } }, event);
  else if (place.type === "held" && event.type !== "ended") record(draft, adopt(draft, { run }), event);
  else record(draft, run, event);
};

/** Nobody watched from `from` to `at`, or, if that runs backwards, the clock was set back. */
export const gap = (draft: Draft, { run, from, at }: { run: Run; from: number; at: number }): void => {
  if (from > at) record(draft, run, { type: "clock_set_back", from, at });
  else if (run.createdAt <= at) record(draft, run, { type: "observer_gap", from, at });
};

export const probe = (draft: Draft, { run, result }: { readonly run: Run; readonly result: ProbeResult }): void => {
  if (hasEngine(run)) record(draft, run, { type: "probe", at: draft.now, result });
};

/** The hub's own look at a run whose runner it cannot reach. Once is enough until the run is heard from again. */
export const runnerAway = (draft: Draft, { run }: { readonly run: Run }): Run => {
  const { status, probe, probedAt, lastAliveAt } = run.facts;
  const known = probe === "offline" && (probedAt ?? 0) > (lastAliveAt ?? 0);
  return status !== "running" || known ? run : record(draft, run, { type: "probe", at: draft.now, result: "offline" });
};

interface MissingRun {
  readonly run: Run;
  /** Whether what starts the run is still in the outbox, for the spool that the runner has now. */
  readonly startPending: boolean;
  readonly graceMs: number;
}

/** A runner has connected without a run that is open here. It should lack one that waits, or has yet to reach it. */
export const runnerLacks = (draft: Draft, { run, startPending, graceMs }: MissingRun): void => {
  const { type } = run.place;
  // The runner before it may have taken the cancel, and gone without reporting the ending.
  if (type === "waiting" && run.facts.cancelRequestedAt) orderStop(draft, { run, graceMs, from: undefined });
  if (type === "waiting" || type === "held" || (type === "starting" && startPending)) return;
  retire(draft, run, { why: `Runner ${run.runner} came back without this run.` });
};

export const runnerReplaced = (draft: Draft, { run }: { readonly run: Run }): void => {
  retire(draft, run, { why: `Runner ${run.runner} was replaced before it confirmed the start.` });
};

export const startRefused = (draft: Draft, { run, why }: { readonly run: Run; readonly why: string }): void => {
  record(draft, run, { type: "ended", at: draft.now, status: "failed", outcome: why });
};

interface Sweep {
  readonly run: Run;
  /** Undefined for a run that has no runner. */
  readonly runnerLive: boolean | undefined;
  /** The message that opened it was settled long ago, by an earlier copy's receipt, so nothing will start it. */
  readonly stranded: boolean;
}

const lookAtRunner = (draft: Draft, { run, runnerLive, stranded }: Sweep): Run => {
  if (runnerLive === undefined) return run;
  if (!runnerLive) return runnerAway(draft, { run });
  // The runner does not have a waiting run, so its lease is that run's heartbeat.
  if (run.place.type === "waiting") return record(draft, run, { type: "heartbeat", at: draft.now });
  return stranded ? retire(draft, run, { why: "Its message went to an earlier run." }) : run;
};

export const sweep = (draft: Draft, command: Sweep): void => {
  const run = lookAtRunner(draft, command);
  if (!isOpen(run.facts.status)) return;
  const ending = sweepRun(run.facts, draft.now, draft.policy);
  if (ending) record(draft, run, { type: "ended", at: draft.now, status: ending.status, inferred: true });
  else if (awaitedPeer(run) !== undefined) draft.cause({ type: "look-at-peer", waiter: run.id });
};
