/** A run as it is stored: what was seen of it (`facts`), and its place in its agent's work. */
import { limits } from "@runwarden/protocol";
import { applyRunEvent, isOpen, type RunFacts } from "@runwarden/run-health/plain";
import { cleanText } from "@runwarden/work-report/plain";

/** The runs whose outcomes a run has asked to wait for, and has yet to consume. */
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
  /** Its turn is over and it waits for a peer. It holds the claim, but its runner does not have it open. */
  | { readonly type: "waiting"; readonly awaits: Awaits }
  /** Its ending was inferred. It keeps the claim as a dead one, and a sign of life brings it back. */
  | { readonly type: "swept"; readonly awaits: Awaits }
  /**
   * Its ending was inferred and its claim has passed on, so only its true ending can change it. `outlived`: its runner
   * has shown that it still has the run. `released`: the owner ended it, and needs no telling.
   */
  | { readonly type: "retired"; readonly outlived: boolean; readonly released: boolean }
  /** Its ending was reported. `unheard`: it ended badly with no lead to tell, and no person has seen that. */
  | { readonly type: "ended"; readonly unheard: boolean };

export type Verdict = "allow" | "deny";

/** An order that the run's runner would not carry out. */
export interface RefusedOrder {
  readonly order: Verdict | "cancel";
  readonly question?: string | undefined;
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
  readonly title?: string | undefined;
  readonly agent?: string | undefined;
  /** Which agent of that name it belongs to. Null when the owner reported it under a name of no agent of theirs. */
  readonly agentSerial?: string | null | undefined;
  readonly progress?: string;
  readonly maxInstructions?: number | undefined;
  readonly failedResumes?: number;
  /** The runner that was given it. */
  readonly runner?: string | undefined;
  /** The run that waits for this one. */
  readonly awaitedBy?: string | undefined;
  /** The answers that stand, for questions that are still open. */
  readonly answers?: ReadonlyArray<{ readonly question: string; readonly decision: Verdict }> | undefined;
  readonly refused?: RefusedOrder | undefined;
}

export type RunDescription = Partial<Pick<Run, "agent" | "agentSerial" | "title" | "maxInstructions">> & {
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

/** The ids of the questions that a person can answer now, oldest first. */
export const openQuestions = ({ facts }: Run): ReadonlyArray<string> =>
  isOpen(facts.status) && facts.waitingReason === "human" ? (facts.waitingIds ?? []) : [];

/** A line that arrives after the ending changes nothing. */
export const withProgress = (run: Run, text: string): Run =>
  isOpen(run.facts.status) ? { ...run, progress: cleanText(text, limits.progressCharacters) } : run;

/** An agent that needs no runner gets its objective as a message with this id, and starts the run by reading it. */
export const objectiveMessageId = (run: string): string => `m-${run}`;
