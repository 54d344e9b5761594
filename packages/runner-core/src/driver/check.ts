/**
 * The owner's check. It runs when the agent's work is over, and decides the run only if nothing of the agent's has
 * stirred since it began. Messages are held meanwhile, so none can change the files behind its back.
 */

import { duration, evidenceLimits } from "@runwarden/work-report/internal";
import { type CheckEvidence, cleanLines, toBlock } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type { Check, CheckResult } from "../engine.ts";
import { causeOf } from "../wording.ts";
import type { AgentState } from "./agent-state.ts";
import { wasWritten } from "./cascade.ts";
import { evidenceLine } from "./evidence.ts";
import { finishRun } from "./finish.ts";
import { promptPatiently } from "./prompt.ts";
import { abandonOperations, exitCodeField } from "./run-log.ts";
import { type CheckUnderWay, type Ending, type RunState, reportEvent } from "./run-state.ts";

type CheckEnding = NonNullable<CheckEvidence["ended"]>;

const goneWithinMs = 10_000;
const outputInOutcome = 2_000;
const abandonedCheck = "the owner's check, which did not stop and was abandoned";

/** A host's function can return anything, and only a plain pass may verify. */
const resultOf = async (check: Check, signal: AbortSignal): Promise<CheckResult> => {
  try {
    const { ended, exitCode, output } = await check.run(signal);
    const tail = cleanLines(output, Number.POSITIVE_INFINITY).slice(-evidenceLimits.outputCharacters);
    const ran = ended === "passed" && !exitCode ? "passed" : "failed";
    return { ended: ended === "could_not_run" ? ended : ran, output: tail, ...exitCodeField(exitCode) };
  } catch (error) {
    return { ended: "could_not_run", output: causeOf(error) };
  }
};

/** Undefined if it does not stop. */
const abort = ({ control, result }: CheckUnderWay): Effect.Effect<CheckResult | undefined> =>
  Effect.suspend(() => {
    control.abort();
    return Effect.map(
      Effect.timeoutOption(
        Effect.promise(() => result),
        goneWithinMs,
      ),
      Option.getOrUndefined,
    );
  });

const record = (run: RunState, { operation }: CheckUnderWay, ended: CheckEnding, result?: CheckResult): void => {
  run.checking = undefined;
  run.lastCheck = { ...run.lastCheck, ...result, ended };
  const failed = ended !== "passed" && { failed: true };
  reportEvent(run, {
    type: "operation_ended",
    id: operation,
    name: "check",
    ...failed,
    ...exitCodeField(result?.exitCode),
  });
};

/** For a cancel or a stop. Succeeds with what had to be left running. */
export const stopCheck = Effect.fnUntraced(function* (run: RunState): Effect.fn.Return<ReadonlyArray<string>> {
  const { checking } = run;
  if (!checking) return [];
  const result = yield* abort(checking);
  if (run.checking === checking) record(run, checking, "stopped", result);
  return result ? [] : [abandonedCheck];
});

const exitInWords = ({ exitCode }: CheckEvidence): string => (exitCode ? ` with exit code ${exitCode}` : "");

const feedbackOn = (found: CheckEvidence, triesLeft: number): string =>
  [
    `[Runwarden] After your turn, the owner's check failed${exitInWords(found)}: ${found.command}`,
    toBlock(found.output ?? "", { label: "the end of the check's output" }),
    "The work is not done until the check passes. Mend the cause, not the check, and end your turn. If you cannot, " +
      `say why. ${triesLeft === 1 ? "This is your last try." : `You have ${triesLeft} tries.`}`,
  ].join("\n\n");

const failure = (completed: Ending, found: CheckEvidence, what: string): Ending => {
  const output = found.output ? `\n${found.output.slice(-outputInOutcome)}` : "";
  return { ...completed, status: "failed", words: `The check ${what}.${output}`, check: found };
};

/** Undefined when the run goes on. */
const afterFailure = Effect.fnUntraced(function* (state: AgentState, run: RunState, check: Check, completed: Ending) {
  const found = run.lastCheck ?? {};
  const { sentBack = 0 } = run.result();
  const triesLeft = run.promptable ? check.tries - sentBack : 0;
  const failed = `failed${exitInWords(found)}`;
  if (triesLeft <= 0) return failure(completed, found, failed);
  run.remember({ sentBack: sentBack + 1 });
  const message = { id: `check-${state.context.randomId()}`, text: feedbackOn(found, triesLeft) };
  const result = yield* promptPatiently(state, run, message);
  if (wasWritten(result) || run.cancelling || run.turnOpen) return undefined;
  return failure(
    completed,
    { ...found, ended: "stopped" },
    `${failed}, and the agent could not be told: ${result.why}`,
  );
});

const endingAfter = (
  state: AgentState,
  run: RunState,
  check: Check,
  completed: Ending,
): Effect.Effect<Ending | undefined> => {
  const found = run.lastCheck ?? {};
  switch (found.ended) {
    case "passed":
      return Effect.succeed({ ...completed, check: found });
    case "failed":
      return afterFailure(state, run, check, completed);
    case "timed_out":
      return Effect.succeed(failure(completed, found, `did not end within its budget of ${duration(check.budgetMs)}`));
    case "could_not_run":
      return Effect.succeed(failure(completed, found, "could not run"));
    default:
      return Effect.undefined;
  }
};

const untilAborted = (signal: AbortSignal): Effect.Effect<undefined> =>
  Effect.callback((resume) => {
    if (signal.aborted) resume(Effect.undefined);
    else signal.addEventListener("abort", () => resume(Effect.undefined));
  });

const watch = Effect.fnUntraced(function* (
  state: AgentState,
  run: RunState,
  check: Check,
  checking: CheckUnderWay,
  completed: Ending,
) {
  const { signal } = checking.control;
  const over = Effect.raceFirst(
    Effect.promise(() => checking.result),
    untilAborted(signal),
  );
  const timedOut = Option.isNone(yield* Effect.timeoutOption(over, check.budgetMs));
  const result = yield* signal.aborted || timedOut ? abort(checking) : Effect.promise(() => checking.result);
  const decide = Effect.gen(function* () {
    if (run.checking !== checking || run.cancelling) return;
    const ended = signal.aborted ? "stopped" : (result?.ended ?? "stopped");
    record(run, checking, timedOut && !run.turnOpen ? "timed_out" : ended, result);
    const stillRunning = [...(completed.stillRunning ?? []), ...(result ? [] : [abandonedCheck])];
    const ending = yield* endingAfter(state, run, check, { ...completed, stillRunning });
    if (ending) finishRun(state, run, ending);
  });
  yield* state.exclusively(decide);
});

/** `completed` is how the run ends if the check passes. */
export const beginCheck = (state: AgentState, run: RunState, check: Check, completed: Ending): void => {
  const tries = ((run.lastCheck ?? run.result().evidence?.check)?.tries ?? 0) + 1;
  const command = evidenceLine(check.command);
  const control = new AbortController();
  const operation = `check-${state.context.randomId()}`;
  abandonOperations(run);
  reportEvent(run, {
    type: "operation_started",
    id: operation,
    name: "check",
    detail: command,
    budgetMs: check.budgetMs,
  });
  run.lastCheck = { command, tries };
  run.checking = { operation, control, result: resultOf(check, control.signal) };
  state.context.fork(watch(state, run, check, run.checking, completed));
};
