/** Looking back: which runs there were, what came of one, and what it said and did. */
import type { Client } from "@runwarden/client";
import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import { defineCommand, json, oneOf, option, toggle, wholeNumber } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { shellWord } from "../command-line/shell-word.ts";
import { localTime, sinceIn } from "../command-line/since.ts";
import { connect } from "../hub/address.ts";
import { agentNamed } from "../hub/agent-names.ts";
import { follow } from "../hub/follow.ts";
import { readable } from "../terminal/foreign-text.ts";
import { logLines } from "../terminal/log-lines.ts";
import { counted, say, sayJson, show, warn, write } from "../terminal/output.ts";
import { recordLines } from "../terminal/record-lines.ts";
import { stateOf } from "../terminal/status-lines.ts";
import { headings, type Row, table } from "../terminal/table.ts";

const statuses = ["queued", "running", "completed", "failed", "cancelled", "interrupted"] as const;
const runsInPage = 50;
const mostInPage = 5_000;

/** A run may be under a name that no agent has now, so an unknown name is taken as it is. */
const nameInRuns = async (hub: Client, typed: string): Promise<string> => {
  const isExact = (await hub.listRuns({ agent: typed, state: "all", limit: 1 })).length > 0;
  return isExact ? typed : (agentNamed(typed, (await hub.status({})).agents)?.name ?? typed);
};

const historyRow = (card: Output<"listRuns">[number]): Row => ({
  cells: [
    card.id,
    stateOf(card),
    card.done ?? "-",
    card.agent ?? "-",
    card.startedAt === null ? "-" : localTime(card.startedAt),
    card.title ?? "",
  ],
});

/** `since` is spelled as a moment, because an age would move between pages. */
const flagsFor = ({ agent, status, since, limit, after }: Input<"listRuns">): string =>
  Object.entries({ agent, status, since: since && new Date(since).toISOString(), limit, after })
    .flatMap(([name, value]) => (value ? [`--${name}=${shellWord(`${value}`)}`] : []))
    .join(" ");

export const runsCommand = defineCommand({
  flags: {
    agent: option("NAME", "Only this agent's."),
    status: option("STATUS", `${statuses.join(", ")}.`),
    since: option("TIME", 'Only those open since then: 90m, "2 days", yesterday, 14:00, 2026-01-31.'),
    limit: option("N", `How many a page has. Default: ${runsInPage}.`),
    after: option("RUN", "The last run of the page before."),
    json,
  },
  details: "The newest come first. When there are more, stderr has the command for the next page.",
  run: async ({ flags }, context) => {
    const limit = flags.limit === undefined ? runsInPage : wholeNumber("--limit", flags.limit, 1, mostInPage);
    const filters = {
      ...(flags.status !== undefined && { status: oneOf("--status", flags.status, statuses) }),
      ...(flags.since !== undefined && { since: sinceIn(flags.since, Date.now()) }),
      ...(flags.after !== undefined && { after: flags.after }),
      ...(flags.agent !== undefined && { agent: await nameInRuns(connect(context), flags.agent) }),
    };
    const found = await connect(context).listRuns({ ...filters, state: "all", limit: limit + 1 });
    const page = found.slice(0, limit);
    const lines = table([headings("RUN", "STATE", "DONE", "AGENT", "STARTED", "TITLE"), ...page.map(historyRow)]);
    const none = Object.keys(filters).length > 0 ? "No run matches." : "There are no runs yet.";
    show(flags.json, page, page.length > 0 ? lines : none);
    const last = found.length > limit && page.at(-1);
    if (!last) return;
    const next = flagsFor({ ...filters, limit, after: last.id });
    warn(`Older runs: ${context.command} runs ${next}${flags.json ? " --json" : ""}`);
  },
});

const printAnswer = ({ run, status, answer, note }: Output<"getResult">): undefined => {
  if (note) throw new Error(note);
  if (isOpen(status)) warn(`Run ${run} has not ended, so this is its answer so far.`);
  write(process.stdout.isTTY ? `${readable(answer)}\n` : answer);
};

export const showCommand = defineCommand({
  operands: ["RUN"],
  flags: { answer: toggle("Print only the answer: into a pipe or a file, exactly as it is stored."), json },
  run: async ({ flags, operands: [run = ""] }, context) => {
    if (flags.answer && flags.json) throw misuse("Give --answer or --json, not both. The JSON holds the answer.");
    const hub = connect(context);
    if (flags.answer) return printAnswer(await hub.getResult({ run }));
    if (flags.json) return void sayJson(await hub.getResult({ run }));
    const record = await Promise.all([hub.getRun({ run }), hub.getResult({ run }), hub.getRunTree({ run })]);
    say(recordLines(...record, context.command));
  },
});

export const logsCommand = defineCommand({
  operands: ["RUN"],
  flags: {
    follow: toggle("Go on until the run has ended, through any restart of the hub."),
    json: toggle("Print each event as a line of JSON, with the kinds that the text leaves out."),
  },
  run: async ({ flags, operands: [run = ""] }, context) => {
    let after = 0;
    let gone = 0;
    const printNew = async (hub: Client): Promise<void> => {
      for (;;) {
        const { events, omitted, next } = await hub.getRunLog({ run, after });
        [after, gone] = [next, omitted];
        if (events.length === 0) return;
        const lines = events.flatMap(logLines);
        if (flags.json) events.forEach(sayJson);
        else if (lines.length > 0) say(lines);
      }
    };
    /** The card is read first, so that an ending which it shows is in the log that follows. */
    const printUntilNow = async (hub: Client): Promise<boolean> => {
      const { card } = await hub.getRun({ run });
      await printNew(hub);
      return card.health === "ended";
    };
    await printNew(connect(context));
    if (flags.follow) await follow(context, { read: printUntilNow, done: (ended) => ended, progress: () => "" });
    if (gone > 0) warn(`The log of run ${run} is no longer kept whole: ${counted(gone, "event")} went (keepEventsMs).`);
  },
});
