/** A run as it is stored: what was seen of it (`facts`), and its place in its agent's work. */
import { limits } from "@runwarden/protocol";
import { applyRunEvent, isOpen, type RunFacts } from "@runwarden/run-health/plain";
import { cleanText, type WorkSummary } from "@runwarden/work-report/plain";
import type { RecoveryHistory } from "@runwarden/work-report/plain/overview";
import type { Numbering } from "./numbering.ts";
import type { SteadySigns } from "./steady-signs.ts";

/** The runs whose outcomes, and the questions whose answers, a run waits for and has yet to consume. */
type Awaits = ReadonlyArray<string>;

/** docs/architecture.md has the transitions. */
export type Place =
  /** It reports for itself, or is a prompt beside another run. It has no claim to lose, so a sweep leaves it here. */
  | { readonly type: "unclaimed"; readonly awaits: Awaits }
  | { readonly type: "queued" }
  /** It was waiting in a backup that has been restored, so it may have run since. Only a person starts it. */
  | { readonly type: "held" }
  /** It holds the claim, and has shown no sign of its start. `opener` is the message that will start it, if one will. */
  | { readonly type: "starting"; readonly awaits: Awaits; readonly opener?: string | undefined }
  | { readonly type: "driven"; readonly awaits: Awaits }
  /** It holds the claim, but its runner does not have it open: it waits for a peer, an answer, or to be resumed. */
  | { readonly type: "waiting"; readonly awaits: Awaits; readonly resuming?: true }
  /** Its ending was inferred. It keeps the claim as a dead one, and a sign of life brings it back. */
  | { readonly type: "swept"; readonly awaits: Awaits }
  /**
   * Its ending was inferred and its claim has passed on, so only its true ending can change it. `outlived`: its runner
   * has shown that it still has the run. `released`: the owner ended it, and needs no telling.
   */
  | { readonly type: "retired"; readonly outlived: boolean; readonly released: boolean }
  /** Its ending was reported. `unheard`: it ended badly with no lead to tell, and no person has seen that. */
  | { readonly type: "ended"; readonly unheard: boolean };

export interface Question {
  readonly run: string;
  readonly id: string;
  readonly kind: "approval" | "words";
  readonly text: string;
  readonly options: ReadonlyArray<string>;
  /** False for an approval whose text had to be cut. */
  readonly whole: boolean;
}

export interface Answer {
  readonly question: string;
  readonly decision: "allow" | "deny";
  readonly text?: string;
}

/** An order that the run's runner would not carry out. */
export interface RefusedOrder {
  readonly order: Answer["decision"] | "cancel";
  readonly question?: string | undefined;
  /** Its question had closed by then. */
  readonly late?: boolean;
  readonly why: string;
  readonly at: number;
}

export interface Run {
  readonly id: string;
  readonly kind: string;
  readonly facts: RunFacts;
  readonly place: Place;
  readonly createdAt: number;
  /** How many events have been logged. */
  readonly logged: number;
  /** How many of those have been deleted, and the newest deleted one of each source. */
  readonly pruned?: {
    readonly events: number;
    readonly upTo: ReadonlyArray<{ readonly source: string; readonly seq: number }>;
  };
  /** The latest time of any logged event. */
  readonly loggedUntil?: number;
  /** The bare signs of life since its last logged event. The next one takes them into the log. */
  readonly unlogged?: ReadonlyArray<SteadySigns> | undefined;
  /** For each source that numbers its events, the numbers that have come. */
  readonly received?: ReadonlyArray<Numbering>;
  /** Its log began before numbers were listed, so it may hold some that `received` knows nothing of. */
  readonly hasUnlistedNumbers?: boolean;
  readonly title?: string | undefined;
  readonly agent?: string | undefined;
  /** Which agent of that name it belongs to. Null when the owner reported it under a name of no agent of theirs. */
  readonly agentSerial?: string | null | undefined;
  readonly progress?: string;
  readonly maxInstructions?: number | undefined;
  readonly failedResumes?: number;
  /** The runner that was given it. */
  readonly runner?: string | undefined;
  /** The run that delegated it, or that it retries or follows. */
  readonly parent?: string | undefined;
  /** The message that opened it. */
  readonly message?: string | undefined;
  /** The peer that delegated it, and that gets its outcome in place of its agent's lead. */
  readonly askedBy?: { readonly name: string; readonly serial?: string | undefined } | undefined;
  /** The engine's own id for the conversation. */
  readonly session?: string;
  readonly usage?: { readonly tokens: number; readonly cost: number };
  /** Whether the work was done. Set with its reported ending. */
  readonly work?: WorkSummary;
  /** Its agent's word that it has failed, which stands when its turn ends. */
  readonly gaveUp?: string;
  /** Its open questions that the hub holds. `of` is the lead that was asked, if not the owner. */
  readonly asked?:
    | ReadonlyArray<{ readonly id: string; readonly of?: string | undefined; readonly detail: string }>
    | undefined;
  /** The run that waits for this one. */
  readonly awaitedBy?: string | undefined;
  /** The answers that stand, for questions that are still open. */
  readonly answers?: ReadonlyArray<Answer> | undefined;
  /** The newest for each open question, and for a cancel. */
  readonly refusals?: ReadonlyArray<RefusedOrder> | undefined;
  readonly recovery?: RecoveryHistory;
}

