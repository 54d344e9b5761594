/** One agent's session and open run, and what its engine's events do to them. */
import { limits } from "@runwarden/protocol";
import { cleanText, type Evidence } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Semaphore from "effect/Semaphore";
import type { Engine, EngineEvent } from "../engine.ts";
import { note, outcomeOf } from "../wording.ts";
import type { DriverContext } from "./context.ts";
import { beginGathering, evidenceOf, withdrawPassedCheck } from "./evidence.ts";
import { applyEngineEvent, blockRun, endLiveWork, loseSession } from "./run-events.ts";
import { logSession } from "./run-log.ts";
import {
  beginTurn,
  type Clocks,
  type Ending,
  type EventOf,
  isAtWork,
  newRun,
  type RunStart,
  type RunState,
  reportUnlogged,
} from "./run-state.ts";
import { makeSessionSlot, type SessionSlot } from "./session-slot.ts";

export interface AgentState {
  readonly agent: string;
  readonly engine: Engine;
  readonly context: DriverContext;
  readonly slot: SessionSlot;
  readonly run: () => RunState | undefined;
  readonly clocks: () => Clocks;
  readonly openRun: (start: RunStart) => RunState;
  /** A message for the run has been written. */
  readonly beginTurn: (run: RunState) => void;
  /** The engine began a turn by itself while a run was being opened, and that turn must have a run first. */
  readonly wasOvertaken: () => boolean;
  /** Gives up a run, unless the hub has heard of it or it is being cancelled. */
  readonly giveUp: (run: RunState | undefined) => void;
  /** `folder` is what its gathering found. */
  readonly endRun: (run: RunState, ending: Ending, folder: Evidence) => void;
  readonly onEvent: (event: EngineEvent) => void;
  /** One at a time, and no run ends by itself meanwhile. */
  readonly exclusively: <A, E>(work: Effect.Effect<A, E>) => Effect.Effect<A, E>;
  readonly busy: () => boolean;
  /** Events wait from now until the returned function is called. */
  readonly deferEvents: () => () => void;
  /** Events wait until `work` is over, so a send is always judged before what it caused. */
  readonly deferringEvents: <A>(work: Effect.Effect<A>) => Effect.Effect<A>;
  /** Resolves when the run has no open turn and no live work. */
  readonly atRest: (run: RunState) => Effect.Effect<void>;
}

const unconfirmedTask = "The agent may never have received this task.";

const amount = (value: number | undefined): number =>
  value !== undefined && Number.isFinite(value) && value > 0 ? value : 0;

