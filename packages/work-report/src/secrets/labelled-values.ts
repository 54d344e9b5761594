/**
 * Values after a name such as `password` or `API_KEY`. The name only says where to look. How much the value must
 * look like a secret depends on what the name promises, and on whether code or prose could stand in its place.
 */

import { matchesOf, type Span } from "../spans.ts";
import {
  hasBothCasesAndDigits,
  hasLettersAndDigits,
  isStandIn,
  looksGenerated,
  piecesOf,
  readsAsWords,
} from "./appearance.ts";

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/**
 * - `password`: a person may have chosen it, so it may be a plain word.
 * - `token`: a machine made it.
 * - `vague`: the name is used for much else, such as `key`.
 */
type Kind = "password" | "token" | "vague";

const LABEL_WORDS =
  "passw(?:or)?d|passphrase|passcode|pass|pwd|pw|psk|secret|token|key|salt|auth(?:orization)?|credentials?";
/** What may follow without changing the meaning, as in `SECRET_KEY_BASE`. `TOKEN_FILE` holds no token. */
const LABEL_SUFFIX = String.raw`[_-]?(?:base|value|data|b64|base64|prod|production|staging|dev|old|new|\d{1,2})`;

const PASSWORD_NAME = /(?:password|passwd|passphrase|passcode|requirepass|sshpass|\bpsk|secret|secret ?key)$/;
/** Alone, these are as often a test's result, a compiler's pass or the working directory. */
const SHORT_PASSWORD_NAME = /(?:^| )(?:pass|pwd|pw)$/;
const ACCOUNTS =
  "db|database|mysql|pg|postgres|redis|mongo|smtp|mail|email|ftp|ssh|admin|root|user|login|auth|proxy|store|key";
const ACCOUNT_PASSWORD_NAME = new RegExp(`(?:${ACCOUNTS}) ?(?:pass|pwd|pw)$`);
const KEY_KINDS =
  "api|access|private|account|app|application|auth|client|encryption|signing|master|license|subscription";
const TOKEN_NAME = new RegExp(`(?:token|credentials?|authorization|(?:^| )auth|(?:${KEY_KINDS}) ?key)$`);
/** A public key, a page's cursor and a record's key open nothing. */
const HARMLESS_NAME = /\b(?:public|pub|publishable|page|next|cache|idempotency|primary|sort|partition) ?(?:key|token)$/;
/** What follows `getSecret(` is the name of one. */
const LOOK_UP = /^(?:get|read|load|fetch) /;

const isVariableName = (name: string): boolean => /^[A-Z][A-Z\d_]*$/.test(name);

const kindOf = (name: string): Kind | undefined => {
  const spelled = piecesOf(name).join(" ");
  if (HARMLESS_NAME.test(spelled) || LOOK_UP.test(spelled) || /^(?:OLD)?PWD$/.test(name)) return undefined;
  if (PASSWORD_NAME.test(spelled) || ACCOUNT_PASSWORD_NAME.test(spelled)) return "password";
  if (SHORT_PASSWORD_NAME.test(spelled)) return isVariableName(name) && name.includes("_") ? "password" : "token";
  if (TOKEN_NAME.test(spelled)) return "token";
  return /(?:^| )(?:key|salt)$/.test(spelled) ? "vague" : undefined;
};

