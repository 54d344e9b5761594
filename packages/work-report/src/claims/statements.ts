import type { Sentence } from "./sentences.ts";
import type { ClaimEvidence, Roster, Subject } from "./subjects.ts";

/** A clause that asserts something. */
export interface Statement {
  readonly sentence: Sentence;
  readonly subjects: ReadonlyArray<Subject>;
  /** The words that name the subject. */
  readonly phrase: string;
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

const REWRITES: ReadonlyArray<readonly [RegExp, string]> = [
  // Of a sentence that ends in a question, only what comes before the question is asserted.
  [/(?:[,;:—–]| -) ?(?:so )?(?:should|shall|do|want|would|can|may) [^,;]*\?$/, ""],
  [/^.*\?\W*$/, ""],
  [
    /\b(?:it|which|that|this) (?:looks|seems|appears|means|tells me)(?: like| that| as (?:if|though))? (?=§|the |its? |run |no )/g,
    "",
  ],
  [/ ?\((\w+)\)(?=$|,)/g, ": $1"],
  [/(§\d+),? \((?:run )?(§\d+)\)|(§\d+)(?:'s)?(?: agent's)? run,? (§\d+),?/g, "$1$3&$2$4"],
  [/ ?\([^()]*\)/g, ""],
  [/\bthere (is|are) not (?:an?|any)\b/g, "there $1 no"],
  [/^neither (§\d+) nor (§\d+) (?:is|are)\b/, "$1 and $2 are not"],
  [/(§\d+(?: \w+)?), (?:the|which|who|on|our|your|however)\b[^,]*, (?=is |has |seems |appears )/g, "$1 "],
  [/^(stalled|stuck|offline|done|completed?|finished)(?: \w+s)?: ((?:§\d+(?:,? and |, )?)+)$/, "$2 have been $1"],
  [
    /(?:there (?:is|are) |i (?:can )?see )?\bno (?:\w+ )?runners? (?:(?:is|are|currently|connected|online|attached|available|running) )*(?:for|to|on) (?:the )?(§\d+|it)(?: agent)?/g,
    "$1 has no runner",
  ],
  [
    /(?:there (?:is|are) no (?:(?:active|connected|live) runners?|runners?(?= \w+(?:ed|ne|le)\b|$|,))|\b(?:no|none of the) runners? (?:is|are)(?: currently)?(?= (?:connected|online|attached|available)))(?: (?:connected|online|attached|available))?/g,
    "any runner is offline",
  ],
  [/\bi (?:can not|are unable to) (?:reach|connect to) ((?:the )?§\d+(?: agent)?)/g, "$1 is unreachable"],
];

const GROUP = /(?:(?:the )?§\d+(?: agent)?(?:,? and |, ))+(?:the )?§\d+/g;

/** "api and web are" has two subjects; "I asked api and web is" has one. */
const joinGroups = (text: string): string =>
  text.replace(GROUP, (group: string, at: number) => {
    const plural = /^(?: \w+s)? (?:are|have|both|all|seem|appear|look)\b/.test(text.slice(at + group.length));
    const opens = /^(?:both |runs |agents )?$/.test(text.slice(0, at));
    return plural || opens ? group.replace(/(?: agent)?(?:,? and |, )(?:the )?/g, "+") : group;
  });

/** Reads the clauses in order, carrying a subject to the pronouns and bare verbs that follow it. */
export const statementsOf = (
  sentences: ReadonlyArray<Sentence>,
  roster: Roster,
  evidence: ClaimEvidence,
): Array<Statement> => {
  const statements: Array<Statement> = [];
  const each = [
    ...evidence.runs.map((run) => ({ runs: [run], agents: [], isRun: true })),
    ...evidence.agents.map((agent) => ({ runs: [], agents: [agent] })),
  ];
  const anonymous = sentences.every(({ words }) => !roster.mark(words).includes("§"));
  let topic: ReadonlyArray<Subject> = [];
  /** Whether a thing was mentioned since the topic, which "it" may stand for instead. */
  let distracted = false;

  const resolve = ([, named, all, pronoun = ""]: RegExpExecArray, joint: string): ReadonlyArray<Subject> => {
    if (named) return roster.read(named);
    if (all) return each.filter((subject) => "isRun" in subject === /run(?!ner)/.test(all));
    if (anonymous) return pronoun.startsWith("any") ? each : /(?:run|agent|runner)$/.test(pronoun) ? [evidence] : [];
    if (/^(?:they|both)|s$/.test(pronoun)) return topic.length > 1 ? topic : [];
    return topic.length > 1 || (distracted && !pronoun.includes(" ") && !/so|therefore/.test(joint)) ? [] : topic;
  };

  for (const sentence of sentences) {
    const heading = roster.mark(sentence.heading);
    const marked = roster.mark(sentence.words);
    const line = /^§\d+$/.test(marked) ? `${heading}: ${marked}` : marked;
    const text = REWRITES.reduce((words, [from, to]) => words.replace(from, to), line)
      // Of an agent and its run named together, the run is the more exact.
      .replace(/(§\d+)&(§\d+)/g, (_: string, a: string, b: string) => `${roster.read(a)[0]?.isRun ? a : b} run`);
    const parts = joinGroups(text).split(BOUNDARY);
    let supposed = SUPPOSED.test(heading);
    let lent: ReadonlyArray<Subject> = [];
    let negated = false;
    let onTopic = marked.includes("§");

    for (let index = 0; index < parts.length; index += 2) {
      const [joint = "", clause = ""] = [parts[index - 1], parts[index]];
      if (TURN.test(joint)) supposed = negated = false;
      const match = SUBJECT.exec(clause);
      const before = match ? clause.slice(0, match.index) : "";
      const predicate = clause.slice(before.length + (match?.[0].length ?? 0)).trim();
      const inherits = !negated || /^(?:is|has|are|have|seems|appears|looks)\b/.test(clause);
      const subjects: ReadonlyArray<Subject> = match ? resolve(match, joint) : inherits ? lent : [];
      if (subjects.length > 0 && !supposed && !SUPPOSED.test(before) && !NEGATION.test(before)) {
        const later = parts.slice(index + 1).join("");
        statements.push({
          sentence,
          subjects,
          phrase: match?.[0] ?? "",
          predicate: match ? predicate : clause,
          later,
        });
      }

      supposed ||= SUPPOSED.test(clause);
      negated = NOT_NOW.test(clause) || (!match && negated);
      const mentioned = roster.read(match ? predicate : clause);
      const things = /\b(?:the|an?|its|this|quoted)\b(?! (?:run|task|job|work|agent)\b)/.test(predicate);
      if (match || mentioned.length > 0 || /^(?:the|an?|i|we|you|there|one|\d+)\b/.test(clause))
        lent = match ? subjects : [];
      if (match && subjects.length > 0) [topic, distracted, onTopic] = [subjects, things || mentioned.length > 0, true];
      else if (mentioned.length > 0) [topic, distracted] = [mentioned, /§\d+.* (?:the|an?) /.test(clause)];
      else distracted ||= things;
    }
    if (!onTopic) topic = [];
  }
  return statements;
};
