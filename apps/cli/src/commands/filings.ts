/** The issues that agents ask for, and the feedback that they come from. */
import { type Command, defineCommand, json, option, toggle } from "../command-line/command.ts";
import { connect } from "../hub/address.ts";
import { show } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

/** A command that acts on one filing, and prints what has become of it. */
const oneFilingCommand = (operation: "retryFiling" | "dropFiling"): Command =>
  defineCommand({
    operands: ["ID"],
    flags: { json },
    run: async ({ flags, operands: [id = ""] }, context) => {
      const filing = await connect(context)[operation]({ filing: id });
      return show(flags.json, filing, filing.sentence);
    },
  });

export const filingsCommand = defineCommand({
  flags: {
    agent: option("NAME", "Only this agent's."),
    all: toggle("Also the newest filed and dropped ones."),
    json,
  },
  details: "See also: filings show, filings retry, filings drop.",
  run: async ({ flags: { json: asJson, ...query } }, context) => {
    const filings = await connect(context).listFilings(query);
    const rows = filings.map(
      ({ id, state, agent, repository, title, sentence }): Row => ({
        cells: [id, [state === "filed" || state === "dropped" ? "cyan" : "red", state], agent, repository, title],
        notes: [["dim", sentence]],
      }),
    );
    const none = query.all ? "No filings." : "No filing is waiting. --all also lists the filed ones.";
    const head = headings("ID", "STATE", "AGENT", "REPOSITORY", "TITLE");
    return show(asJson, filings, rows.length ? table([head, ...rows]) : none);
  },
});

export const filingsShowCommand = defineCommand({
  operands: ["ID"],
  flags: { json },
  run: async ({ flags, operands: [id = ""] }, context) => {
    const filing = await connect(context).getFiling({ filing: id });
    const { title, labels, assignees, body } = filing.draft;
    const fields = { agent: filing.agent, repository: filing.repository, title, labels, assignees };
    const rows = Object.entries(fields).flatMap(([name, value]) =>
      value.length > 0 ? [{ cells: [name, [value].flat().join(", ")] }] : [],
    );
    const quoted = body.split("\n").map((line) => [`  │ ${line}`]);
    return show(flags.json, filing, [[filing.sentence], ...table(rows, "  "), ...quoted]);
  },
});

export const filingsRetryCommand = oneFilingCommand("retryFiling");

export const filingsDropCommand = oneFilingCommand("dropFiling");

export const feedbackCommand = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const records = await connect(context).listFeedback();
    const rows = records.map(
      ({ id, agent, issueUrl, text }): Row => ({ cells: [id, agent, issueUrl ?? "not filed"], notes: [["dim", text]] }),
    );
    return show(flags.json, records, rows.length ? table([headings("ID", "AGENT", "ISSUE"), ...rows]) : "No feedback.");
  },
});
