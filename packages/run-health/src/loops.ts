/** Cycles in what an agent does: one to five actions that come again and again, each with an unchanged result. */
import type { Action, Draft, RunFacts } from "./facts.ts";
import type { LoopEvidence } from "./verdict.ts";

const longestCycle = 5;

/** Facts may hold only `fingerprint` and `repeats`, which tell of a cycle of one. */
const actionsOf = ({ actions, fingerprint }: RunFacts): ReadonlyArray<Action> =>
  actions ?? (fingerprint ? [{ fingerprint }] : []);

const stretchesOf = ({ stretches, repeats }: RunFacts): ReadonlyArray<number> => stretches ?? [repeats ?? 0];

export const addAction = (run: Draft, action: Action): void => {
  const earlier = actionsOf(run);
  const stretches = stretchesOf(run);
  run.actions = [...earlier, action].slice(-longestCycle);
  run.stretches = run.actions.map((_, index) => {
    const length = index + 1;
    const goesOn = earlier.at(-length)?.fingerprint === action.fingerprint;
    return goesOn ? (stretches[index] ?? length) + 1 : length;
  });
  run.fingerprint = action.fingerprint;
  run.repeats = run.stretches[0];
};

export const noActions = { fingerprint: null, repeats: null, actions: null, stretches: null };

/** Of the cycles that have come `limit` times, the one that reaches furthest back, so that one inside it is not news. */
export const currentLoop = (run: RunFacts, limit: number): LoopEvidence | null => {
  let loop: LoopEvidence | null = null;
  let longest = 0;
  for (const [index, stretch] of stretchesOf(run).entries()) {
    const length = index + 1;
    const times = Math.floor(stretch / length);
    if (times < limit || stretch <= longest) continue;
    longest = stretch;
    loop = { actions: actionsOf(run).slice(-length), times };
  }
  return loop;
};
