/** Splits sentences into clauses, and finds whom each clause is about and whether it asserts anything. */
import { anyOf, pattern, wholeWords } from "./patterns.ts";
import { rephrase, withOwnRunner } from "./phrasing.ts";
import type { Sentence } from "./sentences.ts";
import { type ClaimEvidence, NAME, type Roster, type Subject } from "./subjects.ts";

/** A clause that asserts something. */
export interface Statement {
  readonly sentence: Sentence;
  readonly subjects: ReadonlyArray<Subject>;
  /** Whether the subject is spelled out, and is not "it" or carried over from another verb. */
  readonly direct: boolean;
  /** Whether it is said of the subject's runner or machine. */
  readonly ofRunner: boolean;
  /** The rest of the clause. */
  readonly predicate: string;
  /** The rest of the sentence. */
  readonly later: string;
}

// Subjects

const WORKER_OR_WORK = /(?:sub-?)?agent|run|task|job|worker|subordinate|runner|machine|work|delegation/;
const NOUN = pattern`(?:(?:current|latest|coding|local) )?${WORKER_OR_WORK}s?`;
const NAMES = pattern`${NAME}(?:\+${NAME})*`;
const THE = /the|your|our|its|their|this|that/;

const INTRODUCES_CLAUSE = anyOf(
  /that|think|believe|suspect|like|afraid|means|shows|seems|appears|see/,
  /confirms?|suggests|indicates|tells me|concluded|noticed|sure|point|moment/,
  /since|because|as|why|now|also|both|so|but|and|then/,
  /unfortunately|sadly|currently|apparently|clearly/,
);
/** Anywhere else a name is an object ("the test in api") or an adjective ("the github api"). */
const WHERE_A_SUBJECT_BEGINS = pattern`(?<=^|\b${INTRODUCES_CLAUSE} )`;

const BELONGING_TO = /for|on|of|by|from|in|to|(?:i |you )?(?:gave|delegated|sent|assigned)(?: to)?/;
const NAMED = anyOf(
  // "the run I gave api"
  pattern`(?:${THE} )?${NOUN} (?:${BELONGING_TO} (?:the )?)?${NAMES}`,
  // "the api" and "the docs" are things, so after an article a name needs a noun beside it.
  pattern`${THE} ${NAMES}(?='?s? ${NOUN}\b)`,
  NAMES,
);
const EVERY = pattern`(?:all(?: of)?(?: ${THE})?|every) (?:agent|run|runner)s?`;
/** "That is stalled", and not "a download that is stalled". */
const THAT = /^that(?= (?:is|has|looks|seems) (?:\w+ly )?(?:stalled|stuck|hung)\b)/;
const PRONOUN = pattern`${THAT}|it|they|both(?! §| the)|which|who|(?:${THE}|any) ${NOUN}`;
/** "api's current run" */
const NOUNS_AFTER = pattern`(?:(?:'s?)? ${NOUN}){0,3}(?:'s)?(?![\w'+-])`;
const WHO = pattern`(?<named>${NAMED})|(?<every>${EVERY})|(?<pronoun>${PRONOUN})`;
const SUBJECT = pattern`${WHERE_A_SUBJECT_BEGINS}${WHO}${NOUNS_AFTER}`;

// Clauses

const CONJUNCTION = anyOf(
  /and so|and|but|so|yet|while|whereas|because|since/,
  /(?<!(?:soon|long) )as(?! (?:of|soon|long|if|though))/,
  /(?:al)?though|however,?|therefore/,
);
const PAUSE_BEFORE_CONJUNCTION = / ?[,;:|—–]| --?| [-=]>| →/;
const PUNCTUATION = / ?(?:[,;:|] |[—–→] ?)| --? /;
const JOINT = pattern`(${PAUSE_BEFORE_CONJUNCTION}? ${CONJUNCTION} |${PUNCTUATION})`;

const CONDITION = anyOf(
  /if|unless|whether|until|once|when(?:ever)?|in case|as (?:soon|long) as|provided/,
  /(?:after|before)(?= §| it| the §)/,
);
const GUESS = anyOf(
  /suppos\w+|assum\w+|imagine|example/,
  /maybe|perhaps|possibl[ey]|chance|risk|doubt|hope\w*|wonder\w*|worr\w+|unlikely|unclear/,
);
const HEARSAY = /said|says?|saying|told|wrote|thought|thinks|claim\w*|reported|mentioned|according|asked (?:why|about)/;
const DENIAL = /wrong\w*|mistaken\w*|false|untrue/;
const STILL_TO_CHECK = /verify|ensure|make sure|to (?:check|confirm|see)|(?:will|me) (?:check|confirm)/;
const OPENS_UNREAL_OR_PAST = /^(?:should|had|were|yesterday|earlier|previously|last|this morning)\b/;
const BELIEF = wholeWords(/that|think|believe|means?|like|see(?! (?:an|no))|true|case|evidence|signs?|sure/);
/** "I do not think", "there is no sign that" */
const DISBELIEF = pattern`${wholeWords(/not|no|nothing|never/)}.*${BELIEF}`;
/** After one of these, nothing is asserted until the sentence turns. */
const SUPPOSED = anyOf(wholeWords(CONDITION, GUESS, HEARSAY, DENIAL, STILL_TO_CHECK), OPENS_UNREAL_OR_PAST, DISBELIEF);

