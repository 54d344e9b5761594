/** `warden.track`: runs that the host starts itself. They hold no claim, so any number can share an agent's name. */
import { makeRunEvents } from "@runwarden/engine-protocols/driving";
import type { EngineEvent } from "@runwarden/engine-protocols/plain";
import { limits } from "@runwarden/protocol";
import { Name, type ReportedEvent } from "@runwarden/protocol/internal";
import type { Failure, HostedEvent, Supervisor } from "@runwarden/supervisor";
import { defaultTimings } from "@runwarden/supervisor/internal";
import { toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { decoder, invalid, withoutUndefined } from "../decode.ts";
import { closed } from "../drain.ts";
import { makeEventQueue } from "./event-queue.ts";
import { makeInboxes } from "./inbox.ts";
import { type HostRun, makeHostRun, type QuestionEvent, type RunHandle, settle } from "./run-handle.ts";

export interface TrackOptions {
  /** It need not be registered. */
  readonly agent?: string | undefined;
  readonly title?: string | undefined;
  /** What sort of run it is, in a word of your own. */
  readonly kind?: string | undefined;
  /** Silence is a stall from the start, so that a stream which never yields anything is caught too. */
  readonly streams?: boolean | undefined;
}

export type Work<A> = (run: RunHandle) => A | PromiseLike<A>;

export interface Tracker {
  /** Checks the arguments, and gives the function that does the work in its caller's context. */
  readonly prepare: <A>(options: TrackOptions, work: Work<A>) => Effect.Effect<() => Promise<A>, Failure>;
}

type Rider = Omit<HostedEvent, keyof ReportedEvent>;
type Report = (event: ReportedEvent["event"], rider?: Rider) => void;

interface Tracked {
  readonly host: HostRun;
  readonly report: Report;
  readonly stop: AbortController;
}

/** The host's work waits this long for its start and its ending to be readable, and not at all for a failing store. */
const storedWithinMs = 2_000;
const lastEventsWithinMs = 5_000;
const retryLookMs = 500;

const decodeOptions = decoder(
  Schema.Struct({
    agent: Schema.optionalKey(Name),
    title: Schema.optionalKey(Schema.String),
    kind: Schema.optionalKey(Name),
    streams: Schema.optionalKey(Schema.Boolean),
  }),
  "option of track",
);

const riderOf = (event: EngineEvent): Rider => (event.type === "said" ? { progress: event.text } : {});

/** Whoever allows a request must have seen exactly what would run, so an approval is neither masked nor cut. */
const questionOf = (run: string, { id, text, kind = "approval", options = [] }: QuestionEvent): Rider => {
  const whole = text.length <= limits.messageCharacters;
  const offered = options.slice(0, limits.optionsPerQuestion);
  return { question: { run, id, kind, whole, text: whole ? text : toBody(text).text, options: offered } };
};

/** When the scope closes, open runs are aborted and end as interrupted. */
export const makeTracker = Effect.fnUntraced(function* (
  supervisor: Supervisor["Service"],
): Effect.fn.Return<Tracker, never, Scope.Scope> {
  const { hosted, watch } = supervisor;
  const openInbox = yield* makeInboxes(supervisor);
  const context = yield* Effect.context<never>();
  const open = new Map<string, Tracked>();
  const toLookAt = new Set<string>();
  const changed = Latch.makeUnsafe();
  let heartbeat: { readonly everyMs: number; readonly timer: ReturnType<typeof setInterval> } | undefined;
  let closing = false;

  const lookAt = (run: string): void => {
    toLookAt.add(run);
    changed.openUnsafe();
  };

  /** The look makes up for a change that the store could not tell of. */
  const beat = (): void => {
    for (const [run, { report }] of open) {
      if (!queue.isFailing()) report({ type: "heartbeat" });
      lookAt(run);
    }
  };

  /** No timer runs while nothing is tracked, so that a host which sleeps can. */
  const paceHeartbeat = (everyMs = heartbeat?.everyMs ?? defaultTimings.heartbeatEveryMs): void => {
    if (open.size > 0 && everyMs === heartbeat?.everyMs) return;
    clearInterval(heartbeat?.timer);
    heartbeat = open.size > 0 ? { everyMs, timer: setInterval(beat, everyMs) } : undefined;
  };

  /** An event that the hub will never take must not hold up the rest. */
  const store = (events: ReadonlyArray<HostedEvent>): Effect.Effect<unknown, Failure> =>
    Effect.catch(Effect.map(hosted.store(events), paceHeartbeat), (failure) => {
      if (failure.code === "unavailable") return Effect.fail(failure);
      if (events.length > 1) return Effect.forEach(events, (event) => store([event]));
      return Effect.logError(`An event of a tracked run was left out. ${failure.message}`);
    });

  const queue = makeEventQueue(
    async (events) => {
      const wasAway = queue.isFailing();
      await Effect.runPromiseWith(context)(store(events));
      if (wasAway) for (const { report } of open.values()) report({ type: "heartbeat" });
    },
    (error) => Effect.runSyncWith(context)(Effect.logError("The events of tracked runs wait for the store.", error)),
  );

  const obeyOrders = Effect.gen(function* () {
    changed.closeUnsafe();
    const runs = [...toLookAt];
    toLookAt.clear();
    const orders = yield* Effect.tapError(hosted.orders(runs), () => Effect.sync(() => runs.forEach(lookAt)));
    for (const { run, stop, answers } of orders) {
      const tracked = open.get(run);
      if (stop) tracked?.stop.abort(new DOMException("The run was cancelled.", "AbortError"));
      for (const { question, ...reply } of answers) tracked?.host.answer(question, reply);
    }
  });

  const end = (run: string, result: PromiseSettledResult<unknown>): void => {
    const tracked = open.get(run);
    if (!tracked) return;
    const { status, outcome } = tracked.host.finish(result);
    const cancelled = tracked.stop.signal.aborted && !closing;
    tracked.report({ type: "ended", status: cancelled ? "cancelled" : status, ...(outcome && { outcome }) });
    open.delete(run);
    paceHeartbeat();
  };

  const begin = ({ streams = false, ...about }: Effect.Success<ReturnType<typeof decodeOptions>>): RunHandle => {
    const run = `r-${crypto.randomUUID().slice(-12)}`;
    const stop = new AbortController();
    const runEvents = makeRunEvents();
    let seq = 0;
    const report: Report = (event, rider) => queue.add({ run, source: "track", seq: ++seq, event, ...rider });
    const emit = (event: EngineEvent): void => {
      if (event.type === "usage")
        report({ type: "heartbeat" }, { usage: { tokens: event.tokens, cost: event.cost ?? 0 } });
      for (const each of runEvents(event)) report(each, riderOf(event));
    };
    const host = makeHostRun({
      id: run,
      signal: stop.signal,
      emit,
      ask: (question) => report({ type: "heartbeat" }, questionOf(run, question)),
      inbox: (over) => openInbox(run, over),
    });
    queue.add({ run, source: "track", seq, event: { type: "started", streams }, ...about });
    open.set(run, { host, report, stop });
    paceHeartbeat();
    return host.handle;
  };

  const prepare: Tracker["prepare"] = (options, work) => {
    if (closing) return Effect.fail(closed());
    if (!Predicate.isFunction(work)) return Effect.fail(invalid("track takes its options, and then a function."));
    return Effect.map(decodeOptions(withoutUndefined(options)), (checked) => {
      const handle = begin(checked);
      return async () => {
        await queue.caughtUp(storedWithinMs);
        const result = await settle(() => {
          handle.signal.throwIfAborted();
          return work(handle);
        });
        end(handle.id, result);
        await queue.caughtUp(storedWithinMs);
        if (result.status === "rejected") throw result.reason;
        return result.value;
      };
    });
  };

  yield* watch((changes) => {
    for (const { collection, key } of changes) {
      if (collection !== "runs") continue;
      if (key === undefined) for (const run of open.keys()) lookAt(run);
      else if (open.has(key)) lookAt(key);
    }
  });
  const obey = changed.whenOpen(Effect.catch(obeyOrders, () => Effect.sleep(retryLookMs)));
  yield* Effect.forkScoped(Effect.forever(obey));

  yield* Effect.addFinalizer(
    Effect.fnUntraced(function* () {
      // A function that has just returned ends its run as it really ended.
      yield* Effect.yieldNow;
      closing = true;
      const reason = new DOMException("The warden was closed during this run.", "AbortError");
      for (const [run, { stop }] of open) {
        stop.abort(reason);
        end(run, { status: "rejected", reason });
      }
      const lost = yield* Effect.promise(() => queue.close(lastEventsWithinMs));
      if (lost > 0) yield* Effect.logError(`The store never took the last ${lost} events of tracked runs.`);
    }),
  );
  return { prepare };
});
