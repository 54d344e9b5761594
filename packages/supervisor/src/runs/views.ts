/** Verdicts on a stored run, under the policy of its agent. */
import { type RunVerdict, runHealth } from "@runwarden/run-health/plain";
import { type Card, type CardRun, runCard } from "@runwarden/work-report/plain";
import { policyFor } from "../settings.ts";
import type { Run } from "../store/documents.ts";
import type { Reader } from "../store/transaction.ts";

type Moment = Pick<Reader, "hub" | "now">;

export const reportable = (run: Run): CardRun & Pick<Run, "failedResumes" | "outlived"> => ({
  ...run.facts,
  id: run.id,
  kind: run.kind,
  agent: run.agent,
  title: run.title,
  progress: run.progress,
  maxInstructions: run.maxInstructions,
  failedResumes: run.failedResumes,
  outlived: run.outlived,
});

export const verdictOf = ({ hub, now }: Moment, run: Run): RunVerdict =>
  runHealth(run.facts, now, policyFor(hub.settings, run.agent));

export const cardOf = ({ hub, now }: Moment, run: Run, queuePosition?: number, engine?: string): Card =>
  runCard(queuePosition ? { ...reportable(run), queuePosition } : reportable(run), now, {
    policy: policyFor(hub.settings, run.agent),
    timeZone: hub.settings.timeZone,
    engine,
  });
