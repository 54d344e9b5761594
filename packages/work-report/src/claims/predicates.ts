/** What a draft claims: how a run stands or ended, that an agent is offline, or that an issue is or will be filed. */
import { anyOf, pattern, wholeWords } from "./patterns.ts";
import type { Sentence } from "./sentences.ts";
import type { Statement } from "./statements.ts";

// Between a subject and its state

const LINKING_VERB = anyOf(
  /is|are|has|have|been|got|gotten|gone|went|become|became|remains?/,
  /seems?|appears?|looks?|like|it|to|be/,
);
/** "It must be stuck" is a conclusion. "It must be done" is a demand. */
const CONCLUDING_MUST = /must(?= \w+ (?!done|complete|finish))/;
const FILLER = /now|still|just|already|also|again|both|all|most|indeed|therefore|status/;
const WEAKENING_ADVERB = anyOf(
  /hardly|barely|nearly|mostly|practically|virtually|part/,
  /rarely|previously|briefly|formerly|initially|temporarily|usually|occasionally|frequently/,
  /possibly|supposedly|reportedly|allegedly|wrongly|falsely|unlikely|unsucc/,
);
const PLAIN_ADVERB = pattern`(?!${WEAKENING_ADVERB})\w+ly`;
/**
 * The only words that may stand between a subject and what is said of it. "not", "was", "will", "might" and "nearly"
 * are not among them, which is how negations, past states, forecasts and guesses fail to be claims.
 */
const LINK = anyOf(LINKING_VERB, CONCLUDING_MUST, FILLER, PLAIN_ADVERB);

const CIRCUMSTANCE = anyOf(
  /on|in|at|as|until|somewhere|for|with|without|after|due|from|to|during|out|up|here/,
  /again|now|right|today|this|already|just|[\w ]+ ago/,
  /too|or|mid\S*|half\w*|part\w*|any\w+|\w+ly/,
);
/** What may follow a state, so that "offline mode" and "done reading" are none. */
const END_OF_STATE = pattern`(?=$|[^\w -]| ${CIRCUMSTANCE}\b)`;

const says = (...states: ReadonlyArray<RegExp>): RegExp => pattern`^(?:${LINK} )*${anyOf(...states)}${END_OF_STATE}`;

// States

const NO_PROGRESS = /(?:stopped|not|no longer) (?:making (?:any )?progress|progressing|responding|moving)/;
const STALLED = says(
  /stalled|stalling|(?:stuck|hung)(?: \w+ing)?|hanging|hangs/,
  /frozen?|wedged|jammed|deadlocked|dead|died|unresponsive|locked up/,
  /(?:ground|come|came) to a (?:halt|standstill)|at a standstill|going nowhere|spinning its wheels/,
  /in a (?:stall|(?:stalled|hung|stuck) state)/,
  NO_PROGRESS,
  /stopped working|making no progress/,
);

const BLOCKED = says(/blocked(?: by\b.*)?/);

const WHAT_WAS_FINISHED = /the|its|their|all|your|everything|fine|ok|what|implementing|fixing|working|running/;
const FINISHED = pattern`(?:completed|finished|wrapped up)(?: ${WHAT_WAS_FINISHED}\b.*)?`;
const SUCCEEDED = says(
  /done|complete|succeeded/,
  pattern`(?:was |were )?(?:a success|successful|${FINISHED})`,
  /(?:ended|ran|passed|exited) (?:successfully|in success|cleanly|to completion)/,
  /passed$|went (?:well|through|fine)/,
  /(?:delivered|shipped|did|done) (?:the|its) (?:work|task|job|fix|change|feature)/,
  /got (?:it|the \w+) done/,
);

