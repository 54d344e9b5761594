/**
 * Private keys in PEM, OpenSSH, PGP and PuTTY form. A key is lines of base64 with a header before them or a footer
 * after them. One of the two is enough, as output is often cut; a header with no such lines is only a mention.
 */

import { matchesOf, type Span } from "../spans.ts";
import { readsAsWords } from "./appearance.ts";

const MENTION = /PRIVATE KEY|Private-Lines:/;
const HEADER = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d+/g;
const FOOTER = /-{4,5} ?END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;
const BASE64_RUN = /[A-Za-z\d+/]{16,}={0,2}/g;
/** The short last line of a key whose footer is missing. */
const PADDED_LAST_LINE = /^(?:\s|\\[nr]){1,20}[A-Za-z\d+/]{1,15}={1,2}/;

/** All but the last line of a key are at least this long. */
const FULL_LINE = 60;
/** What may stand between two lines: a log's timestamp, a diff's sign, a string's quotes, an encrypted key's fields. */
const LONGEST_GAP = 200;
const ONLY_LINE_BREAKS = /^(?:[\s"'+,>#*-]|\\[nr])*$/;
const HEX = /^[a-f\d]+$/i;

/** A hash, an encrypted key's salt, a path and a long name are written in the same letters as base64. */
const isBase64 = (run: string): boolean => !HEX.test(run) && (run.length >= FULL_LINE || !readsAsWords(run));

/** A short run is part of a key only if nothing but a line break leads to it. Else it could be an id in prose. */
const continues = (gap: string, run: string): boolean =>
  gap.length <= LONGEST_GAP && !gap.includes("-----") && (run.length >= FULL_LINE || ONLY_LINE_BREAKS.test(gap));

interface Lines extends Span {
  readonly first: string;
}

/** Each stretch of base64 lines that follow one another. */
function* base64Stretches(text: string): Generator<Lines> {
  let open: Lines | undefined;
  for (const { 0: run, index } of matchesOf(BASE64_RUN, text)) {
    if (!isBase64(run)) continue;
    const end = index + run.length;
    if (open && continues(text.slice(open.end, index), run)) {
      open = { ...open, end };
      continue;
    }
    if (open) yield open;
    open = { start: index, end, first: run };
  }
  if (open) yield open;
}

const headerStart = (text: string, lines: Lines): number | undefined => {
  const from = Math.max(0, lines.start - LONGEST_GAP);
  const before = text.slice(from, lines.start);
  const header = matchesOf(HEADER, before).at(-1);
  if (!header || !continues(before.slice(header.index + header[0].length), lines.first)) return undefined;
  return from + header.index;
};

const footerEnd = (text: string, lines: Lines): number | undefined => {
  const after = text.slice(lines.end, lines.end + LONGEST_GAP);
  const footer = FOOTER.exec(after);
  if (!footer || after.slice(0, footer.index).includes("-----")) return undefined;
  return lines.end + footer.index + footer[0].length;
};

export function* privateKeys(text: string): Generator<Span> {
  if (!MENTION.test(text)) return;
  for (const lines of base64Stretches(text)) {
    const start = headerStart(text, lines);
    const end = footerEnd(text, lines);
    if (start !== undefined) {
      const lastLine = PADDED_LAST_LINE.exec(text.slice(lines.end, lines.end + LONGEST_GAP))?.[0] ?? "";
      yield { start, end: end ?? lines.end + lastLine.length };
    } else if (end !== undefined && lines.end - lines.start >= FULL_LINE) {
      yield { start: lines.start, end };
    }
  }
}
