/** The many ways to say a thing, brought to one: a subject, then what is said of it. */
import { anyOf, everywhere, pattern } from "./patterns.ts";
import { NAME } from "./subjects.ts";

/** "api is stuck, so should I cancel it?" */
const QUESTION_AFTER_CLAIM = /(?:[,;:—–]| -) ?(?:so )?(?:should|shall|do|want|would|can|may) [^,;]*\?$/;
const QUESTION = /^.*\?\W*$/;

const SEEMS = /(?:looks|seems|appears|means|tells me)(?: like| that| as (?:if|though))?/;
/** "It looks like api is" */
const IT_SEEMS = everywhere(pattern`\b(?:it|which|that|this) ${SEEMS} (?=§|the |its? |run |no )`);

const RUN_IN_BRACKETS = pattern`,? \((?:run )?(?=${NAME}\))`;
const WHOSE_RUN = /(?:'s)?(?: agent's)? run,? /;
/** "api (r-1)", "api's run, r-1," */
const AGENT_AND_RUN = everywhere(pattern`(${NAME})${anyOf(RUN_IN_BRACKETS, WHOSE_RUN)}(${NAME})[),]?`);

/** "r-1 (stalled)" */
const STATE_IN_BRACKETS = / ?\((\w+)\)(?=$|,)/g;

/** "(for now)" */
const ASIDE_IN_BRACKETS = / ?\([^()]*\)/;
const BETWEEN_COMMAS = /, (?:the|which|who|on|our|your|however)\b[^,]*,/;
/** "api, the new one, is" */
const ASIDE_AFTER_NAME = pattern`(?<=${NAME}(?: \w+)?)${BETWEEN_COMMAS}(?= (?:is|has|seems|appears) )`;
const ASIDE = everywhere(anyOf(ASIDE_IN_BRACKETS, ASIDE_AFTER_NAME));

const NEITHER = pattern`^neither (${NAME}) nor (${NAME}) (?:is|are)\b`;

const AND = /,? and |, /;
/** "Stalled runs: r-1, r-2" */
const STATE_FIRST = pattern`^(stalled|stuck|offline|done|completed?|finished)(?: \w+s)?: ((?:${NAME}${AND}?)+)$`;

const THERE_IS_NOT = /\bthere (?:is|are) not (?:an?|any)\b/g;

const CONNECTED = /connected|online|attached|available/;
const THERE_IS = /there (?:is|are) |i (?:can )?see /;
const NO_RUNNER_IS = pattern`\bno (?:\w+ )?runners? (?:(?:is|are|currently|${CONNECTED}|running) )*`;
/** "No runner is connected to api" */
const NO_RUNNER_FOR = everywhere(pattern`${THERE_IS}?${NO_RUNNER_IS}(?:for|to|on) (?:the )?(${NAME}|it)(?: agent)?`);

/** "There is no runner" */
const THERE_IS_NO_RUNNER =
  /there (?:is|are) no (?:(?:active|connected|live) runners?|runners?(?= \w+(?:ed|ne|le)\b|$|,))/;
/** "No runner is connected" */
const NONE_IS_CONNECTED = pattern`\b(?:no|none of the) runners? (?:is|are)(?: currently)?(?= ${CONNECTED})`;
const NO_RUNNER_AT_ALL = everywhere(pattern`${anyOf(THERE_IS_NO_RUNNER, NONE_IS_CONNECTED)}(?: ${CONNECTED})?`);

const LIVE = anyOf(CONNECTED, /active|live|running/);
const NO_LIVE_RUNNER = pattern`no (?:${LIVE} )?runners?(?: (?:is |are )?(?:currently )?${LIVE})?`;
const END_OF_REMARK = /(?: (?:right )?now| at the moment)?(?:\)|(?=$|[,;]| ?[|—–]))/;
/** "No active runner", as a remark that does not say whose. */
const BARE_NO_RUNNER = pattern`(?:^|(?: ?[,;:|—–]| -) ?| \()${THERE_IS}?${NO_LIVE_RUNNER}${END_OF_REMARK}`;

/** In a line that is about one agent, a remark that there is no runner is about that agent's. */
export const withOwnRunner = (marked: string, name: string): string =>
  marked.replace(BARE_NO_RUNNER, `, ${name} is unreachable`);

const AGENT = pattern`(?:the )?${NAME}(?: agent)?`;
const CANNOT_REACH = everywhere(pattern`\bi (?:can not|are unable to) (?:reach|connect to) (${AGENT})`);

const LIST = everywhere(pattern`(?:${AGENT}${AND})+(?:the )?${NAME}`);
const BETWEEN_NAMES = everywhere(pattern`(?: agent)?${AND}(?:the )?`);
const PLURAL_VERB = /^(?: \w+s)? (?:are|have|both|all|seem|appear|look)\b/;
const START_OF_SENTENCE = /^(?:both |runs |agents )?$/;

/** "api and web are" has two subjects, which become `§0+§1`; "I asked api and web is" has one. */
const joined = (list: string, at: number, text: string): string => {
  const isSubject = PLURAL_VERB.test(text.slice(at + list.length)) || START_OF_SENTENCE.test(text.slice(0, at));
  return isSubject ? list.replace(BETWEEN_NAMES, "+") : list;
};

/** Of an agent and its run named together, the run is the more exact. A question asserts nothing. */
export const rephrase = (marked: string, isRun: (name: string) => boolean | undefined): string =>
  marked
    .replace(QUESTION_AFTER_CLAIM, "")
    .replace(QUESTION, "")
    .replace(IT_SEEMS, "")
    .replace(STATE_IN_BRACKETS, ": $1")
    .replace(AGENT_AND_RUN, (_: string, first: string, second: string) => `${isRun(first) ? first : second} run`)
    .replace(ASIDE, "")
    .replace(NEITHER, "$1 and $2 are not")
    .replace(STATE_FIRST, "$2 have been $1")
    .replace(THERE_IS_NOT, "there is no")
    .replace(NO_RUNNER_FOR, "$1 is unreachable")
    .replace(NO_RUNNER_AT_ALL, "any runner is unreachable")
    .replace(CANNOT_REACH, "$1 is unreachable")
    .replace(LIST, joined);
