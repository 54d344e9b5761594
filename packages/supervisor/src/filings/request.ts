/** Asking for an issue: store it, then wait a moment for the outbox. */
import { limits } from "@runwarden/protocol";
import type { FilingView } from "@runwarden/protocol/internal";
import { cleanLines, cleanText, quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { belongsTo } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { waitForRecord } from "../kernel/records.ts";
import { reader, type Step, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import type { Agent, Feedback, Filing } from "../ports/documents.ts";
import { type Failure, fail } from "../ports/failures.ts";
import type { IssueDraft } from "../ports/issue-tracker.ts";
import { filingRow, queueFiling } from "./queue.ts";
import { readFilingView } from "./views.ts";

export interface FilingRequest {
  readonly repository: string;
  readonly draft: IssueDraft;
  readonly key?: string | undefined;
  readonly feedback?: string | undefined;
}

const ownFeedback = (tx: Tx, agent: Agent, id: string): Step<Feedback> =>
  Effect.filterOrFail(
    tx.get("feedback", id),
    (feedback): feedback is Feedback => feedback?.agent === agent.name && belongsTo(feedback, agent),
    () => fail("not-found", `You recorded no feedback ${id}. Pass the id that record_feedback gave.`),
  );

/** The names under which a repeat finds the first filing. */
const aliasesOf = (tx: Tx, agent: Agent, { repository, draft, key }: FilingRequest): Array<string> =>
  [...(key?.trim() ? [[key.trim()]] : []), [draft.title, draft.body]].map((parts) =>
    tx.hub.secrets.sha256(JSON.stringify([agent.serial ?? agent.name, repository.toLowerCase(), ...parts])),
  );

/** A filing that was dropped during an attempt keeps its outbox row until the result is known. */
const madeNoIssue = (tx: Tx, { id, state, doubt }: Filing): Step<boolean> =>
  Effect.map(tx.get("outbox", filingRow(id)), (row) => (state === "failed" || state === "dropped") && !doubt && !row);

/** Feedback is let go by a filing that is known to have made no issue, so that it can be filed elsewhere. */
const earlierFiling = Effect.fnUntraced(function* (tx: Tx, aliases: Array<string>, feedback: Feedback | undefined) {
  const known = yield* Effect.forEach(aliases, (alias) => tx.get("aliases", alias));
  const forFeedback = feedback?.filing === undefined ? undefined : yield* tx.get("filings", feedback.filing);
  if (forFeedback && !(yield* madeNoIssue(tx, forFeedback))) return forFeedback;
  const id = known.find(Boolean)?.filing;
  return id === undefined ? undefined : yield* tx.get("filings", id);
});

const checkDepth = (tx: Tx, agent: Agent): Step<unknown> =>
  Effect.filterOrFail(
    tx.unchecked.scan("filings", "unfiledByAgent", { match: agent.name }),
    (unfiled) => unfiled.length < limits.unfiledPerAgent,
    () =>
      fail(
        "refused",
        `This is not stored: ${limits.unfiledPerAgent} of your filings already wait (limit unfiledPerAgent). Ask the owner to run: ${tx.hub.settings.command} filings`,
      ),
  );

const store = (agent: Agent, request: FilingRequest): UseCase<Filing> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const { repository, draft } = request;
      const feedback = request.feedback === undefined ? undefined : yield* ownFeedback(tx, agent, request.feedback);
      const aliases = aliasesOf(tx, agent, request);
      const earlier = yield* earlierFiling(tx, aliases, feedback);
      if (!earlier) yield* checkDepth(tx, agent);
      const id = earlier?.id ?? `f-${tx.hub.secrets.random(8)}`;
      const known: Filing = earlier ?? {
        id,
        agent: agent.name,
        agentSerial: agent.serial,
        repository,
        draft,
        state: "pending",
        createdAt: tx.now,
        queuedAt: tx.now,
        feedback: [],
      };
      const filing = { ...known, feedback: [...new Set([...known.feedback, ...(feedback ? [feedback.id] : [])])] };
      for (const alias of aliases) if (!(yield* tx.get("aliases", alias))) tx.put("aliases", alias, { filing: id });
      if (feedback) tx.put("feedback", feedback.id, { ...feedback, filing: id, issueUrl: filing.issue?.url });
      // Asking again for one that failed is a retry, and may correct what GitHub refused.
      if (!earlier || earlier.state === "failed") {
        return yield* queueFiling(tx, agent, { ...filing, draft, awaitedOn: tx.hub.id });
      }
      tx.put("filings", id, filing);
      return filing;
    }),
    { turn: `filings:${agent.name}` },
  );

const wasTried = (filing: Filing | undefined): boolean => filing?.state !== "pending" || filing.why !== undefined;

/** From here on the result goes by message. It reads in the same write, so no result falls between the two. */
const stopWaiting = (stored: Filing): UseCase<Filing> =>
  transact((tx) =>
    Effect.map(tx.get("filings", stored.id), (filing = stored) => {
      if (filing.awaitedOn !== undefined) tx.put("filings", filing.id, { ...filing, awaitedOn: undefined });
      return filing;
    }),
  );

/** A model rewords what it repeats, so other words are no error. But it must not believe that they were filed. */
const unusedText = (kept: IssueDraft, given: IssueDraft): string =>
  kept.title === given.title && kept.body === given.body
    ? ""
    : ` That is your earlier filing, ${quote(kept.title, 200)}: the text that you gave now was NOT filed. For another issue, give another key or feedback.`;

/** Waits `filingWaitMs` at most, and only ever for GitHub. A caller that hangs up is told by message instead. */
export const requestFiling = (agent: Agent, request: FilingRequest): UseCase<FilingView> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      const hub = yield* ThisHub;
      const stored = yield* store(agent, request);
      yield* restore(waitForRecord("filings", stored.id, wasTried, hub.settings.timings.filingWaitMs)).pipe(
        Effect.onError(() => Effect.ignore(stopWaiting(stored))),
      );
      const view = yield* readFilingView(yield* reader, yield* stopWaiting(stored));
      return { ...view, sentence: view.sentence + unusedText(stored.draft, request.draft) };
    }),
  );

/** What an agent wrote is published without secrets or escapes, and refused whole if it is too long. */
const within = (what: string, text: string, limit: keyof typeof limits): Effect.Effect<string, Failure> =>
  text.length <= limits[limit]
    ? Effect.succeed(text)
    : Effect.fail(
        fail("invalid", `The ${what} has ${text.length} characters, and may have ${limits[limit]} (limit ${limit}).`),
      );

export const issueTitle = (text: string): Effect.Effect<string, Failure> => {
  const title = cleanText(text, Number.POSITIVE_INFINITY);
  return title ? within("title", title, "issueTitleCharacters") : Effect.fail(fail("invalid", "The title is empty."));
};

export const issueBody = (text: string): Effect.Effect<string, Failure> =>
  within("body", cleanLines(text, Number.POSITIVE_INFINITY), "issueBodyCharacters");
