/** Tells the hub about a supervised command. Nothing here can hold the command up or fail it. */
import { writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";
import type { Context } from "../command-line/command.ts";
import { messageOf } from "../command-line/failure.ts";
import { connect, remoteHub } from "../hub/address.ts";
import { render } from "../terminal/output.ts";
import { type RunDescription, startEventLog } from "./event-log.ts";
import { deliverKept, keep, withAges } from "./undelivered.ts";

const lookEveryMs = 1_000;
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

/** Returns the function that reports the ending: it resolves once the hub has that, or the home does. */
export const startReporting = (
  context: Context,
  description: RunDescription,
  onCancel: () => void,
): ((ending: UnstampedRunEvent) => Promise<void>) => {
  const { run } = description;
  const log = startEventLog(description, Date.now());
  let heartbeatEveryMs = lookEveryMs;
  let beatAt = performance.now();
  let ended = false;
  let warned = false;

  const warnOnce = (text: string): void => {
    if (!warned) note(text);
    warned = true;
  };

  const flush = async (timeoutMs: number): Promise<void> => {
    const events = log.pending();
    if (events.length === 0) return;
    const receipt = await connect(context, timeoutMs).report({ events: withAges(events, Date.now()) });
    log.acknowledge(events);
    heartbeatEveryMs = receipt.heartbeatEveryMs;
  };

  const keepInTouch = async (): Promise<void> => {
    for (let first = true; !ended; await delay(Math.min(heartbeatEveryMs, lookEveryMs))) {
      log.tick(Date.now());
      if (log.pending().length > 0 ? !first : performance.now() - beatAt >= heartbeatEveryMs - 1) {
        beatAt = performance.now();
        log.add({ type: "heartbeat" }, Date.now());
      }
      try {
        await flush(requestMs);
        const hub = connect(context, requestMs);
        // A look that fails, as it does for a token that may only report, says nothing about the report.
        const detail = await hub.getRun({ run }).catch(() => undefined);
        if (detail?.card.stopping && !ended) onCancel();
        const remote = first ? remoteHub(context) : undefined;
        if (remote) void deliverKept(context.home, remote, hub).catch(() => {});
      } catch (error) {
        if (!ended) warnOnce(`the command goes on, and is reported once the hub can be told. ${messageOf(error)}`);
      }
      first = false;
    }
  };
  void keepInTouch();

  return async (ending) => {
    ended = true;
    log.add(ending, Date.now());
    try {
      await flush(lastTryMs);
    } catch (error) {
      try {
        keep(context.home, remoteHub(context), run, log.pending());
        warnOnce(`the ending is kept, and is reported once the hub can be told. ${messageOf(error)}`);
      } catch (unkept) {
        note(`the ending could be neither reported nor kept. ${messageOf(unkept)}`);
      }
    }
  };
};
