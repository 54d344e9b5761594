/** What goes into a decision and what comes out of it. */
import type { Command } from "@runwarden/protocol";
import type { RunEvent, RunPolicy } from "@runwarden/run-health/plain";
import type { Exchange, Message } from "./message.ts";
import { type Answer, drivesAgent, type Question, type Run } from "./run.ts";
import type { SteadySigns } from "./steady-signs.ts";

/** Who drives an agent, and who is next. One record, so that taking the claim is atomic. */
export interface Claim {
  readonly agent: string;
  readonly run: string | null;
  readonly queue: ReadonlyArray<string>;
  /** The agent's account cannot pay, so nothing starts until the owner unsticks it. */
  readonly cannotPay?: { readonly why: string; readonly at: number } | undefined;
  /** Its runs that have failed in a row. */
  readonly failures?: { readonly count: number; readonly firstRun: string } | undefined;
  /** The exchange of which its newest work is part. */
  readonly exchange?: Exchange | undefined;
}

/** One agent's work. A command brings along any other run that it is about. */
export interface Work {
  readonly claim: Claim;
  /** The run that `claim` names. */
  readonly holder: Run | undefined;
  readonly policy: Partial<RunPolicy>;
}

/** A command to a runner as it is stored. A start's text is read from the run's objective when it is sent. */
export type Order =
  | Extract<Command, { type: "cancel" | "answer" | "look" | "recover" | "awaiting" }>
  | { readonly type: "start"; readonly agent: string; readonly run: string }
  /** Asks a runner to say again what it knows of a run. */
  | { readonly type: "recall"; readonly agent: string; readonly run: string };

/** What must follow in the same transaction, and lies outside the state that was decided on. */
export type Consequence =
  /** Puts an order in the outbox, in place of the same one. `from` is the lead that gave it. */
  | { readonly type: "order"; readonly runner: string; readonly order: Order; readonly from?: string | undefined }
  | { readonly type: "withdraw"; readonly run: string; readonly order: "start" | "recall" }
  /** Gives the agent the objective of a run that has taken the claim. */
  | { readonly type: "hand-over"; readonly run: Run }
  /** The claim may be free for the head of the queue. */
  | { readonly type: "start-next"; readonly agent: string }
  /** What an ending says, whole, before it is cut for the run's facts. */
  | { readonly type: "keep-outcome"; readonly run: string; readonly outcome: string }
  | { readonly type: "keep-question"; readonly question: Question }
  /** Deletes it, with any answer to it that has not left yet. */
  | { readonly type: "forget-question"; readonly run: string; readonly question: string }
  | { readonly type: "pass-question"; readonly lead: string; readonly run: Run; readonly question: Question }
  | { readonly type: "pass-answer"; readonly run: Run; readonly answer: Answer; readonly from: string | undefined }
  /** Judges whether an ended run's work was done, and tells whoever asked for it. */
  | { readonly type: "announce"; readonly run: Run }
  /** A message of Runwarden's own. One that has the `id` of an earlier one is not sent. */
  | { readonly type: "notice"; readonly to: string; readonly id: string; readonly text: string; readonly run?: string }
  /** Brings a waiting run's view of its peer up to date. */
  | { readonly type: "look-at-peer"; readonly waiter: string }
  | { readonly type: "give-up"; readonly message: string; readonly why: string }
  | { readonly type: "enqueue" | "dequeue" | "objective-read"; readonly message: Message }
  /** A message will not arrive, unless it already has. */
  | { readonly type: "message-lost"; readonly message: Message; readonly why: string; readonly inDoubt: boolean }
  /** An outcome or an answer has reached the agent that may wait for it, or a person gave it up. */
  | { readonly type: "wait-settled"; readonly message: Message; readonly givenUp: boolean };

export interface LogEntry {
  readonly run: string;
  readonly event: RunEvent;
  /** The bare signs of life that came between the entry before it and this one. */
  readonly after: ReadonlyArray<SteadySigns> | undefined;
  /** Its number in the run's log. */
  readonly number: number;
  /** The key by which the log refuses a repeat, for an event that its reporter numbered. */
  readonly key: string | undefined;
}

export interface Writes {
  readonly runs: ReadonlyArray<Run>;
  /** Writing the claim, changed or not, tells every hub that the agent's waiting messages may be able to move. */
  readonly claim: Claim | undefined;
  readonly messages: ReadonlyArray<Message>;
  readonly log: ReadonlyArray<LogEntry>;
}

export interface Decision<Reply> {
  readonly writes: Writes;
  readonly effects: ReadonlyArray<Consequence>;
  readonly reply: Reply;
}

/** Why a command changes nothing, in words for whoever gave it. */
export class Refusal {
  readonly why: string;
  constructor(why: string) {
    this.why = why;
  }
}

/** A decision in the making. The rules write to it, so that each sees what those before it decided. */
export class Draft {
  readonly now: number;
  readonly policy: Partial<RunPolicy>;
  readonly #work: Work;
  readonly #runs = new Map<string, Run>();
  readonly #log: Array<LogEntry> = [];
  readonly #effects: Array<Consequence> = [];
  #claim: Claim | undefined;

  constructor(work: Work, now: number) {
    this.#work = work;
    this.now = now;
    this.policy = work.policy;
  }

  get claim(): Claim {
    return this.#claim ?? this.#work.claim;
  }

  /** The run that has the claim, alive or dead. */
  get holder(): Run | undefined {
    const { run } = this.claim;
    return run === null ? undefined : (this.#runs.get(run) ?? this.#work.holder);
  }

  /** The open run that has the claim. */
  get driver(): Run | undefined {
    const { holder } = this;
    return holder && drivesAgent(holder) ? holder : undefined;
  }

  save(run: Run): Run {
    this.#runs.set(run.id, run);
    return run;
  }

  saveClaim(change: Partial<Claim> = {}): void {
    this.#claim = { ...this.claim, ...change };
  }

  log(entry: LogEntry): void {
    this.#log.push(entry);
  }

  cause(effect: Consequence): void {
    this.#effects.push(effect);
  }

  finish<Reply>(reply: Reply): Decision<Reply> {
    const writes = { runs: [...this.#runs.values()], claim: this.#claim, messages: [], log: this.#log };
    return { writes, effects: this.#effects, reply };
  }
}
