/** The form in which an agent's words are stored. */
import { endsOf } from "./cut.ts";
import { type Masked, maskSecrets } from "./secrets/mask.ts";

export const BODY_CHARACTERS = 256_000;
/** Enough for the line that counts what was left out. */
const NOTICE_CHARACTERS = 64;

/** A text as it is stored, and what was done to it. */
export interface Body {
  /** At most 256,000 characters. */
  readonly text: string;
  /** How many secrets were masked. */
  readonly masked: number;
  /** How many characters of the masked text were left out of its middle. */
  readonly omitted: number;
}

const cutToFit = (whole: Masked, room: number, dropped: number): Body => {
  const { head, tail, omitted: cut } = endsOf(whole.text, room);
  const omitted = cut + dropped;
  // A cut can leave something that looks like a secret, and its mask may be longer than it was.
  const kept = maskSecrets(`${head}\n[… ${omitted} characters left out …]\n${tail}`);
  if (kept.text.length > BODY_CHARACTERS) return cutToFit(whole, Math.floor(room * 0.99), dropped);
  return { text: kept.text, masked: whole.masked + kept.masked, omitted };
};

/**
 * The text exactly as it was written, but for its secrets. Past 256,000 characters both ends are kept, and a line
 * between them counts the rest. A body's text passes through again unchanged. `dropped` is added to that count: how
 * much of the middle of a very long text the caller has already let go.
 *
 * ```ts
 * toBody("  if (a < b) {\n\treturn `ok`;\n}\n"); // { text: the same, masked: 0, omitted: 0 }
 * ```
 */
export const toBody = (text: string, dropped = 0): Body => {
  const whole = maskSecrets(text);
  if (whole.text.length <= BODY_CHARACTERS) return { ...whole, omitted: 0 };
  return cutToFit(whole, BODY_CHARACTERS - NOTICE_CHARACTERS, dropped);
};
