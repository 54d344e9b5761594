import type { MessageState } from "@runwarden/delivery-resilience/plain";
import type { TierAttempt } from "@runwarden/protocol/internal";

/** Messages that two agents have traded, each in reply to the last, with no other work between. */
export interface Exchange {
  readonly with: string;
  readonly rounds: number;
  readonly since: number;
}

/** What a message keeps of a text that is stored apart from it. Both are masked. */
interface LongText {
  /** For a run that the message opens. */
  readonly title: string | undefined;
  readonly excerpt: string;
}

/** A message as it is stored. */
export interface Message {
  readonly id: string;
  readonly to: string;
  /** Which agent of that name it is for. */
  readonly agentSerial?: string | undefined;
  /** An agent's name; absent for the owner and for Runwarden's own notices. */
  readonly from?: string | undefined;
  /** The owner wrote it, with `send`. */
  readonly byOwner?: boolean | undefined;
  readonly text: string | LongText;
  readonly state: MessageState;
  readonly queuedAt: number;
  readonly stateAt: number;
  readonly expiresAt: number;
  /** Time up to here in which no hub ran has been added to `expiresAt`. */
  readonly excusedUntil?: number;
  /** The only tier to use. */
  readonly strict?: string | undefined;
  readonly confirms?: boolean | undefined;
  readonly doubted?: boolean | undefined;
  /** It was waiting in a backup that has been restored, so its runner is asked about it, and it is not sent. */
  readonly restored?: boolean | undefined;
  /** It failed, or was given up, after it may have been written. */
  readonly closedInDoubt?: boolean | undefined;
  readonly why?: string | undefined;
  /** How often a person has had it sent again. */
  readonly round: number;
  /** A person gave it up. */
  readonly dropped?: boolean | undefined;
  readonly run?: string | undefined;
  readonly runner?: string | undefined;
  /** The run whose outcome this is. */
  readonly outcomeOf?: string | undefined;
  /** The question that it answers, and the run that waits for that. */
  readonly answers?: { readonly run: string; readonly question: string } | undefined;
  /** The run that its sender was in. */
  readonly fromRun?: string | undefined;
  readonly exchange?: Exchange | undefined;
  /** The newest attempts. */
  readonly attempts: ReadonlyArray<TierAttempt & { readonly at: number }>;
}

/** The entry of a run's `awaits` that this message is owed for, if any. */
export const waitSettledBy = ({ answers, outcomeOf }: Message): string | undefined => answers?.question ?? outcomeOf;
