import { type RunPolicy, type RunRow, readNow, readRun, readTime, type TimeInput } from "@runwarden/run-health/plain";
import { type AgentFacts, agentNeeds, waitCycleNeeds } from "./agent-needs.ts";
import { inertText, named, quote } from "./agent-text.ts";
import { because, type Mark, type Need, sentence, toMark } from "./marks.ts";
import { type MarkedRun, runNeeds } from "./run-needs.ts";

interface MessageFacts {
  readonly id: string;
  readonly to: string;
  readonly state: string;
  /** The delivery verdict: failed, expired or overdue. */
  readonly needsYou: boolean;
  readonly explanation: string | null;
  /** How often a person has retried it. Each retry that goes wrong is a new episode. */
  readonly retries: number;
  /** Its recipient has been removed, so a retry would be refused. */
  readonly orphaned?: boolean | undefined;
}

interface FilingFacts {
  readonly id: string;
  readonly agent: string;
  /** `owner/repo`. */
  readonly repository: string;
  readonly title: string;
  readonly state: "pending" | "needs-consent" | "failed";
  /** When it was stored. */
  readonly since: TimeInput;
  /** Null until an attempt has gone wrong. */
  readonly why: string | null;
  /** Its agent has been removed, so a retry or a consent would be refused. */
  readonly orphaned?: boolean | undefined;
}

/** An order that a runner has not taken for too long. */
interface CommandFacts {
  readonly id: string;
  readonly run: string;
  /** Whether it is the order that starts the run. */
  readonly starts: boolean;
  readonly agent: string;
  readonly since: TimeInput;
  readonly why: string | null;
}

export interface MarkFacts {
  /** A run that was swept as interrupted calls for a mark for as long as it is passed in. */
  readonly runs?: ReadonlyArray<RunRow<MarkedRun>> | undefined;
  readonly messages?: ReadonlyArray<MessageFacts> | undefined;
  readonly filings?: ReadonlyArray<FilingFacts> | undefined;
  readonly commands?: ReadonlyArray<CommandFacts> | undefined;
  readonly agents?: ReadonlyArray<AgentFacts> | undefined;
}

export interface MarkOptions {
  readonly policyFor?: ((agent: string | null) => Partial<RunPolicy> | undefined) | undefined;
}

/** A filing's first attempt gets this long before its silence is a cause. */
const FIRST_ATTEMPT_MS = 5 * 60_000;

const FILINGS = {
  pending: ["filing_pending", "is not filed yet and will be tried again", "retry"],
  "needs-consent": ["filing_consent", "is not filed: it needs the owner's consent", "consent"],
  failed: ["filing_failed", "could not be filed", "retry"],
} as const;

const messageNeed = ({ id, to, state, explanation, retries, orphaned }: MessageFacts): Need => {
  const ended = state === "failed" || state === "expired";
  return {
    subject: { kind: "message", id },
    agent: to,
    cause: `message_${ended ? state : "overdue"}`,
    episode: [retries],
    message: sentence(`Message ${named(id)} to ${named(to)} ${ended ? state : "is overdue"}${because(explanation)}`),
    action: orphaned ? "dismiss" : "retry",
  };
};

const filingNeed = ({ id, agent, repository, title, state, since, why, orphaned }: FilingFacts, now: number): Need => {
  const [cause, words, action] = FILINGS[state];
  const place = /^[\w.-]+\/[\w.-]+$/.test(repository) ? inertText(repository, 140) : quote(repository, 140);
  return {
    subject: { kind: "filing", id },
    agent,
    cause,
    episode: [readTime(since, now)],
    message: [`An issue for ${place} ${words}${because(why)}`, `Its title is ${quote(title, 80)}`]
      .map(sentence)
      .join(" "),
    action: orphaned ? "dismiss" : action,
  };
};

/** Cancelling a run withdraws its start. Any other order is for a run under way, which a cancel could not reach either. */
const commandNeed = ({ id, run, starts, agent, since, why }: CommandFacts, now: number): Need => ({
  subject: starts ? { kind: "run", id: run } : { kind: "command", id },
  agent,
  cause: "command_held",
  episode: [readTime(since, now)],
  message: sentence(`The runner of ${named(agent)} has not taken an order for run ${named(run)}${because(why)}`),
  action: starts ? "cancel" : "unstick",
});

/** A filing whose time cannot be read gets no grace, or it could wait unseen for ever. */
const isOnFirstAttempt = ({ state, why, since }: FilingFacts, now: number): boolean => {
  const storedAt = readTime(since, now);
  return state === "pending" && !why && typeof storedAt === "number" && now - storedAt <= FIRST_ATTEMPT_MS;
};

/** The marks that the facts call for at `now`. One whose key is new has just been raised. */
export const marksFor = (facts: MarkFacts, time: TimeInput, options: MarkOptions = {}): Array<Mark> => {
  const now = readNow(time);
  const { messages = [], filings = [], commands = [], agents = [] } = facts;
  const runs = (facts.runs ?? []).map((row) => readRun(row, now));
  return [
    ...runs.flatMap((run) => runNeeds(run, now, options.policyFor?.(run.agent || null))),
    ...waitCycleNeeds(runs),
    ...agents.flatMap(agentNeeds),
    ...messages.filter((message) => message.needsYou).map(messageNeed),
    ...filings.filter((filing) => !isOnFirstAttempt(filing, now)).map((filing) => filingNeed(filing, now)),
    ...commands.map((command) => commandNeed(command, now)),
  ].map(toMark);
};
