/** What became of each message that may have been written, so that a repeated command writes nothing twice. */
import type { Report } from "@runwarden/protocol";
import { CommandResult } from "@runwarden/protocol/internal";
import * as Schema from "effect/Schema";
import type { Records } from "./records.ts";

const Entry = Schema.Struct({
  agent: Schema.String,
  round: Schema.Int,
  result: CommandResult,
  /** The hub is owed a receipt, or word that none will come. */
  unconfirmed: Schema.Boolean,
  /** Why a hook kept it from the model. */
  blocked: Schema.optionalKey(Schema.String),
  /** The run that the message went into. */
  run: Schema.optionalKey(Schema.String),
  /** The backlog's count of restores when it was written. A spool of format 1 has neither this nor `run`. */
  restores: Schema.optionalKey(Schema.Int),
});
export type JournalEntry = typeof Entry.Type;

export interface Journal {
  readonly entry: (id: string) => JournalEntry | undefined;
  /** Undefined when nothing of this round was written. */
  readonly answer: (id: string, round: number) => CommandResult | undefined;
  /** Undefined forgets the message. */
  readonly record: (id: string, entry: JournalEntry | undefined) => void;
  readonly receipt: (agent: string, id: string, state: "accepted" | "consumed" | "dropped") => void;
  /** A hook kept the message from the model. The entry stays, so that only a new round writes it again. */
  readonly block: (agent: string, id: string, why: string) => void;
  /** Tells the hub that no receipt can come for the unconfirmed messages that match. */
  readonly doubt: (matches: (id: string, agent: string) => boolean) => void;
}

/** A hub asks about a message only until it has an answer, so the oldest entries are long out of use. */
export const journalCapacity = 10_000;

export const openJournal = (records: Records, report: (report: Report) => void): Journal => {
  const entries = records.collection("journal", Entry);
  const unconfirmed = new Set([...entries.all].flatMap(([id, entry]) => (entry.unconfirmed ? [id] : [])));
  /** Kept, because a new iterator would first step over every entry that was removed. */
  let oldestFirst: Iterator<string, undefined> | undefined;

  const doubt: Journal["doubt"] = (matches) => {
    for (const id of unconfirmed) {
      const entry = entries.all.get(id);
      if (!entry || !matches(id, entry.agent)) continue;
      record(id, { ...entry, unconfirmed: false });
      report({ type: "receipt", message: id, state: "doubted" });
    }
  };

  const record: Journal["record"] = (id, entry) => {
    if (entry?.unconfirmed) unconfirmed.add(id);
    else unconfirmed.delete(id);
    if (!entry) {
      entries.remove(id);
      return;
    }
    if (entries.all.size >= journalCapacity && !entries.all.has(id)) {
      oldestFirst ??= entries.all.keys();
      const oldest = oldestFirst.next().value ?? "";
      doubt((other) => other === oldest);
      entries.remove(oldest);
    }
    entries.put(id, entry);
  };

  const receipt: Journal["receipt"] = (agent, id, state) => {
    const entry = entries.all.get(id);
    const attempts = entry?.result.attempts ?? [];
    const last = attempts.at(-1);
    if (entry?.agent !== agent || entry.blocked !== undefined) return;
    if (!last || last.result === "consumed" || last.result === state) return;
    report({ type: "receipt", message: id, state });
    if (state === "dropped") return record(id, undefined);
    record(id, {
      ...entry,
      unconfirmed: state === "accepted",
      result: {
        outcome: "done",
        confirms: true,
        attempts: [...attempts.slice(0, -1), { tier: last.tier, result: state }],
      },
    });
  };

  const block: Journal["block"] = (agent, id, why) => {
    const entry = entries.all.get(id);
    if (entry?.agent !== agent || entry.blocked !== undefined) return;
    report({ type: "receipt", message: id, state: "blocked", why });
    record(id, { ...entry, unconfirmed: false, blocked: why });
  };

  return {
    entry: (id) => entries.all.get(id),
    answer: (id, round) => {
      const entry = entries.all.get(id);
      return entry && entry.round >= round ? entry.result : undefined;
    },
    record,
    receipt,
    block,
    doubt,
  };
};
