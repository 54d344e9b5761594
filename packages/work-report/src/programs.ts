import { CurrentRunPolicy } from "@runwarden/run-health";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Overview from "./overview.ts";
import * as Plain from "./plain.ts";

const atNow = <A>(view: (now: number) => A): Effect.Effect<A> => Effect.map(Clock.currentTimeMillis, view);

const judged = <A>(view: (now: number, policy: Plain.ReportOptions["policy"]) => A): Effect.Effect<A> =>
  Effect.flatMap(CurrentRunPolicy, (policy) => atNow((now) => view(now, policy)));

/** One line to quote. `options.policy` is laid over run-health's `CurrentRunPolicy`. */
export const describeRun = (run: Plain.DescribedRun, options?: Plain.ReportOptions): Effect.Effect<string> =>
  judged((now, policy) => Plain.describeRun(run, now, { ...options, policy: { ...policy, ...options?.policy } }));

export const runCard = (run: Plain.CardRun, options?: Plain.ReportOptions): Effect.Effect<Plain.Card> =>
  judged((now, policy) => Plain.runCard(run, now, { ...options, policy: { ...policy, ...options?.policy } }));

export const marksFor = (
  facts: Overview.MarkFacts,
  options?: Overview.MarkOptions,
): Effect.Effect<Array<Overview.Mark>> =>
  judged((now, policy) =>
    Overview.marksFor(facts, now, {
      ...options,
      policyFor: (agent) => ({ ...policy, ...options?.policyFor?.(agent) }),
    }),
  );

export const statusView = (
  facts: Overview.StatusFacts,
  options?: Overview.StatusOptions,
): Effect.Effect<Overview.StatusView> => atNow((now) => Overview.statusView(facts, now, options));

export const checkClaims = (text: string, evidence: Plain.ClaimEvidence): Effect.Effect<Array<Plain.FalseClaim>> =>
  Effect.sync(() => Plain.checkClaims(text, evidence));
