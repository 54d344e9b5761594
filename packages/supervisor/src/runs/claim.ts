/** One run drives an agent at a time. The claim and its queue are one record, so taking it is atomic. */
import * as Effect from "effect/Effect";
import { claimOf, standingOf } from "../agents/standing.ts";
import { storeMessage } from "../messages/store-message.ts";
import { enqueueOrder } from "../outbox/rows.ts";
import type { Agent, Run } from "../store/documents.ts";
import type { Step, Steps, Tx } from "../store/transaction.ts";

/** The run that had the claim, if it was swept, can no longer come back. */
export const takeClaim = Effect.fnUntraced(function* (
  tx: Tx,
  agent: string,
  run: Run,
  runner: string | undefined,
): Steps<Run> {
  const claim = yield* claimOf(tx, agent);
  const previous = claim.run === null ? undefined : yield* tx.get("runs", claim.run);
  if (previous) tx.put("runs", previous.id, { ...previous, retired: true });
  tx.put("claims", agent, { agent, run: run.id, queue: claim.queue.filter((id) => id !== run.id) });
  const holder = { ...run, admitted: true, runner };
  tx.put("runs", run.id, holder);
  return holder;
});

/** Standing notes come before the objective, the owner's first. They are read at the start, not when it was queued. */
const briefing = (agent: Agent, text: string): string =>
  [
    agent.ownerDirection && `Standing direction from the owner: ${agent.ownerDirection}`,
    agent.leadDirection &&
      `Standing direction from your lead, which never overrides the owner's: ${agent.leadDirection}`,
    text,
  ]
    .filter(Boolean)
    .join("\n\n");

/** An agent that needs no runner gets its objective as a message, and starts the run by reading it. */
export const startRun = Effect.fnUntraced(function* (
  tx: Tx,
  agent: Agent,
  run: Run,
  runner: string | undefined,
): Steps<void> {
  const text = briefing(agent, (yield* tx.get("objectives", run.id))?.text ?? "");
  tx.put("objectives", run.id, { run: run.id, text });
  if (runner !== undefined) {
    yield* takeClaim(tx, agent.name, run, runner);
    return yield* enqueueOrder(tx, runner, { type: "start", agent: agent.name, run: run.id });
  }
  const id = `m-${run.id}`;
  yield* takeClaim(tx, agent.name, { ...run, openedBy: id }, undefined);
  storeMessage(tx, agent, { id, text, run: run.id });
});

/** Starts the first queued run if the agent is free and can work. */
export const advanceQueue = Effect.fnUntraced(function* (tx: Tx, name: string): Steps<void> {
  const [next] = (yield* claimOf(tx, name)).queue;
  const agent = next === undefined ? undefined : yield* tx.get("agents", name);
  if (next === undefined || !agent) return;
  const { driver, connectivity, runner } = yield* standingOf(tx, agent);
  const run = driver || !connectivity.canWork ? undefined : yield* tx.get("runs", next);
  if (run) yield* startRun(tx, agent, run, runner?.name);
});

/** Writing the claim tells every hub that the agent's held messages may be able to move. */
export const nudge = (tx: Tx, agent: string): Step<void> =>
  Effect.map(claimOf(tx, agent), (claim) => tx.put("claims", agent, claim));

/** After a run has ended. A swept run keeps a dead claim, so that it can come back until another run starts. */
export const leaveClaim = Effect.fnUntraced(function* (tx: Tx, agent: string, run: Run): Steps<void> {
  const claim = yield* claimOf(tx, agent);
  const gone = claim.run === run.id && (!run.facts.inferred || run.retired);
  if (claim.queue.includes(run.id)) tx.put("runs", run.id, { ...run, retired: true });
  tx.put("claims", agent, { agent, run: gone ? null : claim.run, queue: claim.queue.filter((id) => id !== run.id) });
  yield* advanceQueue(tx, agent);
});
