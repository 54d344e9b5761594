/** A run's record for a person: what it was asked, what it answered, what was seen of its work, and its tree. */
import type { Output } from "@runwarden/protocol";
import { type Card, type Evidence, runCard, visible, workSummary } from "@runwarden/work-report/plain";
import { localTime } from "../command-line/since.ts";
import { behindBar } from "./foreign-text.ts";
import { counted, type Line, section } from "./output.ts";
import { questionLines } from "./question-lines.ts";
import { stateOf } from "./status-lines.ts";
import { type Row, table } from "./table.ts";

type Result = Output<"getResult">;
type Detail = Output<"getRun">;

/** How it stands or ended. It quotes the outcome only where the answer that follows does not say the same. */
export const statusLine = ({ card, facts }: Detail, { answer, evidence, done, caveats }: Result): string => {
  if (done === null) return card.report;
  const repeats = answer.trim() !== "" && (card.status === "completed" || answer.trim() === facts.outcome?.trim());
  const work = { ...workSummary(evidence), done, caveats };
  const unquoted = runCard({ ...facts, id: card.id, outcome: null, work }, card.endedAt ?? Date.now());
  return (repeats ? unquoted.outcome : card.outcome) ?? card.report;
};

const words = (text: string | null | undefined): Array<Line> => (text ? behindBar(text, 2) : []);

const facts = (rows: Readonly<Record<string, string | false | 0 | null | undefined>>): Array<Line> =>
  table(
    Object.entries(rows).flatMap(([name, value]): Array<Row> => (value ? [{ cells: [["dim", name], value] }] : [])),
    "  ",
  );

const list = (rows: ReadonlyArray<Row>, more = 0): Array<Line> => [
  ...table(rows, "  "),
  ...(more > 0 ? [[`  and ${more} more`]] : []),
];

const short = (commit: string | undefined): string => commit?.slice(0, 10) ?? "no commit";

/** A name on disk may hold anything, and two that differ must not look alike. */
const pathOnOneLine = (path: string): string => visible(path).replaceAll("\n", "\\u{a}");

const checkLines = ({ command, ended, exitCode, tries, output }: NonNullable<Evidence["check"]>): Array<Line> => [
  ...facts({
    command,
    ended: `${ended?.replaceAll("_", " ")}${exitCode === undefined ? "" : `, exit code ${exitCode}`}`,
    ran: tries && counted(tries, "time"),
  }),
  ...words(output),
];

const evidenceLines = (evidence: Evidence): Array<Line> => {
  const { headBefore, headAfter, commits = [], files = [], commandsRun, commandsFailed = 0, check } = evidence;
  const summary = facts({
    folder: evidence.folderRead === false && `not read: ${evidence.whyNotRead ?? "no cause was given"}`,
    HEAD: headAfter && (headBefore === headAfter ? short(headAfter) : `${short(headBefore)} → ${short(headAfter)}`),
    uncommitted: evidence.uncommitted && counted(evidence.uncommitted, "file"),
    "tool calls": evidence.toolCalls?.toString(),
    commands: commandsRun !== undefined && `${commandsRun} run, ${commandsFailed} failed`,
    denied: evidence.deniedTools?.join(", "),
    "left running": evidence.leftRunning?.join(", "),
  });
  const commitRows = commits.map(({ id, subject }): Row => ({ cells: [["dim", short(id)], subject] }));
  const fileRows = files.map(
    ({ path, added, removed }): Row => ({
      cells: [["green", `+${added ?? "?"}`], ["red", `-${removed ?? "?"}`], pathOnOneLine(path)],
    }),
  );
  return [
    ...section("Evidence", summary),
    ...section("Commits", list(commitRows, evidence.moreCommits)),
    ...section("Files", list(fileRows, evidence.moreFiles)),
    ...section("Check", check?.ended ? checkLines(check) : []),
  ];
};

const treeLines = ({ ancestors, runs, more }: Output<"getRunTree">): Array<Line> => {
  const depths = new Map<string | null, number>();
  const rows = [...ancestors, ...runs].map((card): Row => {
    const depth = (depths.get(card.parent) ?? -1) + 1;
    depths.set(card.id, depth);
    const id = depth === 0 ? card.id : `${"  ".repeat(depth - 1)}└ ${card.id}`;
    return { cells: [card === runs[0] ? ["bold", id] : id, stateOf(card), card.agent ?? "-", card.title ?? ""] };
  });
  return rows.length > 1 ? [...list(rows), ...(more ? [["  and more"]] : [])] : [];
};

const costOf = ({ tokens, cost }: Result["usage"]): string =>
  [tokens && `${tokens.toLocaleString("en")} tokens`, cost && `$${cost.toFixed(cost < 1 ? 4 : 2)}`]
    .filter(Boolean)
    .join(", ");

const aboutLines = ({ agent, startedAt, endedAt }: Card, { done, usage, session }: Result): Array<Line> =>
  facts({
    agent,
    done,
    started: startedAt && localTime(startedAt),
    ended: endedAt && localTime(endedAt),
    cost: costOf(usage),
    session,
  });

export const recordLines = (
  detail: Detail,
  result: Result,
  tree: Output<"getRunTree">,
  command: string,
): Array<Line> => [
  [["bold", detail.card.id], "  ", statusLine(detail, result)],
  ...aboutLines(detail.card, result),
  ...section("Objective", words(result.objective)),
  ...section(
    result.done === null ? "Answer so far" : "Answer",
    result.note ? [["  ", result.note]] : words(result.answer),
  ),
  ...evidenceLines(result.evidence),
  ...section("Tree", treeLines(tree)),
  ...section(
    "Questions",
    detail.questions.flatMap((question) => questionLines(question, command)),
  ),
];
