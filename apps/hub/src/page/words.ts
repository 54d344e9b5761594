/** The hub's codes, numbers and times, in words. A code that is newer than this page still reads as words. */
import type { HealthReason, ProbeResult, ProcessState, RecoveryStepName } from "@runwarden/run-health/plain";
import { duration } from "@runwarden/work-report/internal";
import type { Caveat } from "@runwarden/work-report/plain";
import { type Card, hubNow } from "./state.ts";

const wordsFor = <Code extends string>(table: Record<Code, string>): ((code: string) => string) => {
  const known = new Map<string, string>(Object.entries(table));
  return (code) => known.get(code) ?? code.replace(/[_-]+/g, " ").replace(/^./, (first) => first.toUpperCase());
};

export const inWords = wordsFor({});

export const causeInWords = wordsFor({
  stalled: "Stalled",
  person: "Waiting for you",
  unreadable: "Cannot be read",
  unreachable: "Cannot be reached",
  cancel_unconfirmed: "Cancel not confirmed",
  cancel_refused: "Cancel refused",
  distant_deadline: "Long wait ahead",
  long_park: "Waiting too long",
  long_queue: "Queued too long",
  repeating: "Repeating itself",
  long_quiet: "Nothing to show",
  resume_failed: "Cannot resume",
  outlived: "Given up, still running",
  restored: "Held since a restore",
  stopped: "Recovery gave up",
  wait_cycle: "Waiting in a circle",
  cannot_pay: "Account cannot pay",
  failing: "Keeps failing",
  over_budget: "Over its budget",
  ping_pong: "Endless exchange",
  filing_pending: "Issue not filed yet",
  filing_consent: "Needs consent",
  filing_failed: "Issue not filed",
  command_held: "Order not taken",
});

export const reasonInWords = wordsFor<HealthReason | "presumed_ended">({
  alive: "It showed signs of life",
  queued: "It was queued",
  parked: "It waited on purpose",
  park_overdue: "Its wait was overdue",
  silent: "No sign of life for too long",
  no_activity: "Alive, but no activity for too long",
  engine_absent: "Its engine was gone",
  probe_failed: "A look at it failed",
  observer_gap: "Nobody was watching, or it had not been heard since",
  presumed_ended: "It was given up for lost",
  closed: "It ended",
  clock_behind: "The clock was behind its last sign of life",
  unreadable_time: "One of its times could not be read",
  no_stamp: "It had no usable time",
  unrecognised_status: "Its status was not recognised",
});

export const waitInWords = wordsFor({
  human: "A person's answer",
  lead: "Its lead's answer",
  peer: "Another run",
  engine_auth: "A person to sign in",
  engine_limit: "A usage limit to reset",
  platform_interrupt: "A platform interruption to pass",
});

export const probeInWords = wordsFor<ProbeResult>({
  working: "Its engine was working",
  idle: "Its engine was idle",
  absent: "Its engine was gone",
  error: "The look failed",
  offline: "Its runner was offline",
});

export const processesInWords = wordsFor<ProcessState>({
  computing: "Computing",
  io: "Reading or writing",
  "waiting-for-input": "Waiting for input",
  asleep: "Asleep",
  unknown: "Could not be seen",
});

export const recoveryInWords = wordsFor<RecoveryStepName>({
  tell_lead: "Told its lead",
  nudge: "Nudged it",
  interrupt: "Interrupted it, and told it to go on",
  restart: "Restarted its engine",
  resume: "Resumed it",
  stop: "Stopped it",
});

export const caveatInWords = wordsFor<Caveat>({
  no_changes: "It changed nothing",
  uncommitted: "It left work uncommitted",
  no_tool_used: "It used no tool",
  denied_tools: "It was denied a tool",
  left_running: "It left a process running",
  empty_answer: "It gave no answer",
  ends_with_question: "It ended with a question",
  delegations_open: "It left delegated work open",
  shared_folder: "It shared its folder with another run",
});

export const count = (amount: number): string => amount.toLocaleString("en");

export const counted = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const dollars = (amount: number): string =>
  amount.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: amount < 1 ? 4 : 2 });

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", dateStyle: "medium" });

/** A reporter may have stored a time that no date can hold. */
export const clock = (at: number): string => {
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return "an unreadable time";
  return (date.toDateString() === new Date().toDateString() ? timeOfDay : dayAndTime).format(date);
};

export const since = (at: number): string => duration(hubNow() - at);

export const facts = (...parts: Array<string | false | null | undefined>): string => parts.filter(Boolean).join(" · ");

/** A full stop inside a quotation ends no sentence of ours, unless the quotation ends with it. */
const FIRST_SENTENCE = /^(?:“[^”]*”|[^“])*?(?=\.(?: [A-Z]|$)|(?<=[.!?]”) [A-Z])/;

/** A report's first sentence, or an outcome, without an opening word that a badge beside it already says. */
export const gist = ({ outcome, report }: Card): string =>
  (outcome ?? FIRST_SENTENCE.exec(report)?.[0] ?? report).replace(
    /^\w+(?:, not stalled)?[:,.] (.)/,
    (_, first: string) => first.toUpperCase(),
  );

/** Whether every word of the filter is somewhere in the texts. */
export const matches = (filter: string, ...texts: Array<string | false | null | undefined>): boolean => {
  const wanted = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const text = wanted.length > 0 ? facts(...texts).toLowerCase() : "";
  return wanted.every((word) => text.includes(word));
};
