import type { Statement } from "./statements.ts";

/**
 * The only words that may stand between a subject and what is said of it. "not", "was", "will", "might" and "nearly"
 * are not among them, which is how negations, past states, forecasts and guesses fail to be claims.
 */
const LINK =
  "^(?:(?:is|are|has|have|been|got|gotten|gone|went|become|became|remains?|seems?|appears?|looks?|like|it|to|be|must(?= \\w+ (?!done|complete|finish))|now|still|just|already|also|again|both|all|most|indeed|therefore|status|(?!hardly|barely|nearly|mostly|practically|virtually|part|rarely|previously|briefly|formerly|initially|temporarily|possibly|supposedly|reportedly|allegedly|usually|occasionally|frequently|wrongly|falsely|unlikely|unsucc)\\w+ly) )*";
/** What may follow, so that "offline mode" and "done reading" are not states. */
const END =
  "(?=$|[^\\w -]| (?:(?:on|in|at|as|until|somewhere|for|with|without|after|again|now|right|today|too|or|due|from|to|during|out|up|mid\\S*|half\\w*|part\\w*|this|already|just|here|any\\w+|\\w+ly|[\\w ]+ ago)\\b))";

const says = (states: string): RegExp => new RegExp(`${LINK}(?:${states})${END}`);

const STALL = /* @__PURE__ */ says(
  "stalled|stalling|(?:stuck|hung)(?: \\w+ing)?|hanging|hangs|frozen?|wedged|jammed|deadlocked|dead|died|unresponsive|locked up|(?:ground|come|came) to a (?:halt|standstill)|at a standstill|going nowhere|spinning its wheels|in a (?:stall|(?:stalled|hung|stuck) state)|(?:stopped|not|no longer) (?:making (?:any )?progress|progressing|responding|moving)|stopped working|making no progress",
);
const SUCCESS = /* @__PURE__ */ says(
  "done|complete|succeeded|(?:was |were )?(?:a success|successful|(?:completed|finished|wrapped up)(?: (?:the|its|their|all|your|everything|fine|ok|what|implementing|fixing|working|running)\\b.*)?)|(?:ended|ran|passed|exited) (?:successfully|in success|cleanly|to completion)|passed$|went (?:well|through|fine)|(?:delivered|shipped|did|done) (?:the|its) (?:work|task|job|fix|change|feature)|got (?:it|the \\w+) done",
);
const OFFLINE = /* @__PURE__ */ says(
  "off-?line|disconnected|down(?! to | for (?:the|that|it))|unreachable|unavailable|dropped off\\w*|(?:not|no longer) (?:currently )?(?:connected|online|reachable|available|attached)|(?:no|without an?|(?:do|does) not have (?:an?|any)|lacks an?|missing an?|lost(?: its)?) (?:\\w+ )?(?:runners?|connection)(?: (?:connected|attached|online|available))?|(?:can not|unable to|not able to) (?:be reached|work|(?:take|accept|receive)(?: on)?(?: (?:any|new|the|this))* (?:work|tasks?|jobs?))",
);
const RUNNER_GONE = /* @__PURE__ */ says("dead|died|crashed|dropped|gone|stopped|missing|not (?:running|responding)");

const PAST_OR_CONDITION =
  /\b(?:earlier|yesterday|previously|before|once|twice|last (?:time|night|week|month)|this morning|at first|if|unless|when(?:ever)?|only|in case|should (?:it|you|that|this))\b/;
const TAKEN_BACK =
  /\b(?:but|though|although|yet|then|until)\b.*\b(?:not|is (?:\w+ )?(?:working|running|fine|back|online|healthy)|recovered|resumed|reconnected|came back)\b(?! (?:be |\w+ )?(?:sure|know|do|tell|cancel))|^[:|,] (?:no|false)$|\b(?:is|was) (?:wrong|false|not true)/;
const PARTLY_OR_BADLY =
  /(?<!\b(?:no|without|without any|zero|0) )\b(?:steps?|instructions?|first|second|third|part|half|phase|stage|some|turn|setup|so far|still|now (?:\w+ing|on)|is \w+ing|mov\w+ on|started|fail\w*|errors?|unsuccessful\w*|cancell?ed|interrupted|badly)\b/;

const holds = (pattern: RegExp, { predicate, later }: Statement): boolean =>
  pattern.test(predicate) && !PAST_OR_CONDITION.test(predicate) && !TAKEN_BACK.test(later);

export const claimsStall = (statement: Statement): boolean => !statement.ofRunner && holds(STALL, statement);

export const claimsSuccess = (statement: Statement): boolean =>
  !statement.ofRunner && holds(SUCCESS, statement) && !PARTLY_OR_BADLY.test(statement.predicate + statement.later);

/** A busy agent is often called unavailable, and that says nothing of its runner. */
export const claimsOffline = (statement: Statement): boolean =>
  (holds(OFFLINE, statement) || (statement.ofRunner && holds(RUNNER_GONE, statement))) &&
  !statement.sentence.words.includes("busy");
