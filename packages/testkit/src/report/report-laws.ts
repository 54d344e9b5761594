import { type RunVerdict, runHealth } from "@runwarden/run-health/plain";
import type { DescribedRun } from "@runwarden/work-report/plain";
import type { Check } from "../check.ts";
import { law } from "../law.ts";
import { describedRuns, plantedSecret } from "./described-runs.ts";

/** A host's report of a run. It marks an agent's text with “ and ”, or writes it as a JSON string. */
export type DescribeRun = (run: DescribedRun, now: number) => string | Promise<string>;

interface Report {
  readonly run: DescribedRun;
  readonly verdict: RunVerdict;
  readonly text: string;
  /** The text outside quotations, in lower case. */
  readonly own: string;
}

const now = 1_800_000_000_000;
const freshLookMs = 90_000;

const engineSeen = ({ probe, probedAt }: DescribedRun): boolean =>
  (probe === "working" || probe === "idle") && now - (probedAt ?? 0) <= freshLookMs;

const laws: Record<string, (report: Report) => boolean> = {
  "a report begins with its verdict": ({ own, verdict }) => own.startsWith(verdict.health),
  "a working run is said to be not stalled": ({ own, verdict }) =>
    verdict.health !== "working" || own.includes("not stalled"),
  "a report never says both stalled and not stalled": ({ own, verdict }) =>
    !(verdict.health === "stalled" ? /not stalled/ : /(?<!not )\bstalled/).test(own),
  "a report never shows a fraction": ({ own }) => !/\d ?\/ ?\d/.test(own),
  "a report never mentions an engine that was not observed": ({ own, run }) =>
    engineSeen(run) || !/\bengine\b/.test(own),
  "a failed look says not to infer idleness": ({ own, verdict }) =>
    verdict.reason !== "probe_failed" || /\bnot\b.*\bidle/.test(own),
  "an agent's text arrives inert and redacted, on one line": ({ text }) =>
    !/<system|[\p{Cc}\p{Bidi_Control}]/u.test(text) && !text.includes(plantedSecret.slice(0, 20)),
};

/** What any wording of a run report must keep to, so that a lead cannot misread it. */
export const reportLaws = (describeRun: DescribeRun): ReadonlyArray<Check> =>
  Object.entries(laws).map(([name, holds]) =>
    law(name, describedRuns(now), async (run) => {
      const text = await describeRun(run, now);
      const own = text.replace(/“[^”]*”|"(?:[^"\\]|\\.)*"/g, "…").toLowerCase();
      return holds({ run, verdict: runHealth(run, now), text, own });
    }),
  );
