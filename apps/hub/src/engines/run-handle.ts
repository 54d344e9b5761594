/** The `run` that a host's function is given, whether `track` calls it or it is an engine. It speaks in engine events. */
import { inspect } from "node:util";
import { makeReader } from "@runwarden/engine-protocols/driving";
import type { EngineEvent, Format, TurnEnding } from "@runwarden/engine-protocols/plain";
import { limits } from "@runwarden/protocol";
import type { Letter } from "@runwarden/protocol/internal";

export interface AskOptions {
  /** Answers to choose from. */
  readonly options?: ReadonlyArray<string> | undefined;
  /** By default an approval, or with `options` a question that wants words. */
  readonly kind?: "approval" | "words" | undefined;
}

/** Words come with `allow`. With `deny`, `text` is the reason, if one was given. */
export interface Reply {
  readonly decision: "allow" | "deny";
  readonly text?: string | undefined;
}

export interface OperationOptions {
  /** How long it may take before it is a stall. By default, the policy's `operationBudgetMs`. */
  readonly budgetMs?: number | undefined;
  /** What it is: the command, or the path. */
  readonly detail?: string | undefined;
}

/** No method waits for the store, and none does anything once the function has settled. */
export interface RunHandle {
  readonly id: string;
  /** Aborts on a cancel, and when the warden closes. */
  readonly signal: AbortSignal;
  /** Sets the card's progress line, and counts as activity. */
  readonly progress: (text: string) => void;
  /** Adds to the run's use. `cost` is in US dollars. */
  readonly usage: (use: { readonly tokens?: number | undefined; readonly cost?: number | undefined }) => void;
  /** The work has moved. From now on, silence is a stall. A fingerprint that keeps coming back is a loop. */
  readonly activity: (fingerprint?: string) => void;
  /** Gives what `work` gives, and lets it be silent within its budget. From now on, other silence is a stall. */
  readonly operation: <A>(name: string, work: () => A | PromiseLike<A>, options?: OperationOptions) => Promise<A>;
  /** Parks the run until `warden.answer`. It rejects when `signal` aborts. */
  readonly ask: (text: string, options?: AskOptions) => Promise<Reply>;
  /** The messages to the run's agent, until the run ends or is cancelled. Taking one is its receipt. */
  readonly inbox: AsyncIterable<Letter>;
  /** Takes one event of an SDK, or one line of an engine, parsed or not. From now on, silence is a stall. */
  readonly observe: (format: Format, event: unknown) => void;
}

export type QuestionEvent = Extract<EngineEvent, { type: "question" }>;

export interface RunPort {
  readonly id: string;
  readonly signal: AbortSignal;
  readonly emit: (event: EngineEvent) => void;
  /** A question of `ask`, which the hub can answer. One that was only observed goes to `emit`. */
  readonly ask: (question: QuestionEvent) => void;
  /** `over` aborts when the run has no more use for messages. */
  readonly inbox: (over: AbortSignal) => AsyncIterable<Letter>;
}

/** `outcome` is the whole answer, or the cause of a failure. */
export interface Ending {
  readonly status: "completed" | "failed" | "interrupted";
  readonly outcome: string | undefined;
}

export interface HostRun {
  readonly handle: RunHandle;
  /** False if `ask` waits for no such question. */
  readonly answer: (question: string, reply: Reply) => boolean;
  /** Silences the handle, and says how the run ended. */
  readonly finish: (result: PromiseSettledResult<unknown>) => Ending;
}

interface Waiting {
  readonly resolve: (reply: Reply) => void;
  readonly reject: (reason: unknown) => void;
}

const activityEveryMs = 1_000;
/** A run's facts hold no more, and one that they had lost could never be answered. Others wait their turn. */
const mostOpenQuestions = 64;

/** Strings stay whole, since a cut must not come before the mask. */
const textOf = (value: unknown): string =>
  typeof value === "string" ? value : inspect(value, { depth: 20, maxArrayLength: null, maxStringLength: null });

const isInstance = (value: unknown): value is object =>
  Object(value) === value && ![Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));

/** An SDK's result or a Response is no answer, and may hold a client with its keys. */
const answerOf = (value: unknown, replies: ReadonlyArray<string>): string | undefined => {
  const observed = replies.length > 0 ? replies.join("\n\n") : undefined;
  if (value === undefined || value === null) return observed;
  return isInstance(value) ? (observed ?? inspect(value, { depth: 0 })) : textOf(value);
};

const deepestCause = 5;

/** `fetch failed` says nothing without its cause, and an AggregateError may have no message of its own. */
const failureOf = (error: unknown, depth = 0): string => {
  if (!(error instanceof Error)) return textOf(error);
  const inner: ReadonlyArray<unknown> = error instanceof AggregateError ? error.errors : [error.cause];
  const causes = inner
    .filter((cause) => depth < deepestCause && (cause instanceof Error || typeof cause === "string"))
    .map((cause) => failureOf(cause, depth + 1))
    .filter((cause) => !error.message.includes(cause));
  return [error.message, causes.join("; ")].filter(Boolean).join(": ") || error.name;
};

/** A limit or an overload is no fault of the work, and the same request may succeed later. */
const unfinished: Record<Exclude<TurnEnding["status"], "completed">, [Ending["status"], string]> = {
  failed: ["failed", ""],
  interrupted: ["interrupted", ""],
  "usage-limit": ["interrupted", "It met a usage limit: "],
  overloaded: ["interrupted", "The vendor was overloaded: "],
  "signed-out": ["failed", "It is signed out: "],
  "cannot-pay": ["failed", "Its account cannot pay: "],
  "too-long": ["failed", "The conversation is too long for the model: "],
};

