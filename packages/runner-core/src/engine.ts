/**
 * The ports through which a runner reaches an agent. They are plain promises and callbacks, so a host can plug in its
 * own without Effect. An engine translates its protocol; what that means for a run is decided in this package.
 */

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

export interface Transport {
  readonly tier: string;
  /** Whether a `receipt` event can follow. */
  readonly confirms: () => boolean;
  /** Resolves once written, without waiting for the turn. A rejection counts as `unknown`. */
  readonly send: (message: OutgoingMessage) => Promise<SendResult>;
}

export type TurnEnding =
  | { readonly status: "completed" | "failed" | "interrupted"; readonly outcome: string }
  /** `resetsAt` is in epoch milliseconds, as the vendor gave it. */
  | { readonly status: "usage-limit"; readonly outcome: string; readonly resetsAt?: number }
  | { readonly status: "signed-out"; readonly outcome: string };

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

/** What a stop could not end, such as another user's process, each as a person would name it. */
export interface Survivors {
  readonly stillRunning: ReadonlyArray<string>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: an async function that returns nothing must fit
type Stopped = Promise<Survivors | void>;

/** An engine's process and context. It outlives its runs. */
export interface Session {
  /** The tiers that this session really has. */
  readonly transports: () => ReadonlyArray<Transport>;
  readonly look: () => Promise<"working" | "idle" | "absent">;
  /** Asks the turn to stop. Its `turn_ended` is the confirmation. */
  readonly interrupt: () => Promise<void>;
  /**
   * False when the question is not open, or cannot be answered from here. `refused` leaves it open, and tells whoever
   * answered why, and what to do instead.
   */
  readonly answer?: (question: string, decision: "allow" | "deny") => Promise<boolean | { readonly refused: string }>;
  /** Called before a run's first message, so that the session can tell that run's processes from earlier ones. */
  readonly beginRun?: () => Promise<void>;
  /** For a cancel that keeps the session: ends the processes that broke away from the engine since `beginRun`. */
  readonly stopDetached?: (graceMs: number) => Promise<Survivors>;
  /** Ends the processes that the session started, by force after the grace, and resolves once they are gone. */
  readonly close: (graceMs: number) => Stopped;
}

export interface SessionOptions {
  /** May be called from the moment `open` is. */
  readonly emit: (event: EngineEvent) => void;
  readonly resume?: string | undefined;
  /** The hub's MCP endpoint and this agent's token for it. */
  readonly tools?: { readonly url: string; readonly token: string } | undefined;
}

export interface Readiness {
  readonly engineState: "ready" | "missing" | "signed-out";
  readonly programMissing?: string;
  readonly folderMissing?: string;
  readonly repository?: string;
}

/** A process that an earlier runner started for this agent, and that is still alive. */
export interface Leftover {
  readonly why: string;
  /** Ends it, by force after the grace, and resolves once it is gone. */
  readonly stop: (graceMs: number) => Stopped;
}

/** One agent's engine, with its program and folder already chosen. */
export interface Engine {
  readonly name: string;
  /**
   * `turns`: one session takes message after message. `objective`: a session takes one text and ends with it.
   * `terminal`: a person may be typing too, so the session is kept open, each prompt is a run, and it is never killed.
   */
  readonly input: "turns" | "objective" | "terminal";
  /** Whether activity is reported, so that its absence means something. */
  readonly streams: boolean;
  /** Cheap: it is asked every few seconds. Without it the engine is taken to be ready. */
  readonly readiness?: () => Promise<Readiness>;
  /** While there is one, no session is opened, so an agent never has two drivers. */
  readonly leftover?: () => Promise<Leftover | undefined>;
  /** Resolves when the session can take a message; rejects, with the cause, when nothing was started. */
  readonly open: (options: SessionOptions) => Promise<Session>;
}
