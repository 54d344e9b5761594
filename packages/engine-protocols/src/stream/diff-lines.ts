/** A text as the added or removed lines of a diff. With its sign, no line can pass for another file's heading. */
export const signed = (sign: "+" | "-", content: string): string =>
  content
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => sign + line)
    .join("\n");