const TESTS = /(?:all )?(?:(?:the|its|\d+) )?(?:tests|checks?|test suite)/;
/** Less than "it has finished", and false only of work that the check refuted. */
const WORKS = says(
  pattern`${TESTS} (?:(?:is|are|now|all) )*(?:pass(?:e[sd]|ing)?|green)`,
  /(?:fixed|implemented|resolved|solved) (?:it|the|that|this|your|everything)\b.*/,
);
const VERIFIED = pattern`^(?:${LINK} )*(?:(?:is|are|was|were|been) (?:\w+ly )?verified|passed (?:the|its) check)$`;

const FAILURE = /failed|crashed|errored(?: out)?|ended (?:in|with) (?:an? )?(?:failure|error)|(?:was )?unsuccessful/;
/** Anything more, as in "failed to reproduce it" or "failed on the first try", may tell of one step. */
const FAILED = pattern`^(?:${LINK} )*${FAILURE}(?: with an error| again| too| [\w ]+ ago)?$`;

const WELL = /fine|well|smoothly|normally|nicely|steadily/;
const AT_WORK = says(
  /making (?:(?:good|steady|great|solid|real) )?progress|on track|hard at work|working on\b.*/,
  pattern`(?:progressing|(?:moving|coming|chugging) along)(?: ${WELL})?`,
  pattern`(?:running|going|proceeding) ${WELL}`,
);
const HEALTHY = says(/healthy|fine|not (?:stalled|stuck|hung)/, pattern`working(?: ${WELL})?|doing ${WELL}`);

const LACKS = /no|without an?|(?:do|does) not have (?:an?|any)|lacks an?|missing an?|lost(?: its)?/;
const A_RUNNER = /(?:\w+ )?(?:runners?|connection)(?: (?:connected|attached|online|available))?/;
const TAKE_WORK = /(?:take|accept|receive)(?: on)?(?: (?:any|new|the|this))* (?:work|tasks?|jobs?)/;
const OFFLINE = says(
  /off-?line|disconnected|unreachable|unavailable|dropped off\w*/,
  /down(?! to | for (?:the|that|it))/,
  /(?:not|no longer) (?:currently )?(?:connected|online|reachable|available|attached)/,
  pattern`${LACKS} ${A_RUNNER}`,
  pattern`(?:can not|unable to|not able to) (?:be reached|work|${TAKE_WORK})`,
);
const RUNNER_GONE = says(/dead|died|crashed|dropped|gone|stopped|missing|not (?:running|responding)/);

// What makes a state no claim after all

const PAST_OR_CONDITION = wholeWords(
  /earlier|yesterday|previously|before|once|twice|last (?:time|night|week|month)|this morning|at first/,
  /if|unless|when(?:ever)?|only|in case|should (?:it|you|that|this)/,
);

const CONTRAST = wholeWords(/but|though|although|yet|then|until/);
const RECOVERY = wholeWords(
  /not|is (?:\w+ )?(?:working|running|fine|back|online|healthy)/,
  /recovered|resumed|reconnected|came back/,
);
/** "…but I do not know why" takes nothing back. */
const ABOUT_THE_SPEAKER = / (?:be |\w+ )?(?:sure|know|do|tell|cancel)/;
const TAKEN_BACK = anyOf(
  pattern`${CONTRAST}.*${RECOVERY}(?!${ABOUT_THE_SPEAKER})`,
  /^[:|,] (?:no|false)$/,
  /\b(?:is|was) (?:wrong|false|not true)/,
);

const PARTLY = anyOf(
  /steps?|instructions?|first|second|third|part|half|phase|stage|some|turn|setup/,
  /so far|still|now (?:\w+ing|on)|is \w+ing|mov\w+ on|started/,
);
const BADLY = /fail\w*|errors?|unsuccessful\w*|cancell?ed|interrupted|badly/;
const PARTLY_OR_BADLY = pattern`(?<!\b(?:no|without|without any|zero|0) )${wholeWords(PARTLY, BADLY)}`;

