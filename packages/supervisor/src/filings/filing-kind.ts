/** The outbox's kind for filings. GitHub cannot deduplicate, so a create that may have happened is looked for first. */

import * as Effect from "effect/Effect";
import { agentOf } from "../agents/access.ts";
import { policyOptions, toolRefusal } from "../agents/permissions.ts";
import type { Kind, Plan, Result } from "../kernel/outbox.ts";
import type { Step, Tx } from "../kernel/transaction.ts";
import type { Filing, OutboxWork } from "../ports/documents.ts";
import type { TrackerError, Written } from "../ports/issue-tracker.ts";
import { endFiling, filingTool, mayFile } from "./queue.ts";
import { isSetAside } from "./views.ts";

type Work = Extract<OutboxWork, { kind: "filing" }>;
type Settle = NonNullable<Result["settle"]>;

/** A filing that the owner dropped meanwhile stays dropped, unless the issue turns out to exist. */
const change =
  (id: string, fields: (tx: Tx, filing: Filing) => Partial<Filing>): Settle =>
  (tx) =>
    Effect.gen(function* () {
      const stored = yield* tx.get("filings", id);
      if (!stored || stored.state === "filed") return;
      const next = { ...stored, ...fields(tx, stored) };
      if (next.state === "filed") yield* endFiling(tx, next);
      else if (stored.state === "dropped") tx.put("filings", id, { ...next, state: "dropped" });
      else if (next.state === "failed") yield* endFiling(tx, next);
      else tx.put("filings", id, next);
    });

const filed = (id: string, issue: Written): Result => ({
  outcome: "done",
  settle: change(id, () => ({ state: "filed", issue, why: undefined, doubt: undefined })),
});

const troubled = (id: string, error: TrackerError, doubt: (tx: Tx) => Filing["doubt"]): Result => ({
  outcome: error.outcome,
  why: error.message,
  afterMs: error.retryAfterMs,
  settle: change(id, (tx) => ({
    why: error.message,
    doubt: doubt(tx),
    ...(error.outcome === "refused" && { state: "failed" }),
  })),
});

const lookAt = (tx: Tx): number => tx.now + tx.hub.settings.timings.filingLagMs;

const create = (tx: Tx, { id, repository, draft }: Filing): Effect.Effect<Result> => {
  const since = tx.now;
  return Effect.match(
    Effect.suspend(() => tx.hub.tracker.createIssue(repository, draft, id)),
    {
      onSuccess: (issue) => filed(id, issue),
      onFailure: (error) =>
        troubled(id, error, (later) => (error.outcome === "unknown" ? { since, lookAt: lookAt(later) } : undefined)),
    },
  );
};

/**
 * A hub that slept after it recorded the attempt may have been replaced by one that has filed the issue since, so an
 * old attempt is doubted instead of sent.
 */
const createIfFresh = (tx: Tx, filing: Filing): Effect.Effect<Result> =>
  Effect.flatMap(
    Effect.orElseSucceed(tx.hub.now, () => Number.POSITIVE_INFINITY),
    (now) =>
      now - tx.now > tx.hub.settings.timings.leaseEveryMs
        ? Effect.succeed<Result>({ outcome: "unknown", afterMs: 0 })
        : create(tx, filing),
  );

const look = (tx: Tx, { id, repository, doubt }: Filing, since: number): Effect.Effect<Result> =>
  Effect.match(
    Effect.suspend(() => tx.hub.tracker.findIssue(repository, id, since)),
    {
      onSuccess: (issue): Result =>
        issue ? filed(id, issue) : { outcome: "retry", settle: change(id, () => ({ doubt: undefined })) },
      onFailure: (error) => troubled(id, error, () => doubt),
    },
  );

/** A doubt with no time to look was left by a hub that died while sending, and its delay starts now. */
const resolveDoubt = (tx: Tx, filing: Filing, doubt: NonNullable<Filing["doubt"]>): Plan => {
  const due = doubt.lookAt ?? lookAt(tx);
  if (due <= tx.now) return { action: "send", io: look(tx, filing, doubt.since) };
  if (doubt.lookAt === undefined) tx.put("filings", filing.id, { ...filing, doubt: { ...doubt, lookAt: due } });
  return { action: "send", io: Effect.succeed({ outcome: "unknown", afterMs: due - tx.now }) };
};

const next = (tx: Tx, work: Work): Step<Plan> =>
  Effect.gen(function* () {
    const filing = yield* tx.get("filings", work.filing);
    if (filing?.state !== "pending" && filing?.state !== "needs-consent") return { action: "discard" };
    if (filing.doubt) return resolveDoubt(tx, filing, filing.doubt);

    const { id, repository } = filing;
    const agent = yield* agentOf(tx, filing.agent, filing);
    if (agent && (yield* isSetAside(tx, filing))) return { action: "wait", why: "The owner set it aside." };
    const reason = agent && mayFile(agent, repository).reason;
    if (reason === "ok") {
      tx.put("filings", id, { ...filing, state: "pending", doubt: { since: tx.now } });
      return { action: "send", io: createIfFresh(tx, filing) };
    }
    if (reason === "needs_consent") {
      if (filing.state === "pending") tx.put("filings", id, { ...filing, state: "needs-consent", why: undefined });
      return { action: "wait", why: "It needs the owner's consent." };
    }
    const refusal = agent && toolRefusal(agent, filingTool, policyOptions(tx.hub, agent.name, repository));
    yield* endFiling(tx, { ...filing, state: "failed", why: refusal ?? `Agent ${filing.agent} was removed.` });
    return { action: "discard" };
  });

/** The doubt is kept with the filing, not with its row, so that it outlives a failure, a drop and a retry. */
export const filingKind: Kind<Work> = { attempt: next, reconcile: next, fenced: false };
