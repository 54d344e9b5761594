import type { Script } from "./script.ts";

/** Model-labelled incidents about deliberate waits. */
export const parkScripts: ReadonlyArray<Script> = [
  {
    name: "a review verdict that never arrives stalls the agent that waits for it",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "activity" },
      { at: 2, type: "parked", reason: "peer" },
      { at: 2, type: "peer", health: "working" },
      { at: 50, type: "peer", health: "ended" },
      { at: 0, every: 1, to: 80, type: "heartbeat" },
    ],
    expect: [
      { at: 45, health: "waiting", needsYou: false },
      { at: 54, health: "waiting" },
      { at: 56, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "a usage limit is a wait until the reset",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 0, type: "activity" },
      { at: 0.1, type: "parked", reason: "engine_limit", until: 125 },
      { at: 0, every: 1, to: 140, type: "heartbeat" },
    ],
    expect: [
      { at: 60, health: "waiting", needsYou: false },
      { at: 129, health: "waiting" },
      { at: 131, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "an engine that exits on its usage limit is still waiting",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 5, type: "parked", reason: "engine_limit", until: 300 },
      { at: 6, every: 1, to: 200, type: "probe", result: "absent" },
    ],
    expect: [{ at: 200, health: "waiting", needsYou: false, sweep: null }],
  },
  {
    name: "a retry a day away needs a person",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "engine_limit", until: 1441 },
      { at: 0, every: 1, to: 20, type: "heartbeat" },
    ],
    expect: [{ at: 2, health: "waiting", needsYou: true }],
  },
  {
    name: "ticks do not extend a park",
    events: [
      { at: 0, type: "started" },
      { at: 1, every: 1, to: 30, type: "parked", reason: "platform_interrupt" },
    ],
    expect: [
      { at: 15, health: "waiting", needsYou: false },
      { at: 17, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "an approval prompt outranks the open tool and stops its clock",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "operation_started", id: "a", name: "Bash" },
      { at: 1.1, type: "parked", reason: "human" },
      { at: 0, every: 1, to: 150, type: "heartbeat" },
      { at: 100, type: "resumed" },
    ],
    expect: [
      { at: 2, health: "waiting", needsYou: true },
      { at: 99, health: "waiting", needsYou: true },
      { at: 125, health: "working", needsYou: false },
      { at: 140, health: "stalled" },
    ],
  },
  {
    name: "a parent waits for as long as its child waits",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "peer" },
      { at: 1, type: "peer", health: "working" },
      { at: 20, type: "peer", health: "waiting" },
      { at: 0, every: 5, to: 3000, type: "heartbeat" },
    ],
    expect: [{ at: 2900, health: "waiting", needsYou: false, sweep: null }],
  },
  {
    name: "a peer that never starts is not awaited for ever",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "peer" },
      { at: 0, every: 1, to: 60, type: "heartbeat" },
    ],
    expect: [
      { at: 30, health: "waiting", needsYou: false },
      { at: 32, health: "stalled", needsYou: true },
    ],
  },
  {
    name: "two approvals need two answers",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "human", id: "a" },
      { at: 1.5, type: "parked", reason: "human", id: "b" },
      { at: 3, type: "resumed", id: "a" },
      { at: 30, type: "resumed", id: "b" },
      { at: 0, every: 1, to: 40, type: "heartbeat" },
    ],
    expect: [
      { at: 20, health: "waiting", needsYou: true },
      { at: 31, health: "working", needsYou: false },
    ],
  },
  {
    name: "a dead run parked on a peer is flagged in the end",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "peer" },
      { at: 1, type: "peer", health: "working" },
      { at: 5, every: 5, to: 400, type: "probe", result: "offline" },
    ],
    expect: [
      { at: 300, health: "waiting", needsYou: false },
      { at: 370, health: "waiting", needsYou: true },
    ],
  },
  {
    name: "another wait does not hide an approval",
    events: [
      { at: 0, type: "started", streams: true },
      { at: 1, type: "parked", reason: "human" },
      { at: 2, type: "parked", reason: "peer" },
      { at: 3, type: "activity" },
      { at: 0, every: 1, to: 10, type: "heartbeat" },
    ],
    expect: [{ at: 5, health: "waiting", needsYou: true }],
  },
];
