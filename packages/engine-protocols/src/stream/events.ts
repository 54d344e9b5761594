/** The one vocabulary into which every engine's traffic is translated. */

/** A message for an agent. Receipts name it by `id`. */
export interface OutgoingMessage {
  readonly id: string;
  readonly text: string;
}

/**
 * `refused`: certainly not written, so the next tier may try. `held`: not written, and nothing else should be now (a
 * dialog, a shell, an engine that is starting). `unknown`: may have been written. The rest are a message's states.
 */
export interface SendResult {
  readonly result: "refused" | "held" | "unknown" | "sent" | "accepted" | "consumed";
  readonly why?: string;
}

/** How a turn ended. `outcome` is the last reply, or the cause of a failure. */
export type TurnEnding =
  | { readonly status: "completed" | "failed" | "interrupted"; readonly outcome: string }
  /** `resetsAt` is in epoch milliseconds, as the vendor gave it. */
  | { readonly status: "usage-limit"; readonly outcome: string; readonly resetsAt?: number }
  | { readonly status: "signed-out"; readonly outcome: string };

/** One fact about an engine's session. */
export type EngineEvent =
  /** `prompt` is given when a person, not a message of ours, may have started the turn. */
  | { readonly type: "turn_started"; readonly prompt?: string }
  /** Every receipt that the turn's end settles comes before this event. */
  | {
      readonly type: "turn_ended";
      readonly ending: TurnEnding;
      readonly deniedTools?: ReadonlyArray<string>;
      readonly stillRunning?: ReadonlyArray<string>;
    }
  /** The engine produced something. Keep-alives, retry notices and limit notices are not activity. */
  | { readonly type: "activity"; readonly fingerprint?: string }
  | { readonly type: "operation_started"; readonly id: string; readonly name: string; readonly budgetMs?: number }
  | { readonly type: "operation_ended"; readonly id: string; readonly name: string }
  /** The agent's own words, raw: the runner throttles, caps and redacts them. */
  | { readonly type: "said"; readonly text: string }
  | { readonly type: "question"; readonly id: string; readonly text: string }
  | { readonly type: "question_settled"; readonly id: string }
  /** The engine waits out a usage limit by itself, inside the turn. */
  | { readonly type: "limit_wait"; readonly resetsAt?: number }
  /** Use since the last such event. `cost` is in US dollars. */
  | { readonly type: "usage"; readonly tokens: number; readonly cost?: number }
  /** `dropped` needs proof that the model never had the message. */
  | { readonly type: "receipt"; readonly message: string; readonly state: "accepted" | "consumed" | "dropped" }
  /** What `open` needs to resume this conversation in a new process. */
  | { readonly type: "resumable"; readonly token: string }
  /** The session is over, asked or not. It is the last event. */
  | { readonly type: "closed"; readonly why: string };

export type Events = ReadonlyArray<EngineEvent>;

export const receipt = (message: string, state: "accepted" | "consumed" | "dropped"): EngineEvent => ({
  type: "receipt",
  message,
  state,
});

export const turnEnded = (
  ending: TurnEnding,
  deniedTools: Iterable<string>,
  stillRunning: Iterable<string>,
): EngineEvent => ({
  type: "turn_ended",
  ending,
  deniedTools: [...new Set(deniedTools)],
  stillRunning: [...stillRunning],
});

export const usageLimit = (outcome: string, resetsAt: number | undefined): TurnEnding => ({
  status: "usage-limit",
  outcome,
  ...(resetsAt === undefined ? {} : { resetsAt }),
});
