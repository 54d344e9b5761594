import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { findAgent, refuseRunner } from "../access.ts";
import { standingOf } from "../agents/standing.ts";
import { fail } from "../failures.ts";
import { idFor } from "../ids.ts";
import type { Principal } from "../principal.ts";
import type { Agent, Run } from "../store/documents.ts";
import { type Reader, type Step, type Steps, scanDocuments, transact, type UseCase } from "../store/transaction.ts";
import { advanceQueue, startRun } from "./claim.ts";
import { awaitPeer } from "./peers.ts";
import { queuePosition } from "./reading.ts";
import { foldEvent, newRun } from "./record.ts";

/** The run that an agent is in: the one with its claim, or else the newest that it reports itself. */
export const currentRun = Effect.fnUntraced(function* (read: Reader, agent: string): Steps<Run | undefined> {
  const claimed = (yield* read.get("claims", agent))?.run;
  const holder = claimed ? yield* read.get("runs", claimed) : undefined;
  if (holder && isOpen(holder.facts.status)) return holder;
  const newest = yield* scanDocuments(read.hub, "runs", "byAgent", { match: agent, descending: true, limit: 50 });
  const running = newest.find((run) => run.facts.status === "running");
  return running && (yield* read.get("runs", running.id));
});

const runToPark = Effect.fnUntraced(function* (read: Reader, principal: Principal, agent: Agent): Steps<Run> {
  if (principal.kind !== "agent") return yield* fail("invalid", "Only an agent's token can park its caller.");
  if (principal.name === agent.name) return yield* fail("invalid", "An agent cannot wait for its own next run.");
  const run = yield* currentRun(read, principal.name);
  return run ?? (yield* fail("refused", `${principal.name} has no open run to park. Delegate without parking.`));
});

const replyFor = (read: Reader, run: Run, agent: string): Step<Output<"delegate">> =>
  Effect.map(queuePosition(read, run), (position) => ({
    run: run.id,
    agent,
    action: position ? "queue" : "start",
    position: position ?? null,
    message: position
      ? `Run ${run.id} is queued for ${agent} at position ${position}, and starts by itself.`
      : `Run ${run.id} was handed to ${agent}.`,
  }));

export const delegate = (principal: Principal, input: Input<"delegate">): UseCase<Output<"delegate">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* refuseRunner(principal, "delegate");
      if (!input.text.trim()) return yield* fail("invalid", "The objective is empty.");
      const agent = yield* findAgent(tx, principal, input.agent);
      const id = idFor(tx.hub, "r", principal, agent.name, input.key);
      const repeat = input.key === undefined ? undefined : yield* tx.get("runs", id);
      if (repeat) return yield* replyFor(tx, repeat, agent.name);

      const { admission, claim, connectivity, runner } = yield* standingOf(tx, agent);
      if (admission.action === "refuse") {
        const remedy = admission.remedy ? ` To fix it: ${admission.remedy}` : "";
        const limit = connectivity.canWork ? " (limit maxQueuedRuns)" : "";
        return yield* fail("refused", `${agent.name} cannot take work. ${admission.reason}${limit}${remedy}`);
      }
      const waiter = input.park ? yield* runToPark(tx, principal, agent) : undefined;
      const about = { agent: agent.name, kind: "delegation", title: input.title ?? input.text.slice(0, 4_000) };
      const opened = { ...newRun(id, tx.now, about), admitted: true, awaitedBy: waiter?.id };
      const run = foldEvent(tx, opened, { type: "queued", at: tx.now });
      tx.put("objectives", id, { run: id, text: input.text });
      if (waiter) yield* awaitPeer(tx, waiter, id);
      if (admission.action === "start") yield* startRun(tx, agent, run, runner?.name);
      else tx.put("claims", agent.name, { ...claim, queue: [...claim.queue, id] });
      const reply = yield* replyFor(tx, run, agent.name);
      yield* advanceQueue(tx, agent.name);
      return reply;
    }),
    `agent:${input.agent}`,
  );
