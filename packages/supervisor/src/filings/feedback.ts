/** What the owner complained about. Its text is never changed or removed: a filing only stamps it. */
import { type Input, limits } from "@runwarden/protocol";
import type { FeedbackView } from "@runwarden/protocol/internal";
import { cleanLines, quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { belongsTo, findAgent, refuseRunner } from "../agents/access.ts";
import { type Reader, reader, type Step, scanDocuments, transact, type UseCase } from "../kernel/transaction.ts";
import type { Agent, Feedback } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";

export const feedbackView = (feedback: Feedback, characters: number = limits.noteCharacters): FeedbackView => ({
  id: feedback.id,
  agent: feedback.agent,
  text: quote(feedback.text, characters),
  filing: feedback.filing ?? null,
  issueUrl: feedback.issueUrl ?? null,
  createdAt: feedback.createdAt,
});

/** The same words from the same agent are one record. */
export const recordFeedback = (agent: Agent, words: string): UseCase<Feedback> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const text = cleanLines(words, Number.POSITIVE_INFINITY);
      if (!text) return yield* fail("invalid", "The feedback is empty.");
      const id = `fb-${tx.hub.secrets.sha256(JSON.stringify([agent.serial ?? agent.name, text])).slice(0, 16)}`;
      const repeat = yield* tx.get("feedback", id);
      if (repeat) return repeat;
      const feedback = { id, agent: agent.name, agentSerial: agent.serial, text, createdAt: tx.now };
      tx.put("feedback", id, feedback);
      return feedback;
    }),
  );

const feedbackShown = 200;

/** Newest first. */
export const feedbackOf = (read: Reader, agent: Agent, limit: number): Step<Array<Feedback>> =>
  Effect.map(scanDocuments(read, "feedback", "byAgent", { match: agent.name, descending: true, limit }), (records) =>
    records.filter((record) => belongsTo(record, agent)),
  );

/** The newest, oldest first. An agent reads only its own. */
export const listFeedback = Effect.fn("listFeedback")(function* (principal: Principal, _: Input<"listFeedback">) {
  yield* refuseRunner(principal, "read feedback");
  const read = yield* reader;
  const newest =
    principal.kind === "owner"
      ? yield* scanDocuments(read, "feedback", "all", { descending: true, limit: feedbackShown })
      : yield* feedbackOf(read, yield* findAgent(read, principal, principal.name), feedbackShown);
  return newest.reverse().map((feedback) => feedbackView(feedback));
});
