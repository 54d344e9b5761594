/** A run's record, and its log. What an event means for other records is in lifecycle.ts. */
import { limits } from "@runwarden/protocol";
import { applyRunEvent, isOpen, type RunEvent } from "@runwarden/run-health/plain";
import { cleanLines, cleanText } from "@runwarden/work-report/plain";
import type { Run } from "../store/documents.ts";
import type { Tx } from "../store/transaction.ts";

export interface Description {
  readonly agent?: string | undefined;
  readonly kind?: string | undefined;
  readonly title?: string | undefined;
  readonly maxInstructions?: number | undefined;
}

export const titleOf = (text: string | undefined): string | undefined =>
  (text && cleanText(text, limits.titleCharacters)) || undefined;

export const newRun = (id: string, at: number, about: Description): Run => ({
  id,
  kind: about.kind ?? "run",
  agent: about.agent,
  title: titleOf(about.title),
  maxInstructions: about.maxInstructions,
  facts: applyRunEvent(undefined, { type: "queued", at }),
  createdAt: at,
  logged: 0,
});

/** A runner that died left its engine running, and an inferred ending stopped nothing. */
export const mayHaveProcess = ({ facts }: Run): boolean =>
  isOpen(facts.status) || facts.status === "interrupted" || facts.inferred === true;

/** A line that arrives after the ending changes nothing. */
export const withProgress = (run: Run, text: string): Run =>
  isOpen(run.facts.status) ? { ...run, progress: cleanText(text, limits.progressCharacters) } : run;

/** An agent's words are redacted before they are stored. */
const redacted = (event: RunEvent): RunEvent => {
  const clean = (text: string): string => cleanLines(text, limits.noteCharacters);
  if (event.type === "ended" && event.outcome) return { ...event, outcome: clean(event.outcome) };
  if (event.type === "parked" && event.detail) return { ...event, detail: clean(event.detail) };
  return event;
};

/** Folds, logs and stores one event. With a `key`, the log refuses a second event of that key. */
export const foldEvent = (tx: Tx, run: Run, reported: RunEvent, key?: string): Run => {
  const event = redacted(reported);
  const folded = applyRunEvent(run.facts, event);
  const barred = run.retired && isOpen(folded.status) && !isOpen(run.facts.status);
  const facts = barred ? run.facts : folded;
  const next = { ...run, facts, logged: run.logged + 1, ...(barred && run.runner !== undefined && { outlived: true }) };
  if (key === undefined) tx.append("events", `${run.id}/${next.logged}`, { run: run.id, event });
  else tx.put("events", key, { run: run.id, event });
  tx.put("runs", run.id, next);
  return next;
};
