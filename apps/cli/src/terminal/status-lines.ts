/** Status for a person. Every state has its own word, so colour only repeats what is said. */
import type { Status } from "@runwarden/protocol";
import type { Health } from "@runwarden/run-health/plain";
import type { Line, Span, Style } from "./output.ts";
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

const availability = ({ connectivity, busy, queued }: Status["agents"][number]): Span => {
  if (connectivity.state === "unknown") return ["yellow", "? unknown"];
  if (connectivity.canWork)
    return busy ? ["cyan", `● busy${queued ? `, ${queued} queued` : ""}`] : ["green", "● ready"];
  return ["red", ["attached", "not-required"].includes(connectivity.state) ? "✗ blocked" : "✗ offline"];
};

export const agentRows = (agents: Status["agents"]): Array<Row> =>
  agents.map((agent) => ({
    cells: [
      availability(agent),
      ["bold", agent.name],
      agent.engine ?? "-",
      agent.connectivity.node ?? "-",
      ["dim", agent.lead ? `lead: ${agent.lead}` : ""],
    ],
    notes: agent.connectivity.canWork ? [] : [agent.connectivity.message, next(agent.connectivity.remedy)],
  }));

const runRow = (run: Status["runs"][number]): Row => ({
  cells: [
    [run.status === "failed" ? "red" : healthStyles[run.health], run.health === "ended" ? run.status : run.health],
    run.id,
    run.agent ?? "-",
    run.title ?? "",
  ],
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

/** With `agent`, the status is of that name alone, so an empty section says nothing of the hub. */
export const statusLines = ({ now, marks, agents, runs }: Status, command: string, agent?: string): Array<Line> => {
  const markRows = marks.map((mark) => markRow(mark, now, command));
  const noAgents = agent === undefined ? `None. Add one: ${command} agent add NAME --engine claude` : undefined;
  const noRuns = agent === undefined ? `None. Supervise a command: ${command} run -- sleep 30` : "None.";
  const open = runs.filter((run) => run.health !== "ended").sort((a, b) => Number(b.needsYou) - Number(a.needsYou));
  const ended = runs.filter((run) => run.health === "ended");
  const hidden = ended.length - endedShown;
  const lines: Array<Line> = [
    ...section(["red", `Needs you (${marks.length})`], markRows),
    ...section(["bold", "Agents"], agentRows(agents), noAgents),
    ...section(["bold", "Runs"], [...open, ...ended.slice(0, endedShown)].map(runRow), noRuns),
  ];
  if (hidden > 0) lines.push(["  ", ["dim", `Older runs are left out. --json adds the next ${hidden}, and no more.`]]);
  return lines.slice(1);
};
