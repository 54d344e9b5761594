/** What to do about a run that is stuck. It decides one step at a time, and the caller stores it and carries it out. */
import {
  defaultRunPolicy,
  isOpen,
  type RecoveryStepName,
  type RunFacts,
  type RunPolicy,
  type RunVerdict,
  readNow,
  runHealth,
  type TimeInput,
} from "@runwarden/run-health/plain";
import { reportOf } from "./describe-run.ts";
import { type DescribedRun, loopInWords, loopKey, operationInWords } from "./run-words.ts";
import { duration } from "./time-words.ts";

type Trouble = "stalled" | "repeating" | "person";
type Remedy = Exclude<RecoveryStepName, "tell_lead" | "resume">;

/** What recovery has done for one run, as plain JSON. It starts as `{}`. */
export interface RecoveryHistory {
  /** For each trouble, the episode of which the lead was last told. */
  readonly told?: { readonly [Key in Trouble]?: string };
  /** How many episodes have had a step other than telling the lead. */
  readonly episodes?: number;
  /** The newest such step, and the cycle that it was taken against. */
  readonly last?: { readonly step: Remedy | "resume"; readonly at: number; readonly loop?: string };
}

export interface RecoveryFacts {
  readonly run: DescribedRun;
  readonly history?: RecoveryHistory | undefined;
  /** The owner's standing leave to do more than tell the lead. */
  readonly recover: boolean;
  /** How its engine takes text. Absent for a run that nobody here drives. */
  readonly input?: "turns" | "objective" | "terminal" | undefined;
  readonly hasLead: boolean;
  /** A stop or crash of its runner has just cut it off. Pass this once for each cut-off. */
  readonly cutOff?: boolean | undefined;
}

export interface RecoveryStep {
  readonly step: RecoveryStepName;
  /** For the run's `recovery` event. */
  readonly why: string;
  /** The message for the lead, the prompt for the agent, or for `stop` the cause of the ending. */
  readonly text: string;
  /** To store with the step, in one transaction, and pass in next time. */
  readonly history: RecoveryHistory;
}

const MAX_EPISODES = 3;
const REMEDIES: ReadonlyArray<Remedy> = ["nudge", "interrupt", "restart", "stop"];

const troubleIn = ({ needsYouBecause, health }: RunVerdict): Trouble | null => {
  if (health === "unknown") return null;
  const isTrouble = needsYouBecause === "stalled" || needsYouBecause === "repeating" || needsYouBecause === "person";
  return isTrouble ? needsYouBecause : null;
};

/** A silent run's driver is gone and would take an order late, if ever. An overdue park is not the engine's doing. */
const remediesFor = ({ run, input, recover }: RecoveryFacts, verdict: RunVerdict): ReadonlyArray<Remedy> => {
  if (!recover || verdict.park || run.cancelRequestedAt) return [];
  if (input === "objective") return verdict.reason === "no_activity" ? ["stop"] : [];
  if (input !== "turns") return [];
  if (verdict.reason === "no_activity") return ["interrupt", "restart", "stop"];
  if (verdict.reason === "engine_absent") return ["restart", "stop"];
  return verdict.needsYouBecause === "repeating" ? REMEDIES : [];
};

const whatHappened = (run: RunFacts, verdict: RunVerdict): string => {
  if (verdict.needsYouBecause === "repeating" && verdict.loop) {
    return `the agent ${loopInWords(verdict.loop)}, with the same results`;
  }
  if (verdict.reason === "engine_absent") return "the engine's process was gone";
  const open = run.operations?.at(-1);
  const during = open ? `, while ${operationInWords(open)} had not ended` : "";
  return `the session showed no activity for ${duration(verdict.quietMs ?? 0)}${during}`;
};

const FROM_RUNWARDEN = "This is an automatic message from Runwarden, which supervises this session.";
const GO_ON =
  "Your last command may not have finished, or may have finished unseen: check its effects before you run it again. " +
  "Then go on with your task, by another way if that one is stuck.";

const TEXTS: Record<Remedy | "resume", (why: string) => string> = {
  nudge: (why) =>
    `${FROM_RUNWARDEN} It noticed that ${why}. Doing so again is unlikely to help. ` +
    "Try another way, or end your turn and say what is in your way.",
  interrupt: (why) => `${FROM_RUNWARDEN} It interrupted your turn because ${why}. ${GO_ON}`,
  restart: (why) => `${FROM_RUNWARDEN} It restarted your process because ${why}. ${GO_ON}`,
  resume: (why) => `${FROM_RUNWARDEN} Your turn was cut off because ${why}. ${GO_ON}`,
  stop: (why) => `Stopped by recovery, because ${why}.`,
};

