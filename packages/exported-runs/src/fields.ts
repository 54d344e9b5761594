import type { Health, ProbeResult, RunFacts } from "@runwarden/run-health/plain";
import { isBlank, Refusal, shown } from "./refusal.ts";
import { readTime } from "./time.ts";

/** Reads a value that is not blank. */
type Reader<A> = (value: unknown, assumeUtc: boolean) => A;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const refuse = (value: unknown, wanted: string): never => {
  throw new Refusal(`${shown(value)} is not ${wanted}. Correct it, or leave the key out.`);
};

export const text = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value).trim() : refuse(value, "text");

const word = (value: unknown): string => text(value).toLowerCase();

const oneOf =
  <A extends string>(...words: ReadonlyArray<A>): Reader<A> =>
  (value) =>
    words.find((known) => known === word(value)) ?? refuse(value, `one of ${words.join(", ")}`);

const amount = (value: unknown): number => {
  const number = Number(text(value));
  return Number.isFinite(number) && number >= 0 ? number : refuse(value, "a number of 0 or more");
};

const isTrue = (value: unknown): boolean => /^(true|t|1)$/i.test(String(value));

const flag = (value: unknown): boolean => {
  if (isTrue(value)) return true;
  return /^(false|f|0)$/i.test(String(value)) ? false : refuse(value, "true or false");
};

const stamp: Reader<number> = (value, assumeUtc) => readTime(value, assumeUtc) ?? refuse(value, "a time");

const object = (value: unknown): Record<string, unknown> => (isObject(value) ? value : refuse(value, "an object"));

/** A table, and SQLite's JSON, hold a JSON column as text. */
const parsed = (value: unknown): unknown => {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
};

const listOf =
  <A>(read: Reader<A>): Reader<ReadonlyArray<A>> =>
  (value, assumeUtc) => {
    const list = parsed(value);
    return Array.isArray(list) ? list.map((item) => read(item, assumeUtc)) : refuse(value, "a list");
  };

/** Facts that no verdict depends on. A host's own column may have such a name and hold anything. */
const unread = (): null => null;

/** How each fact is read from an export. */
export const fields: { readonly [Key in Exclude<keyof RunFacts, "status">]: Reader<RunFacts[Key]> } = {
  startedAt: readTime,
  lastAliveAt: readTime,
  lastProgressAt: readTime,
  waitingReason: word,
  waitingUntil: readTime,
  waitingSince: readTime,
  cancelRequestedAt: readTime,
  peerHealth: oneOf<Health>("working", "waiting", "stalled", "unknown", "ended"),
  peerSince: readTime,
  streams: flag,
  heartbeats: flag,
  lastActivityAt: readTime,
  repeats: amount,
  stretches: listOf(amount),
  actions: listOf((value) => {
    const { fingerprint, label } = object(value);
    return { fingerprint: text(fingerprint), ...(!isBlank(label) && { label: text(label) }) };
  }),
  probe: oneOf<ProbeResult>("working", "idle", "absent", "error", "offline"),
  probedAt: readTime,
  reopened: flag,
  absences: listOf(stamp),
  gaps: listOf((value, assumeUtc) => {
    const { from, to, watchedMs } = object(value);
    return {
      from: stamp(from, assumeUtc),
      to: stamp(to, assumeUtc),
      ...(!isBlank(watchedMs) && { watchedMs: amount(watchedMs) }),
    };
  }),
  operations: listOf((value, assumeUtc) => {
    const { id, name, detail, budgetMs, since, spentMs } = object(value);
    return {
      id: text(id),
      name: text(name),
      ...(!isBlank(detail) && { detail: text(detail) }),
      budgetMs: isBlank(budgetMs) ? null : amount(budgetMs),
      since: stamp(since, assumeUtc),
      spentMs: amount(spentMs),
    };
  }),
  waitingDetail: (value) => (typeof value === "string" ? value : null),
  waitingPeer: (value) => (typeof value === "string" ? value : null),
  outcome: (value) => (typeof value === "string" ? value : null),
  inferred: isTrue,
  waitingIds: unread,
  instruction: unread,
  fingerprint: unread,
  lastAction: unread,
  processes: unread,
  processesAt: unread,
  recoveries: unread,
  endedAt: unread,
  outOfOrder: unread,
  clockSetBackAt: unread,
  unreadableTime: unread,
};