/** What joins a name to its value. The first that fits is taken. */
const JOINTS = {
  /** `<add key="Password" value=`, and a Kubernetes variable's `value:` on the line after its name. */
  valueField: /,?\s{1,40}"?value"?[=:] ?/,
  /** `=` with no spaces, as in a shell, a URL or a connection string. */
  equals: /=(?![=>\s])/,
  /** ` = `, `:=` or `=>`, perhaps after a type. */
  assignment: /(?:: ?[\w&]{1,20})?[ \t]{0,40}(?:=>|[:?]?=)(?!=)[ \t]{0,40}/,
  colon: /:(?!:)(?:\*\*(?= ))?[ \t]{0,40}/,
  /** The end of an XML tag. */
  tag: />(?=[^\s<]{1,200}<\/)/,
  /** A call's argument, or one side of a comparison. */
  operand: /(?:\(|, ?| ?[=!]==? ?| (?:\|\||\?\?) )(?=["'])/,
  /** A flag's argument, or a sentence. */
  space: /(?: is:?| was| to| <<<)?[ \t]{1,40}/,
} as const;
type Joint = keyof typeof JOINTS;
const JOINT_NAMES = Object.keys(JOINTS) as Array<Joint>;

const LABEL = new RegExp(
  [
    String.raw`(?:${LABEL_WORDS})(?<=(?<name>(?:(?:api|access|secret|license) (?=key))?[\w-]{1,64}))(?:${LABEL_SUFFIX})?`,
    String.raw`(?:\\?["']\]?|\*\*|\x60)?`,
    `(?:${JOINT_NAMES.map((joint) => `(?<${joint}>${JOINTS[joint].source})`).join("|")})`,
  ].join(""),
  "gi",
);

interface Value extends Span {
  readonly text: string;
  readonly quoted: boolean;
}

/** A value is judged by this many characters, which keeps the time linear when many labels share one long line. */
const JUDGED = 128;
const OPENING_QUOTE = /^[bru]?(\\?["']|`)/;
const END_OF_BARE_VALUE = /[\s\p{Cc}"'`“”,;&|<>()\\]/gu;

const bareValueEnd = (text: string, from: number): number => {
  END_OF_BARE_VALUE.lastIndex = from;
  return END_OF_BARE_VALUE.exec(text)?.index ?? text.length;
};

const closingQuoteAt = (line: string, quote: string): number => {
  for (let at = 0; at < line.length; at += line[at] === "\\" ? 2 : 1) {
    if (line.startsWith(quote, at)) return at;
  }
  return -1;
};

/** The value that begins at `at`, without its quotation marks or the full stop after it. */
const valueAt = (text: string, at: number): Value => {
  const [opening = "", quote] = OPENING_QUOTE.exec(text.slice(at, at + 3)) ?? [];
  const start = at + opening.length;
  const [line = ""] = text.slice(start, start + JUDGED).split("\n", 1);
  const closing = quote ? closingQuoteAt(line, quote) : -1;
  const value = closing >= 0 ? line.slice(0, closing) : line.slice(0, bareValueEnd(line, 0)).replace(/[.:]$/, "");
  return { start, end: start + value.length, text: value, quoted: closing >= 0 };
};

/** Whether the value goes on past what is judged of it. */
const isUnfinished = (value: Value): boolean => !value.quoted && value.text.length >= JUDGED - 1;

interface Labelled {
  readonly name: string;
  readonly kind: Kind;
  readonly joint: Joint;
  readonly value: Value;
  /** A little of the text before the name and after the value. */
  readonly before: string;
  readonly after: string;
}

const TYPES_AND_KEYWORDS = words(
  `str bytes char int integer number bool boolean object any unknown never void varchar hash hashed plaintext
   await new this self function async typeof yield default auto prompt stdin include omit env file bcrypt scrypt`,
);
const PROSE_WORDS = words(
  `a an the is are was be must should can cannot not no too to of for in or and with your you this that please
   at least required invalid incorrect wrong missing expired reset changed flag option argument use pass via`,
);
const LABEL_WORD = new RegExp(`^(?:${LABEL_WORDS})s?$`);
const TECHNICAL_TERM = /^(?:sha|md|aes|utf|base|argon|pbkdf|u?int|bytes|oauth|http|[her]s|v)-?\d{1,3}[a-z]{0,5}$/i;
const VERSION_OR_MEASURE = /^[~^]?\d+\.\d+(?:\.\d|[a-z]{0,3}$)/;
/** `256-bit`, `OBJ_pkcs9` or `@members`, any of which may follow the word "password" by chance. */
const COMPOUND = /^\w+(?:-\w+)+$|^@|^[A-Z]*_/;
const CONSTANT = /^[A-Z]+(?:_[A-Z]+)+(?:_\d+)?$/;
const PATH_OR_URL = /^(?:~?\.{0,2}\/[\w.-]+\/|~?\.{1,2}\/|~\/|[A-Z]:\\|[a-z]+:\/\/|arn:)/;
const MEMBER_ACCESS = /^[@$&*!]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)+[!?]?$/;
const IDENTIFIER = /^[@$&*!:]*[A-Za-z_$][\w$]*[!?]?$/;
/** A literal, a pattern, a flag or an index, none of which a password begins or ends with. */
const EXPRESSION = /^[{[/=+-]|^[\w.]+[[{]|^0x[\da-f]{1,8}[ul]{0,3}$/i;
/** The mark that seemed to open a string closed one, as in `"password=" + value + "&"`. */
const BETWEEN_STRINGS = /^[\s,;:)\]}]|^[+.].*[+.]$/;

const isKeyword = (value: string): boolean => {
  const word = value.toLowerCase();
  if (TYPES_AND_KEYWORDS.has(word) || PROSE_WORDS.has(word)) return true;
  return [TECHNICAL_TERM, VERSION_OR_MEASURE, CONSTANT].some((pattern) => pattern.test(value));
};

/** `new-password` and `dbSecretName` name a secret, and are none. */
const namesSecret = (value: string): boolean =>
  /^[A-Za-z_.:/ -]+$/.test(value) && piecesOf(value).some((piece) => LABEL_WORD.test(piece));

const isProse = (value: string): boolean =>
  value.includes(" ") && (/^[^a-z]/.test(value) || value.split(" ").some((word) => PROSE_WORDS.has(word)));

/** A form's label in another script. */
const isTranslation = (value: string): boolean => /[^ -~]/.test(value) && !/\d/.test(value);

/** `hunter2` or `p@ssword!`, which no word is. */
const looksChosen = (value: string): boolean =>
  value.length >= 6 && /[a-z]/i.test(value) && /[\d!@#%^]/.test(value) && !/\s/.test(value);

const looksIssued = (value: string): boolean =>
  looksGenerated(value, 16) ||
  (value.length >= 8 && hasLettersAndDigits(value) && !readsAsWords(value) && !/\s/.test(value)) ||
  (value.length >= 20 && hasBothCasesAndDigits(value) && !/[\s.]/.test(value));

/** What follows an argument, a property or an operand. A bracket on the next line ends the last of them. */
const CODE_GOES_ON = /^(?:[,)]|;\s|;$| [}?|&+=]|\s*\n\s*[})\]])/;

const isCode = ({ name, joint, value, after }: Labelled): boolean => {
  if (value.quoted) return BETWEEN_STRINGS.test(value.text);
  if (after.startsWith("(") && (IDENTIFIER.test(value.text) || MEMBER_ACCESS.test(value.text))) return true;
  const hasGeneratedPart = value.text.split(".").some((part) => looksGenerated(part, 20));
  if (hasGeneratedPart && !/[[{]/.test(value.text)) return false;
  if (EXPRESSION.test(value.text)) return true;
  const isEnvironment = isVariableName(name) && (joint === "equals" || joint === "colon") && !CODE_GOES_ON.test(after);
  return MEMBER_ACCESS.test(value.text) && (!isEnvironment || namesSecret(value.text));
};

/** `DB_PASS=…` or `--password …`, where only the value itself can stand. */
const isSetting = ({ name, joint, value, before }: Labelled): boolean => {
  if (joint === "equals") return isVariableName(name) || name.startsWith("-") || /[?&;]$/.test(before);
  if (joint === "tag" || joint === "valueField") return true;
  const isFlag = name.startsWith("--") && (joint === "space" || joint === "operand");
  const isOnlyMentioned = PROSE_WORDS.has(before.trimEnd().split(/\s/).at(-1)?.toLowerCase() ?? "");
  return isFlag && !isOnlyMentioned && !/^[A-Z_]+$/.test(value.text);
};

/** What a variable that holds a password is called, where a password itself would be some other word. */
const VARIABLE_WORD = /^(?:input|value|answer|candidate|current|result|response|line|data|plain|raw|user)[a-z]*$/;
/** `entered` or `hashedpassword`, but not `freedom`. */
const PARTICIPLE = /^[a-z]+ed(?:pass|password|pwd?|text|value)?$/;
/** The start of a line, after any number that `cat -n` or `grep -n` gave it. Code that assigns is mostly indented. */
const LINE_START = /(?:^|\n)(?: *\d+[\t→]|\S+:|[+-])?(?:(?!self\.|this\.)\w+\.)*$/;
/** An INI file's heading, and the settings since. */
const IN_SECTION = /(?:^|\n)\[[^\]\n]+\]\r?\n(?:[ \t]*[\w.-]+ *=.*\r?\n)*[ \t]*$/;

/**
 * A whole line of YAML or of an INI file, or a `name=value` of a properties file or a command, where a bare word is no
 * variable.
 */
const isConfig = ({ joint, value, before, after }: Labelled): boolean => {
  const endsLine = /^\r?(?:$|\n)/.test(after);
  if (joint === "assignment") {
    const isVariable = VARIABLE_WORD.test(value.text) || PARTICIPLE.test(value.text);
    return endsLine && (IN_SECTION.test(before) || (LINE_START.test(before) && !isVariable));
  }
  if (joint === "equals") return !/(?:self|this)\.$/.test(before);
  return joint === "colon" && /(?:^|\n)[ \t-]*(?:\w+\.)*$/.test(before) && endsLine;
};

const isPassword = (labelled: Labelled): boolean => {
  const { joint, value, after } = labelled;
  if (value.text.length < 3) return false;
  if (isSetting(labelled)) return !/^\d{1,3}$/.test(value.text);
  if (namesSecret(value.text) || isProse(value.text)) return false;
  if (joint === "space" || joint === "operand") return looksChosen(value.text) && !COMPOUND.test(value.text);
  if (value.quoted) return value.text.length >= 4 && !isTranslation(value.text);
  if (IDENTIFIER.test(value.text) && CODE_GOES_ON.test(after)) return looksGenerated(value.text, 12);
  if (isConfig(labelled) && /^[a-z\d-]{6,}$/.test(value.text)) return true;
  return looksChosen(value.text) || looksIssued(value.text);
};

const isToken = (labelled: Labelled): boolean => {
  const { name, joint, value } = labelled;
  if (isSetting(labelled)) {
    const isExported = isVariableName(name) && name.includes("_") && value.text.length >= 12;
    return looksChosen(value.text) || looksIssued(value.text) || (isExported && !namesSecret(value.text));
  }
  if (joint === "space" || joint === "operand") return looksGenerated(value.text, 20);
  const mayBeIdentifier = !value.quoted && IDENTIFIER.test(value.text) && readsAsWords(value.text);
  return !mayBeIdentifier && looksIssued(value.text);
};

/** `SENTRY_KEY=…` and `?key=…` are likely credentials. A `key` in code is likely a map's. */
const isKey = (labelled: Labelled): boolean => {
  const { name, joint, value } = labelled;
  const isConfigured = isSetting(labelled) || (isVariableName(name) && joint !== "space") || /^x-|client-/i.test(name);
  return isConfigured && looksGenerated(value.text, 20);
};

const RULES: Readonly<Record<Kind, (labelled: Labelled) => boolean>> = {
  password: isPassword,
  token: isToken,
  vague: isKey,
};

const isSecret = (labelled: Labelled): boolean => {
  const { text } = labelled.value;
  if (isStandIn(text) || isKeyword(text) || PATH_OR_URL.test(text) || isCode(labelled)) return false;
  return RULES[labelled.kind](labelled);
};

/** The rest of a generated value that holds punctuation, as in `KEY=a8&f(2k`. A command after `;` reads as words. */
const PUNCTUATED_REST = /^[,;&|<>()][^\s"'`]+/;

const endOfSecret = (text: string, { name, value, after }: Labelled): number => {
  if (value.quoted) return value.end;
  if (isUnfinished(value)) return bareValueEnd(text, value.end);
  const rest = isVariableName(name) ? (PUNCTUATED_REST.exec(after)?.[0] ?? "") : "";
  const belongs = /\d/.test(rest) && !readsAsWords(rest) && !/\$\(|^.\w+=/.test(rest);
  return value.end + (belongs ? rest.length : 0);
};

export function* labelledValues(text: string): Generator<Span> {
  let covered = 0;
  for (const match of matchesOf(LABEL, text)) {
    if (match.index < covered) continue;
    const name = match.groups?.name ?? "";
    const kind = kindOf(name);
    const joint = JOINT_NAMES.find((each) => match.groups?.[each] !== undefined);
    if (!kind || !joint) continue;
    const value = valueAt(text, match.index + match[0].length);
    const before = text.slice(Math.max(0, match.index - JUDGED), match.index).replace(/(?<![\w-])[\w-]+$/, "");
    const labelled = { name, kind, joint, value, before, after: text.slice(value.end, value.end + JUDGED) };
    if (isSecret(labelled)) {
      covered = endOfSecret(text, labelled);
      yield { start: value.start, end: covered };
    } else if (isUnfinished(value)) {
      // An endless word that is full of labels is judged once for each stretch, and not for each label.
      covered = value.end;
    }
  }
}
