/** What each collection stores. These shapes are a stored format: a change to one needs a migration. */
import type { Order, SteadySigns } from "@runwarden/agent-work";
import type { Offer, RunnerAbility } from "@runwarden/protocol/internal";
import type { RunEvent } from "@runwarden/run-health/plain";
import type { IssueDraft, Written } from "./issue-tracker.ts";

/** A delegation's text, kept apart from its run so that status never reads it. */
export interface Objective {
  readonly run: string;
  readonly text: string;
  /** The standing notes that were put before it when it started. */
  readonly notes?: string;
  /** What the agent is told of an earlier run that this one goes on from. */
  readonly preface?: string | undefined;
  /** It starts a new conversation. With `if-able`, a runner that cannot do so goes on in the old one. */
  readonly fresh?: boolean | "if-able" | undefined;
}

/** The text of a long message, kept apart from it for the same reason. */
export interface MessageText {
  readonly message: string;
  readonly text: string;
}

export interface LoggedEvent {
  readonly run: string;
  readonly event: RunEvent;
  /** The bare signs of life that came between the logged event before it and this one. */
  readonly after?: ReadonlyArray<SteadySigns> | undefined;
}

export interface Agent {
  readonly id: string;
  readonly name: string;
  /** Its records carry this, which tells them from those of a removed agent of its name. Format 1 has none. */
  readonly serial?: string | undefined;
  /** The runner that added it, until the owner has changed it. */
  readonly addedBy?: string | undefined;
  readonly engine: string;
  /** The runners that may run it. Empty for an agent that needs none. */
  readonly runners: ReadonlyArray<string>;
  readonly pin?: string;
  readonly lead?: string;
  /** The peers to which it may delegate. */
  readonly mayAsk?: ReadonlyArray<string> | undefined;
  readonly recover?: boolean | undefined;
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

/** At most 97 buckets, one a quarter hour, each stamped with its newest use. */
export interface UsageWindow {
  readonly buckets: ReadonlyArray<{ readonly tokens: number; readonly cost: number; readonly at: number }>;
}

export interface AgentUsage {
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
  readonly takes?: ReadonlyArray<RunnerAbility> | undefined;
  readonly offers: ReadonlyArray<Offer>;
  /** It answers pings, and no orders. */
  readonly unresponsive?: boolean;
}

/** The newest stored report of one spool. */
export interface Cursor {
  readonly runner: string;
  readonly seq: number;
}

export interface HubLease {
  readonly id: string;
  readonly renewedAt: number;
  readonly until: number;
  /** Time in which no hub watched, that open runs have yet to be told of. `from` after `at` is a clock set back. */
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

/** A notification that is owed. */
export interface Notice {
  readonly mark: string;
  readonly reminder: boolean;
  readonly failures?: number;
  /** One attempt may already have reached the person. */
  readonly doubted?: boolean;
}

export type OutboxWork =
  | { readonly kind: "command"; readonly runner: string; readonly command: Order; readonly from?: string | undefined }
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

export interface Filing {
  readonly id: string;
  readonly agent: string;
  readonly agentSerial?: string | undefined;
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
  readonly agentSerial?: string | undefined;
  readonly text: string;
  readonly createdAt: number;
  readonly filing?: string;
  readonly issueUrl?: string | undefined;
}
