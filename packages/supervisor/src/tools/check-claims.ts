/** A draft reply, checked against what its writer can see. */
import type { Input } from "@runwarden/protocol";
import { checkClaims as contradicted } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { callerOf } from "../agents/permissions.ts";
import { type Reader, reader, type Step, scanDocuments } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
import { status } from "../status/status.ts";
import { principalFor } from "./tool.ts";

const recentMs = 15 * 60_000;

/** An issue filed last week backs no promise made today. */
const backingFilings = (read: Reader, caller: Agent | undefined): Step<number> =>
  Effect.map(
    caller
      ? scanDocuments(read, "filings", "byAgent", { match: caller.name, descending: true, limit: 100 })
      : scanDocuments(read, "filings", "unfiled"),
    (filings) =>
      filings.filter(({ state, createdAt }) =>
        state === "filed" ? read.now - createdAt < recentMs : state === "pending" || state === "needs-consent",
      ).length,
  );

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
    filings: yield* backingFilings(read, caller),
  };
  return { claims: contradicted(input.text, evidence) };
});