const resumeAfterCutOff = ({ run, recover, input, history = {} }: RecoveryFacts, now: number): RecoveryStep | null => {
  const episodes = (history.episodes ?? 0) + 1;
  const wasStopped = Boolean(run.cancelRequestedAt) || history.last?.step === "stop";
  if (!recover || input !== "turns" || wasStopped || episodes > MAX_EPISODES) return null;
  const why = "the runner that drives the session stopped or crashed";
  const last = { step: "resume", at: now } as const;
  return { step: "resume", why, text: TEXTS.resume(why), history: { ...history, episodes, last } };
};

/** A step stirs the run even when it cures nothing, so only work that outlasts the wait, in a new way, ends an episode. */
const isSameEpisode = (
  run: RunFacts,
  last: RecoveryHistory["last"],
  loop: string | undefined,
  waitMs: number,
): boolean => {
  if (!last) return false;
  return (loop !== undefined && loop === last.loop) || (run.lastActivityAt ?? last.at) <= last.at + waitMs;
};

/** A loop stands until another action ends. The agent may not have read the last prompt yet, or be at something new. */
const mayHaveLeftLoop = (run: RunFacts, { operation, loop }: RunVerdict, promptedAt: number): boolean => {
  if ((run.lastActivityAt ?? promptedAt) <= promptedAt) return true;
  if (!operation) return false;
  const beginning = (operation.detail ?? operation.name).slice(0, 100);
  return !loop?.actions.some(({ label }) => label?.includes(beginning));
};

/** `wait` while the last step may still work, and null when no remedy is left. */
const nextRemedy = (
  facts: RecoveryFacts,
  verdict: RunVerdict,
  now: number,
  waitMs: number,
): RecoveryStep | "wait" | null => {
  const { run, history = {} } = facts;
  const { last } = history;
  const remedies = remediesFor(facts, verdict);
  if (remedies.length === 0 || last?.step === "stop") return null;
  // An order may have gone nowhere while nobody was watching, so the wait starts again after a gap.
  if (last && now - Math.max(last.at, run.gaps?.at(-1)?.to ?? last.at) <= waitMs) return "wait";

  const loop = verdict.needsYouBecause === "repeating" ? loopKey(verdict) : undefined;
  const goesOn = isSameEpisode(run, last, loop, waitMs);
  if (last && goesOn && loop && mayHaveLeftLoop(run, verdict, last.at)) return "wait";
  const taken = goesOn && last && last.step !== "resume" ? REMEDIES.indexOf(last.step) : -1;
  const step = remedies.find((remedy) => REMEDIES.indexOf(remedy) > taken);
  const episodes = (history.episodes ?? 0) + (goesOn ? 0 : 1);
  if (!step || episodes > MAX_EPISODES) return null;

  const why = whatHappened(run, verdict);
  const taking = { step, at: now, ...(loop && { loop }) };
  return { step, why, text: TEXTS[step](why), history: { ...history, episodes, last: taking } };
};

/** What tells one episode of a trouble from the next. No heartbeat moves it. */
const EPISODES: Record<Trouble, (run: RunFacts, verdict: RunVerdict) => string> = {
  stalled: (run) => `${run.lastProgressAt} ${run.lastActivityAt}`,
  repeating: (run, verdict) => `${run.lastProgressAt} ${loopKey(verdict)}`,
  person: (run) => `${run.waitingReason} ${run.waitingSince}`,
};

const TROUBLES: Record<Trouble, string> = {
  stalled: "the run is stalled",
  repeating: "the run is looping",
  person: "the run is waiting for a person",
};

const tellLead = (facts: RecoveryFacts, verdict: RunVerdict, trouble: Trouble, now: number): RecoveryStep | null => {
  const { run, hasLead, history = {} } = facts;
  const episode = EPISODES[trouble](run, verdict);
  if (!hasLead || run.cancelRequestedAt || history.told?.[trouble] === episode) return null;
  const told = { ...history.told, [trouble]: episode };
  const text = reportOf(run, verdict, now, {});
  return { step: "tell_lead", why: TROUBLES[trouble], text, history: { ...history, told } };
};

/**
 * The next step for a run, or null. Ask again at each sweep, with the history that the last step gave.
 *
 * ```ts
 * const next = recoveryStep({ run, history, recover: true, input: "turns", hasLead: false }, Date.now());
 * ```
 */
export const recoveryStep = (
  facts: RecoveryFacts,
  time: TimeInput,
  policy?: Partial<RunPolicy>,
): RecoveryStep | null => {
  const now = readNow(time);
  if (!isOpen(facts.run.status)) return null;
  if (facts.cutOff) return resumeAfterCutOff(facts, now);
  const verdict = runHealth(facts.run, now, policy);
  const trouble = troubleIn(verdict);
  if (!trouble) return null;
  const remedy = nextRemedy(facts, verdict, now, policy?.recoveryWaitMs ?? defaultRunPolicy.recoveryWaitMs);
  if (remedy === "wait") return null;
  return remedy ?? tellLead(facts, verdict, trouble, now);
};
