/** What a run was asked, what came of it, and the runs around it. Only these read a body. */
import type { Run } from "@runwarden/agent-work";
import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import { duration } from "@runwarden/work-report/internal";
import { toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { canSeeRun, findRun } from "../agents/access.ts";
import type { ThisHub } from "../kernel/hub.ts";
import { type Reader, reader, type Step, type Steps, scanDocuments } from "../kernel/transaction.ts";
import type { Failure } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import type { StoreError } from "../ports/store.ts";
import { cardOf, readCard } from "../work/cards.ts";
import { textOf } from "../work/message-texts.ts";
import { messageRow, outcomeMessageId } from "../work/rows.ts";

const mostInTree = 500;

const childrenOf = (read: Reader, principal: Principal, run: Run): Step<Array<Run>> =>
  Effect.flatMap(scanDocuments(read, "runs", "byParent", { match: run.id, limit: mostInTree }), (children) =>
    Effect.filter(children, (child) => canSeeRun(read, principal, child)),
  );

const parentOf = Effect.fnUntraced(function* (read: Reader, principal: Principal, run: Run): Steps<Run | undefined> {
  const parent = run.parent === undefined ? undefined : yield* read.get("runs", run.parent);
  return parent && (yield* canSeeRun(read, principal, parent)) ? parent : undefined;
});

/** What it was delegated, or else the message that opened it. */
const objectiveOf = Effect.fnUntraced(function* (read: Reader, run: Run): Steps<string | undefined> {
  const delegated = yield* read.get("objectives", run.id);
  if (delegated) return delegated.text;
  const opener = yield* read.get("messages", run.message ?? "");
  return opener && (yield* textOf(read, opener));
});

export const getResult = Effect.fn("getResult")(function* (
  principal: Principal,
  input: Input<"getResult">,
): Effect.fn.Return<Output<"getResult">, Failure | StoreError, ThisHub> {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const result = yield* read.get("results", run.id);
  const objective = yield* objectiveOf(read, run);
  const { status, done, caveats } = cardOf(read, run);
  // The last release kept only the start of an outcome, with the run.
  const isOlder = !isOpen(status) && !run.facts.inferred && run.work === undefined;
  const kept = duration(read.hub.settings.timings.keepEventsMs);
  const isGone = !result && !isOlder && run.pruned !== undefined;
  return {
    run: run.id,
    status,
    objective: objective === undefined ? (run.title ?? null) : toBody(objective).text,
    answer: result?.answer ?? (isOlder ? (run.facts.outcome ?? "") : ""),
    note: isGone
      ? `Its answer, evidence and log are gone: they are kept for ${kept} after a run ends (keepEventsMs).`
      : null,
    done,
    caveats,
    evidence: result?.evidence ?? {},
    usage: run.usage ?? { tokens: 0, cost: 0 },
    session: run.session ?? null,
    parent: run.parent ?? null,
    children: (yield* childrenOf(read, principal, run)).map(({ id }) => id),
  };
});

/** An outcome that is on its way to an engine is about to open a run, or to wake one. */
const outcomeIsOnItsWay = Effect.fnUntraced(function* (read: Reader, run: Run): Steps<boolean> {
  const message = yield* read.get("messages", outcomeMessageId(read.hub, run));
  return message?.state === "queued" && (yield* read.get("outbox", messageRow(message))) !== undefined;
});

export const getRunTree = Effect.fn("getRunTree")(function* (principal: Principal, input: Input<"getRunTree">) {
  const read = yield* reader;
  const run = yield* findRun(read, principal, input.run);
  const ancestors: Array<Run> = [];
  for (let above = yield* parentOf(read, principal, run); above && ancestors.length < mostInTree; ) {
    ancestors.unshift(above);
    above = yield* parentOf(read, principal, above);
  }
  const runs: Array<Run> = [];
  const unvisited = [run];
  let settled = true;
  for (let next = unvisited.pop(); next; next = runs.length < mostInTree ? unvisited.pop() : undefined) {
    runs.push(next);
    // The outcome is read before the children, so that the run which it opens cannot fall between the two.
    if (isOpen(next.facts.status) || (yield* outcomeIsOnItsWay(read, next))) settled = false;
    unvisited.push(...(yield* childrenOf(read, principal, next)).reverse());
  }
  const cards = (some: ReadonlyArray<Run>) => Effect.forEach(some, (each) => readCard(read, each));
  return { ancestors: yield* cards(ancestors), runs: yield* cards(runs), more: unvisited.length > 0, settled };
});
