import {
  isOpen,
  type ProcessState,
  type RecoveryStepName,
  type RunPolicy,
  type RunRow,
  type RunVerdict,
  readNow,
  readRun,
  runHealth,
  type TimeInput,
} from "@runwarden/run-health/plain";
import { named, quote, quoteIfAny } from "./agent-text.ts";
import { sentence } from "./marks.ts";
import {
  type DescribedRun,
  loopInWords,
  needInWords,
  operationInWords,
  type ReportInput,
  VERDICTS,
} from "./run-words.ts";
import { ago, duration, isFiniteNumber, timeWordsIn } from "./time-words.ts";

export interface ReportOptions {
  /** An IANA name. Starts, endings and deadlines then carry the wall clock beside their age. An unknown one adds nothing. */
  readonly timeZone?: string | null | undefined;
  /** The engine's name. It is said only with a probe from the last 90 s. */
  readonly engine?: string | null | undefined;
  readonly policy?: Partial<RunPolicy> | undefined;
}

const FRESH_LOOK_MS = 90_000;
const CLOCK_SKEW_MS = 60_000;

const isPast = (at: unknown, now: number): at is number => isFiniteNumber(at) && at <= now + CLOCK_SKEW_MS;

export const isStopping = (run: DescribedRun): boolean => isOpen(run.status) && isFiniteNumber(run.cancelRequestedAt);

const identity = ({ run, verdict, now, when }: ReportInput): string => {
  const name = [run.id && named(`${run.id}`), quoteIfAny(run.title, 120)].filter(Boolean).join(" ");
  const [verb, at] = verdict.health === "ended" ? ["ended", run.endedAt] : ["started", run.startedAt];
  if (run.status === "queued" || !isPast(at, now)) return name && `This is run ${name}`;
  return `${name ? `Run ${name}` : "It"} ${verb} ${when(at, now)}`;
};

/** Never a fraction: the cap is a limit on spending, and a reader would take "3/40" for how much is done. */
const counter = ({ run, verdict, now }: ReportInput): string => {
  const { instruction, maxInstructions, lastProgressAt } = run;
  if (!isFiniteNumber(instruction)) return "";
  const limit = isFiniteNumber(maxInstructions) ? ` out of a cap of ${maxInstructions}` : "";
  const current = verdict.health !== "ended" && isPast(lastProgressAt, now);
  const time = current ? `, with ${duration(now - lastProgressAt)} in the current one` : "";
  return `${instruction} instruction${instruction === 1 ? "" : "s"} sent${limit}${time}`;
};

const operation = ({ verdict: { operation } }: ReportInput): string =>
  operation
    ? `The operation ${operationInWords(operation)} has run for ${duration(operation.elapsedMs)}, within its budget`
    : "";

/** Where a stalled run stopped: in an operation, or after one. */
const lastStep = ({ run, verdict }: ReportInput): string => {
  if (verdict.health !== "stalled" || verdict.operation) return "";
  const open = run.operations?.at(-1);
  if (!open) return run.lastAction ? `The last thing that it did was ${quote(run.lastAction, 120)}` : "";
  const budget = isFiniteNumber(open.budgetMs) ? `, and had a budget of ${duration(open.budgetMs)}` : "";
  return `The operation ${operationInWords(open)} has not ended${budget}`;
};

const loop = ({ verdict }: ReportInput): string => (verdict.loop ? `It has ${loopInWords(verdict.loop)}` : "");

const PROCESSES: Record<ProcessState, string> = {
  computing: "were computing",
  io: "were reading or writing",
  "waiting-for-input": "were waiting for input",
  asleep: "were asleep",
  unknown: "could not be looked at",
};

const processes = ({ run: { processes, processesAt }, verdict, now }: ReportInput): string =>
  processes && isPast(processesAt, now) && verdict.health !== "ended"
    ? `Its processes ${PROCESSES[processes]} ${ago(processesAt, now)}`
    : "";

const RECOVERIES: Record<RecoveryStepName, string> = {
  tell_lead: "told its lead",
  nudge: "nudged it",
  interrupt: "interrupted its turn",
  restart: "restarted its engine",
  stop: "stopped it",
  resume: "resumed it after a cut-off",
};

const recovery = ({ run: { recoveries } }: ReportInput): string => {
  const steps = (recoveries ?? []).filter((step, index, all) => step !== "tell_lead" || all.indexOf(step) === index);
  return steps.length > 0 ? `Recovery ${steps.map((step) => RECOVERIES[step]).join(", then ")}` : "";
};

const look = ({ run: { probe, probedAt }, verdict, now }: ReportInput, engine: ReportOptions["engine"]): string => {
  if (!probe || !isPast(probedAt, now) || verdict.health === "ended" || verdict.reason === "engine_absent") return "";
  const fresh = now - probedAt <= FRESH_LOOK_MS;
  if (probe === "working" || probe === "idle") {
    return fresh ? `The engine${engine ? ` (${named(engine)})` : ""} was seen ${probe} ${ago(probedAt, now)}` : "";
  }
  const stands = fresh || probedAt > (verdict.aliveAt ?? now);
  return stands ? `The last look at it failed ${ago(probedAt, now)}: do not infer that it is idle` : "";
};

const needs = (verdict: RunVerdict): string => {
  if (!verdict.needsYou) return "";
  return verdict.needsYouBecause === "stalled" ? "Needs you" : `Needs you: it ${needInWords(verdict)}`;
};

/** The report for a verdict that the caller already has. */
export const reportOf = (run: DescribedRun, verdict: RunVerdict, now: number, options: ReportOptions): string => {
  const input = { run, verdict, now, when: timeWordsIn(options.timeZone) };
  const sentences = [
    VERDICTS[verdict.reason](input),
    needs(verdict),
    isStopping(run) ? "Stopping: a cancel was asked for and is not confirmed" : "",
    loop(input),
    lastStep(input),
    identity(input),
    operation(input),
    processes(input),
    recovery(input),
    counter(input),
    look(input, options.engine),
  ];
  return sentences.filter(Boolean).map(sentence).join(" ");
};

/** One line to quote: the verdict first, with its evidence and age. Throws without a `now`. */
export const describeRun = (row: RunRow<DescribedRun>, time: TimeInput, options: ReportOptions = {}): string => {
  const now = readNow(time);
  const run = readRun(row, now);
  return reportOf(run, runHealth(run, now, options.policy), now, options);
};
