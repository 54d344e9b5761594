/** What the owner complained about. Its text is never changed or removed: a filing only stamps it. */
import { type FeedbackView, type Input, limits, type Output } from "@runwarden/protocol";
import { cleanLines, quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { refuseRunner } from "../access.ts";
import { fail } from "../failures.ts";
import type { Principal } from "../principal.ts";
import type { Feedback } from "../store/documents.ts";
import { reader, scanDocuments, transact, type UseCase } from "../store/transaction.ts";

export const feedbackView = (feedback: Feedback, characters: number = limits.noteCharacters): FeedbackView => ({
  id: feedback.id,
  agent: feedback.agent,
  text: quote(feedback.text, characters),
  filing: feedback.filing ?? null,
  issueUrl: feedback.issueUrl ?? null,
  createdAt: feedback.createdAt,
});

/** The same words from the same agent are one record. */
export const recordFeedback = (agent: string, words: string): UseCase<Feedback> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const text = cleanLines(words, Number.POSITIVE_INFINITY);
      if (!text) return yield* fail("invalid", "The feedback is empty.");
      const id = `fb-${tx.hub.secrets.sha256(JSON.stringify([agent, text])).slice(0, 16)}`;
      const repeat = yield* tx.get("feedback", id);
      if (repeat) return repeat;
      const feedback = { id, agent, text, createdAt: tx.now };
      tx.put("feedback", id, feedback);
      return feedback;
    }),
  );

const feedbackShown = 200;

/** The newest, oldest first. An agent reads only its own. */
export const listFeedback = (principal: Principal, _: Input<"listFeedback">): UseCase<Output<"listFeedback">> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read feedback");
    const { hub } = yield* reader;
    const match = principal.kind === "owner" ? undefined : principal.name;
    const scan = { match, descending: true, limit: feedbackShown };
    const newest = yield* scanDocuments(hub, "feedback", match === undefined ? "all" : "byAgent", scan);
    return newest.reverse().map((feedback) => feedbackView(feedback));
  });