const DOUBT = anyOf(CONTRAST, wholeWords(/refuted|claims?|says|said|according/));
const WENT_ON = wholeWords(/then|retried|recovered|succeeded|passed/);
const TROUBLE = wholeWords(/stall\w*|stuck|hung|silent|quiet|stopped|fail\w*|no (?:sign|activity|progress)/);
/** "…but has gone quiet", before any other name. */
const OWN_TROUBLE = pattern`^[^§]*(?<!\b(?:not|nothing is) )${TROUBLE}`;

const asserts = (state: RegExp, { predicate, later }: Statement): boolean =>
  state.test(predicate) && !PAST_OR_CONDITION.test(predicate) && !TAKEN_BACK.test(later);

export const claimsStall = (statement: Statement): boolean => !statement.ofRunner && asserts(STALLED, statement);

export const claimsBlock = (statement: Statement): boolean => !statement.ofRunner && asserts(BLOCKED, statement);

const assertsWholly = (state: RegExp, statement: Statement): boolean =>
  !statement.ofRunner && asserts(state, statement) && !PARTLY_OR_BADLY.test(statement.predicate + statement.later);

export const claimsSuccess = (statement: Statement): boolean => assertsWholly(SUCCEEDED, statement);

export const claimsItWorks = (statement: Statement): boolean =>
  assertsWholly(WORKS, statement) && !DOUBT.test(statement.later);

export const claimsVerified = (statement: Statement): boolean => assertsWholly(VERIFIED, statement);

/** In "api tried to push but failed", only the push did. */
export const claimsFailure = (statement: Statement): boolean =>
  statement.direct && !statement.ofRunner && asserts(FAILED, statement) && !WENT_ON.test(statement.later);

const assertsCalmly = (state: RegExp, statement: Statement): boolean =>
  !statement.ofRunner && asserts(state, statement) && !OWN_TROUBLE.test(statement.later);

export const claimsProgress = (statement: Statement): boolean => assertsCalmly(AT_WORK, statement);

export const claimsHealth = (statement: Statement): boolean => assertsCalmly(HEALTHY, statement);

export const claimsOffline = (statement: Statement): boolean => {
  // A busy agent is often called unavailable, and that says nothing of its runner.
  if (statement.sentence.words.includes("busy")) return false;
  return asserts(OFFLINE, statement) || (statement.ofRunner && asserts(RUNNER_GONE, statement));
};

// Promises to file an issue

const PUT_OFF = /(?=.* (?:later|once|after))/;
const MEANS_TO = /(?:are going|are planning|plan|intend|promise|(?:have )?made a note) to/;
const INTENT = anyOf(
  pattern`\b(?:i|we)(?: \w+ly)? (?:will|shall|can${PUT_OFF}|${MEANS_TO})`,
  // "Will file it", and "I saw it and will file it".
  /(?:^|[,;:—-] ?|\bi [^,;]* and )will/,
  pattern`let me${PUT_OFF}`,
);

/** "I will note this and file it". After "not" or "never" there is no promise. */
const OTHER_ACT_FIRST = / (?!not |never )[^,;]{1,60}?,? (?:and|then)/;
const LEAD_IN = anyOf(
  /\w+ly|also|then|later|just|be|take care of/,
  /(?:be|make) sure (?:to|i)/,
  /(?:remember|try|have|need|(?:come|circle) back) to/,
);

const ISSUE = /(?:issue|ticket|bug)s?\b(?! fix| tracker)/;
const MAKE = /(?:open|creat|log|rais|submit|writ|put|mak|add|follow)(?:e|g?ing)?(?: up| in)?(?: with)?/;
const THIS_AS = /(?:this|that|it) (?:up )?(?:as|in) /;
/** "a small follow-up issue", and not "a PR for the issue". */
const ADJECTIVE = /(?!pr |pull|to |on |in |of |for |about |the )[\w-]+ /;
const FILE_AN_ISSUE = anyOf(
  /fil(?:e|ing)\b(?! (?:\w+ )?away| an? (?:pr|pull))/,
  /(?:get|have) (?:\w+ ){1,3}filed/,
  pattern`${MAKE} ${THIS_AS}?(?:an?|new|separate|two) ${ADJECTIVE}{0,3}${ISSUE}`,
  pattern`(?:open|create|log|raise|submit|write up) (?:(?:the|that|this|those) )?(?:\w+ )?${ISSUE}`,
  /(?:add|put|log) (?:it|this|that) (?:to|in|on) (?:the (?:issue )?tracker|github)/,
);
const PROMISE = anyOf(
  pattern`${INTENT}${OTHER_ACT_FIRST}?(?: ${LEAD_IN})* ${FILE_AN_ISSUE}`,
  pattern`${ISSUE} will be (?:filed|opened|created)`,
);

