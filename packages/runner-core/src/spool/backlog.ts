/**
 * Reports that the hub has not acknowledged. A report gets its number only when it is first sent: until then it can
 * be thinned away, and the numbers still have no holes.
 */
import { limits, Report } from "@runwarden/protocol";
import type { SpooledReport } from "@runwarden/protocol/internal";
import * as Schema from "effect/Schema";
import type { Records } from "./records.ts";
import { thin } from "./thin.ts";

export interface Backlog {
  readonly append: (report: Report, at: number) => void;
  /** The oldest reports that fit one frame. Flush before sending them, or a crash could reuse their numbers. */
  readonly nextFrame: (now: number) => ReadonlyArray<SpooledReport>;
  /**
   * The hub has everything up to `seq`, and expects the number after it. That holds too when `seq` is not a number that
   * this spool expected, because one of the two was restored from a backup: what is still here is numbered on from it.
   */
  readonly acknowledge: (seq: number) => void;
  /** How often a hub has had fewer reports than it once acknowledged. */
  readonly restores: () => number;
  /** No report that has been made so far will have a higher number. */
  readonly newestSeq: () => number;
  readonly isEmpty: () => boolean;
  readonly runs: () => ReadonlyArray<string>;
}

const Stamped = Schema.Struct({ at: Schema.Finite, report: Report });
/** The oldest `numbered` reports have the numbers that follow `acked`. */
const Cursor = Schema.Struct({ acked: Schema.Int, numbered: Schema.Int, restores: Schema.optionalKey(Schema.Int) });
const isReport = Schema.is(Report);
const thinFrom = 256;
/** A UTF-16 unit takes at most three bytes, and the rest is left for the envelope. */
const frameCharacters = limits.frameBytes / 4;

export const openBacklog = (records: Records): Backlog => {
  const reports = records.collection("reports", Stamped);
  const cursors = records.collection("cursor", Cursor);
  const cursor = (): typeof Cursor.Type => cursors.all.get("hub") ?? { acked: 0, numbered: 0 };
  let lastKey = Number([...reports.all.keys()].at(-1) ?? 0);
  let thinAt = thinFrom;

  const thinUnsent = (): void => {
    const unsent = [...reports.all].slice(cursor().numbered);
    const kept = thin(unsent.map(([, entry]) => entry));
    unsent.forEach(([key, entry], index) => {
      const next = kept[index];
      if (next === undefined) reports.remove(key);
      else if (next !== entry) reports.put(key, next);
    });
    thinAt = Math.max(thinFrom, reports.all.size * 2);
  };

  return {
    append: (report, at) => {
      // One report that the hub cannot decode would close every connection that replays it.
      if (!isReport(report)) return;
      lastKey += 1;
      reports.put(String(lastKey), { at, report });
      if (reports.all.size >= thinAt) thinUnsent();
    },
    nextFrame: (now) => {
      const { acked, numbered } = cursor();
      const frame: Array<SpooledReport> = [];
      let characters = 0;
      for (const { at, report } of reports.all.values()) {
        characters += JSON.stringify(report).length;
        if (frame.length === limits.reportsPerFrame || (frame.length > 0 && characters > frameCharacters)) break;
        frame.push({ seq: acked + frame.length + 1, ageMs: Math.max(0, now - at), report });
      }
      if (frame.length > numbered) cursors.put("hub", { ...cursor(), numbered: frame.length });
      return frame;
    },
    acknowledge: (seq) => {
      const { acked, numbered, restores = 0 } = cursor();
      if (seq === acked) return;
      const stored = Math.min(numbered, Math.max(0, seq - acked));
      for (const key of [...reports.all.keys()].slice(0, stored)) reports.remove(key);
      cursors.put("hub", { acked: seq, numbered: numbered - stored, restores: seq < acked ? restores + 1 : restores });
      if (reports.all.size === 0) thinAt = thinFrom;
    },
    restores: () => cursor().restores ?? 0,
    newestSeq: () => cursor().acked + reports.all.size,
    isEmpty: () => reports.all.size === 0,
    runs: () => [...reports.all.values()].flatMap(({ report }) => ("run" in report ? (report.run ?? []) : [])),
  };
};
