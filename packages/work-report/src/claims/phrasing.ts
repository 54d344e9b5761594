/** The many ways to say a thing, brought to one: a subject, then what is said of it. A name is `§` and a number. */

const QUESTION_AFTER_CLAIM = /(?:[,;:—–]| -) ?(?:so )?(?:should|shall|do|want|would|can|may) [^,;]*\?$/;
const QUESTION = /^.*\?\W*$/;
const IT_SEEMS =
  /\b(?:it|which|that|this) (?:looks|seems|appears|means|tells me)(?: like| that| as (?:if|though))? (?=§|the |its? |run |no )/g;
/** "api (r-1)", "api's run, r-1," */
const AGENT_AND_RUN = /(§\d+)(?:,? \((?:run )?(?=§\d+\))|(?:'s)?(?: agent's)? run,? )(§\d+)[),]?/g;
/** "r-1 (stalled)" */
const STATE_IN_BRACKETS = / ?\((\w+)\)(?=$|,)/g;
/** "(for now)", "api, the new one, is" */
const ASIDE =
  / ?\([^()]*\)|(?<=§\d+(?: \w+)?), (?:the|which|who|on|our|your|however)\b[^,]*,(?= (?:is|has|seems|appears) )/g;
const NEITHER = /^neither (§\d+) nor (§\d+) (?:is|are)\b/;
/** "Stalled runs: r-1, r-2" */
const STATE_FIRST = /^(stalled|stuck|offline|done|completed?|finished)(?: \w+s)?: ((?:§\d+(?:,? and |, )?)+)$/;
const THERE_IS_NOT = /\bthere (?:is|are) not (?:an?|any)\b/g;
/** "No runner is connected to api" */
const NO_RUNNER_FOR =
  /(?:there (?:is|are) |i (?:can )?see )?\bno (?:\w+ )?runners? (?:(?:is|are|currently|connected|online|attached|available|running) )*(?:for|to|on) (?:the )?(§\d+|it)(?: agent)?/g;
/** "There is no runner", "No runner is connected" */
const NO_RUNNER_AT_ALL =
  /(?:there (?:is|are) no (?:(?:active|connected|live) runners?|runners?(?= \w+(?:ed|ne|le)\b|$|,))|\b(?:no|none of the) runners? (?:is|are)(?: currently)?(?= (?:connected|online|attached|available)))(?: (?:connected|online|attached|available))?/g;
const CANNOT_REACH = /\bi (?:can not|are unable to) (?:reach|connect to) ((?:the )?§\d+(?: agent)?)/g;

const LIST = /(?:(?:the )?§\d+(?: agent)?(?:,? and |, ))+(?:the )?§\d+/g;
const PLURAL_VERB = /^(?: \w+s)? (?:are|have|both|all|seem|appear|look)\b/;

/** "api and web are" has two subjects, which become `§0+§1`; "I asked api and web is" has one. */
const joined = (list: string, at: number, text: string): string =>
  PLURAL_VERB.test(text.slice(at + list.length)) || /^(?:both |runs |agents )?$/.test(text.slice(0, at))
    ? list.replace(/(?: agent)?(?:,? and |, )(?:the )?/g, "+")
    : list;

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
