/** Verdicts on a stored run, under the policy of its agent. */
import { drivesAgent, openQuestions, type Run, refusalOf } from "@runwarden/agent-work";
import { type RunVerdict, runHealth } from "@runwarden/run-health/plain";
import { type Card, type CardRun, runCard } from "@runwarden/work-report/plain";
import type { MarkFacts } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import { claimOf } from "../agents/standing.ts";
import { policyFor } from "../kernel/settings.ts";
import type { Reader, Step } from "../kernel/transaction.ts";

type MarkedRun = NonNullable<MarkFacts["runs"]>[number];
type Judge = Pick<Reader, "hub" | "now">;

const cardRun = (run: Run): CardRun => ({
  ...run.facts,
  id: run.id,
  kind: run.kind,
  agent: run.agent,
  title: run.title,
  progress: run.progress,
  parent: run.parent,
  work: run.work,
  maxInstructions: run.maxInstructions,
});

export const openRefusal = (run: Run, question: string | undefined): ReturnType<typeof refusalOf> => {
  const refusal = question === undefined ? undefined : refusalOf(run, question);
  return refusal?.late ? undefined : refusal;
};

/** What `marksFor` needs to know of a run. */
export const markedRun = (run: Run, hasStoredQuestion: boolean): MarkedRun => {
  const { place } = run;
  return {
    ...cardRun(run),
    failedResumes: run.failedResumes,
    refused: refusalOf(run) ?? openRefusal(run, openQuestions(run).at(-1)),
    answerable: openQuestions(run).length > 0 && (run.runner !== undefined || hasStoredQuestion),
    claimed: drivesAgent(run),
    held: place.type === "held",
    outlived: place.type === "retired" && place.outlived,
    released: place.type === "retired" && place.released,
    unheard: place.type === "ended" && place.unheard,
  };
};

export const verdictOf = ({ hub, now }: Judge, run: Run): RunVerdict =>
  runHealth(run.facts, now, policyFor(hub.settings, run.agent));

export const cardOf = ({ hub, now }: Judge, run: Run, queuePosition?: number, engine?: string): Card =>
  runCard(queuePosition ? { ...cardRun(run), queuePosition } : cardRun(run), now, {
    policy: policyFor(hub.settings, run.agent),
    timeZone: hub.settings.timeZone,
    engine,
  });

/** 1 is next; undefined unless the run waits for its agent's claim. */
export const queuePosition = (read: Reader, run: Run): Step<number | undefined> =>
  run.place.type === "queued"
    ? Effect.map(claimOf(read, run.agent ?? ""), ({ queue }) => queue.indexOf(run.id) + 1 || undefined)
    : Effect.undefined;

export const readCard = (read: Reader, run: Run): Step<Card> =>
  Effect.map(queuePosition(read, run), (position) => cardOf(read, run, position));
