/** What each collection stores. These shapes are a stored format: a change to one needs a migration. */
import type { MessageState } from "@runwarden/delivery-resilience/plain";
import type { Command, Offer, TierAttempt } from "@runwarden/protocol";
import type { RunEvent, RunFacts } from "@runwarden/run-health/plain";
import type { IssueDraft, Written } from "../ports/issue-tracker.ts";

export interface Run {
  readonly id: string;
  readonly kind: string;
  readonly facts: RunFacts;
  readonly createdAt: number;
  /** How many events have been logged. */
  readonly logged: number;
  readonly title?: string;
  readonly agent?: string;
  readonly progress?: string;
  readonly maxInstructions?: number;
  readonly failedResumes?: number;
  /** Present on a run that holds, or waits for, its agent's claim. */
  readonly admitted?: {
    /** The agent that is owed the outcome. */
    readonly lead?: string;
    /** Where it was started. */
    readonly runner?: string;
    /** The claim has passed on: no sign of life reopens this run. */
    readonly retired?: boolean;
    /** The turn is over and the run waits for a peer, so the runner does not have it open. */
    readonly resting?: boolean;
    /** Runs whose outcomes this one has yet to consume. */
    readonly awaiting?: ReadonlyArray<string>;
    /** The run that is parked on this one. */
    readonly awaitedBy?: string;
  };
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

/** Who drives an agent, and who is next. */
export interface Claim {
  readonly agent: string;
  readonly run: string | null;
  readonly queue: ReadonlyArray<string>;
}

export interface Usage {
  readonly agent: string;
  readonly window: unknown;
}

export interface Runner {
  readonly name: string;
  readonly version: string;
  readonly compatible: boolean;
  readonly instance: string;
  /** Grows with each connection. Every write for a connection is fenced by it. */
  readonly epoch: number;
  /** The hub that has the connection, and until when its last round trip vouches for it. */
  readonly lease: { readonly hub: string; readonly until: number } | null;
  readonly lastSeenAt: number;
  readonly spool: string;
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
  readonly why?: string;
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

export type OutboxWork =
  | { readonly kind: "command"; readonly runner: string; readonly command: Extract<Command, { run: string }> }
  | { readonly kind: "message"; readonly message: string; readonly agent: string }
  | { readonly kind: "filing"; readonly filing: string }
  | { readonly kind: "notification"; readonly mark: string; readonly reminder: boolean };

export interface OutboxRow {
  readonly id: string;
  /** Rows of one lane are attempted in the order in which they were committed. */
  readonly lane: string;
  readonly work: OutboxWork;
  readonly createdAt: number;
  readonly dueAt: number;
  readonly attempts: number;
  /** Recorded before anything is sent. While it stands the row is reconciled, never attempted. */
  readonly attempt?: { readonly hub: string; readonly at: number; readonly target?: string };
  readonly why?: string;
}

export interface StoredMark {
  readonly key: string;
  readonly since: number;
  readonly dismissed: boolean;
}

export interface Filing {
  readonly id: string;
  readonly agent: string;
  readonly repository: string;
  readonly draft: IssueDraft;
  readonly state: "pending" | "needs-consent" | "filed" | "failed";
  readonly createdAt: number;
  readonly why?: string;
  readonly issue?: Written;
  readonly feedback?: string;
  /** The agent was told that nothing is filed yet, so it is owed the result. */
  readonly deferred?: boolean;
}

export interface Feedback {
  readonly id: string;
  readonly agent: string;
  readonly text: string;
  readonly createdAt: number;
  readonly filing?: string;
  readonly issueUrl?: string;
}
