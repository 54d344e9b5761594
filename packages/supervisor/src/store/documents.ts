/** What each collection stores. These shapes are a stored format: a change to one needs a migration. */
import type { MessageState } from "@runwarden/delivery-resilience/plain";
import type { Command, Offer, TierAttempt } from "@runwarden/protocol";
import type { RunEvent, RunFacts } from "@runwarden/run-health/plain";
import type { StoredMark } from "@runwarden/work-report/plain/overview";
import type { UsageWindow } from "../agents/usage.ts";
import type { IssueDraft, Written } from "../ports/issue-tracker.ts";

export interface Run {
  readonly id: string;
  readonly kind: string;
  readonly facts: RunFacts;
  readonly createdAt: number;
  /** How many events have been logged. */
  readonly logged: number;
  /** How many of those have been deleted, and the newest deleted one of each source. */
  readonly pruned?: {
    readonly events: number;
    readonly upTo: ReadonlyArray<{ readonly source: string; readonly seq: number }>;
  };
  readonly title?: string;
  readonly agent?: string;
  readonly progress?: string;
  readonly maxInstructions?: number;
  readonly failedResumes?: number;
  /** It holds, or waits for, its agent's claim. */
  readonly admitted?: boolean;
  /** Where it was started. */
  readonly runner?: string;
  /** The message that opened it. */
  readonly openedBy?: string;
  /** Its claim has passed on: no sign of life reopens it. */
  readonly retired?: boolean;
  /** It showed life after it was retired, so its runner still has it and starts no other for its agent. */
  readonly outlived?: boolean;
  /** Its turn is over and it waits for a peer, so its runner does not have it open. */
  readonly resting?: boolean;
  /** Runs whose outcomes it has yet to consume. */
  readonly awaiting?: ReadonlyArray<string>;
  /** The run that waits for this one. */
  readonly awaitedBy?: string;
}

/** A delegation's text, kept apart from its run so that status never reads it. */
export interface Objective {
  readonly run: string;
  readonly text: string;
}

export interface LoggedEvent {
  readonly run: string;
  readonly event: RunEvent;
}

export interface Agent {
  readonly id: string;
  readonly name: string;
  readonly engine: string;
  /** The runners that may run it. Empty for an agent that needs none. */
  readonly runners: ReadonlyArray<string>;
  readonly pin?: string;
  readonly lead?: string;
  readonly role?: string;
  readonly repository?: string;
  readonly deliveryHint?: string;
  readonly budget?: { readonly spendCeiling?: number; readonly tokenCeiling?: number; readonly enforced: boolean };
  readonly declared: ReadonlyArray<string>;
  readonly disabled: ReadonlyArray<string>;
  readonly consents: ReadonlyArray<{ readonly connector: string; readonly repository: string }>;
  readonly ownerDirection?: string;
  readonly leadDirection?: string;
}

/** Who drives an agent, and who is next. A swept run keeps the claim, as a dead one, until another run takes it. */
export interface Claim {
  readonly agent: string;
  readonly run: string | null;
  readonly queue: ReadonlyArray<string>;
}

export interface Usage {
  readonly agent: string;
  readonly window: UsageWindow;
}

export interface Runner {
  readonly name: string;
  readonly version: string;
  readonly compatible: boolean;
  readonly instance: string;
  /** Which of that process's hellos was admitted last. */
  readonly dial?: number | undefined;
  /** Grows with each connection. Every write for a connection is fenced by it. */
  readonly epoch: number;
  /** The hub that has the connection, and until when its last round trip vouches for it. */
  readonly lease: { readonly hub: string; readonly until: number } | null;
  readonly lastSeenAt: number;
  readonly spool: string;
  /** The addresses that it dials, if it is on another machine. */
  readonly hubs?: ReadonlyArray<string> | undefined;
  readonly offers: ReadonlyArray<Offer>;
}

/** The newest stored report of one spool. */
export interface Cursor {
  readonly runner: string;
  readonly seq: number;
}