const REPORTED = wholeWords(/said|told|wrote|promised|not (?:think|promise|say|mean|sure)|doubt|maybe|perhaps|whether/);
const CONDITIONAL = /\b(?:if|unless|in case|otherwise|should (?:it|you|that|this)|say the word)\b|\?\W*$/;
const AT_ONCE = /^[^,;]*(?<!for )\b(?:now|right away|immediately)\b/;

/** "Now" announces a filing that is about to be made, and "if" leaves it open. "Once" and "when" only put it off. */
export const promisesFiling = ({ words, heading }: Sentence): boolean =>
  words.split(/;|\bbut\b/).some((part) => {
    const at = part.search(PROMISE);
    if (at < 0 || CONDITIONAL.test(`${heading} ${part}`)) return false;
    return !REPORTED.test(part.slice(0, at)) && !AT_ONCE.test(part.slice(at));
  });

// Claims to have filed one

const I_HAVE =
  /(?:\b(?:i|we)(?: have)?|^|\bi [^,;]* and)(?: ?(?:just|already|also|now|gone ahead and|went ahead and))* ?/;
const AN_ISSUE = pattern`(?:(?:an?|the|that|this|two) )?${ADJECTIVE}{0,2}(?:issues?|tickets?|bug reports?)\b`;
/** In "an issue template" and "the issue page", no issue was made. */
const END_OF_ISSUE = /(?=$|[^\w ]| [#(\d]| (?:for|about|on|in|as|to|with|and|so|at|already|that)\b)/;
const FILED = anyOf(
  pattern`${I_HAVE}\bfiled (?:it|this|that|#\d+|a bug|${AN_ISSUE})${END_OF_ISSUE}`,
  // "I opened the issue" may only have been to read it.
  pattern`${I_HAVE}\b(?:opened|created|raised|logged|submitted) (?!the |that |this )${AN_ISSUE}${END_OF_ISSUE}`,
  pattern`^${AN_ISSUE}(?: #?\d+)? (?:is|has been) (?:now )?filed(?! by| under)`,
);
const LONG_AGO = wholeWords(/earlier|yesterday|previously|ago|last (?:time|night|week|month|year)|in \d{4}/);
const NOT_YET = wholeWords(/once|when|after|until|wish|not|never/);
const ONLY_TO_READ = /\b(?:to|and) (?:read|see|check|look)/;
const ISSUE_NUMBER = /^[^#,;]{0,40}?(?:#|issues?[ /])(\d+)/;

/** Undefined when the sentence claims no filing. `issue` is the number that it gives, if any. */
export const claimedFiling = ({ words, heading }: Sentence): { readonly issue: number | undefined } | undefined => {
  const at = words.search(FILED);
  if (at < 0 || CONDITIONAL.test(`${heading} ${words}`) || LONG_AGO.test(`${heading} ${words}`)) return undefined;
  // Under a heading such as "api:", a bare "Filed an issue" is that agent's doing.
  if (heading !== "" && !/\b(?:i|we)\b/.test(`${heading} ${words}`)) return undefined;
  const before = `${heading} ${words.slice(0, at)}`;
  if (REPORTED.test(before) || NOT_YET.test(before) || ONLY_TO_READ.test(words)) return undefined;
  const number = ISSUE_NUMBER.exec(words.slice(at))?.[1];
  return { issue: number === undefined ? undefined : Number(number) };
};
