import { maxKeyLength, maxTextLength } from "./bounds.ts";

/** Trimmed and capped, without half a surrogate pair at the cut. */
export const capped = (text: string | undefined, length = maxTextLength): string =>
  `${text ?? ""}`
    .trim()
    .slice(0, length)
    .replace(/\p{Cs}$/u, "");

/** A capped identifier. A hash stands for what was cut, so that two with the same beginning stay apart. */
export const keyOf = (text: string | undefined): string => {
  const whole = capped(text, Infinity);
  let hash = 0;
  for (let index = maxKeyLength; index < whole.length; index++) hash = (hash * 65_599 + whole.charCodeAt(index)) | 0;
  return capped(whole, maxKeyLength) + (hash || "");
};
