/** Giving an agent an objective. */
import { drivesAgent, newRun, type Run } from "@runwarden/agent-work";
import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import {
  agentOf,
  belongsTo,
  canSee,
  findAgent,
  findRun,
  refuseRunner,
  requireOwner,
  visibleAgents,
} from "../agents/access.ts";
import { resolveName } from "../agents/names.ts";
import { capacityOf, claimOf, standingOf } from "../agents/standing.ts";
import { getDocuments, waitForRecord } from "../kernel/records.ts";
import {
  type Reader,
  reader,
  type Step,
  type Steps,
  scanDocuments,
  type Tx,
  transact,
  type UseCase,
} from "../kernel/transaction.ts";
import type { Agent, Objective } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { queuePosition } from "./cards.ts";
import { onAgent, onRun } from "./commit.ts";
import { keyedId } from "./keys.ts";
import { continuingNotice } from "./notices.ts";
import { cannotStartFresh, takes } from "./runner-link.ts";
import { waitsFor } from "./waits.ts";

/** The run that an agent is in: the one with its claim, or else the newest that it reports itself. */
export const currentRun = Effect.fnUntraced(function* (read: Reader, agent: Agent): Steps<Run | undefined> {
  const { run: claimed } = yield* claimOf(read, agent.name);
  const holder = claimed === null ? undefined : yield* read.get("runs", claimed);
  if (holder && drivesAgent(holder)) return holder;
  const open = yield* scanDocuments(read, "runs", "openByAgent", { match: agent.name, descending: true });
  return open.find((run) => run.facts.status === "running" && belongsTo(run, agent));
});

const startReportedWithinMs = 3_000;

/** For a step on an agent's own run: its engine's first tool call can overtake the runner's report of the start. */
export const transactOnceStarted = <A>(agent: Agent, step: (tx: Tx) => Step<A>): UseCase<A> =>
  Effect.gen(function* () {
    const run = yield* currentRun(yield* reader, agent);
    if (run?.place.type === "starting" && run.runner !== undefined) {
      yield* waitForRecord("runs", run.id, (latest) => latest?.place.type !== "starting", startReportedWithinMs);
    }
    return yield* transact(step);
  });

const runToPark = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  agent: Agent,
  current: Run | undefined,
): Steps<Run> {
  if (principal.kind !== "agent") return yield* fail("invalid", "Only an agent's token can park its caller.");
  if (principal.name === agent.name) return yield* fail("invalid", "An agent cannot wait for its own next run.");
  if (!current) return yield* fail("refused", `${principal.name} has no open run to park. Delegate without parking.`);
  const cycle = yield* waitsFor(read, agent.name, principal.name);
  if (!cycle) return current;
  return yield* fail("refused", `That would be a cycle of waits: ${[principal.name, ...cycle].join(" waits for ")}.`);
});

const replyFor = Effect.fnUntraced(function* (read: Reader, id: string, agent: string): Steps<Output<"delegate">> {
  const run = yield* read.get("runs", id);
  const position = run && (yield* queuePosition(read, run));
  const message = position
    ? `Run ${id} is queued for ${agent} at position ${position}, and starts by itself.`
    : `Run ${id} was handed to ${agent}.`;
  return { run: id, agent, action: position ? "queue" : "start", position: position ?? null, message };
});

/** Format 1 stored a started run's standing notes as the start of its objective. */
const isSameObjective = (stored: Objective | undefined, text: string): boolean =>
  stored?.text === text ||
  (stored?.text.startsWith("Standing direction from ") === true && stored.text.endsWith(`\n\n${text}`));

interface Assignment extends Omit<Objective, "notes">, Pick<Run, "parent" | "askedBy"> {
  readonly title: string;
  readonly waiter?: Run | undefined;
}

const assign = Effect.fnUntraced(function* (
  tx: Tx,
  agent: Agent,
  { title, waiter, parent, askedBy, ...objective }: Assignment,
): Steps<Output<"delegate">> {
  const id = objective.run;
  const about = { agent: agent.name, agentSerial: agent.serial, kind: "delegation", title, parent };
  const run = { ...newRun(id, tx.now, about), awaitedBy: waiter?.id, askedBy };
  const standing = yield* standingOf(tx, agent);
  const { runner } = standing;
  if (objective.fresh === true && runner && !takes(runner, "fresh")) {
    return yield* fail("refused", cannotStartFresh(runner.name));
  }
  tx.insert("objectives", id, objective);
  yield* onAgent(tx, agent.name, { type: "delegate", run, capacity: capacityOf(standing) });
  if (waiter) yield* onRun(tx, { type: "await-peer", run: waiter, peer: id });
  return yield* replyFor(tx, id, agent.name);
});

