/** A filing's row in the outbox. Each has a lane of its own, so one that is stuck holds up no other. */

import { type ToolVerdict, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { putRow } from "../outbox/rows.ts";
import type { Agent, Filing } from "../store/documents.ts";
import { type Step, scanDocuments, type Tx } from "../store/transaction.ts";
import { toolCatalogue } from "../tools/catalogue.ts";

export const filingTool = "github_create_issue";

export const filingRow = (id: string): string => `filing:${id}/`;

export const mayFile = (agent: Agent, repository: string): ToolVerdict =>
  toolVerdict(agent, filingTool, { catalogue: toolCatalogue, repository });

/** Stores it as due now, in a new episode unless it still only waits for consent. An attempt that is under way is left to finish. */
export const queueFiling = (tx: Tx, agent: Agent, filing: Filing): Step<Filing> =>
  Effect.map(tx.get("outbox", filingRow(filing.id)), (row) => {
    const state = mayFile(agent, filing.repository).reason === "needs_consent" ? "needs-consent" : "pending";
    const stillWaits = state === "needs-consent" && filing.state === state;
    const queued: Filing = { ...filing, state, queuedAt: stillWaits ? filing.queuedAt : tx.now, why: undefined };
    tx.put("filings", filing.id, queued);
    if (!row?.attempt) putRow(tx, filingRow(filing.id), { kind: "filing", filing: filing.id });
    return queued;
  });

/**
 * Call it after the agent's new consent is put in `tx`. Resolves to the filings that it lets go. One that is stored
 * at the same moment is not among them, and goes at the next sweep.
 */
export const releaseFilings = (tx: Tx, agentName: string): Step<Array<Filing>> =>
  Effect.gen(function* () {
    const agent = yield* tx.get("agents", agentName);
    if (!agent) return [];
    const released = [];
    for (const seen of yield* scanDocuments(tx.hub, "filings", "unfiled")) {
      if (seen.agent !== agentName || !mayFile(agent, seen.repository).allowed) continue;
      const filing = yield* tx.get("filings", seen.id);
      if (filing?.state === "needs-consent") released.push(yield* queueFiling(tx, agent, filing));
    }
    return released;
  });
