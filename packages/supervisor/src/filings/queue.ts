/** A filing's way into the outbox and out of it. Each has a lane of its own, so one that is stuck holds up no other. */

import { type ToolVerdict, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { agentOf, belongsTo } from "../agents/access.ts";
import { toolCatalogue } from "../agents/catalogue.ts";
import { isHubLive } from "../kernel/leases.ts";
import { putRow } from "../kernel/outbox.ts";
import { type Reader, type Step, type Steps, scanDocuments, type Tx } from "../kernel/transaction.ts";
import type { Agent, Filing } from "../ports/documents.ts";
import { storeMessage } from "../work/commit.ts";
import { newMessageId } from "../work/sending.ts";
import { filingView, isSetAside } from "./views.ts";

export const filingTool = "github_create_issue";

export const filingRow = (id: string): string => `filing:${id}/`;

export const mayFile = (agent: Agent, repository: string): ToolVerdict =>
  toolVerdict(agent, filingTool, { catalogue: toolCatalogue, repository });

/** Stores it as due now, in a new episode. An attempt that is under way is left to finish. */
export const queueFiling = (tx: Tx, agent: Agent, filing: Filing): Step<Filing> =>
  Effect.map(tx.get("outbox", filingRow(filing.id)), (row) => {
    const state = mayFile(agent, filing.repository).reason === "needs_consent" ? "needs-consent" : "pending";
    const queued: Filing = { ...filing, state, queuedAt: tx.now, why: undefined };
    tx.put("filings", filing.id, queued);
    if (!row?.attempt) putRow(tx, filingRow(filing.id), { kind: "filing", filing: filing.id });
    return queued;
  });

/** An agent's filings that a consent would publish. */
export const awaitingConsent = Effect.fnUntraced(function* (read: Reader, agent: Agent): Steps<Array<Filing>> {
  const waiting = [];
  for (const filing of yield* scanDocuments(read, "filings", "unfiledByAgent", { match: agent.name })) {
    const isOwn = filing.state === "needs-consent" && belongsTo(filing, agent);
    if (isOwn && !(yield* isSetAside(read, filing))) waiting.push(filing);
  }
  return waiting;
});

/** The waiting filings that the agent, as given, may now file. */
export const releasable = Effect.fnUntraced(function* (read: Reader, agent: Agent): Steps<Array<Filing>> {
  return (yield* awaitingConsent(read, agent)).filter(({ repository }) => mayFile(agent, repository).allowed);
});

export const releaseFilings = Effect.fnUntraced(function* (tx: Tx, agent: Agent): Steps<Array<Filing>> {
  return yield* Effect.forEach(yield* releasable(tx, agent), (filing) => queueFiling(tx, agent, filing));
});

/** Stores a filing as filed, failed or dropped, stamps its feedback, and tells its agent unless a call is waiting. */
export const endFiling = (tx: Tx, filing: Filing): Step<Filing> =>
  Effect.gen(function* () {
    tx.put("filings", filing.id, filing);
    for (const id of filing.feedback) {
      const feedback = yield* tx.get("feedback", id);
      if (feedback?.filing === filing.id && filing.issue)
        tx.put("feedback", id, { ...feedback, issueUrl: filing.issue.url });
    }
    const agent = yield* agentOf(tx, filing.agent, filing);
    if (agent && !(filing.awaitedOn !== undefined && (yield* isHubLive(tx, filing.awaitedOn)))) {
      const { title, sentence } = filingView(tx.hub, filing);
      const text = `Runwarden: about your filing ${filing.id}, ${title}. ${sentence}`;
      storeMessage(tx, agent, { id: newMessageId(tx), text });
    }
    return filing;
  });
