import type { Index, Scan, Stored } from "@runwarden/supervisor";

export interface Entry<Document> {
  readonly stored: Stored<Document>;
  readonly columns: Readonly<Record<string, string | number | null>>;
}

export interface OrderedIndex<Document> {
  readonly replace: (before: Entry<Document> | undefined, after: Entry<Document> | undefined) => void;
  readonly scan: (scan: Scan) => ReadonlyArray<Stored<Document>>;
}

/** How many leading items satisfy `holds`, which must hold for a prefix only. */
const prefixLength = <A>(items: ReadonlyArray<A>, holds: (item: A) => boolean): number => {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
};

/** One sorted array for each value of the `match` column, so that a scan costs only what it returns. */
export const orderedIndex = <Document>({ where, match, order }: Index): OrderedIndex<Document> => {
  const groups = new Map<unknown, Array<Entry<Document>>>();
  const required = [where, match, order].filter((column) => column !== undefined);
  const belongs = (entry: Entry<Document>): boolean => required.every((column) => entry.columns[column] !== null);
  const rank = (entry: Entry<Document>): number => (order === undefined ? 0 : Number(entry.columns[order]));

  const splice = (entry: Entry<Document>, action: "add" | "remove"): void => {
    const name = match === undefined ? undefined : entry.columns[match];
    const group = groups.get(name) ?? [];
    const at = prefixLength(
      group,
      (other) => (rank(other) - rank(entry) || other.stored.position - entry.stored.position) < 0,
    );
    if (action === "add") group.splice(at, 0, entry);
    else group.splice(at, 1);
    if (group.length === 0) groups.delete(name);
    else groups.set(name, group);
  };

  return {
    replace: (before, after) => {
      if (before !== undefined && belongs(before)) splice(before, "remove");
      if (after !== undefined && belongs(after)) splice(after, "add");
    },
    scan: ({ match: name, upTo, after, descending = false, limit = Infinity }) => {
      const group = groups.get(match === undefined ? undefined : name) ?? [];
      let start = 0;
      let end = group.length;
      if (order !== undefined) {
        if (upTo !== undefined) end = prefixLength(group, (entry) => rank(entry) <= upTo);
      } else if (after !== undefined) {
        if (descending) end = prefixLength(group, (entry) => entry.stored.position < after);
        else start = prefixLength(group, (entry) => entry.stored.position <= after);
      }
      const found = descending
        ? group.slice(Math.max(start, end - limit), end).reverse()
        : group.slice(start, Math.min(end, start + limit));
      return found.map((entry) => entry.stored);
    },
  };
};
