/** What a value looks like, wherever it stands. Every rule that finds a secret asks here before it masks one. */

/** `parseHTTP2_body` has the pieces `parse`, `HTTP`, `2` and `body`. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const VOWEL = /[aeiouy]/i;
/** Five consonants, one letter three times, or a rare letter beside a consonant that it never has in English. */
const UNPRONOUNCEABLE = /[^aeiouy]{5}|(.)\1\1|q[^ul]|[jv][^aeiouys]|[^aeiouybdn][jxz]/i;
const SHORT_WORD = /^(?:[Aa][st]|[Bb]y|[Ii][dfnst]|[Oo][fnr]|[Tt]o|ID)$/;
/** No name goes back and forth between digits and letters so often without a separator. */
const SCATTERED_DIGITS = /\d[a-z]{1,12}\d{1,12}[a-z]{1,12}\d/i;
const LONGEST_WORD = 28;
/** Names have some digits and abbreviations among their words. Generated text has few words by chance. */
const SHARE_OF_WORDS_IN_A_NAME = 0.65;
/** Generated text changes between cases and digits about every second character. */
const MEAN_PIECE_IN_A_NAME = 3.2;

/** The pieces of a name in lower case, whether it is written in camel case or with separators. */
export const piecesOf = (name: string): Array<string> => (name.match(PIECE) ?? []).map((piece) => piece.toLowerCase());

const isWord = (piece: string): boolean => {
  if (piece.length < 3) return SHORT_WORD.test(piece);
  return piece.length <= LONGEST_WORD && VOWEL.test(piece) && !UNPRONOUNCEABLE.test(piece);
};

/** Whether a value is mostly words, as an identifier, a path or a slug is. */
export const readsAsWords = (value: string): boolean => {
  if (SCATTERED_DIGITS.test(value)) return false;
  const pieces = value.match(PIECE) ?? [];
  let inAll = 0;
  let inWords = 0;
  for (const piece of pieces) {
    inAll += piece.length;
    if (isWord(piece)) inWords += piece.length;
  }
  return inWords >= inAll * SHARE_OF_WORDS_IN_A_NAME && inAll >= pieces.length * MEAN_PIECE_IN_A_NAME;
};

export const hasLettersAndDigits = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

export const hasBothCasesAndDigits = (value: string): boolean =>
  /\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value);

const UNBROKEN_RUN = /[A-Za-z\d]{8}/;

/** Whether a value has at least `length` characters and looks as if a machine had drawn them. */
export const looksGenerated = (value: string, length: number): boolean =>
  value.length >= length && !/\s/.test(value) && UNBROKEN_RUN.test(value) && !readsAsWords(value);

const STAND_IN_WORDS = new Set(
  `password passwd pass pwd pw token key apikey value string text name redacted masked hidden placeholder
   true false yes no on off none null nil undefined empty unset required optional to the and for with flag option`.split(
    /\s+/,
  ),
);

const STAND_INS: ReadonlyArray<RegExp> = [
  // A variable or a substitution: $NAME, ${name}, $(command), `command`, %NAME%, #{name}, {{ name }}, {name}.
  /^\\?\$(?:[A-Za-z_][A-Za-z_]*|[A-Z_\d]+|env:\w+)(?![\w$!#%^*])/,
  /[$#%]\{|\$\(|\{\{|`|^%\w+%$|\{[\w.[\]]*\}/,
  // A format directive: %s, %(name)s.
  /^%(?:[a-z]\b|\()/,
  // Something to fill in, or already hidden: <password>, [redacted], …, ***, xxxx.
  /^[<[‹]|…|\.\.\.|\*\*\*|xxxx|XXXX|\[redacted\]/,
  /^(?:your|insert|enter|replace)[-_ ]|^your|[-_]here$/i,
  // A variable's name: PGPASSWORD, API_KEY.
  /^[A-Z_]*(?:PASSWORD|PASS|SECRET|TOKEN|KEY)$/,
  // Punctuation alone.
  /^[\x20-\x2f:-@[-`{-~]*$/,
];

/** Whether a value only stands for a secret, as a variable or a manual's placeholder does. */
export const isStandIn = (value: string): boolean =>
  STAND_IN_WORDS.has(value.toLowerCase()) || STAND_INS.some((pattern) => pattern.test(value));