/** `attend` is called whenever the run may need its next step. */
export const makeAgentState = (
  agent: string,
  engine: Engine,
  context: DriverContext,
  attend: () => void,
): AgentState => {
  const { spooled } = context;
  const lock = Semaphore.makeUnsafe(1);
  const eventSeen = Latch.makeUnsafe();
  let run: RunState | undefined;
  let lastRun: string | undefined;
  let deferred: Array<EngineEvent> = [];
  let deferrals = 0;
  /** The events of a turn that overtook the opening of a run. */
  let overtaking: Array<EngineEvent> | undefined;
  let callers = 0;
  let liveWork: ReadonlyArray<string> = [];
  let conversation: string | undefined;

  const clocks = (): Clocks => ({ now: context.now(), hubNow: context.hubNow() });

  const openRun: AgentState["openRun"] = (start) => {
    spooled.noticeSleep();
    spooled.openRuns.put(start.id, agent);
    run = newRun({
      ...start,
      streams: engine.streams,
      promptable: engine.input === "turns",
      report: spooled.report,
      result: () => spooled.results.of(start.id),
      remember: (change) => spooled.results.update(start.id, agent, change),
      liveWork: () => liveWork,
    });
    // A run that is woken or resumed still has its start, which has the run's id, in the journal.
    const startIsDoubted = start.instructions > 0 && spooled.journal.entry(start.id)?.result.outcome === "unknown";
    if (startIsDoubted) run.doubtedOpener = start.id;
    withdrawPassedCheck(run);
    return run;
  };

  const begin: AgentState["beginTurn"] = (begun) => {
    beginTurn(begun);
    if (conversation !== undefined) logSession(begun, conversation);
  };

  const replayOvertaking = (): void => {
    const events = overtaking ?? [];
    overtaking = undefined;
    for (const event of events) onEvent(event);
  };

  const forget = (forgotten: RunState): void => {
    void forgotten.gathered?.();
    spooled.openRuns.remove(forgotten.id);
    run = undefined;
    context.changed();
    replayOvertaking();
  };

  const endRun: AgentState["endRun"] = (ended, ending, folder) => {
    if (run !== ended) return;
    const { id, notes, log } = ended;
    reportUnlogged(ended);
    spooled.journal.doubt((message) => ended.unconsumed.has(message));
    const evidence = evidenceOf(engine, ended, ending, folder);
    if (ended.announced && Object.keys(evidence).length > 0) {
      spooled.report({ type: "evidence", run: id, evidence });
      ended.remember({ evidence, firstLookDue: false });
    }
    if (ended.announced) ended.remember({ instructions: ended.instructions });
    if (ending.cutOff) spooled.cutOff(id, agent);
    const isDoubted = ended.doubtedOpener !== undefined && ending.status !== "cancelled" && !ending.cutOff;
    const caveats = { notes: isDoubted ? [unconfirmedTask, ...notes] : notes, denied: log.deniedTools };
    spooled.endRun(id, ending.status, outcomeOf(ending.words, { ...caveats, stillRunning: ending.stillRunning }));
    if (ended.announced) lastRun = id;
    forget(ended);
  };

  /** Whoever types in a terminal may have begun the turn, so what comes of it is owed to nobody. */
  const openUnasked = (prompt: string): void => {
    const terminal = engine.input === "terminal";
    const id = `run-${context.randomId()}`;
    const untitled = terminal ? "A prompt in the terminal" : "A turn that the agent began by itself";
    const title = cleanText(prompt, limits.titleCharacters) || untitled;
    const parent = terminal ? undefined : lastRun;
    spooled.report({ type: "opened", run: id, agent, title, ...(parent !== undefined && { parent }) });
    const opened = openRun({ id, objective: prompt || untitled, instructions: 0, knowsObjective: true, parent });
    context.fork(beginGathering(engine, opened));
    begin(opened);
  };

  /** Some engines count a turn's tokens only after its end. */
  const reportUsage = (event: EventOf<"usage">): void => {
    const [tokens, cost] = [amount(event.tokens), amount(event.cost)];
    const spentIn = run?.announced ? run.id : lastRun;
    if (tokens + cost > 0) spooled.report({ type: "usage", agent, tokens, cost, ...(spentIn && { run: spentIn }) });
  };

  /** What is true of the session, whichever run is open. */
  const applyToSession = (event: EngineEvent, open: RunState | undefined): void => {
    const hadLiveWork = liveWork.length > 0;
    switch (event.type) {
      case "usage":
        reportUsage(event);
        break;
      case "receipt":
        spooled.journal.receipt(agent, event.message, event.state);
        break;
      case "blocked": {
        const { message } = event;
        const isOwn = open?.unconsumed.has(message) || spooled.journal.entry(message)?.run === open?.id;
        spooled.journal.block(agent, message, note(event.why));
        if (open && isOwn) blockRun(open, message, event.why, clocks());
        break;
      }
      case "session":
        conversation = event.id;
        if (open) logSession(open, event.id);
        break;
      case "live_work":
        liveWork = event.names;
        if (open && hadLiveWork && liveWork.length === 0) endLiveWork(open, clocks());
        break;
      case "turn_ended":
        if (event.ending.status !== "cannot-pay") break;
        spooled.report({ type: "cannot_pay", agent, why: note(event.ending.outcome) });
        break;
      case "closed":
        liveWork = [];
        conversation = undefined;
        spooled.journal.doubt((_, recipient) => recipient === agent);
        if (open) loseSession(open, event.why, hadLiveWork, clocks());
    }
  };

  /** A session that takes one text has no turn but that text's. */
  const mayBeginTurns = (): boolean =>
    engine.input === "terminal" || (engine.input === "turns" && slot.current() !== undefined);

  const onEvent = (event: EngineEvent): void => {
    const isUnasked = event.type === "turn_started" && !run?.announced && mayBeginTurns();
    if (deferrals === 0 && isUnasked && run) overtaking ??= [];
    const waiting = deferrals > 0 ? deferred : overtaking;
    if (waiting) {
      waiting.push(event);
      return;
    }
    if (isUnasked) openUnasked(event.prompt ?? "");
    const open = run?.announced ? run : undefined;
    const parkedOn = open?.park?.reason;
    applyToSession(event, open);
    if (open) applyEngineEvent(open, event, clocks());
    if (parkedOn !== open?.park?.reason) context.changed();
    // A person's next prompt can follow at once, and must find the last one's run ended.
    if (callers === 0 || (engine.input === "terminal" && event.type === "turn_ended")) attend();
    eventSeen.openUnsafe();
  };

  const deferEvents: AgentState["deferEvents"] = () => {
    deferrals += 1;
    return () => {
      deferrals -= 1;
      if (deferrals > 0) return;
      const events = deferred;
      deferred = [];
      for (const event of events) onEvent(event);
    };
  };

  const onFresh = (): void => {
    if (run?.announced) run.knowsObjective = false;
  };

  const slot = makeSessionSlot(agent, engine, context, { onEvent, onFresh });

  return {
    agent,
    engine,
    context,
    slot,
    run: () => run,
    clocks,
    openRun,
    beginTurn: begin,
    wasOvertaken: () => overtaking !== undefined,
    giveUp: (unwanted) => {
      if (unwanted && unwanted === run && !unwanted.announced && !unwanted.cancelling) forget(unwanted);
    },
    endRun,
    onEvent,
    busy: () => callers > 0,
    exclusively: (work) =>
      Effect.acquireUseRelease(
        Effect.sync(() => callers++),
        () => lock.withPermits(1)(Effect.tap(work, Effect.sync(attend))),
        () =>
          Effect.sync(() => {
            callers -= 1;
            if (callers > 0) return;
            attend();
            if (!run) context.changed();
          }),
      ),
    deferEvents,
    deferringEvents: (work) => Effect.suspend(() => Effect.ensuring(work, Effect.sync(deferEvents()))),
    atRest: Effect.fnUntraced(function* (watched) {
      while (isAtWork(watched))
        yield* eventSeen.close.pipe(Effect.andThen(eventSeen.await), Effect.andThen(Effect.yieldNow));
    }),
  };
};
