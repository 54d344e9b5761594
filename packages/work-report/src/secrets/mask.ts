/**
 * Replaces secrets, and nothing else, in a text. The time is linear on any input: each pattern starts at a literal,
 * and what it reads before it can fail is either bounded or never read again.
 */
import { hiddenSpans } from "../hidden-characters.ts";
import { merged, replaced, type Span } from "../spans.ts";
import { commandPasswords } from "./commands.ts";
import { httpCredentials } from "./http.ts";
import { labelledValues } from "./labelled-values.ts";
import { passwordLines } from "./password-files.ts";
import { privateKeys } from "./private-keys.ts";
import { vendorKeys } from "./vendor-keys.ts";

const MASK = "[redacted]";
const FINDERS = [privateKeys, vendorKeys, httpCredentials, commandPasswords, passwordLines, labelledValues];
/** Masking one secret can bring another within a rule's reach. The limit keeps a chain of them from taking long. */
const MOST_PASSES = 4;

export interface Masked {
  readonly text: string;
  /** How many secrets were replaced. */
  readonly masked: number;
}

const secretsIn = (text: string): Array<Span> => FINDERS.flatMap((find) => [...find(text)]);

/** Secrets that show only once colours and invisible characters are gone, as in what `grep --color` prints. */
const disguisedSecretsIn = (text: string): Array<Span> => {
  const hidden = hiddenSpans(text);
  if (hidden.length === 0) return [];
  let passed = 0;
  let shift = 0;
  /** Where a shown character stands in the text. Each call must ask for a later one. */
  const placeOf = (shown: number): number => {
    for (let gap = hidden[passed]; gap && gap.start <= shown + shift; gap = hidden[passed]) {
      shift += gap.end - gap.start;
      passed += 1;
    }
    return shown + shift;
  };
  const found = merged(secretsIn(replaced(text, hidden, "")));
  return found.map(({ start, end }) => ({ start: placeOf(start), end: placeOf(end - 1) + 1 }));
};

/** The text with `[redacted]` for each secret. Call it on the whole text: half a secret cannot be recognised. */
export const maskSecrets = (written: string): Masked => {
  let text = written;
  let masked = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const secrets = merged([...secretsIn(text), ...disguisedSecretsIn(text)]);
    if (secrets.length === 0) break;
    text = replaced(text, secrets, MASK);
    masked += secrets.length;
  }
  return { text, masked };
};