export interface Hub {
  readonly id: string;
  readonly renewedAt: number;
  readonly until: number;
  /** Time in which no hub watched, that open runs have yet to be told of. */
  readonly gaps: ReadonlyArray<{ readonly from: number; readonly at: number }>;
}

/** Keyed by the token's hash. */
export interface Token {
  readonly kind: "owner" | "agent" | "runner";
  readonly name: string;
  readonly createdAt: number;
  /** The runner that made it for one of its agents. */
  readonly madeBy?: string;
  /** It is a sign-in link's, and works until then. */
  readonly signInUntil?: number;
}

export interface Message {
  readonly id: string;
  readonly to: string;
  /** An agent's name; absent for the owner and for Runwarden's own notices. */
  readonly from?: string;
  readonly text: string;
  readonly state: MessageState;
  readonly queuedAt: number;
  readonly stateAt: number;
  readonly expiresAt: number;
  readonly strict?: string;
  readonly confirms?: boolean;
  readonly doubted?: boolean;
  readonly why?: string | undefined;
  /** How often a person has had it sent again. */
  readonly round: number;
  /** A person gave it up. */
  readonly dropped?: boolean;
  readonly run?: string;
  readonly runner?: string;
  /** The run whose outcome this is. */
  readonly outcomeOf?: string;
  /** The newest attempts. */
  readonly attempts: ReadonlyArray<TierAttempt & { readonly at: number }>;
}

/** A command as it is stored. A start's text is read from the run's objective when it is sent. */
export type Order =
  | Extract<Command, { type: "cancel" | "answer" | "look" }>
  | { readonly type: "start"; readonly agent: string; readonly run: string };

/** A notification that is owed. */
export interface Notice {
  readonly mark: string;
  readonly reminder: boolean;
  readonly failures?: number;
  /** One attempt may already have reached the person. */
  readonly doubted?: boolean;
}

export type OutboxWork =
  | { readonly kind: "command"; readonly runner: string; readonly command: Order }
  | { readonly kind: "message"; readonly message: string; readonly agent: string }
  | { readonly kind: "filing"; readonly filing: string }
  | { readonly kind: "notification"; readonly notice: Notice }
  | { readonly kind: "reminder"; readonly notice: Notice };

export interface OutboxRow {
  /** The lane, a slash, and a name within the lane. */
  readonly id: string;
  /** Rows of one lane are attempted in the order in which they were committed. */
  readonly lane: string;
  readonly work: OutboxWork;
  readonly createdAt: number;
  readonly dueAt: number;
  readonly attempts: number;
  /** Recorded before anything is sent. While it stands the row is reconciled, never attempted. */
  readonly attempt?: { readonly hub: string; readonly at: number; readonly target?: string | undefined } | undefined;
  readonly why?: string | undefined;
}

export type Mark = StoredMark;

export interface Filing {
  readonly id: string;
  readonly agent: string;
  readonly repository: string;
  readonly draft: IssueDraft;
  readonly state: "pending" | "needs-consent" | "filed" | "failed" | "dropped";
  readonly createdAt: number;
  /** When it was stored, released or retried. */
  readonly queuedAt: number;
  /** A create that was sent at `since` may have happened. Nothing is sent until a look at `lookAt` finds no issue. */
  readonly doubt?: { readonly since: number; readonly lookAt?: number } | undefined;
  readonly why?: string | undefined;
  readonly issue?: Written;
  readonly feedback: ReadonlyArray<string>;
  /** The hub on which the agent's call waits for the result. Without one, the agent is owed a message. */
  readonly awaitedOn?: string | undefined;
}

/** Keyed by the hash of what makes a request a repeat: its key, or its text. */
export interface Alias {
  readonly filing: string;
}

export interface Feedback {
  readonly id: string;
  readonly agent: string;
  readonly text: string;
  readonly createdAt: number;
  readonly filing?: string;
  readonly issueUrl?: string | undefined;
}
