/** When a run is over, and how it has ended. */
import type { TurnEnding } from "../engine.ts";
import { wasEveryCallDenied } from "./run-log.ts";
import { type Clocks, type Ending, isAtWork, type RunState, type TurnEnded } from "./run-state.ts";

export type NextStep =
  | { readonly action: "none" | "resume" }
  | { readonly action: "wait"; readonly forMs: number }
  | { readonly action: "end"; readonly ending: Ending };

const failures: Partial<Record<TurnEnding["status"], string>> = {
  overloaded: "The vendor is overloaded: ",
  "cannot-pay": "The account cannot pay: ",
  "too-long": "The conversation has become too long for the model: ",
};

/** No further turn in this session could work, so none is waited for. */
export const ruinsSession = (turn: TurnEnded | undefined): boolean =>
  turn?.ending.status === "cannot-pay" || turn?.ending.status === "too-long";

/** Every reply, in order, so that a later "OK, noted" cannot take a verdict's place. A command has a short form. */
const repliesOf = (run: RunState, { ending, reply }: TurnEnded): string => {
  const replies = run.result().replies.map(({ text }) => text);
  if (reply !== undefined) replies.splice(-1, 1, ending.outcome);
  return replies.filter((text) => text.trim() !== "").join("\n\n");
};

const endingAfter = (run: RunState, turn: TurnEnded): Ending => {
  const { ending, stillRunning } = turn;
  const failed = (words: string): Ending => ({ status: "failed", words, stillRunning });
  if (run.blocked !== undefined && !ruinsSession(turn)) return failed(`A hook blocked a message: ${run.blocked}`);
  if (ending.status === "interrupted") return { status: "interrupted", words: ending.outcome, stillRunning };
  if (ending.status !== "completed") return failed((failures[ending.status] ?? "") + ending.outcome);
  const words = repliesOf(run, turn);
  if (wasEveryCallDenied(run)) return failed(`Every tool call was denied. ${words}`);
  return { status: "completed", words, stillRunning };
};

/** A run ends when its turn has ended, none of its messages is unconsumed, and no sub-agent or goal is live. */
export const nextStep = (run: RunState, { now, hubNow }: Clocks): NextStep => {
  const { lastTurn, park } = run;
  if (run.turnOpen || run.cancelling || run.checking || run.ending || !lastTurn) return { action: "none" };
  if (park) return hubNow >= park.resumeAt ? { action: "resume" } : { action: "wait", forMs: park.resumeAt - hubNow };
  if (!ruinsSession(lastTurn)) {
    const awaitsAnswer =
      lastTurn.ending.status === "completed" && [...run.questions.values()].some((open) => open.outlastsTurn);
    if (isAtWork(run) || awaitsAnswer) return { action: "none" };
    const forMs = run.lingerUntil - now;
    if ((run.unconsumed.size > 0 || run.turnExpected || run.turnPossible) && forMs > 0)
      return { action: "wait", forMs };
  }
  return { action: "end", ending: endingAfter(run, lastTurn) };
};
