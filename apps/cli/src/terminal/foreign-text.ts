/** Another's words in many lines, shown whole: they cannot act on a terminal, or pass for a line of ours. */
import { escapeControls, type Line } from "./output.ts";

const narrowest = 20;

/** Output that is piped to a pager still ends up on the terminal that stderr has. */
const terminalColumns = (): number => process.stdout.columns || process.stderr.columns || Number.POSITIVE_INFINITY;

/** Never less than it takes on screen. */
const widthOf = (character: string): number => {
  if (character === "\t") return 8;
  return character <= "~" ? 1 : 2;
};

const wrap = (line: string, room: number): Array<string> => {
  const rows = [];
  let row = "";
  let used = 0;
  for (const character of line) {
    if (used + widthOf(character) > room) {
      rows.push(row);
      [row, used] = ["", 0];
    }
    row += character;
    used += widthOf(character);
  }
  return [...rows, row];
};

/** For a screen: line breaks and tabs stay, and other control characters become escapes. */
export const readable = (text: string): string => escapeControls(text.replaceAll("\r\n", "\n").replace(/\n$/, ""));

/**
 * Each line behind `│`. A long one goes on behind `┆`: left to the terminal, its rest would start at the margin, as
 * our own lines do.
 */
export const behindBar = (text: string, indent: number, columns: number = terminalColumns()): Array<Line> =>
  readable(text)
    .split("\n")
    .flatMap((line) => wrap(line, Math.max(narrowest, columns - indent - 2)).map((row, n) => ({ row, goesOn: n > 0 })))
    .map(({ row, goesOn }) => [" ".repeat(indent), ["dim", goesOn ? "┆ " : "│ "], row]);
