/** Tells the hub about a supervised command. Nothing here can hold the command up or fail it. */
import { writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { ProcessState, UnstampedRunEvent } from "@runwarden/run-health/plain";
import type { Context } from "../command-line/command.ts";
import { messageOf } from "../command-line/failure.ts";
import { connect, remoteHub } from "../hub/address.ts";
import { render } from "../terminal/output.ts";
import { type RunDescription, startEventLog } from "./event-log.ts";
import { makeProcessWatch } from "./process-watch.ts";
import { deliverKept, inBatches, keep, withAges } from "./undelivered.ts";

const lookEveryMs = 1_000;
const processesEveryMs = 10_000;
const requestMs = 5_000;
const lastTryMs = 2_000;

/** `process.stderr` would make a pipe that the command shares non-blocking. */
export const note = (text: string): void => {
  try {
    writeSync(2, `${render([`runwarden: ${text}`])}\n`);
  } catch {
    // With stderr closed there is nobody to tell.
  }
};

export interface Usage {
  readonly tokens: number;
  readonly cost: number;
}

interface Supervised {
  readonly description: RunDescription;
  /** Whether its engine's events will be reported, so that a lack of them is a stall. */
  readonly streams: boolean;
  readonly lookAtProcesses: () => Promise<ProcessState>;
  readonly onCancel: () => void;
}

export interface Reporter {
  /** For an event of its engine. */
  readonly report: (event: UnstampedRunEvent) => void;
  /** Resolves once the hub has the ending, or the home does. */
  readonly end: (ending: UnstampedRunEvent, usage?: Usage) => Promise<void>;
}

export const startReporting = (
  context: Context,
  { description, streams, lookAtProcesses, onCancel }: Supervised,
): Reporter => {
  const { run, agent = run } = description;
  const log = startEventLog(description, Date.now(), streams);
  const watch = makeProcessWatch(streams, performance.now());
  let activityAt = Number.NEGATIVE_INFINITY;
  let heartbeatEveryMs = lookEveryMs;
  let beatAt = performance.now();
  let failed = false;
  let ended = false;
  let warned = false;

  const warnOnce = (text: string): void => {
    if (!warned) note(text);
    warned = true;
  };

  const flush = async (timeoutMs: number): Promise<void> => {
    for (const events of inBatches(log.pending())) {
      const receipt = await connect(context, timeoutMs).report({ events: withAges(events, Date.now()) });
      log.acknowledge(events);
      heartbeatEveryMs = receipt.heartbeatEveryMs;
    }
  };

  const watchProcesses = async (): Promise<void> => {
    for (;;) {
      await delay(Math.min(heartbeatEveryMs, processesEveryMs));
      const state = await lookAtProcesses().catch(() => "unknown" as const);
      if (ended) return;
      for (const event of watch.looked(state, performance.now())) log.add(event, Date.now());
    }
  };

  const report: Reporter["report"] = (event) => {
    const now = performance.now();
    watch.active(now);
    // A reply that is streamed word by word says no more than one such event a second.
    if (event.type === "activity" && event.fingerprint === undefined) {
      if (now - activityAt < lookEveryMs) return;
      activityAt = now;
    }
    log.add(event, Date.now());
  };

  const keepInTouch = async (): Promise<void> => {
    for (let first = true; !ended; await delay(Math.min(heartbeatEveryMs, lookEveryMs))) {
      log.tick(Date.now());
      // The hub is told of life at once when it is back, and after a sleep.
      const isBehind = failed || log.pending().some(({ event }) => event.type === "observer_gap");
      if (isBehind || performance.now() - beatAt >= heartbeatEveryMs - 1) {
        beatAt = performance.now();
        log.add({ type: "heartbeat" }, Date.now());
      }
      try {
        await flush(requestMs);
        failed = false;
        const hub = connect(context, requestMs);
        // A look that fails, as it does for a token that may only report, says nothing about the report.
        const detail = await hub.getRun({ run }).catch(() => undefined);
        if (detail?.card.stopping && !ended) onCancel();
        const remote = first ? remoteHub(context) : undefined;
        if (remote) void deliverKept(context.home, remote, hub).catch(() => {});
      } catch (error) {
        failed = true;
        if (!ended) warnOnce(`the command goes on, and is reported once the hub can be told. ${messageOf(error)}`);
      }
      first = false;
    }
  };
  void keepInTouch();
  void watchProcesses();

  const end: Reporter["end"] = async (ending, used) => {
    const usage = used?.tokens || used?.cost ? { agent, run, ...used } : undefined;
    ended = true;
    log.add(ending, Date.now());
    try {
      await flush(lastTryMs);
      if (!usage) return;
      await connect(context, lastTryMs)
        .reportUsage(usage)
        .catch((error: unknown) => note(`its usage was not recorded. ${messageOf(error)}`));
    } catch (error) {
      try {
        keep(context.home, remoteHub(context), { run, events: log.pending(), usage });
        warnOnce(`the ending is kept, and is reported once the hub can be told. ${messageOf(error)}`);
      } catch (unkept) {
        note(`the ending could be neither reported nor kept. ${messageOf(unkept)}`);
      }
    }
  };
  return { report, end };
};
