/** One agent's session and open run, and what its engine's events do to them. */
import { limits } from "@runwarden/protocol";
import type { ClosedStatus } from "@runwarden/run-health";
import { cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Semaphore from "effect/Semaphore";
import type { Engine, EngineEvent } from "../engine.ts";
import type { DriverContext } from "./context.ts";
import { applyEngineEvent } from "./run-events.ts";
import { beginTurn, type Clocks, newRun, type RunState } from "./run-state.ts";
import { makeSessionSlot, type SessionSlot } from "./session-slot.ts";

export interface AgentState {
  readonly agent: string;
  readonly engine: Engine;
  readonly context: DriverContext;
  readonly slot: SessionSlot;
  readonly run: () => RunState | undefined;
  readonly clocks: () => Clocks;
  readonly openRun: (start: Pick<RunState, "id" | "objective" | "instructions" | "knowsObjective">) => RunState;
  /** Gives up a run that the hub never heard of. */
  readonly forgetRun: (run: RunState) => void;
  readonly endRun: (run: RunState, status: ClosedStatus, outcome: string) => void;
  readonly onEvent: (event: EngineEvent) => void;
  /** One at a time, and no run ends by itself meanwhile. */
  readonly exclusively: <A, E>(work: Effect.Effect<A, E>) => Effect.Effect<A, E>;
  readonly busy: () => boolean;
  /** Events wait until `work` is over, so a send is always judged before what it caused. */
  readonly deferringEvents: <A>(work: Effect.Effect<A>) => Effect.Effect<A>;
  readonly turnOver: (run: RunState) => Effect.Effect<void>;
}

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
  let deferred: Array<EngineEvent> | undefined;
  let callers = 0;
  let inTurn = false;

  const clocks = (): Clocks => ({ now: context.now(), hubNow: context.hubNow() });

  const openRun: AgentState["openRun"] = (start) => {
    spooled.noticeSleep();
    spooled.openRuns.put(start.id, agent);
    run = newRun({ ...start, streams: engine.streams, report: spooled.report });
    return run;
  };

  const forgetRun: AgentState["forgetRun"] = (forgotten) => {
    spooled.openRuns.remove(forgotten.id);
    run = undefined;
    context.changed();
  };

  const endRun: AgentState["endRun"] = (ended, status, outcome) => {
    if (run !== ended) return;
    spooled.journal.doubt((id) => ended.unconsumed.has(id));
    spooled.endRun(ended.id, status, outcome);
    forgetRun(ended);
  };

  const openUnasked = (prompt: string, untitled: string): void => {
    const id = `run-${context.randomId()}`;
    const title = cleanText(prompt, limits.titleCharacters) || untitled;
    spooled.report({ type: "opened", run: id, agent, title });
    beginTurn(openRun({ id, objective: prompt, instructions: 0, knowsObjective: true }));
  };

  const onEvent = (event: EngineEvent): void => {
    if (deferred) {
      deferred.push(event);
      return;
    }
    if (event.type === "usage") {
      const [tokens, cost] = [amount(event.tokens), amount(event.cost)];
      if (tokens + cost > 0) spooled.report({ type: "usage", agent, tokens, cost });
      return;
    }
    if (event.type === "receipt") spooled.journal.receipt(agent, event.message, event.state);
    if (event.type === "closed") spooled.journal.doubt((_, recipient) => recipient === agent);
    if (event.type === "turn_started") inTurn = true;
    else if (event.type === "turn_ended" || event.type === "closed") inTurn = false;
    if (event.type === "turn_started" && engine.input === "terminal" && !run) {
      openUnasked(event.prompt ?? "", "A prompt in the terminal");
    }
    // A turn can begin after its cause's run has ended. Without a run, nobody could answer it, and it would never end.
    if (event.type === "question" && inTurn && !run) openUnasked("", "A turn that the agent began by itself");
    const parkedOn = run?.park?.reason;
    if (run?.announced) applyEngineEvent(run, event, clocks());
    if (parkedOn !== run?.park?.reason) context.changed();
    // A person's next prompt can follow at once, and must find the last one's run ended.
    if (callers === 0 || (engine.input === "terminal" && event.type === "turn_ended")) attend();
    eventSeen.openUnsafe();
  };

  const replay = Effect.sync(() => {
    const events = deferred ?? [];
    deferred = undefined;
    for (const event of events) onEvent(event);
  });

  const onFresh = (): void => {
    if (run?.announced) run.knowsObjective = false;
  };

  return {
    agent,
    engine,
    context,
    slot: makeSessionSlot(agent, engine, context, { onEvent, onFresh }),
    run: () => run,
    clocks,
    openRun,
    forgetRun,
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
    deferringEvents: (work) =>
      Effect.suspend(() => {
        deferred = [];
        return Effect.ensuring(work, replay);
      }),
    turnOver: Effect.fnUntraced(function* (watched) {
      while (watched.turnOpen)
        yield* eventSeen.close.pipe(Effect.andThen(eventSeen.await), Effect.andThen(Effect.yieldNow));
    }),
  };
};
