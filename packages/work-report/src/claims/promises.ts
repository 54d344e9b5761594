import type { Sentence } from "./sentences.ts";

const INTENT =
  "(?:\\b(?:i|we)(?: \\w+ly)? (?:will|shall|can(?=.* (?:later|once|after))|(?:are going|are planning|plan|intend|promise|(?:have )?made a note) to)|(?:^|[,;:—-] ?|\\bi [^,;]* and )will|let me(?=.* (?:later|once|after)))";
/** What may come between the intent and the act, such as "make sure to" or "note this and". "not" may not. */
const MEANWHILE =
  "(?: (?!not |never )[^,;]{1,60}?,? (?:and|then))?(?: (?:\\w+ly|also|then|later|just|be|take care of|(?:be|make) sure (?:to|i)|(?:remember|try|have|need|(?:come|circle) back) to))*";
const ISSUE = "(?:issue|ticket|bug)s?\\b(?! fix| tracker)";

const promisePattern = (): RegExp => {
  const acts = [
    "fil(?:e|ing)\\b(?! (?:\\w+ )?away| an? (?:pr|pull))",
    "(?:get|have) (?:\\w+ ){1,3}filed",
    `(?:open|creat|log|rais|submit|writ|put|mak|add|follow)(?:e|g?ing)?(?: up| in)?(?: with)? (?:(?:this|that|it) (?:up )?(?:as|in) )?(?:an?|new|separate|two) (?:(?!pr |pull|to |on |in |of |for |about |the )[\\w-]+ ){0,3}${ISSUE}`,
    `(?:open|create|log|raise|submit|write up) (?:(?:the|that|this|those) )?(?:\\w+ )?${ISSUE}`,
    "(?:add|put|log) (?:it|this|that) (?:to|in|on) (?:the (?:issue )?tracker|github)",
  ];
  return new RegExp(`${INTENT}${MEANWHILE} (?:${acts.join("|")})|${ISSUE} will be (?:filed|opened|created)`);
};
const PROMISE = /* @__PURE__ */ promisePattern();
const REPORTED = /\b(?:said|told|wrote|promised|not (?:think|promise|say|mean|sure)|doubt|maybe|perhaps|whether)\b/;
const CONDITIONAL = /\b(?:if|unless|in case|otherwise|should (?:it|you|that|this)|say the word)\b|\?\W*$/;
const AT_ONCE = /^[^,;]*(?<!for )\b(?:now|right away|immediately)\b/;

/** "Now" announces a filing that is about to be made, and "if" leaves it open. "Once" and "when" only put it off. */
export const promisesFiling = ({ words, heading }: Sentence): boolean =>
  words.split(/;|\bbut\b/).some((part) => {
    const at = part.search(PROMISE);
    return (
      at >= 0 &&
      !CONDITIONAL.test(`${heading} ${part}`) &&
      !REPORTED.test(part.slice(0, at)) &&
      !AT_ONCE.test(part.slice(at))
    );
  });
