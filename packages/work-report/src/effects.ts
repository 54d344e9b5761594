import { CurrentRunPolicy, type RunRow } from "@runwarden/run-health";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Overview from "./overview.ts";
import * as Plain from "./plain.ts";

const atNow = <A>(view: (now: number) => A): Effect.Effect<A> => Effect.map(Clock.currentTimeMillis, view);

const judgeNow = <A>(view: (now: number, policy: Plain.ReportOptions["policy"]) => A): Effect.Effect<A> =>
  Effect.flatMap(CurrentRunPolicy, (policy) => atNow((now) => view(now, policy)));

/** One line to quote. `options.policy` is laid over run-health's `CurrentRunPolicy`. */
export const describeRun = (run: RunRow<Plain.DescribedRun>, options?: Plain.ReportOptions): Effect.Effect<string> =>
  judgeNow((now, policy) => Plain.describeRun(run, now, { ...options, policy: { ...policy, ...options?.policy } }));

/** The same JSON card for every kind of run. `options.policy` is laid over `CurrentRunPolicy`. */
export const runCard = (run: RunRow<Plain.CardRun>, options?: Plain.ReportOptions): Effect.Effect<Plain.Card> =>
  judgeNow((now, policy) => Plain.runCard(run, now, { ...options, policy: { ...policy, ...options?.policy } }));

/** What needs a person, each under a stable key. `options.policyFor` is laid over `CurrentRunPolicy`. */
export const marksFor = (
  facts: Overview.MarkFacts,
  options?: Overview.MarkOptions,
): Effect.Effect<Array<Overview.Mark>> =>
  judgeNow((now, policy) =>
    Overview.marksFor(facts, now, {
      ...options,
      policyFor: (agent) => ({ ...policy, ...options?.policyFor?.(agent) }),
    }),
  );

/** The next step for a run that is stuck, or null. */
export const recoveryStep = (facts: Overview.RecoveryFacts): Effect.Effect<Overview.RecoveryStep | null> =>
  judgeNow((now, policy) => Overview.recoveryStep(facts, now, policy));

/** Status for a model, within a budget of characters. */
export const statusView = (
  facts: Overview.StatusFacts,
  options?: Overview.StatusOptions,
): Effect.Effect<Overview.StatusView> => atNow((now) => Overview.statusView(facts, now, options));

/** The claims in a draft that the evidence contradicts. */
export const checkClaims = (text: string, evidence: Plain.ClaimEvidence): Effect.Effect<Array<Plain.FalseClaim>> =>
  Effect.sync(() => Plain.checkClaims(text, evidence));
