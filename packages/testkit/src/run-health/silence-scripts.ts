import type { Script } from "./script.ts";

/** Model-labelled incidents about silence, operations and probes. */
export const silenceScripts: ReadonlyArray<Script> = [
  {
    name: "one instruction that takes nine minutes is not a stall",
    events: [
      { at: 0, type: "started" },
      { at: 0, type: "instruction", n: 3 },
    ],
    expect: [
      { at: 9, health: "working", needsYou: false },
      { at: 15, health: "working" },
      { at: 15.02, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "a fresh heartbeat outranks a four-hour-old instruction",
    events: [
      { at: 0, type: "started" },
      { at: 0, type: "instruction", n: 1 },
      { at: 0, every: 1, to: 240, type: "heartbeat" },
    ],
    expect: [
      { at: 120, health: "working", needsYou: false },
      { at: 240, health: "working", needsYou: true, sweep: null },
    ],
  },
  {
    name: "a run whose host died is swept after three hours",
    events: [
      { at: 0, type: "started" },
      { at: 0, every: 1, to: 10, type: "heartbeat" },
    ],
    expect: [
      { at: 26, health: "stalled", needsYou: true, sweep: null },
      { at: 189, health: "stalled", sweep: null },
      { at: 191, health: "stalled", sweep: "interrupted" },
    ],
  },
  {
    name: "the orchestrator ticks while the engine is dead",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "activity" },
      { at: 0, every: 1, to: 30, type: "heartbeat" },
      { at: 3, type: "probe", result: "absent" },
      { at: 4, type: "probe", result: "absent" },
    ],
    expect: [
      { at: 3.5, health: "working" },
      { at: 4, health: "stalled", needsYou: true, sweep: null },
    ],
  },
  {
    name: "a silent tool call inside its budget is work",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "operation_started", id: "a", name: "Bash" },
      { at: 0, every: 1, to: 30, type: "heartbeat" },
    ],
    expect: [{ at: 25, health: "working", needsYou: false }],
  },
  {
    name: "a tool call that never returns is a stall",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, type: "operation_started", id: "a", name: "Bash" },
      { at: 0, every: 1, to: 70, type: "heartbeat" },
    ],
    expect: [
      { at: 34, health: "working" },
      { at: 36, health: "stalled", needsYou: true, sweep: null },
    ],
  },
  {
    name: "an engine that prints only on exit is judged by its heartbeat",
    events: [
      { at: 0, type: "started" },
      { at: 20, type: "activity" },
      { at: 0, every: 1, to: 70, type: "heartbeat" },
    ],
    expect: [{ at: 61, health: "working", needsYou: false }],
  },
  {
    name: "a hung model stream is a stall though the process lives",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 4, type: "activity" },
      { at: 0, every: 1, to: 40, type: "heartbeat" },
      { at: 0, every: 1, to: 40, type: "probe", result: "working" },
    ],
    expect: [
      { at: 18, health: "working" },
      { at: 20, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "a failed probe is not a death",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 5, type: "activity" },
      { at: 6, every: 1, to: 40, type: "probe", result: "error" },
    ],
    expect: [
      { at: 8, health: "unknown", needsYou: false, sweep: null },
      { at: 30, health: "unknown", needsYou: true, sweep: null },
    ],
  },
  {
    name: "two definite absences end a run that has gone quiet",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 5, type: "activity" },
      { at: 7, type: "probe", result: "absent" },
      { at: 8, type: "probe", result: "absent" },
    ],
    expect: [
      { at: 7, health: "unknown" },
      { at: 8, health: "stalled", needsYou: true, sweep: null },
      { at: 11, health: "stalled", sweep: "interrupted" },
    ],
  },
  {
    name: "a short drop of the link changes nothing",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 10, type: "activity" },
      { at: 0, every: 0.5, to: 10, type: "heartbeat" },
      { at: 10.2, type: "probe", result: "offline" },
      { at: 11, every: 1, to: 20, type: "heartbeat" },
    ],
    expect: [
      { at: 10.8, health: "working", needsYou: false },
      { at: 12, health: "working", needsYou: false },
    ],
  },
  {
    name: "a repeating call is flagged and left running",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, every: 1, to: 14, type: "activity", fingerprint: "read a.ts" },
      { at: 0, every: 1, to: 20, type: "heartbeat" },
      { at: 15, type: "activity", fingerprint: "edit a.ts" },
    ],
    expect: [
      { at: 2, health: "working", needsYou: false },
      { at: 4, health: "working", needsYou: true },
      { at: 16, health: "working", needsYou: false },
    ],
  },
  {
    name: "one absence reported twice is one absence",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, every: 1, to: 5, type: "activity" },
      { at: 0, every: 1, to: 10, type: "heartbeat" },
      { at: 6.2, type: "probe", result: "absent" },
      { at: 6.2, type: "probe", result: "absent" },
    ],
    expect: [{ at: 8, health: "working", needsYou: false }],
  },
];
