import { cleanText, named } from "../agent-text.ts";
import { claimsOffline, claimsStall, claimsSuccess } from "./predicates.ts";
import { promisesFiling } from "./promises.ts";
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

const truthOf = ({ id, status, health }: Run): string =>
  `Run ${named(id)} ${health === "ended" ? `ended with the status ${named(status)}` : `is open and ${health}`}`;

/** One stalled or unknown run could be the one that is meant, and "stuck waiting" is fair for a run that waits. */
const notStalled: Refutation = ({ runs, isRun }, { predicate, later }) => {
  if (runs.some(({ health }) => health === "stalled" || health === "unknown")) return undefined;
  const run = runs.find(({ health }) => health !== "ended") ?? runs[0];
  const waits = /wait|queue|approv|limit|behind|progress|moving/.test(predicate + later);
  if (!run || (waits && runs.some(({ health }) => health === "waiting"))) return undefined;
  // A run that failed may well have stalled or died first.
  const mayHave = run.health === "ended" && runs.some(({ status }) => status !== "completed");
  const isNow = isRun && /^(?:is|are) (?!dead)/.test(predicate);
  return mayHave && !isNow ? undefined : `${truthOf(run)}: it is not stalled.`;
};

const notCompleted: Refutation = ({ runs }) => {
  const run = runs.some(({ status }) => status === "completed") ? undefined : runs[0];
  return run && `${truthOf(run)}: it has not completed.`;
};

const notOffline: Refutation = ({ agents }) => {
  const agent = agents.every(({ canWork }) => canWork) ? agents[0] : undefined;
  return agent && `Agent ${named(agent.name)} can take work: idle, or without a session, is not offline.`;
};

const CHECKS: ReadonlyArray<readonly [FalseClaim["kind"], (statement: Statement) => boolean, Refutation]> = [
  ["false-stall", claimsStall, notStalled],
  ["false-success", claimsSuccess, notCompleted],
  ["false-offline", claimsOffline, notOffline],
];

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
    for (const [kind, claims, refute] of CHECKS) {
      if (!claims(statement)) continue;
      const corrections = statement.subjects.flatMap((subject) => refute(subject, statement) ?? []);
      if (corrections.length > 0) add(kind, statement.sentence, corrections.slice(0, 5).join(" "));
    }
  }
  if (evidence.filings === 0) {
    for (const sentence of sentences.filter(promisesFiling)) add("unbacked-promise", sentence, FILE_IT_NOW);
  }
  return [...found.values()];
};