const amount = (value = 0): number => (Number.isFinite(value) ? Math.max(value, 0) : 0);

export const makeHostRun = (port: RunPort): HostRun => {
  const { id, signal } = port;
  const finished = new AbortController();
  const readers = new Map<Format, (event: unknown) => ReadonlyArray<EngineEvent>>();
  const asking = new Map<string, Waiting>();
  const unasked: Array<QuestionEvent> = [];
  const observedQuestions = new Set<string>();
  const replies: Array<string> = [];
  let lastTurn: TurnEnding | undefined;
  let inbox: AsyncIterable<Letter> | undefined;
  let over = false;
  let streams = false;
  let activityAt = 0;
  let count = 0;

  /** Text deltas come by the thousand, so one a second stands for them. Any other event lets the next through. */
  const emit = (event: EngineEvent): void => {
    if (over) return;
    const now = event.type === "activity" && !event.fingerprint && !event.label ? Date.now() : 0;
    if (now !== 0 && Math.abs(now - activityAt) < activityEveryMs) return;
    activityAt = now;
    port.emit(event);
  };

  const stream = (): void => {
    if (!streams) emit({ type: "streaming" });
    streams = true;
  };

  const take = (event: EngineEvent): void => {
    if (event.type === "turn_started") lastTurn = undefined;
    if (event.type === "turn_ended") {
      lastTurn = event.ending;
      if (lastTurn.status === "completed" && lastTurn.outcome) replies.push(lastTurn.outcome);
    }
    // A host that passes an SDK's approval on to `ask` has one question, not two.
    if (event.type === "question") {
      if (asking.size > 0) return;
      observedQuestions.add(event.id);
    }
    if (event.type === "question_settled" && !observedQuestions.delete(event.id)) return;
    emit(event);
  };

  const observe: RunHandle["observe"] = (format, event) => {
    let read = readers.get(format);
    if (!read) {
      read = makeReader(format);
      readers.set(format, read);
      stream();
    }
    for (const each of read(event)) take(each);
  };

  const operation: RunHandle["operation"] = async (name, work, { budgetMs, detail } = {}) => {
    const which = { id: `operation-${++count}`, name: String(name) };
    const budget = budgetMs && amount(Math.min(budgetMs, limits.eventDistanceMs));
    const about = { ...(budget && { budgetMs: budget }), ...(detail && { detail: textOf(detail) }) };
    stream();
    emit({ type: "operation_started", ...which, ...about });
    try {
      const value = await work();
      emit({ type: "operation_ended", ...which });
      return value;
    } catch (error) {
      emit({ type: "operation_ended", ...which, failed: true });
      throw error;
    }
  };

  const close = (question: string): Waiting | undefined => {
    const waiting = asking.get(question);
    if (asking.delete(question)) emit({ type: "question_settled", id: question });
    const next = waiting && !signal.aborted ? unasked.shift() : undefined;
    if (next) port.ask(next);
    return waiting;
  };

  const ask: RunHandle["ask"] = async (text, { options = [], kind = options.length ? "words" : "approval" } = {}) => {
    if (kind !== "approval" && kind !== "words") throw new TypeError('The kind of ask is "approval" or "words".');
    signal.throwIfAborted();
    if (over) throw new Error(`Run ${id} has ended, so it cannot ask.`);
    for (const observed of observedQuestions) take({ type: "question_settled", id: observed });
    const question = `ask-${++count}`;
    const reply = new Promise<Reply>((resolve, reject) => asking.set(question, { resolve, reject }));
    const event = { type: "question", id: question, kind, text: textOf(text), options: options.map(textOf) } as const;
    if (asking.size > mostOpenQuestions) unasked.push(event);
    else port.ask(event);
    return reply;
  };

  signal.addEventListener("abort", () => {
    for (const question of asking.keys()) close(question)?.reject(signal.reason);
  });

  const endingOf = (result: PromiseSettledResult<unknown>): Ending => {
    if (lastTurn && lastTurn.status !== "completed") {
      const [status, opening] = unfinished[lastTurn.status];
      return { status: signal.aborted ? "interrupted" : status, outcome: opening + lastTurn.outcome };
    }
    if (result.status === "fulfilled") return { status: "completed", outcome: answerOf(result.value, replies) };
    return { status: signal.aborted ? "interrupted" : "failed", outcome: failureOf(result.reason) };
  };

  return {
    handle: {
      id,
      signal,
      progress: (text) => emit({ type: "said", text: textOf(text) }),
      usage: ({ tokens, cost }) => emit({ type: "usage", tokens: amount(tokens), cost: amount(cost) }),
      activity: (fingerprint) => {
        stream();
        emit({ type: "activity", ...(fingerprint && { fingerprint: String(fingerprint) }) });
      },
      operation,
      ask,
      inbox: {
        [Symbol.asyncIterator]: () => {
          inbox ??= port.inbox(AbortSignal.any([signal, finished.signal]));
          return inbox[Symbol.asyncIterator]();
        },
      },
      observe,
    },
    answer: (question, reply) => {
      const waiting = close(question);
      waiting?.resolve(reply);
      return waiting !== undefined;
    },
    finish: (result) => {
      over = true;
      finished.abort();
      for (const waiting of asking.values()) waiting.resolve({ decision: "deny", text: "The run has ended." });
      asking.clear();
      return endingOf(result);
    },
  };
};

/** Calls `work` at once, and catches what it throws before its first await too. */
export const settle = async <A>(work: () => A | PromiseLike<A>): Promise<PromiseSettledResult<A>> => {
  try {
    return { status: "fulfilled", value: await work() };
  } catch (reason) {
    return { status: "rejected", reason };
  }
};
