/** Virtual time: one queue of events, run one at a time, so that a seed decides everything. */
import * as Effect from "effect/Effect";
import { type Dice, makeDice } from "./dice.ts";

export type Invariant =
  | "nothing acknowledged is lost"
  | "nothing is consumed twice"
  | "messages are first written in order"
  | "each message ends consumed or marked"
  | "one claim per agent"
  | "a key names one request"
  | "work goes to the agent that was named"
  | "no live run is called stalled"
  | "every dead run is flagged within its bound"
  | "endings and receipts are true"
  | "recovery is bounded"
  | "recovery leaves other runs alone"
  | "no step is taken twice"
  | "one issue per filing"
  | "everything drains"
  | "nothing throws";

export interface Violation {
  readonly invariant: Invariant;
  readonly detail: string;
}

/** A point at which a fault does the most harm. */
export type Brink = "commit" | "frame" | "spool" | "write" | "issue" | "filing";

export interface World {
  readonly dice: Dice;
  readonly now: () => number;
  readonly after: (ms: number, work: () => void) => void;
  /** True while work and faults are being made up. */
  readonly stormy: () => boolean;
  /** True with that probability in the storm, and never after it. */
  readonly mishap: (probability: number) => boolean;
  readonly note: (who: string, what: string) => void;
  readonly trace: () => ReadonlyArray<string>;
  /** The first one ends the simulation. */
  readonly violate: (invariant: Invariant, detail: string) => void;
  readonly atBrink: (brink: Brink, strike: () => void) => void;
  readonly reach: (brink: Brink) => void;
  /** Promises were made, so they must settle before the next event. */
  readonly stirred: () => void;
  readonly stop: () => void;
  readonly run: () => Promise<Violation | undefined>;
}

interface Event {
  readonly at: number;
  readonly work: () => void;
}

export const startsAt = Date.UTC(2030, 0, 1);
export const stormMs = 3 * 60_000;
const mostEvents = 500_000;

export const makeWorld = (seed: number): World => {
  const dice = makeDice(seed);
  /** Latest first. */
  const queue: Array<Event> = [];
  const notes: Array<readonly [at: number, who: string, what: string]> = [];
  const strikes = new Map<Brink, Array<() => void>>();
  let now = startsAt;
  let violation: Violation | undefined;
  let stopped = false;
  let stirred = false;

  const stormy = (): boolean => now < startsAt + stormMs;
  const note: World["note"] = (who, what) => {
    notes.push([now, who, what]);
  };
  const violate: World["violate"] = (invariant, detail) => {
    if (!violation) note("VIOLATED", `${invariant}: ${detail}`);
    violation ??= { invariant, detail };
    stopped = true;
  };

  return {
    dice,
    stormy,
    note,
    violate,
    now: () => now,
    mishap: (probability) => stormy() && dice.chance(probability),
    after: (ms, work) => {
      const at = now + Math.max(0, ms);
      queue.splice(queue.findLastIndex((event) => event.at > at) + 1, 0, { at, work });
    },
    trace: () => notes.map(([at, who, what]) => `${new Date(at).toISOString().slice(11, 23)} ${who.padEnd(9)} ${what}`),
    atBrink: (brink, strike) => void strikes.set(brink, [...(strikes.get(brink) ?? []), strike]),
    reach: (brink) => {
      if (stormy() && dice.chance(0.5)) strikes.get(brink)?.shift()?.();
    },
    stirred: () => {
      stirred = true;
    },
    stop: () => {
      stopped = true;
    },
    run: async () => {
      for (let count = 0, event = queue.pop(); event && !stopped; event = queue.pop()) {
        count += 1;
        if (count > mostEvents) violate("everything drains", `Something spins: ${mostEvents} events have passed.`);
        now = event.at;
        event.work();
        if (stirred) await Effect.runPromise(Effect.yieldNow);
        stirred = false;
      }
      return violation;
    },
  };
};
