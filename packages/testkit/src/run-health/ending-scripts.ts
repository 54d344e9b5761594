import type { Script } from "./script.ts";

/** Model-labelled incidents about queues, observer gaps, cancels and endings. */
export const endingScripts: ReadonlyArray<Script> = [
  {
    name: "a closed run makes no claim to be alive",
    events: [
      { at: 0, type: "started" },
      { at: 1, type: "parked", reason: "human" },
      { at: 2, type: "ended", status: "failed" },
      { at: 3, every: 1, to: 5, type: "heartbeat" },
    ],
    expect: [{ at: 5, health: "ended", needsYou: false, status: "failed", sweep: null }],
  },
  {
    name: "a sleeping laptop is not a stall",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 10, type: "activity" },
      { at: 0, every: 1, to: 10, type: "heartbeat" },
      { at: 330, type: "observer_gap", from: 10 },
      { at: 331, every: 1, to: 360, type: "heartbeat" },
      { at: 340, type: "activity" },
    ],
    expect: [
      { at: 330, health: "unknown", needsYou: false, sweep: null },
      { at: 332, health: "working", needsYou: false },
      { at: 350, health: "working" },
    ],
  },
  {
    name: "a restart of the supervisor orphans nothing",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 3, type: "activity" },
      { at: 0, every: 1, to: 3, type: "heartbeat" },
      { at: 250, type: "observer_gap", from: 3 },
    ],
    expect: [
      { at: 251, health: "unknown", needsYou: false, sweep: null },
      { at: 266, health: "stalled", needsYou: true, sweep: null },
    ],
  },
  {
    name: "a queued run is never swept",
    events: [
      { at: 0, type: "queued" },
      { at: 400, type: "started" },
    ],
    expect: [
      { at: 200, health: "waiting", needsYou: false, sweep: null },
      { at: 361, health: "waiting", needsYou: true, sweep: null },
      { at: 405, health: "working", needsYou: false },
    ],
  },
  {
    name: "an ignored cancel is not reported as cancelled",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 20, type: "activity" },
      { at: 5, type: "cancel_requested" },
      { at: 9, type: "cancel_requested" },
    ],
    expect: [
      { at: 6, health: "working", needsYou: false, status: "running" },
      { at: 11, health: "working", needsYou: true, sweep: null },
      { at: 26, sweep: "cancelled" },
    ],
  },
  {
    name: "a late result replaces an inferred ending",
    events: [
      { at: 0, type: "started" },
      { at: 181, type: "ended", status: "interrupted", inferred: true },
      { at: 200, type: "ended", status: "completed" },
      { at: 201, type: "ended", status: "failed" },
    ],
    expect: [
      { at: 190, health: "ended", status: "interrupted" },
      { at: 202, health: "ended", status: "completed" },
    ],
  },
  {
    name: "a sign of life reopens an inferred ending",
    events: [
      { at: 0, type: "started" },
      { at: 181, type: "ended", status: "interrupted", inferred: true },
      { at: 190, type: "activity" },
    ],
    expect: [{ at: 191, health: "working", needsYou: false, status: "running" }],
  },
  {
    name: "a runner that slept past the sweep wakes up working",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "operation_started", id: "a", name: "Bash" },
      { at: 0, every: 1, to: 3, type: "heartbeat" },
      { at: 5, type: "probe", result: "offline" },
      { at: 190, type: "ended", status: "interrupted", inferred: true },
      { at: 400, type: "observer_gap", from: 3 },
      { at: 400.5, every: 1, to: 410, type: "heartbeat" },
    ],
    expect: [
      { at: 300, health: "ended" },
      { at: 405, health: "working", needsYou: false, status: "running" },
    ],
  },
];