const NEGATION = /\b(?:not?|nothing|never|n?either)\b/;
const TURN = /;|\b(?:but|however)\b/;
/** A clause that lends its subject to the next one lends these too. */
const NOT_NOW = /\b(?:not|never|neither|no longer|was|were|had|will|would|may|might|could|should|to be)\b/;
/** A verb of its own, after which a clause no longer shares the negation or tense of the one before. */
const PRESENT_VERB = /^(?:is|has|are|have|seems|appears|looks)\b/;
const OTHER_SUBJECT = /^(?:the|an?|i|we|you|there|one|\d+)\b/;
const THING = /\b(?:the|an?|its|this|quoted)\b(?! (?:run|task|job|work|agent)\b)/;
const THING_AFTER_NAME = pattern`${NAME}.* (?:the|an?) `;
const BARE_PRONOUN = /^(?:it|they|both|which|who|that)$/;
const ONLY_A_NAME = pattern`^${NAME}$`;

interface Clause {
  readonly text: string;
  /** The conjunction or punctuation that leads to it. */
  readonly joint: string;
  /** The words that are its subject, if it has one of its own. */
  readonly subject: RegExpExecArray | null;
  readonly beforeSubject: string;
  readonly predicate: string;
  readonly later: string;
}

const clausesOf = (line: string): Array<Clause> => {
  // Splitting at a captured pattern gives a clause, a joint, a clause, and so on.
  const parts = line.split(JOINT);
  const clauses: Array<Clause> = [];
  for (let index = 0; index < parts.length; index += 2) {
    const text = parts[index] ?? "";
    const subject = SUBJECT.exec(text);
    clauses.push({
      text,
      joint: parts[index - 1] ?? "",
      subject,
      beforeSubject: subject ? text.slice(0, subject.index) : "",
      predicate: text.slice(subject ? subject.index + subject[0].length : 0).trim(),
      later: parts.slice(index + 1).join(""),
    });
  }
  return clauses;
};

// What a pronoun stands for

/** Whom the draft last spoke of. */
interface Topic {
  readonly subjects: ReadonlyArray<Subject>;
  /** Whether a thing was mentioned since, which "it" may stand for instead. */
  readonly distracted: boolean;
}

interface Draft {
  readonly roster: Roster;
  readonly evidence: ClaimEvidence;
  readonly namesNobody: boolean;
  /** Whether "the agent" can only be one of ours. */
  readonly isAboutOurAgents: boolean;
}

const eachRun = ({ runs }: ClaimEvidence): Array<Subject> =>
  runs.map((run) => ({ runs: [run], agents: [], isRun: true }));

const eachAgent = ({ agents }: ClaimEvidence): Array<Subject> => agents.map((agent) => ({ runs: [], agents: [agent] }));

/** In a draft that names nobody, "the run" could be any run, so a claim about it must be false of them all. */
const unnamedSubjects = (pronoun: string, { evidence, isAboutOurAgents }: Draft): ReadonlyArray<Subject> => {
  if (pronoun === "any runner") return eachAgent(evidence);
  if (pronoun.endsWith("agent")) return isAboutOurAgents ? [evidence] : [];
  return /(?:run|runner)$/.test(pronoun) ? [evidence] : [];
};

/** "That" is whoever was last spoken of, or else the only open run. Many things get stuck, but few are "stalled". */
const pointedAt = ({ predicate }: Clause, topic: Topic, { evidence }: Draft): ReadonlyArray<Subject> => {
  if (topic.distracted && !predicate.includes("stalled")) return [];
  const open = eachRun({ ...evidence, runs: evidence.runs.filter(({ health }) => health !== "ended") });
  const candidates = topic.subjects.length > 0 ? topic.subjects : open;
  return candidates.length === 1 ? candidates : [];
};

const antecedentOf = (pronoun: string, joint: string, topic: Topic): ReadonlyArray<Subject> => {
  const isPlural = /^(?:they|both)|s$/.test(pronoun);
  const topicIsPlural = topic.subjects.length > 1;
  if (isPlural !== topicIsPlural) return [];
  const hasNoun = pronoun.includes(" ");
  const concludes = /so|therefore/.test(joint);
  const mayMeanTheThing = topic.distracted && !isPlural && !hasNoun && !concludes;
  return mayMeanTheThing ? [] : topic.subjects;
};

