import type { Output } from "@runwarden/protocol";
import type { Line, Span } from "./output.ts";
import { headings, type Row, table } from "./table.ts";

type Verdicts = Output<"toolVerdicts">;

const verdictWords: Readonly<Record<Verdicts["tools"][number]["reason"], Span>> = {
  ok: ["green", "allowed"],
  not_declared: ["dim", "not granted"],
  disabled_by_owner: ["red", "revoked"],
  needs_consent: ["yellow", "needs consent"],
};

const section = (title: string, rows: ReadonlyArray<Row>): Array<Line> =>
  rows.length === 0 ? [] : [[], [["bold", title]], ...table(rows, "  ")];

export const filingLines = (title: string, filings: Verdicts["pending"]): Array<Line> =>
  section(
    title,
    filings.map(({ id, repository, title }) => ({ cells: [id, repository, title] })),
  );

export const verdictLines = ({
  agent,
  role,
  repository,
  tools,
  findings,
  consents,
  pending,
}: Verdicts): Array<Line> => [
  [["bold", agent], `  role: ${role ?? "none"}  repository: ${repository ?? "none"}`],
  ...section(
    "Needs you",
    findings.map(({ message, command }) => ({ cells: ["-", message], notes: [["cyan", command]] })),
  ),
  [],
  ...table([
    headings("TOOL", "VERDICT", "TO CHANGE IT"),
    ...tools.map(({ name, reason, command }) => ({ cells: [name, verdictWords[reason], command] })),
  ]),
  ...section(
    "Consents",
    consents.map((consent) => ({ cells: [consent.connector, consent.repository] })),
  ),
  ...filingLines("Waiting for consent", pending),
];
