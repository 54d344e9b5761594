/**
 * The ports through which a runner reaches an agent. They are plain promises and callbacks, so a host can plug in its
 * own without Effect. An engine translates its protocol; what that means for a run is decided in this package.
 */
import type { EngineEvent, OutgoingMessage, SendResult } from "@runwarden/engine-protocols/plain";
import type { ProcessState } from "@runwarden/run-health/plain";
import type { Evidence } from "@runwarden/work-report/plain";

export type { EngineEvent, OutgoingMessage, SendResult, TurnEnding } from "@runwarden/engine-protocols/plain";

export interface Transport {
  readonly tier: string;
  /** Whether a `receipt` event can follow. */
  readonly confirms: () => boolean;
  /** Resolves once written, without waiting for the turn. A rejection counts as `unknown`. */
  readonly send: (message: OutgoingMessage) => Promise<SendResult>;
}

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
  /** Asks the turn to stop. Its `turn_ended` is the confirmation. After a `recovery` the work goes on. */
  readonly interrupt: (purpose?: "recovery") => Promise<void>;
  /**
   * False when the question is not open, or cannot be answered from here. `refused` leaves it open, and tells whoever
   * answered why, and what to do instead. `text` is the answer to a question that wants words.
   */
  readonly answer?: (
    question: string,
    decision: "allow" | "deny",
    text?: string,
  ) => Promise<boolean | { readonly refused: string }>;
  /** What its processes have done since the last call. It is asked only while an operation or a command is quiet. */
  readonly processes?: () => Promise<ProcessState>;
  /** Called before a run's first message, so that the session can tell that run's processes from earlier ones. */
  readonly beginRun?: (run: string) => Promise<void>;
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
  /** Why else it cannot work, as a sentence: its pane is gone, or is a shell. */
  readonly blocked?: string;
  readonly repository?: string;
  readonly folder?: string;
  readonly branch?: string;
}

/** A process that an earlier runner started for this agent, and that is still alive. */
export interface Leftover {
  readonly why: string;
  /** Ends it, by force after the grace, and resolves once it is gone. */
  readonly stop: (graceMs: number) => Stopped;
}

export interface GatherFor {
  readonly run: string;
  /** The run is resumed after its runner's crash, so the look that was begun for it then is wanted, if it was kept. */
  readonly afterCrash: boolean;
}

/** A look at the work folder, begun before a run. */
export interface Gathering {
  /** It is the look that `afterCrash` asked for. */
  readonly fromBeforeCrash?: boolean;
  /** What has changed since. It is called once, however the run ends. */
  readonly finish: () => Promise<Evidence>;
}

export interface CheckResult {
  readonly ended: "passed" | "failed" | "could_not_run";
  readonly exitCode?: number;
  readonly output: string;
}

/** The owner's test of the work. It runs after the agent's last turn, and never in a terminal. */
export interface Check {
  /** What reports call it. */
  readonly command: string;
  /** How many times a failure goes back to the agent. None does to an `objective` engine. */
  readonly tries: number;
  readonly budgetMs: number;
  /** The signal aborts at the end of the budget, on a cancel, and when the runner stops. A rejection could not run. */
  readonly run: (signal: AbortSignal) => Promise<CheckResult>;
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
  /** Called before a run's first message. A failure is noted in the evidence, and never fails the run. */
  readonly gather?: (wanted: GatherFor) => Promise<Gathering>;
  readonly check?: Check;
  /** Resolves when the session can take a message; rejects, with the cause, when nothing was started. */
  readonly open: (options: SessionOptions) => Promise<Session>;
}
