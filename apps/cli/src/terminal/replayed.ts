/** What `replay` prints: each turn that needs comment, and then a summary, which takes the same room for any number. */
import type { Finding, ReplayedTurn, Silence } from "@runwarden/session-replay";
import { duration } from "@runwarden/work-report/internal";
import { counted, type Line, type Style } from "./output.ts";

type Kind = Finding["kind"];
type Counts = Record<Kind, number>;

const styles: Record<Kind, Style> = { stalled: "red", repeating: "yellow", unknown: "dim" };
const silencesShown = 3;

const isoTime = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

const toTheSecond = (at: number): string => `${new Date(at).toISOString().slice(0, 19)}Z`;

export const turnAsJson = (file: string, { turn, startedAt, endedAt, findings }: ReplayedTurn): unknown => {
  const has = (kind: Kind): boolean => findings.some((finding) => finding.kind === kind);
  const verdicts = { stalled: has("stalled"), repeating: has("repeating"), unknown: has("unknown") };
  return { file, turn, startedAt: isoTime(startedAt), endedAt: isoTime(endedAt), ...verdicts };
};

export const turnLines = (file: string, { turn, findings }: ReplayedTurn): Array<Line> =>
  findings.flatMap(
    ({ kind, at, words }): Array<Line> => [
      [[styles[kind], kind], `  ${file}, turn ${turn}${at === null ? "" : `, at ${toTheSecond(at)}`}`],
      [`  ${words}`],
    ],
  );

const countsInWords = ({ stalled, repeating, unknown }: Counts): string =>
  `${stalled} stalled, ${repeating} looping, ${unknown} unknown`;

interface Summary {
  readonly add: (file: string, turn: ReplayedTurn) => void;
  readonly lines: (files: number, hasPolicy: boolean) => Array<Line>;
}

export const makeSummary = (): Summary => {
  const found: Counts = { stalled: 0, repeating: 0, unknown: 0 };
  const byDefault: Counts = { ...found };
  let silences: Array<Silence & { readonly where: string }> = [];
  let turns = 0;
  let untimed = 0;

  const add: Summary["add"] = (file, turn) => {
    turns++;
    if (turn.startedAt === null) untimed++;
    for (const { kind } of turn.findings) found[kind]++;
    for (const kind of turn.byDefault) byDefault[kind]++;
    if (!turn.longestSilence) return;
    const silence = { ...turn.longestSilence, where: `${file}, turn ${turn.turn}` };
    silences = [...silences, silence].sort((a, b) => b.ms - a.ms).slice(0, silencesShown);
  };

  const aboutPolicy = (hasPolicy: boolean): string => {
    if (!hasPolicy) return "These are the default limits: config.json sets no policy.";
    const withoutIt = countsInWords(byDefault);
    if (withoutIt === countsInWords(found)) return "The policy in config.json changes none of these counts.";
    return `This is with the policy in config.json. The default limits would give ${withoutIt}.`;
  };

  const lines: Summary["lines"] = (files, hasPolicy) =>
    [
      `${counted(turns, "turn")} in ${counted(files, "session")}: ${countsInWords(found)}.`,
      untimed > 0 && `${counted(untimed, "turn")} had no times, so only a loop could be found there.`,
      found.stalled > 0 && "A log cannot show a sleeping machine, whose time Runwarden would not have counted.",
      silences.length > 0 && "The longest silences:",
      ...silences.map(
        ({ ms, during, where, from }) => `  ${duration(ms)} ${during}: ${where}, from ${toTheSecond(from)}`,
      ),
      aboutPolicy(hasPolicy),
    ].flatMap((line) => (line ? [[line]] : []));

  return { add, lines };
};
