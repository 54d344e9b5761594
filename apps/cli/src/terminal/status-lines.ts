/** Status for a person. Every state has its own word, so colour only repeats what is said. */
import type { Status } from "@runwarden/protocol";
import type { Health } from "@runwarden/run-health/plain";
import type { Line, Span, Style } from "./output.ts";
import { questionLines } from "./question-lines.ts";
import { age, type Row, table } from "./table.ts";

const healthStyles: Record<Health, Style> = {
  working: "green",
  waiting: "cyan",
  stalled: "red",
  unknown: "yellow",
  ended: "dim",
};

const endedShown = 10;

const next = (remedy: string | null): Span | null => (remedy ? ["bold", `$ ${remedy}`] : null);

type Agent = Status["agents"][number];

const availabilities: Record<Agent["availability"], (agent: Agent) => Span> = {
  ready: () => ["green", "● ready"],
  busy: ({ queued }) => ["cyan", `● busy${queued ? `, ${queued} queued` : ""}`],
  blocked: () => ["red", "✗ blocked"],
  offline: () => ["red", "✗ offline"],
};

const availability = (agent: Agent): Span =>
  agent.connectivity.state === "unknown" ? ["yellow", "? unknown"] : availabilities[agent.availability](agent);

const settingsOf = ({ lead, mayAsk, recover }: Agent): string =>
  [lead && `lead: ${lead}`, mayAsk.length > 0 && `may ask: ${mayAsk.join(", ")}`, recover && "recovers"]
    .filter(Boolean)
    .join("; ");

const placeOf = ({ folder, branch }: Agent): Span | null =>
  folder === null ? null : ["dim", `in ${folder}${branch === null ? "" : `, on ${branch}`}`];

export const agentRows = (agents: Status["agents"]): Array<Row> =>
  agents.map((agent) => ({
    cells: [
      availability(agent),
      ["bold", agent.name],
      agent.engine ?? "-",
      agent.connectivity.node ?? "-",
      ["dim", settingsOf(agent)],
    ],
    notes: [
      placeOf(agent),
      ...(agent.connectivity.canWork ? [] : [agent.connectivity.message, next(agent.connectivity.remedy)]),
    ],
  }));

/** Its health while it is open, and then how it ended. */
export const stateOf = ({ status, health }: Status["runs"][number]): Span => [
  status === "failed" ? "red" : healthStyles[health],
  health === "ended" ? status : health,
];

const runRow = (run: Status["runs"][number]): Row => ({
  cells: [stateOf(run), run.id, run.agent ?? "-", run.title ?? ""],
  notes: [["dim", run.report], run.progress],
});

const section = (title: Span, rows: ReadonlyArray<Row>, empty?: string): Array<Line> => {
  if (rows.length > 0) return [[], [title], ...table(rows, "  ")];
  return empty ? [[], [title], ["  ", ["dim", empty]]] : [];
};

/** A mark's key is shown nowhere else, so each row has the command that dismisses it. */
const markRow = (mark: Status["marks"][number], now: number, command: string): Row => ({
  cells: [["red", `! ${age(now - mark.since)}`], mark.message],
  notes: [next(mark.remedy), mark.action === "dismiss" ? null : ["dim", `or: ${command} dismiss ${mark.key}`]],
});

/** With `name`, the status is of that agent or run alone, so an empty section says nothing of the hub. */
export const statusLines = (status: Status, command: string, name?: string): Array<Line> => {
  const { now, marks, agents, runs, questions } = status;
  const markRows = marks.map((mark) => markRow(mark, now, command));
  const noAgents = name === undefined ? `None. Add one: ${command} agent add NAME --engine claude` : undefined;
  const noRuns = name === undefined ? `None. Supervise a command: ${command} run -- sleep 30` : "None.";
  const open = runs.filter((run) => run.health !== "ended").sort((a, b) => Number(b.needsYou) - Number(a.needsYou));
  const ended = runs.filter((run) => run.health === "ended");
  const lines: Array<Line> = [
    ...section(["red", `Needs you (${marks.length})`], markRows),
    ...questions.flatMap((question) => [[], ...questionLines(question, command)]),
    ...section(["bold", "Agents"], agentRows(agents), noAgents),
    ...section(["bold", "Runs"], [...open, ...ended.slice(0, endedShown)].map(runRow), noRuns),
  ];
  if (ended.length > endedShown) lines.push(["  ", ["dim", `Older runs are left out. See: ${command} runs`]]);
  return lines.slice(1);
};
