/** A run's events as the lines of its log. An operation is one line, from its start to its end. */
import type { RunEvent } from "@runwarden/run-health/plain";
import { duration } from "@runwarden/work-report/internal";
import { clock, inWords, processesInWords, recoveryInWords, waitInWords } from "./words.ts";

export interface Entry {
  readonly at: number;
  readonly kind: "said" | "operation" | "recovery" | "note";
  readonly label: string;
  readonly text?: string | undefined;
  /** How an operation ended. */
  readonly ending?: string;
  readonly failed?: boolean;
}

export interface Lines {
  readonly entries: ReadonlyArray<Entry>;
  /** Where each operation that has not ended is in `entries`. */
  readonly open: ReadonlyMap<string, number>;
}

export const noLines: Lines = { entries: [], open: new Map() };

type Ended = Extract<RunEvent, { type: "operation_ended" }>;

/** Signs of life that say nothing else have no line. */
const lineFor = (event: Exclude<RunEvent, Ended>): Omit<Entry, "at"> | undefined => {
  const note = (label: string, text?: string): Omit<Entry, "at"> => ({ kind: "note", label, text });
  switch (event.type) {
    case "said":
      return { kind: "said", label: "Said", text: event.text };
    case "operation_started":
      return { kind: "operation", label: event.name, text: event.detail };
    case "recovery":
      return { kind: "recovery", label: `Recovery: ${recoveryInWords(event.step)}`, text: event.why };
    case "parked":
      return note(`Waiting for: ${waitInWords(event.reason)}`, event.detail ?? event.peer);
    case "answered": {
      const allowed = event.text === undefined ? "Allowed" : "Answered";
      return note(`${event.decision === "deny" ? "Denied" : allowed} by ${event.by ?? "the owner"}`, event.text);
    }
    case "processes":
      return note(`Its processes: ${processesInWords(event.state)}`);
    case "observer_gap":
      return note(`Nobody was watching for ${duration(event.at - event.from)}`);
    case "clock_set_back":
      return note(`The clock was set back from ${clock(event.from)}`);
    case "ended":
      return note(`${inWords(event.status)}${event.inferred ? " (inferred, not reported)" : ""}`);
    case "heartbeat":
    case "activity":
    case "instruction":
    case "peer":
    case "probe":
      return undefined;
    default:
      return note(inWords(event.type));
  }
};

const endedLine = (started: Entry | undefined, { at, name, detail, failed, exitCode }: Ended): Entry => {
  const tookMs = at - (started?.at ?? at);
  const how = [failed ? "failed" : "done", exitCode && `exit code ${exitCode}`, tookMs >= 1_000 && duration(tookMs)];
  return {
    at: started?.at ?? at,
    kind: "operation",
    label: started?.label ?? name ?? "An operation",
    text: started?.text ?? detail,
    ending: how.filter(Boolean).join(", "),
    failed: failed === true,
  };
};

export const withEvents = (lines: Lines, events: ReadonlyArray<RunEvent>): Lines => {
  if (events.length === 0) return lines;
  const entries = [...lines.entries];
  const open = new Map(lines.open);
  for (const event of events) {
    if (event.type === "operation_ended") {
      const index = open.get(event.id) ?? entries.length;
      entries[index] = endedLine(entries[index], event);
      open.delete(event.id);
      continue;
    }
    if (event.type === "operation_started") open.set(event.id, entries.length);
    const line = lineFor(event);
    if (line) entries.push({ at: event.at, ...line });
  }
  return { entries, open };
};
