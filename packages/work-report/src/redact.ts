const REDACTED = "[redacted]";

/**
 * Each pattern's first group is kept and the rest of its match is hidden. To stay linear on hostile input, a pattern
 * starts at a literal, and whatever it must scan before it can fail is bounded or stops at the next such literal.
 * A labelled value ends where a shell would start a command, so that a person asked to approve one still sees it.
 */
const SECRETS: ReadonlyArray<RegExp> = [
  /()-----BEGIN[A-Z\d ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END[A-Z\d ]{0,50}-----|$)/g,
  /(:\/\/[^\s:/]*:)[^\s/]+(?=@)/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /()(?<![a-z])(?:[sr]k[-_]|xox[a-z]-|xapp-|xai-|gsk_)[\w-]{16,}/g,
  /()(?:sk-(?:ant|proj)-|gh[pousr]_|github_pat_|glpat-|AIza|ya29\.|pypi-AgE|whsec_)[\w-]{16,}/g,
  /()(?:(?:npm|hf)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16}|\brw[a-z]?_[\w-]{20,})/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(authorization["']?[:=] ?["']?(?:basic|bearer|token) |bearer (?=[\w.~+/-]{16}))[\w.~+/=-]+/gi,
  /((?:(?:api|access|secret|private|account)[_-]?key|token|secret|passw(?:or)?d)(?:\\?["'])?(?:=| {1,9}= {1,9}|: {0,9}(?=\\?["']|[^\s]{16}|[a-z]{0,16}[\d_!@#$%*]))|password: |--(?:password|token|api-key) )(?!\\?"?\$[({A-Z])(?:\\?"[^"\n`(]*"?|'[^'\n]*'?|[^\s"”'&,;|`(]+)/gi,
];

/** Hides well-known kinds of credential, and any value that is labelled as one. */
export const redact = (text: string): string =>
  SECRETS.reduce((hidden, pattern) => hidden.replace(pattern, `$1${REDACTED}`), text);
