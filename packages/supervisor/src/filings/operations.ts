import type { Input, Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { canSeeAgentNamed, refuseRunner, requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import type { Principal } from "../principal.ts";
import type { Filing } from "../store/documents.ts";
import { type Reader, reader, type Step, scanDocuments, transact, type UseCase } from "../store/transaction.ts";
import { endFiling } from "./ending.ts";
import { filingRow, queueFiling } from "./queue.ts";
import { filingView } from "./views.ts";

const settledShown = 200;

export const listFilings = (principal: Principal, query: Input<"listFilings">): UseCase<Output<"listFilings">> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read filings");
    const read = yield* reader;
    const scan = { match: query.agent, descending: true, limit: settledShown };
    const unfiled = yield* scanDocuments(read.hub, "filings", "unfiled");
    const newest = query.all ? yield* scanDocuments(read.hub, "filings", query.agent ? "byAgent" : "all", scan) : [];
    const views = [];
    for (const filing of new Map([...unfiled, ...newest.reverse()].map((each) => [each.id, each])).values()) {
      if (query.agent !== undefined && filing.agent !== query.agent) continue;
      if (yield* canSeeAgentNamed(read, principal, filing.agent)) views.push(filingView(read.hub, filing));
    }
    return views.sort((a, b) => a.createdAt - b.createdAt);
  });

const findFiling = (read: Reader, principal: Principal, id: string): Step<Filing> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read filings");
    const filing = yield* read.get("filings", id);
    if (filing && (yield* canSeeAgentNamed(read, principal, filing.agent))) return filing;
    return yield* fail("not-found", `There is no filing ${id}.`);
  });

export const getFiling = (principal: Principal, input: Input<"getFiling">): UseCase<Output<"getFiling">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const filing = yield* findFiling(read, principal, input.filing);
    return { ...filingView(read.hub, filing), draft: filing.draft };
  });

const unfiled = (read: Reader, principal: Principal, id: string, verb: string): Step<Filing> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, `${verb} a filing`);
    const filing = yield* findFiling(read, principal, id);
    return filing.issue ? yield* fail("refused", `Filing ${id} is already filed: ${filing.issue.url}`) : filing;
  });

/** It gives no consent, and an issue that may exist is still looked for first. */
export const retryFiling = (principal: Principal, input: Input<"retryFiling">): UseCase<Output<"retryFiling">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const filing = yield* unfiled(tx, principal, input.filing, "retry");
      const agent = yield* tx.get("agents", filing.agent);
      if (!agent) return yield* fail("refused", `Agent ${filing.agent} was removed, and its consent with it.`);
      return filingView(tx.hub, yield* queueFiling(tx, agent, filing));
    }),
  );

export const dropFiling = (principal: Principal, input: Input<"dropFiling">): UseCase<Output<"dropFiling">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const filing = yield* unfiled(tx, principal, input.filing, "drop");
      const row = yield* tx.get("outbox", filingRow(filing.id));
      // An attempt under way keeps its row, so that a retry cannot start a second one beside it.
      if (!row?.attempt) tx.delete("outbox", filingRow(filing.id));
      if (filing.state !== "dropped") yield* endFiling(tx, { ...filing, state: "dropped" });
      return filingView(tx.hub, { ...filing, state: "dropped" });
    }),
  );
