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
  | { readonly status: "signed-out"; readonly outcome: string }
  /**
   * `overloaded`: the vendor may take the same prompt a little later. `cannot-pay`: no credit, a spend cap or a disabled
   * account, which no waiting mends. `too-long`: the conversation has outgrown the model, and a new one would work.
   */
  | { readonly status: "overloaded" | "cannot-pay" | "too-long"; readonly outcome: string };

/** One fact about an engine's session. */
export type EngineEvent =
  /** `prompt` is given when a person, not a message of ours, may have started the turn. */
  | { readonly type: "turn_started"; readonly prompt?: string }
  /** Every receipt that the turn's end settles comes before this event. */
  | {
      readonly type: "turn_ended";
      readonly ending: TurnEnding;
      /** The answer, where `outcome` is not: the output of a command, whether or not it failed. */
      readonly reply?: string;
      readonly deniedTools?: ReadonlyArray<string>;
      readonly stillRunning?: ReadonlyArray<string>;
    }
  /** From now until the run ends, activity is reported, even if the engine's `streams` is false. */
  | { readonly type: "streaming" }
  /** The engine produced something. Keep-alives, retry notices and limit notices are not activity. */
  | { readonly type: "activity"; readonly fingerprint?: string; readonly label?: string }
  /** `detail` is the command or the path, raw. `command` is true for what runs in a shell. */
  | {
      readonly type: "operation_started";
      readonly id: string;
      readonly name: string;
      readonly budgetMs?: number;
      readonly detail?: string;
      readonly command?: boolean;
    }
  /** `denied`: it never ran, for want of permission. */
  | {
      readonly type: "operation_ended";
      readonly id: string;
      readonly name: string;
      readonly failed?: boolean;
      readonly exitCode?: number;
      readonly denied?: boolean;
    }
  /** The sub-agents and goals that are live now. While there are any, the end of a turn is not the end of its run. */
  | { readonly type: "live_work"; readonly names: ReadonlyArray<string> }
  /** The agent's own words, raw: the runner throttles, caps and redacts them. */
  | { readonly type: "said"; readonly text: string }
  /**
   * An approval, unless `kind` says that it wants words. An approval's text is exactly what would run or be written.
   * `outlastsTurn`: the engine goes on meanwhile, and takes the answer as a message, in this turn or a later one.
   */
  | {
      readonly type: "question";
      readonly id: string;
      readonly text: string;
      readonly kind?: "approval" | "words";
      readonly options?: ReadonlyArray<string>;
      readonly outlastsTurn?: boolean;
    }
  | { readonly type: "question_settled"; readonly id: string }
  /** The engine waits out a usage limit by itself, inside the turn. With `cause`, it waits out that instead. */
  | { readonly type: "limit_wait"; readonly resetsAt?: number; readonly cause?: "overloaded" | "signed-out" }
  /** Use since the last such event. `cost` is in US dollars. */
  | { readonly type: "usage"; readonly tokens: number; readonly cost?: number }
  /** `dropped` needs proof that the model never had the message. */
  | { readonly type: "receipt"; readonly message: string; readonly state: "accepted" | "consumed" | "dropped" }
  /** A hook kept the message from the model. It comes in place of `consumed`. */
  | { readonly type: "blocked"; readonly message: string; readonly why: string }
  /** The engine's own id for the conversation, by which a person finds it there. */
  | { readonly type: "session"; readonly id: string }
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
