import type { StoredMark } from "@runwarden/work-report/plain/overview";

export interface MarkChanges {
  /** New episodes: store them, and tell a person. */
  readonly raise: ReadonlyArray<StoredMark>;
  /** Known episodes whose words or remedy changed: store them, and tell nobody. */
  readonly update: ReadonlyArray<StoredMark>;
  /** Stored marks, dismissed or not, whose cause is gone: delete them. */
  readonly clear: ReadonlyArray<StoredMark>;
}

const SHOWN = ["agent", "message", "action", "remedy"] as const;

/** What to write so that `stored` matches `wanted`. A dismissed mark stays stored, which is what keeps it dismissed. */
export const reconcileMarks = (
  stored: ReadonlyArray<StoredMark>,
  wanted: ReadonlyArray<Omit<StoredMark, "since" | "dismissedAt">>,
  now: number,
): MarkChanges => {
  const known = new Map(stored.map((mark) => [mark.key, mark]));
  const current = new Map(wanted.map((mark) => [mark.key, mark]));
  const raise: Array<StoredMark> = [];
  const update: Array<StoredMark> = [];
  for (const mark of current.values()) {
    const before = known.get(mark.key);
    if (!before) raise.push({ ...mark, since: now, dismissedAt: null });
    else if (SHOWN.some((field) => before[field] !== mark[field])) update.push({ ...before, ...mark });
  }
  return { raise, update, clear: stored.filter((mark) => !current.has(mark.key)) };
};
