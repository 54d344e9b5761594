import * as Effect from "effect/Effect";
import { storeMessage } from "../messages/store-message.ts";
import { isHubLive } from "../runners/lease.ts";
import type { Filing } from "../store/documents.ts";
import type { Step, Tx } from "../store/transaction.ts";
import { filingView } from "./views.ts";

/** Stores a filing as filed, failed or dropped, stamps its feedback, and tells its agent unless a call is waiting. */
export const endFiling = (tx: Tx, filing: Filing): Step<Filing> =>
  Effect.gen(function* () {
    tx.put("filings", filing.id, filing);
    for (const id of filing.feedback) {
      const feedback = yield* tx.get("feedback", id);
      if (feedback?.filing === filing.id && filing.issue)
        tx.put("feedback", id, { ...feedback, issueUrl: filing.issue.url });
    }
    const agent = yield* tx.get("agents", filing.agent);
    if (agent && !(filing.awaitedOn !== undefined && (yield* isHubLive(tx, filing.awaitedOn)))) {
      const { title, sentence } = filingView(tx.hub, filing);
      const text = `Runwarden: about your filing ${filing.id}, ${title}. ${sentence}`;
      storeMessage(tx, agent, { id: `m-${tx.hub.secrets.random(6)}`, text });
    }
    return filing;
  });
