import type { ReportedEvent } from "@runwarden/protocol/internal";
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
const heldOfAType = 1_000;
const fewerHeld: Partial<Record<UnstampedRunEvent["type"], number>> = { heartbeat: 1, processes: 1, observer_gap: 16 };

/** An operation's ending goes only with its start: without it, the operation would stay open for ever. */
const withRoomFor = (held: Array<HeldEvent>, { type }: UnstampedRunEvent): Array<HeldEvent> => {
  const alike = held.filter(({ event }) => event.type === type);
  if (type === "operation_ended" || alike.length < (fewerHeld[type] ?? heldOfAType)) return held;
  const oldest = alike[0]?.event;
  const id = oldest?.type === "operation_started" ? oldest.id : undefined;
  return held.filter(({ event }) => event !== oldest && !(event.type === "operation_ended" && event.id === id));
};

/** The events that the hub has not acknowledged. However long it is away, only the newest of each type are held. */
export const startEventLog = (description: RunDescription, startedAt: number, streams = false): EventLog => {
  const { run } = description;
  let seq = 1;
  let awakeAt = startedAt;
  let held: Array<HeldEvent> = [
    { ...description, source: run, seq, at: startedAt, event: { type: "started", streams } },
  ];

  const append = (event: UnstampedRunEvent, at: number): void => {
    held = [...withRoomFor(held, event), { run, source: run, seq: ++seq, at, event }];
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