/** One that the caller leads or is, or else a peer that the owner lets it ask. */
const findDelegate = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  caller: Agent | undefined,
  query: string,
): Steps<Agent> {
  if (!caller?.mayAsk?.length) return yield* findAgent(read, principal, query);
  const peers = [...(yield* getDocuments(read, "agents", caller.mayAsk)).values()];
  const choices = [...(yield* visibleAgents(read, principal)), ...peers.filter((peer) => !canSee(principal, peer))];
  const resolved = resolveName(query, choices, "whole");
  return resolved.found ? resolved.agent : yield* fail("not-found", resolved.message);
});

export const delegate = Effect.fn("delegate")(function* (principal: Principal, input: Input<"delegate">) {
  const { text, key, fresh, title = text } = input;
  yield* refuseRunner(principal, "delegate");
  if (!text.trim()) return yield* fail("invalid", "The objective is empty.");
  const body = Effect.fnUntraced(function* (tx: Tx): Steps<Output<"delegate">> {
    const caller = principal.kind === "agent" ? yield* tx.get("agents", principal.name) : undefined;
    const agent = yield* findDelegate(tx, principal, caller, input.agent);
    const id = key === undefined ? `r-${tx.hub.secrets.random(6)}` : yield* keyedId(tx, "r", principal, agent, key);
    if (key !== undefined && (yield* tx.get("runs", id))) {
      if (isSameObjective(yield* tx.get("objectives", id), text)) return yield* replyFor(tx, id, agent.name);
      return yield* fail("refused", `That key belongs to run ${id}, whose objective differs. Use another key.`);
    }
    const current = caller && (yield* currentRun(input.park ? tx : tx.unchecked, caller));
    const waiter = input.park ? yield* runToPark(tx, principal, agent, current) : undefined;
    const askedBy = caller && !canSee(principal, agent) ? { name: caller.name, serial: caller.serial } : undefined;
    return yield* assign(tx, agent, { run: id, text, fresh, title, waiter, parent: current?.id, askedBy });
  });
  return yield* transact(body, { turn: `agent:${input.agent}` });
});

const keepsConversation = (read: Reader, agent: Agent): Step<boolean> =>
  Effect.map(standingOf(read, agent), ({ offer }) => offer?.input !== "objective");

/** Whether `retry` would take the run anew, and on from where it stopped. */
export const retriesOf = Effect.fnUntraced(function* (
  read: Reader,
  run: Run,
): Steps<{ retry: boolean; continue: boolean }> {
  const hasEnded = !isOpen(run.facts.status);
  const agent = hasEnded || run.place.type === "held" ? yield* agentOf(read, run.agent, run) : undefined;
  if (!agent || !(yield* read.get("objectives", run.id))) return { retry: false, continue: false };
  return { retry: true, continue: hasEnded && (yield* keepsConversation(read, agent)) };
});

/** Starts a run that a restore has held, or gives the objective of one that has ended anew. */
export const retry = Effect.fn("retry")(function* (principal: Principal, input: Input<"retry">) {
  yield* requireOwner(principal, "retry a run");
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<Output<"retry">> {
      const run = yield* findRun(tx, principal, input.run);
      const agent = yield* agentOf(tx, run.agent, run);
      const objective = yield* tx.get("objectives", run.id);
      if (!objective)
        return yield* fail("refused", `Run ${run.id} was not delegated, so it has no objective to give again.`);
      if (!agent) return yield* fail("refused", `Agent ${run.agent} was removed. Delegate the work to another.`);
      if (run.place.type === "held") {
        yield* onRun(tx, { type: "release-held", run, capacity: capacityOf(yield* standingOf(tx, agent)) });
        return yield* replyFor(tx, run.id, agent.name);
      }
      if (isOpen(run.facts.status)) return yield* fail("refused", `Run ${run.id} has not ended. Cancel it first.`);
      yield* onRun(tx, { type: "ending-seen", run });
      const goesOn = input.continue === true;
      if (goesOn && !(yield* keepsConversation(tx, agent))) {
        return yield* fail("refused", `${agent.name} keeps no conversation to go on in. Retry the run anew.`);
      }
      const { text } = objective;
      const how = goesOn ? { preface: continuingNotice(run) } : ({ fresh: "if-able" } as const);
      const id = `r-${tx.hub.secrets.random(6)}`;
      return yield* assign(tx, agent, {
        run: id,
        text,
        ...how,
        title: run.title ?? text,
        parent: run.id,
        askedBy: run.askedBy,
      });
    }),
  );
});
