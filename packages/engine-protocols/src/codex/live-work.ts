/** The work of Codex's that outlives a turn: its goal, and its sub-agents, each of which has a thread. */
import type { Events } from "../stream/events.ts";
import { type Fields, phrase, text } from "../stream/json.ts";

export interface LiveWork {
  /** It is live from now, though its first turn may start after its parent's has ended. */
  readonly spawned: (thread: string, path?: string) => void;
  readonly setRunning: (thread: string, running: boolean) => void;
  readonly nameOf: (thread: string) => string;
  readonly goalChanged: (goal: Fields) => void;
  /** Codex takes up no goal after a turn that failed or was interrupted, until the next one starts. */
  readonly setHalted: (halted: boolean) => void;
  /** Live or not: a goal that is left standing is taken up again after any later turn. */
  readonly hasGoal: () => boolean;
  readonly names: () => ReadonlyArray<string>;
  /** The event for what has changed since the last call, if anything has. */
  readonly changes: () => Events;
}

export const makeLiveWork = (): LiveWork => {
  const running = new Map<string, boolean>();
  const paths = new Map<string, string>();
  let goal: Fields = {};
  let halted = false;
  let reported = "";

  const nameOf: LiveWork["nameOf"] = (thread) => phrase("sub-agent", paths.get(thread));
  const names: LiveWork["names"] = () => [
    ...(goal.status === "active" && !halted ? [phrase("goal:", text(goal.objective))] : []),
    ...[...running].flatMap(([thread, isRunning]) => (isRunning ? nameOf(thread) : [])),
  ];

  return {
    spawned: (thread, path) => {
      if (path !== undefined) paths.set(thread, path);
      if (!running.has(thread)) running.set(thread, true);
    },
    setRunning: (thread, isRunning) => void running.set(thread, isRunning),
    nameOf,
    goalChanged: (changed) => {
      goal = changed;
    },
    setHalted: (isHalted) => {
      halted = isHalted;
    },
    hasGoal: () => goal.status !== undefined && goal.status !== "complete",
    names,
    changes: () => {
      const now = names();
      if (now.join() === reported) return [];
      reported = now.join();
      return [{ type: "live_work", names: now }];
    },
  };
};
