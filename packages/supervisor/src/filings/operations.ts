import type { Input } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { agentOf, canSeeRecord, refuseRunner, requireOwner, scanWithinReach } from "../agents/access.ts";
import { type Reader, reader, type Step, transact } from "../kernel/transaction.ts";
import type { Filing } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { endFiling, filingRow, mayFile, queueFiling } from "./queue.ts";
import { filingView, isSetAside, readFilingView } from "./views.ts";

const settledShown = 200;

export const listFilings = Effect.fn("listFilings")(function* (principal: Principal, query: Input<"listFilings">) {
  yield* refuseRunner(principal, "read filings");
  const read = yield* reader;
  const { agent, all } = query;
  const unfiled = yield* scanWithinReach(read, principal, agent, "filings", {
    all: "unfiled",
    byAgent: "unfiledByAgent",
  });
  const newest = { descending: true, limit: settledShown };
  const recent = all
    ? yield* scanWithinReach(read, principal, agent, "filings", { all: "all", byAgent: "byAgent" }, newest)
    : [];
  const filings = new Map([...unfiled, ...recent.reverse()].map((each) => [each.id, each]));
  const views = yield* Effect.forEach(filings.values(), (filing) => readFilingView(read, filing));
  return views.sort((a, b) => a.createdAt - b.createdAt);
});

const findFiling = (read: Reader, principal: Principal, id: string): Step<Filing> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read filings");
    const filing = yield* read.get("filings", id);
    if (filing && (yield* canSeeRecord(read, principal, filing.agent, filing))) return filing;
    return yield* fail("not-found", `There is no filing ${id}.`);
  });

export const getFiling = Effect.fn("getFiling")(function* (principal: Principal, input: Input<"getFiling">) {
  const read = yield* reader;
  const filing = yield* findFiling(read, principal, input.filing);
  return { ...(yield* readFilingView(read, filing)), draft: filing.draft };
});

const unfiled = (read: Reader, principal: Principal, id: string, verb: string): Step<Filing> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, `${verb} a filing`);
    const filing = yield* findFiling(read, principal, id);
    return filing.issue ? yield* fail("refused", `Filing ${id} is already filed: ${filing.issue.url}`) : filing;
  });

/** It gives no consent, and an issue that may exist is still looked for first. */
export const retryFiling = Effect.fn("retryFiling")(function* (principal: Principal, input: Input<"retryFiling">) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const filing = yield* unfiled(tx, principal, input.filing, "retry");
      const agent = yield* agentOf(tx, filing.agent, filing);
      if (!agent) return yield* fail("refused", `Agent ${filing.agent} was removed, and its consent with it.`);
      const stillWaits =
        filing.state === "needs-consent" && mayFile(agent, filing.repository).reason === "needs_consent";
      if (stillWaits && !(yield* isSetAside(tx, filing))) return filingView(tx.hub, filing);
      return filingView(tx.hub, yield* queueFiling(tx, agent, filing));
    }),
  );
});

export const dropFiling = Effect.fn("dropFiling")(function* (principal: Principal, input: Input<"dropFiling">) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const filing = yield* unfiled(tx, principal, input.filing, "drop");
      const row = yield* tx.get("outbox", filingRow(filing.id));
      // An attempt under way keeps its row, so that a retry cannot start a second one beside it.
      if (!row?.attempt) tx.delete("outbox", filingRow(filing.id));
      if (filing.state !== "dropped") yield* endFiling(tx, { ...filing, state: "dropped" });
      return filingView(tx.hub, { ...filing, state: "dropped" });
    }),
  );
});
