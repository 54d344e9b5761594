/** The marks that the stored facts call for right now. Readers derive them, so they never wait for the reconciler. */

import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { marksFor, type StoredMark } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { viewOf } from "../messages/reading.ts";
import { messageRow } from "../outbox/rows.ts";
import type { Stored } from "../ports/store.ts";
import { reportable } from "../runs/views.ts";
import { policyFor } from "../settings.ts";
import type { Run } from "../store/documents.ts";
import { type Reader, reader, scanDocuments, type UseCase } from "../store/transaction.ts";
import { type MarkChanges, reconcileMarks } from "./reconcile.ts";
import { remedyFor } from "./remedy.ts";

export interface Survey {
  readonly read: Reader;
  readonly openRuns: ReadonlyArray<Run>;
  readonly stored: ReadonlyArray<Stored<StoredMark>>;
  readonly changes: MarkChanges;
}

const sweptRunsMarked = 1_000;

export const survey: UseCase<Survey> = Effect.gen(function* () {
  const read = yield* reader;
  const { hub, now } = read;
  const { settings } = hub;
  // Marks are read before their causes, so that one stored in between is not taken for one whose cause is gone.
  const stored = yield* hub.store.scan("marks", "all");
  const openRuns = yield* scanDocuments(hub, "runs", "open");
  const swept = yield* scanDocuments(hub, "runs", "swept", { descending: true, limit: sweptRunsMarked });
  const messages = yield* scanDocuments(hub, "messages", "unsettled");
  const rows = yield* scanDocuments(hub, "outbox", "all");
  const filings = yield* scanDocuments(hub, "filings", "unfiled");
  const held = new Map(rows.map((row) => [row.id, row.why]));
  const repositories = new Map(filings.map((filing) => [filing.id, filing.repository]));

  const recent = swept.filter((run) => now - (run.facts.endedAt ?? 0) < settings.timings.sweptMarkMs);
  const wanted = marksFor(
    {
      runs: [...openRuns, ...recent].map((run) => ({ ...reportable(run), answerable: Boolean(run.runner) })),
      messages: messages
        .filter((message) => messageVerdict(message, now, settings.delivery).needsYou)
        .map((message) => ({
          id: message.id,
          to: message.to,
          state: message.state,
          needsYou: true,
          explanation: viewOf(read, message, held.get(messageRow(message))).sentence,
          retries: message.round,
        })),
      filings: filings.flatMap(({ id, agent, repository, draft, state, queuedAt, why = null }) =>
        state === "filed" || state === "dropped"
          ? []
          : [{ id, agent, repository, title: draft.title, state, since: queuedAt, why }],
      ),
      commands: rows.flatMap(({ id, work, createdAt, why }) =>
        work.kind === "command" && now - createdAt > settings.timings.commandOverdueMs
          ? [
              {
                id,
                run: work.command.run,
                starts: work.command.type === "start",
                agent: work.command.agent,
                since: createdAt,
                why: why ?? null,
              },
            ]
          : [],
      ),
    },
    now,
    { policyFor: (agent) => policyFor(settings, agent) },
  ).map((mark) => ({ ...mark, remedy: remedyFor(settings.command, mark, repositories.get(mark.subject.id)) }));
  const known = stored.map((mark) => mark.document);
  return { read, openRuns, stored, changes: reconcileMarks(known, wanted, now) };
});

/** Oldest first, without the dismissed. */
export const marksOf = ({ stored, changes }: Survey): Array<StoredMark> => {
  const marks = new Map(stored.map(({ key, document }) => [key, document]));
  for (const mark of changes.clear) marks.delete(mark.key);
  for (const mark of [...changes.update, ...changes.raise]) marks.set(mark.key, mark);
  return [...marks.values()].filter((mark) => mark.dismissedAt === null);
};

export const currentMarks: UseCase<Array<StoredMark>> = Effect.map(survey, marksOf);
