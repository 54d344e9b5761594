import { rephrase } from "./phrasing.ts";
import type { Sentence } from "./sentences.ts";
import type { ClaimEvidence, Roster, Subject } from "./subjects.ts";

/** A clause that asserts something. */
export interface Statement {
  readonly sentence: Sentence;
  readonly subjects: ReadonlyArray<Subject>;
  /** Whether it is said of the subject's runner or machine. */
  readonly ofRunner: boolean;
  /** The rest of the clause. */
  readonly predicate: string;
  /** The rest of the sentence. */
  readonly later: string;
}

/** Captures names, or "all agents", or a pronoun. */
const subjectPattern = (): RegExp => {
  const noun =
    "(?:(?:current|latest|coding|local) )?(?:(?:sub-?)?agent|run|task|job|worker|subordinate|runner|machine|work|delegation)s?";
  const names = "§\\d+(?:\\+§\\d+)*";
  const the = "(?:the|your|our|its|their|this|that)";
  /** Where a subject may begin. Anywhere else a name is an object ("the test in api") or an adjective ("the github api"). */
  const opening =
    "(?<=^|\\b(?:that|think|believe|suspect|like|afraid|means|shows|seems|appears|see|confirms?|suggests|indicates|tells me|concluded|noticed|sure|point|moment|since|because|as|why|now|also|both|so|but|and|then|unfortunately|sadly|currently|apparently|clearly) )";
  /** "the api" and "the docs" are things, so after an article a name needs a noun beside it. */
  const named = `(?:${the} )?${noun} (?:(?:for|on|of|by|from|in|to|(?:i |you )?(?:gave|delegated|sent|assigned)(?: to)?) (?:the )?)?${names}|${the} ${names}(?='?s? ${noun}\\b)|${names}`;
  return new RegExp(
    `${opening}(?:(${named})|((?:all(?: of)?(?: ${the})?|every) (?:agent|run|runner)s?)|(it|they|both(?! §| the)|which|who|(?:${the}|any) ${noun}))(?:(?:'s?)? ${noun}){0,3}(?:'s)?(?![\\w'+-])`,
  );
};
const SUBJECT = /* @__PURE__ */ subjectPattern();

const BOUNDARY =
  /((?: ?[,;:|—–]| --?| [-=]>| →)? (?:and so|and|but|so|yet|while|whereas|because|since|(?<!(?:soon|long) )as(?! (?:of|soon|long|if|though))|(?:al)?though|however,?|therefore) | ?(?:[,;:|] |[—–→] ?)| --? )/;
/** After one of these, nothing is asserted until the sentence turns. */
const SUPPOSED =
  /\b(?:if|unless|whether|until|once|(?:after|before)(?= §| it| the §)|when(?:ever)?|in case|as (?:soon|long) as|suppos\w+|assum\w+|imagine|provided|maybe|perhaps|possibl[ey]|chance|risk|doubt|hope\w*|wonder\w*|unlikely|unclear|said|says?|saying|told|wrote|thought|thinks|claim\w*|reported|mentioned|according|asked (?:why|about)|worr\w+|wrong\w*|mistaken\w*|false|untrue|example|verify|ensure|make sure|to (?:check|confirm|see)|(?:will|me) (?:check|confirm))\b|^(?:should|had|were|yesterday|earlier|previously|last|this morning)\b|(?:\bnot|\bno|\bnothing|\bnever)\b.*\b(?:that|think|believe|means?|like|see(?! (?:an|no))|true|case|evidence|signs?|sure)\b/;
const NEGATION = /\b(?:not?|nothing|never|n?either)\b/;
const TURN = /;|\b(?:but|however)\b/;
/** A clause that lends its subject to the next one lends these too. */
const NOT_NOW = /\b(?:not|never|neither|no longer|was|were|had|will|would|may|might|could|should|to be)\b/;

/** A verb of its own, after which a clause no longer shares the negation or tense of the one before. */
const PRESENT_VERB = /^(?:is|has|are|have|seems|appears|looks)\b/;
const OTHER_SUBJECT = /^(?:the|an?|i|we|you|there|one|\d+)\b/;
const THING = /\b(?:the|an?|its|this|quoted)\b(?! (?:run|task|job|work|agent)\b)/;

/** Reads the clauses in order, carrying a subject to the pronouns and bare verbs that follow it. */
export const statementsOf = (
  sentences: ReadonlyArray<Sentence>,
  roster: Roster,
  evidence: ClaimEvidence,
): Array<Statement> => {
  const statements: Array<Statement> = [];
  const eachRun = evidence.runs.map((run) => ({ runs: [run], agents: [], isRun: true }));
  const eachAgent = evidence.agents.map((agent) => ({ runs: [], agents: [agent] }));
  const anonymous = sentences.every(({ words }) => !roster.mark(words).includes("§"));
  let topic: ReadonlyArray<Subject> = [];
  /** Whether a thing was mentioned since the topic, which "it" may stand for instead. */
  let distracted = false;

  const resolve = ([, named, all, pronoun = ""]: RegExpExecArray, joint: string): ReadonlyArray<Subject> => {
    if (named) return roster.read(named);
    if (all) return /run(?!ner)/.test(all) ? eachRun : eachAgent;
    if (anonymous && pronoun === "any runner") return eachAgent;
    if (anonymous) return /(?:run|agent|runner)$/.test(pronoun) ? [evidence] : [];
    if (/^(?:they|both)|s$/.test(pronoun)) return topic.length > 1 ? topic : [];
    return topic.length > 1 || (distracted && !pronoun.includes(" ") && !/so|therefore/.test(joint)) ? [] : topic;
  };

  for (const sentence of sentences) {
    const heading = roster.mark(sentence.heading);
    const marked = roster.mark(sentence.words);
    const line = /^§\d+$/.test(marked) ? `${heading}: ${marked}` : marked;
    const parts = rephrase(line, (name) => roster.read(name)[0]?.isRun).split(BOUNDARY);
    let supposed = SUPPOSED.test(heading);
    /** The subject of a clause that has none of its own. */
    let lent: ReadonlyArray<Subject> = [];
    let negated = false;
    let onTopic = marked.includes("§");

    for (let index = 0; index < parts.length; index += 2) {
      const [joint = "", clause = ""] = [parts[index - 1], parts[index]];
      if (TURN.test(joint)) supposed = negated = false;
      const match = SUBJECT.exec(clause);
      const phrase = match?.[0] ?? "";
      const before = clause.slice(0, match?.index ?? 0);
      const predicate = clause.slice(before.length + phrase.length).trim();
      if (match) lent = resolve(match, joint);
      const subjects = match || !negated || PRESENT_VERB.test(clause) ? lent : [];
      if (!supposed && !SUPPOSED.test(before) && !NEGATION.test(before)) {
        const later = parts.slice(index + 1).join("");
        statements.push({ sentence, subjects, ofRunner: /runner|machine/.test(phrase), predicate, later });
      }

      supposed ||= SUPPOSED.test(clause);
      negated = NOT_NOW.test(clause) || (!match && negated);
      const mentioned = roster.read(predicate);
      if (!match && (mentioned.length > 0 || OTHER_SUBJECT.test(clause))) lent = [];
      if (match && lent.length > 0) {
        topic = lent;
        onTopic = true;
        distracted = THING.test(predicate) || mentioned.length > 0;
      } else if (mentioned.length > 0) {
        topic = mentioned;
        distracted = /§\d+.* (?:the|an?) /.test(clause);
      } else distracted ||= THING.test(predicate);
    }
    if (!onTopic) topic = [];
  }
  return statements;
};
