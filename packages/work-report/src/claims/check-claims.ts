import { cleanText } from "../agent-text.ts";
import {
  claimedFiling,
  claimsBlock,
  claimsFailure,
  claimsHealth,
  claimsItWorks,
  claimsOffline,
  claimsProgress,
  claimsStall,
  claimsSuccess,
  claimsVerified,
  promisesFiling,
} from "./predicates.ts";
import {
  notAtWork,
  notBlocked,
  notCompleted,
  notFailed,
  notFiled,
  notHealthy,
  notOffline,
  notStalled,
  notVerified,
  type Refutation,
  refuted,
} from "./refutations.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { type Statement, statementsOf } from "./statements.ts";
import { type ClaimEvidence, rosterFor } from "./subjects.ts";

/** A claim that the evidence contradicts. */
export interface FalseClaim {
  readonly kind:
    | "false-stall"
    | "false-success"
    | "false-failure"
    | "false-health"
    | "false-offline"
    | "false-filing"
    | "unbacked-promise";
  /** The sentence that makes it. */
  readonly quote: string;
  /** What the evidence shows. */
  readonly correction: string;
}

interface Check {
  readonly kind: FalseClaim["kind"];
  readonly isClaimedBy: (statement: Statement) => boolean;
  readonly refute: Refutation;
}

const CHECKS: ReadonlyArray<Check> = [
  { kind: "false-stall", isClaimedBy: claimsStall, refute: notStalled },
  { kind: "false-stall", isClaimedBy: claimsBlock, refute: notBlocked },
  { kind: "false-success", isClaimedBy: claimsSuccess, refute: notCompleted },
  { kind: "false-success", isClaimedBy: claimsItWorks, refute: refuted },
  { kind: "false-success", isClaimedBy: claimsVerified, refute: notVerified },
  { kind: "false-failure", isClaimedBy: claimsFailure, refute: notFailed },
  { kind: "false-health", isClaimedBy: claimsHealth, refute: notHealthy },
  { kind: "false-health", isClaimedBy: claimsProgress, refute: notAtWork },
  { kind: "false-offline", isClaimedBy: claimsOffline, refute: notOffline },
];

const MOST_SUBJECTS_CORRECTED = 5;
const FILE_IT_NOW = "No filing is stored. File it now, or say that it is not filed: filing waits for no run.";

/**
 * The claims in a lead's draft that the evidence contradicts. It is an English heuristic that favours
 * precision, so an empty answer does not prove the draft true.
 */
export const checkClaims = (text: string, evidence: ClaimEvidence): Array<FalseClaim> => {
  const found = new Map<string, FalseClaim>();
  const add = (kind: FalseClaim["kind"], { source }: Sentence, correction: string): void => {
    const quote = cleanText(source, 300);
    found.set(kind + quote + correction, { kind, quote, correction });
  };
  const sentences = sentencesOf(text);
  for (const statement of statementsOf(sentences, rosterFor(text, evidence), evidence)) {
    for (const { kind, isClaimedBy, refute } of CHECKS) {
      if (!isClaimedBy(statement)) continue;
      const corrections = new Set(statement.subjects.flatMap((subject) => refute(subject, statement) ?? []));
      if (corrections.size === 0) continue;
      add(kind, statement.sentence, [...corrections].slice(0, MOST_SUBJECTS_CORRECTED).join(" "));
    }
  }
  for (const sentence of sentences) {
    if (evidence.filings === 0 && promisesFiling(sentence)) add("unbacked-promise", sentence, FILE_IT_NOW);
    const filing = claimedFiling(sentence);
    const correction = filing && notFiled(filing.issue, evidence);
    if (correction) add("false-filing", sentence, correction);
  }
  return [...found.values()];
};
