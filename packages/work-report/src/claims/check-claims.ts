import { cleanText, named } from "../agent-text.ts";
import { claimsOffline, claimsStall, claimsSuccess, promisesFiling } from "./predicates.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { type Statement, statementsOf } from "./statements.ts";
import { type ClaimEvidence, rosterFor, type Subject } from "./subjects.ts";

/** A claim that the evidence contradicts. */
export interface FalseClaim {
  readonly kind: "false-stall" | "false-success" | "false-offline" | "unbacked-promise";
  /** The sentence that makes it. */
  readonly quote: string;
  /** What the evidence shows. */
  readonly correction: string;
}

type Run = ClaimEvidence["runs"][number];
/** The correction, when the evidence about this subject contradicts the statement. */
type Refutation = (subject: Subject, statement: Statement) => string | undefined;

const truthOf = ({ id, status, health }: Run): string => {
  const state = health === "ended" ? `ended with the status ${named(status)}` : `is open and ${health}`;
  return `Run ${named(id)} ${state}`;
};

const SPEAKS_OF_WAITING = /wait|queue|approv|limit|behind|progress|moving/;
const IS_SO_NOW = /^(?:is|are) (?!dead)/;

const notStalled: Refutation = ({ runs, isRun }, { predicate, later }) => {
  const run = runs.find(({ health }) => health !== "ended") ?? runs[0];
  if (!run) return undefined;

  const anotherMayBeMeant = runs.some(({ health }) => health === "stalled" || health === "unknown");
  // "Stuck waiting" is fair for a run that waits.
  const meansItsWait = SPEAKS_OF_WAITING.test(predicate + later) && runs.some(({ health }) => health === "waiting");
  // A run that failed may well have stalled or died first.
  const endedBadly = run.health === "ended" && runs.some(({ status }) => status !== "completed");
  const meansItsPast = endedBadly && !(isRun && IS_SO_NOW.test(predicate));

  return anotherMayBeMeant || meansItsWait || meansItsPast ? undefined : `${truthOf(run)}: it is not stalled.`;
};

const notCompleted: Refutation = ({ runs }) => {
  const [run] = runs;
  if (!run || runs.some(({ status }) => status === "completed")) return undefined;
  return `${truthOf(run)}: it has not completed.`;
};

const notOffline: Refutation = ({ agents }) => {
  const [agent] = agents;
  if (!agent || agents.some(({ canWork }) => !canWork)) return undefined;
  return `Agent ${named(agent.name)} can take work: idle, or without a session, is not offline.`;
};

interface Check {
  readonly kind: FalseClaim["kind"];
  readonly isClaimedBy: (statement: Statement) => boolean;
  readonly refute: Refutation;
}

const CHECKS: ReadonlyArray<Check> = [
  { kind: "false-stall", isClaimedBy: claimsStall, refute: notStalled },
  { kind: "false-success", isClaimedBy: claimsSuccess, refute: notCompleted },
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
      const corrections = statement.subjects.flatMap((subject) => refute(subject, statement) ?? []);
      if (corrections.length === 0) continue;
      add(kind, statement.sentence, corrections.slice(0, MOST_SUBJECTS_CORRECTED).join(" "));
    }
  }
  if (evidence.filings === 0) {
    for (const sentence of sentences.filter(promisesFiling)) add("unbacked-promise", sentence, FILE_IT_NOW);
  }
  return [...found.values()];
};