export type RunDescription = Partial<Pick<Run, "agent" | "agentSerial" | "title" | "maxInstructions" | "parent">> & {
  readonly kind?: string | undefined;
};

export const titleOf = (text: string | undefined): string | undefined =>
  (text && cleanText(text, limits.titleCharacters)) || undefined;

/** A run that nothing has been logged for, and that has no place in a queue yet. */
export const newRun = (id: string, at: number, about: RunDescription): Run => ({
  id,
  kind: about.kind ?? "run",
  agent: about.agent,
  agentSerial: about.agentSerial,
  parent: about.parent,
  title: titleOf(about.title),
  maxInstructions: about.maxInstructions,
  facts: applyRunEvent(undefined, { type: "queued", at }),
  place: { type: "unclaimed", awaits: [] },
  createdAt: at,
  logged: 0,
});

export const awaitsOf = ({ place }: Run): Awaits => ("awaits" in place ? place.awaits : []);

/** The message that will start the run, while it has not started. */
export const openerOf = ({ place }: Run): string | undefined => (place.type === "starting" ? place.opener : undefined);

/** Whether it is open and holds its agent's claim. */
export const drivesAgent = ({ place }: Run): boolean =>
  place.type === "starting" || place.type === "driven" || place.type === "waiting";

/** Whether an engine is working on it, as far as is known, so that a look at that engine means something. */
export const hasEngine = ({ facts, place }: Run): boolean => facts.status === "running" && place.type !== "waiting";

/** A runner that died left its engine running, and an inferred ending stopped nothing. */
export const mayHaveProcess = ({ facts }: Run): boolean =>
  isOpen(facts.status) || facts.status === "interrupted" || facts.inferred === true;

/** The ids of the questions that can be answered now, oldest first. */
export const openQuestions = ({ facts, asked = [] }: Run): ReadonlyArray<string> => {
  if (!isOpen(facts.status)) return [];
  const parked = facts.waitingReason === "human" ? (facts.waitingIds ?? []) : [];
  return [...new Set([...asked.map(({ id }) => id), ...parked])];
};

/** Of the answer to a question, or with none named, of a cancel. */
export const refusalOf = (run: Run, question?: string): RefusedOrder | undefined =>
  run.refusals?.find((refusal) => refusal.question === question);

/** A refusal that came late is kept only until the next, for the call that may still be waiting to hear of it. */
export const withRefusal = (run: Run, question: string | undefined, refusal?: RefusedOrder): Run => {
  const others = run.refusals?.filter((other) => other.question !== question && !other.late) ?? [];
  return { ...run, refusals: refusal ? [...others, refusal] : others };
};

export const withUsage = (run: Run, { tokens = 0, cost = 0 }: Partial<NonNullable<Run["usage"]>>): Run => ({
  ...run,
  usage: { tokens: (run.usage?.tokens ?? 0) + tokens, cost: (run.usage?.cost ?? 0) + cost },
});

/** A line that arrives after the ending changes nothing. */
export const withProgress = (run: Run, text: string): Run =>
  isOpen(run.facts.status) ? { ...run, progress: cleanText(text, limits.progressCharacters) } : run;

/** An agent that needs no runner gets its objective as a message with this id, and starts the run by reading it. */
export const objectiveMessageId = (run: string): string => `m-${run}`;
