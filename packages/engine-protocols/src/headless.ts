/** Reads the output of a command that runs an engine once, such as `codex exec --json`. Only its exit ends its work. */
import type { EngineEvent, Events, TurnEnding } from "./stream/events.ts";
import { phrase } from "./stream/json.ts";
import { makeLineDecoder } from "./stream/json-lines.ts";
import { makeTranslator } from "./translator.ts";

export type HeadlessFormat = "claude" | "codex";

export interface HeadlessWork {
  /** Absent when every turn ended and the last one completed. An exit code of 0 does not undo it. */
  readonly failure?: TurnEnding;
  /** The final reply of each turn. Absent when the output held no turn. */
  readonly answer?: string;
  readonly deniedTools: ReadonlyArray<string>;
}

export interface HeadlessReader {
  readonly read: (piece: string) => Events;
  readonly work: () => HeadlessWork;
}

const flagsFor = { claude: "--output-format stream-json --verbose", codex: "--json" };

/** Nobody can answer such a command, write to it or resume it. */
const passedOn: ReadonlySet<EngineEvent["type"]> = new Set([
  "activity",
  "said",
  "operation_started",
  "operation_ended",
  "limit_wait",
  "usage",
  "session",
]);

/** A command is never run again unasked, so an ending that would be waited out is a failure. */
const failureOf = (ending: TurnEnding | undefined): TurnEnding | undefined => {
  if (ending === undefined) return { status: "failed", outcome: "Its last turn never ended." };
  if (ending.status === "completed") return undefined;
  if (ending.status === "cannot-pay") return ending;
  return { status: "failed", outcome: phrase(`Its last turn ended as ${ending.status}.`, ending.outcome) };
};

export const makeHeadlessReader = (format: HeadlessFormat): HeadlessReader => {
  const linesIn = makeLineDecoder();
  const { received } = makeTranslator(format);
  const open = new Map<string, string>();
  const replies: Array<string> = [];
  const deniedTools: Array<string> = [];
  let began = false;
  let hasLiveWork = false;
  let ending: TurnEnding | undefined;

  /** An operation that stayed open would hide a process that stays after its result. */
  const endOperations = (): Events => {
    const ended = [...open].map(([id, name]): EngineEvent => ({ type: "operation_ended", id, name }));
    open.clear();
    return ended;
  };

  const take = (event: EngineEvent): Events => {
    if (event.type === "turn_started") {
      began = true;
      ending = undefined;
    }
    if (event.type === "live_work") hasLiveWork = event.names.length > 0;
    if (event.type === "operation_started") open.set(event.id, event.name);
    if (event.type === "operation_ended" && !open.delete(event.id)) return [];
    if (event.type !== "turn_ended") return passedOn.has(event.type) ? [event] : [];
    ending = event.ending;
    deniedTools.push(...(event.deniedTools ?? []));
    if (ending.status === "completed") replies.push(ending.outcome);
    return hasLiveWork ? [] : endOperations();
  };

  const work = (): HeadlessWork => {
    const noTurn = `It printed no turn of ${format}, which needs ${flagsFor[format]} for that.`;
    if (!began) return { failure: { status: "failed", outcome: noTurn }, deniedTools };
    return { failure: failureOf(ending), answer: replies.join("\n\n"), deniedTools };
  };

  return {
    read: (piece) =>
      linesIn(piece).flatMap((line) => (line === "oversized" ? [{ type: "activity" }] : received(line).flatMap(take))),
    work,
  };
};