const subjectsOf = (clause: Clause, topic: Topic, draft: Draft): ReadonlyArray<Subject> => {
  const { subject, joint } = clause;
  const { named, every, pronoun = "" } = subject?.groups ?? {};
  if (named) return draft.roster.read(named);
  if (every) return /run(?!ner)/.test(every) ? eachRun(draft.evidence) : eachAgent(draft.evidence);
  if (pronoun === "that") return pointedAt(clause, topic, draft);
  return draft.namesNobody ? unnamedSubjects(pronoun, draft) : antecedentOf(pronoun, joint, topic);
};

/** `own` is whom the clause's own subject stands for, and `mentioned` whom its predicate names. */
const topicAfter = (
  clause: Clause,
  own: ReadonlyArray<Subject>,
  mentioned: ReadonlyArray<Subject>,
  topic: Topic,
): Topic => {
  if (own.length > 0) return { subjects: own, distracted: THING.test(clause.predicate) || mentioned.length > 0 };
  if (mentioned.length > 0) return { subjects: mentioned, distracted: THING_AFTER_NAME.test(clause.text) };
  return { ...topic, distracted: topic.distracted || THING.test(clause.predicate) };
};

const OPENS_WITH_NAME = pattern`^ ?(?:the |agent )?(${NAME})`;

/** The name that opens the sentence's line, or the heading of its list, when no other stands there. */
const ownerOfLine = ({ heading, earlierInLine, words }: Sentence, roster: Roster): string | undefined => {
  const line = roster.mark(earlierInLine + words);
  const text = line.includes("§") ? line : roster.mark(heading);
  const agents = new Set(roster.read(text).map(({ agents }) => agents[0]));
  return agents.size === 1 ? OPENS_WITH_NAME.exec(text)?.[1] : undefined;
};

/** What a sentence asserts, and the topic that it leaves for the next one. */
const readSentence = (sentence: Sentence, earlier: Topic, draft: Draft): { found: Array<Statement>; topic: Topic } => {
  const { roster } = draft;
  const heading = roster.mark(sentence.heading);
  const owner = ownerOfLine(sentence, roster);
  const marked = owner ? withOwnRunner(roster.mark(sentence.words), owner) : roster.mark(sentence.words);
  // A list item that is only a name says what its heading says.
  const line = ONLY_A_NAME.test(marked) ? `${heading}: ${marked}` : marked;

  const found: Array<Statement> = [];
  let topic = earlier;
  let staysOnTopic = marked.includes("§");
  let supposed = SUPPOSED.test(heading);
  let negated = false;
  /** The subject of a clause that has none of its own. */
  let lent: ReadonlyArray<Subject> = [];
  /** As after "r-1:". */
  let followsLabel = false;

  for (const clause of clausesOf(rephrase(line, (name) => roster.read(name)[0]?.isRun))) {
    const { text, subject, beforeSubject, predicate, later } = clause;
    if (TURN.test(clause.joint)) {
      supposed = false;
      negated = false;
    }
    const own = subject ? subjectsOf(clause, topic, draft) : [];
    if (subject) lent = own;

    const sharesNegation: boolean = negated && !subject;
    if (!supposed && !SUPPOSED.test(beforeSubject) && !NEGATION.test(beforeSubject)) {
      const subjects = sharesNegation && !PRESENT_VERB.test(text) ? [] : lent;
      const direct = subject ? !BARE_PRONOUN.test(subject[0]) : followsLabel;
      found.push({ sentence, subjects, direct, ofRunner: /runner|machine/.test(subject?.[0] ?? ""), predicate, later });
    }

    const mentioned = roster.read(predicate);
    if (SUPPOSED.test(text)) supposed = true;
    followsLabel = subject !== null && predicate === "";
    negated = sharesNegation || NOT_NOW.test(text);
    if (!subject && (mentioned.length > 0 || OTHER_SUBJECT.test(text))) lent = [];
    if (own.length > 0) staysOnTopic = true;
    topic = topicAfter(clause, own, mentioned, topic);
  }
  return { found, topic: staysOnTopic ? topic : { ...topic, subjects: [] } };
};

const OUR_WORDS = /\b(?:(?:the|its|this|your) run|runners?|delegat\w+|subordinates?)\b/;
/** "The agent is stuck." */
const SHORT_ANSWER = /^(?:the|your) agent(?: \S+){1,3}$/;

/** Reads the clauses in order, carrying a subject to the pronouns and bare verbs that follow it. */
export const statementsOf = (
  sentences: ReadonlyArray<Sentence>,
  roster: Roster,
  evidence: ClaimEvidence,
): Array<Statement> => {
  const namesNobody = sentences.every(({ words }) => !roster.mark(words).includes("§"));
  const prose = sentences.map(({ words }) => words).join(" ");
  const isAboutOurAgents = OUR_WORDS.test(prose) || SHORT_ANSWER.test(prose);
  const statements: Array<Statement> = [];
  let topic: Topic = { subjects: [], distracted: false };
  for (const sentence of sentences) {
    const read = readSentence(sentence, topic, { roster, evidence, namesNobody, isAboutOurAgents });
    statements.push(...read.found);
    topic = read.topic;
  }
  return statements;
};
