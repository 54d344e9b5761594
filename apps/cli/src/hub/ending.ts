/** `--wait`: following a run, or its whole tree, to the end, and saying how it ended. */
import type { Client } from "@runwarden/client";
import type { Output } from "@runwarden/protocol";
import type { Card } from "@runwarden/work-report/plain";
import type { Context } from "../command-line/command.ts";
import { exitCodes, hasCode, messageOf } from "../command-line/failure.ts";
import { readable } from "../terminal/foreign-text.ts";
import { printed, say, sayJson, textOf, warn, write } from "../terminal/output.ts";
import { questionLines } from "../terminal/question-lines.ts";
import { statusLine } from "../terminal/record-lines.ts";
import { connect } from "./address.ts";
import { follow } from "./follow.ts";

type Detail = Output<"getRun">;

interface Seen {
  readonly runs: ReadonlyArray<Card>;
  readonly open: ReadonlyArray<Detail>;
  readonly settled: boolean;
}

/** It holds no age, so it changes only when the run does. */
const progressOf = ({ card, position, questions }: Detail, command: string): string => {
  if (position !== null) return `queued, at position ${position}`;
  const asked = questions.flatMap((question) => questionLines(question, command));
  if (asked.length > 0) return ["waiting for an answer", ...asked.map((line) => line.map(textOf).join(""))].join("\n");
  if (card.question) return `waiting for you: ${card.question}`;
  const why = card.health === "working" ? "" : ` (${card.reason})`;
  return `${card.stopping ? "stopping" : card.health}${why}${card.progress ? `: ${card.progress}` : ""}`;
};

const readRun = async (hub: Client, run: string): Promise<Seen> => {
  const detail = await hub.getRun({ run });
  return { runs: [detail.card], open: [detail], settled: detail.card.health === "ended" };
};

const readTree = async (hub: Client, run: string): Promise<Seen> => {
  const { runs, more, settled } = await hub.getRunTree({ run });
  if (settled && more) throw new Error(`Run ${run} has more runs below it than can be followed. They go on.`);
  const open = runs.filter(({ health }) => health !== "ended");
  return { runs, open: await Promise.all(open.map(({ id }) => hub.getRun({ run: id }))), settled };
};

/** A retry is a child with the same agent and objective, and it stands for the run that it retries. */
const wasRetried = (run: Card, runs: ReadonlyArray<Card>): boolean =>
  runs.some(({ parent, agent, title }) => parent === run.id && agent === run.agent && title === run.title);

/** 0 only if every run completed: a lead's last word does not undo its subordinate's failure. */
const exitCodeFor = (runs: ReadonlyArray<Card>): number => {
  const statuses = new Set(runs.filter((run) => !wasRetried(run, runs)).map(({ status }) => status));
  const worst = (["failed", "interrupted", "cancelled"] as const).find((status) => statuses.has(status));
  return exitCodes[worst ?? "ok"];
};

/** Whoever waited has been told, so nobody else need be. A mark that stays, as for an agent's token, does no harm. */
const dismissEndingMarks = async (context: Context, runs: ReadonlyArray<Card>): Promise<void> => {
  try {
    const hub = connect(context);
    for (const { key, cause, subject } of (await hub.status({})).marks) {
      const isOurs = subject.kind === "run" && runs.some(({ id }) => id === subject.id);
      if (isOurs && ["failed", "interrupted", "only_asked"].includes(cause)) await hub.dismiss({ mark: key });
    }
  } catch (error) {
    if (!hasCode(error, "forbidden", "not-found")) warn(`The run's mark was not dismissed. ${messageOf(error)}`);
  }
};

/** Prints progress, then the status line and whole answer of the run that ended last. Resolves to the exit code. */
export const awaitEnding = async (
  context: Context,
  given: Output<"delegate">,
  { tree, json }: { readonly tree?: boolean | undefined; readonly json?: boolean | undefined },
): Promise<number> => {
  const named = ({ id, agent }: Card): string => (tree ? `${id} of ${agent}: ` : "");
  warn(given.message);
  const { runs } = await follow(context, {
    read: (hub) => (tree ? readTree : readRun)(hub, given.run),
    done: ({ settled }) => settled,
    progress: ({ open }) => open.map((run) => named(run.card) + progressOf(run, context.command)).join("\n"),
  });
  const run = runs.toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0)).at(-1)?.id ?? given.run;
  const [detail, result] = await follow(context, {
    read: (hub) => Promise.all([hub.getRun({ run }), hub.getResult({ run })]),
    done: () => true,
    progress: () => "",
  });

  for (const other of runs) if (other.id !== run) warn(named(other) + other.outcome);
  if (json) sayJson({ ...detail.card, run, answer: result.answer, ...(tree && { tree: runs }) });
  else {
    say([[named(detail.card), statusLine(detail, result)]]);
    if (result.answer) write(`${readable(result.answer)}\n`);
  }
  if (runs.some(({ status, caveats }) => status !== "completed" || caveats.includes("ends_with_question"))) {
    await printed();
    await dismissEndingMarks(context, runs);
  }
  return exitCodeFor(runs);
};
