/** A draft reply, checked against what its writer can see. */
import type { Input } from "@runwarden/protocol";
import { checkClaims as contradicted } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { scanWithinReach } from "../agents/access.ts";
import { callerOf } from "../agents/permissions.ts";
import { type Reader, reader } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
import { status } from "../status/status.ts";
import { principalFor } from "./tool.ts";

const recentMs = 15 * 60_000;

const filingsShown = 200;

/** An issue filed last week backs no promise made today, though it is still true that it was filed. */
const filingEvidence = Effect.fnUntraced(function* (read: Reader, principal: Principal, caller: Agent | undefined) {
  const newest = { descending: true, limit: filingsShown };
  const filings = yield* scanWithinReach(
    read,
    principal,
    caller?.name,
    "filings",
    { all: "all", byAgent: "byAgent" },
    newest,
  );
  const backing = filings.filter(({ state, createdAt }) =>
    state === "filed" ? read.now - createdAt < recentMs : state === "pending" || state === "needs-consent",
  );
  return { filings: backing.length, issues: filings.flatMap(({ issue }) => issue?.number ?? []) };
});

export const checkClaims = Effect.fn("checkClaims")(function* (principal: Principal, input: Input<"checkClaims">) {
  const read = yield* reader;
  const everything = principal.kind === "owner" && input.agent === undefined;
  const caller = everything ? undefined : yield* callerOf(read, principal, input.agent);
  const { agents, runs } = yield* status(caller ? principalFor(caller) : principal, {});
  const evidence = {
    // The writer's own run is open while it writes, and is not what its reply is about.
    runs: runs.filter((run) => !caller || run.agent !== caller.name),
    agents: agents
      .filter(({ name }) => name !== caller?.name)
      .map(({ name, connectivity }) => ({ name, canWork: connectivity.canWork })),
    ...(yield* filingEvidence(read, principal, caller)),
  };
  return { claims: contradicted(input.text, evidence) };
});
