/** What an agent may do. */
import type { Output } from "@runwarden/protocol";
import { defineCommand, json, option, toggle } from "../command-line/command.ts";
import { connect } from "../hub/address.ts";
import { type Line, type Span, section, show, showDone } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

type Verdicts = Output<"toolVerdicts">;

const verdictWords: Readonly<Record<Verdicts["tools"][number]["reason"], Span>> = {
  ok: ["green", "allowed"],
  not_declared: ["dim", "not granted"],
  disabled_by_owner: ["red", "revoked"],
  needs_consent: ["yellow", "needs consent"],
};

const tableSection = (title: string, rows: ReadonlyArray<Row>): Array<Line> => section(title, table(rows, "  "));

const filingLines = (title: string, filings: Verdicts["pending"]): Array<Line> =>
  tableSection(
    title,
    filings.map(({ id, repository, title }) => ({ cells: [id, repository, title] })),
  );

const verdictLines = ({ agent, role, repository, tools, findings, consents, pending }: Verdicts): Array<Line> => [
  [["bold", agent], `  role: ${role ?? "none"}  repository: ${repository ?? "none"}`],
  ...tableSection(
    "Needs you",
    findings.map(({ message, command }) => ({ cells: ["-", message], notes: [["cyan", command]] })),
  ),
  [],
  ...table([
    headings("TOOL", "VERDICT", "TO CHANGE IT"),
    ...tools.map(({ name, reason, command }) => ({ cells: [name, verdictWords[reason], command] })),
  ]),
  ...tableSection(
    "Consents",
    consents.map((consent) => ({ cells: [consent.connector, consent.repository] })),
  ),
  ...filingLines("Waiting for consent", pending),
];

export const toolsCommand = defineCommand({
  operands: ["NAME"],
  flags: { repository: option("OWNER/REPO", "Judge writes against this one. Default: the agent's own."), json },
  run: async ({ flags, operands: [agent = ""] }, context) => {
    const verdicts = await connect(context).toolVerdicts({ agent, repository: flags.repository });
    return show(flags.json, verdicts, verdictLines(verdicts));
  },
});

export const grantCommand = defineCommand({
  operands: ["NAME", "TOOL"],
  flags: { json },
  details: "It holds from the agent's next call, with no restart.",
  run: async ({ flags, operands: [agent = "", tool = ""] }, context) =>
    showDone(flags.json, await connect(context).grantTool({ agent, tool })),
});

export const revokeCommand = defineCommand({
  operands: ["NAME", "TOOL"],
  flags: { json },
  details: "It holds from the agent's next call, with no restart.",
  run: async ({ flags, operands: [agent = "", tool = ""] }, context) =>
    showDone(flags.json, await connect(context).revokeTool({ agent, tool })),
});

export const consentCommand = defineCommand({
  operands: ["NAME", "CONNECTOR", "OWNER/REPO"],
  flags: { withdraw: toggle("Take the consent back."), json },
  details:
    "CONNECTOR is github, or one of the host's own. Issues that wait for this consent are then filed: see them first with tools NAME.",
  run: async ({ flags, operands: [agent = "", connector = "", repository = ""] }, context) => {
    const done = await connect(context).setConsent({ agent, connector, repository, withdraw: flags.withdraw });
    return show(flags.json, done, [[done.message], ...filingLines("Now queued for filing", done.released)]);
  },
});
