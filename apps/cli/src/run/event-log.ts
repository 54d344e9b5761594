import type { ReportedEvent } from "@runwarden/protocol";
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";
import type { HeldEvent } from "./undelivered.ts";

export type RunDescription = Pick<ReportedEvent, "run" | "agent" | "kind" | "title">;

export interface EventLog {
  /** Oldest first. */
  readonly pending: () => ReadonlyArray<HeldEvent>;
  readonly add: (event: UnstampedRunEvent, now: number) => void;
  /** Call it at least every few seconds: a much longer pause is taken for the machine's sleep. */
  readonly tick: (now: number) => void;
  readonly acknowledge: (events: ReadonlyArray<HeldEvent>) => void;
}

const asleepAfterMs = 15_000;
const gapsHeld = 16;

/** The events that the hub has not acknowledged. However long it is away: the start, one heartbeat, 16 gaps, the end. */
export const startEventLog = (description: RunDescription, startedAt: number): EventLog => {
  const { run } = description;
  let seq = 1;
  let awakeAt = startedAt;
  let held: Array<HeldEvent> = [{ ...description, source: run, seq, at: startedAt, event: { type: "started" } }];

  const append = (event: UnstampedRunEvent, at: number): void => {
    const alike = held.filter((other) => other.event.type === event.type);
    if (alike.length >= (event.type === "heartbeat" ? 1 : gapsHeld)) held = held.filter((other) => other !== alike[0]);
    held = [...held, { run, source: run, seq: ++seq, at, event }];
  };
  const tick = (now: number): void => {
    if (now - awakeAt > asleepAfterMs) append({ type: "observer_gap", from: awakeAt }, now);
    awakeAt = now;
  };
  return {
    pending: () => held,
    tick,
    add: (event, now) => {
      tick(now);
      append(event, now);
    },
    acknowledge: (events) => {
      held = held.filter((event) => !events.includes(event));
    },
  };
};
