export interface SpoolRecord {
  readonly collection: string;
  readonly key: string;
  /** JSON text. */
  readonly value: string;
}

/** A record to put, or without a value, one to delete. */
export type SpoolChange = Omit<SpoolRecord, "value"> & { readonly value: string | undefined };

/** What a runner keeps across its own restarts. Only one runner may use a spool at a time. */
export interface Spool {
  /** Every record, in the order in which their keys were first put. Called once, at the start. */
  readonly read: () => Iterable<SpoolRecord>;
  /** Durable when it returns. If it throws, nothing was applied. */
  readonly write: (changes: ReadonlyArray<SpoolChange>) => void;
}

/** Outlives a runner, but not the process. */
export const makeMemorySpool = (): Spool => {
  const records = new Map<string, SpoolRecord>();
  return {
    read: () => [...records.values()],
    write: (changes) => {
      for (const { collection, key, value } of changes) {
        if (value === undefined) records.delete(`${collection}/${key}`);
        else records.set(`${collection}/${key}`, { collection, key, value });
      }
    },
  };
};
