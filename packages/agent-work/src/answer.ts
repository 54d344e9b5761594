/** A run's answer: the final reply of each of its turns, in order. It is stored apart from the run. */
import { type Evidence, toBody } from "@runwarden/work-report/plain";

export interface RunResult {
  readonly run: string;
  /** A body: as written but for its secrets, and cut in the middle only past the limit. */
  readonly answer: string;
  /** The turn of the newest reply. Absent while the answer is made of endings' outcomes, as an older runner sends. */
  readonly turn?: number | undefined;
  readonly evidence?: Evidence | undefined;
}

export const noResult = (run: string): RunResult => ({ run, answer: "" });

const withText = (result: RunResult, text: string): RunResult => ({
  ...result,
  answer: toBody([result.answer, text].filter(Boolean).join("\n\n")).text,
});

/** A later reply never replaces an earlier one. A runner says a reply again after a restore, which adds nothing. */
export const withReply = (result: RunResult, turn: number, text: string): RunResult => {
  const isRepeat = turn <= (result.turn ?? -1) && result.answer.includes(text);
  return isRepeat ? result : { ...withText(result, text), turn };
};

/** Where no reply is reported, what the ending says is the answer. */
export const withOutcome = (result: RunResult, outcome: string): RunResult =>
  result.turn === undefined ? withText(result, outcome) : result;
