/** The record of what an agent says and does: masked, bounded and in order, and counted for the run's evidence. */
import { limits } from "@runwarden/protocol";
import { keepEnds } from "@runwarden/work-report/internal";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import { withReply } from "../spool/results.ts";
import { bothEnds, identifier } from "../wording.ts";
import { type EventOf, type RunState, reportEvent, reportUnlogged } from "./run-state.ts";

const reportEveryMs = 2_000;
/** A program can print thousands of lines a second. Past this many in one period, words share an event. */
const saidPerBurst = 20;
const namesKept = 100;
const openOperationsKept = 1_000;

const isRecent = (at: number, now: number): boolean => Math.abs(now - at) < reportEveryMs;

const nameOf = (text: string): string => cleanText(text, limits.titleCharacters);

export const logActivity = (run: RunState, { fingerprint, label }: EventOf<"activity">, now: number): void => {
  if (isRecent(run.log.activityAt, now) && !fingerprint) return;
  run.log.activityAt = now;
  reportEvent(run, {
    type: "activity",
    ...(fingerprint ? { fingerprint: identifier(fingerprint) } : {}),
    ...(label ? { label: nameOf(label) } : {}),
  });
};

export const logSaid = (run: RunState, raw: string, now: number): void => {
  const { log } = run;
  const text = bothEnds(raw, limits.noteCharacters);
  if (text === "") {
    logActivity(run, { type: "activity" }, now);
    return;
  }
  log.unsaid = text;
  log.activityAt = now;
  if (!isRecent(log.burst.since, now)) log.burst = { since: now, count: 0 };
  log.burst.count += 1;
  if (log.burst.count <= saidPerBurst) reportEvent(run, { type: "said", text });
  else log.unlogged = keepEnds(log.unlogged === undefined ? text : `${log.unlogged}\n${text}`, limits.noteCharacters);
};

/** Reports the words that have waited long enough. Returns how long the rest must wait, if there are any. */
export const sayWhatIsDue = (run: RunState, now: number): number | undefined => {
  const { log } = run;
  if (!isRecent(log.burst.since, now)) reportUnlogged(run);
  if (log.unsaid !== undefined && !isRecent(log.progressAt, now)) {
    run.report({ type: "progress", run: run.id, text: cleanText(log.unsaid, limits.progressCharacters) });
    log.unsaid = undefined;
    log.progressAt = now;
  }
  if (log.unsaid !== undefined) return log.progressAt + reportEveryMs - now;
  return log.unlogged === undefined ? undefined : log.burst.since + reportEveryMs - now;
};

/** An empty reply is reported too, or the hub would take the outcome's notes for the answer. */
export const logReply = (run: RunState, raw: string): void => {
  const reply = { turn: run.instructions, text: toBody(raw).text };
  run.report({ type: "reply", run: run.id, ...reply });
  run.remember({ replies: withReply(run.result().replies, reply) });
};

export const logSession = (run: RunState, raw: string): void => {
  const id = nameOf(raw);
  if (id === run.result().session) return;
  run.report({ type: "session", run: run.id, id });
  run.remember({ session: id });
};

/** A denial is an operation's name, or that and its detail, as in "Bash: rm x". */
const toolIn = (denial: string): string => denial.split(": ", 1)[0] ?? denial;

/** The fuller form of a denial takes the place of the bare name. */
export const logDenial = ({ log: { deniedTools } }: RunState, tool: string): void => {
  const denial = nameOf(tool);
  if ([...deniedTools].some((known) => toolIn(known) === denial)) return;
  deniedTools.delete(toolIn(denial));
  if (deniedTools.size < namesKept) deniedTools.add(denial);
};

export const logOperationStart = (run: RunState, event: EventOf<"operation_started">): void => {
  const { log } = run;
  const { budgetMs, command = false } = event;
  const [id, name] = [identifier(event.id), nameOf(event.name)];
  if (!log.operations.has(id)) {
    log.toolCalls += 1;
    if (command) log.commandsRun += 1;
    if (log.operations.size < openOperationsKept) log.operations.set(id, { name, command });
  }
  const detail = bothEnds(event.detail ?? "", limits.noteCharacters);
  const budget = budgetMs !== undefined && Number.isFinite(budgetMs) && budgetMs >= 0 ? { budgetMs } : {};
  reportEvent(run, { type: "operation_started", id, name, ...budget, ...(detail ? { detail } : {}) });
};

/** As an event or evidence holds it. One that the hub could not decode would lose the whole report. */
export const exitCodeField = (exitCode: number | undefined): { readonly exitCode?: number } =>
  exitCode !== undefined && Number.isSafeInteger(exitCode) ? { exitCode } : {};

export const logOperationEnd = (run: RunState, event: EventOf<"operation_ended">): void => {
  const { log } = run;
  const [id, name] = [identifier(event.id), nameOf(event.name)];
  const started = log.operations.get(id);
  const failed = Boolean(event.failed || event.denied || event.exitCode);
  log.operations.delete(id);
  if (event.denied) logDenial(run, name);
  if (started && event.denied) {
    log.deniedCalls += 1;
    if (started.command) log.commandsRun -= 1;
  } else if (started && failed) {
    if (started.command) log.commandsFailed += 1;
    const mayBeDenial = event.exitCode === undefined && log.failedCalls.size < namesKept;
    if (mayBeDenial) log.failedCalls.set(name, (log.failedCalls.get(name) ?? 0) + 1);
  }
  reportEvent(run, { type: "operation_ended", id, name, ...(failed && { failed }), ...exitCodeField(event.exitCode) });
};

/** For a run that goes on after the turn or the process that had them open. Their budgets would hide a later stall. */
export const abandonOperations = (run: RunState): void => {
  for (const [id, { name }] of run.log.operations) reportEvent(run, { type: "operation_ended", id, name });
  run.log.operations.clear();
};

/** An engine that marks no call as denied is judged by the names that the turn's end lists. */
export const wasEveryCallDenied = ({ log, result }: RunState): boolean => {
  if (log.toolCalls === 0 || result().evidence?.toolCalls) return false;
  const names = new Set([...log.deniedTools].map(toolIn));
  const deniedByName = [...names].reduce((sum, name) => sum + (log.failedCalls.get(name) ?? 0), 0);
  return (log.deniedCalls || deniedByName) === log.toolCalls;
};
