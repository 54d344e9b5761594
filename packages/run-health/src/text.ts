/** Trimmed and capped, without half a surrogate pair at the cut. */
export const capped = (text: string | undefined, length = 4096): string =>
  `${text ?? ""}`
    .trim()
    .slice(0, length)
    .replace(/[\ud800-\udbff]$/, "");

/** A capped identifier. A long one ends in a hash of the whole, so that two with the same beginning stay apart. */
export const keyOf = (text: string | undefined): string => {
  const whole = capped(text, Infinity);
  if (whole.length <= 256) return whole;
  let hash = 0;
  for (let index = 0; index < whole.length; index++) hash = (hash * 65_599 + whole.charCodeAt(index)) | 0;
  return capped(whole, 240) + hash;
};
