/**
 * Format 1 kept a run's place in flags. Such a run is converted as it is read, and stored anew when it next changes, so
 * a long history opens at once, and in a host's own Store too.
 */
import type { Place, Run } from "@runwarden/agent-work";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import type { Collection, Documents } from "../ports/collections.ts";
import type { Store, Stored } from "../ports/store.ts";

interface Flags {
  readonly admitted?: boolean;
  readonly openedBy?: string;
  readonly retired?: boolean;
  readonly outlived?: boolean;
  readonly resting?: boolean;
  readonly awaiting?: ReadonlyArray<string>;
}

type StoredRun = Omit<Run, "place"> & Flags & { readonly place?: Place };

const placeOf = ({ facts, runner, admitted, openedBy, retired, outlived, resting, awaiting }: StoredRun): Place => {
  const awaits = awaiting ?? [];
  const open = isOpen(facts.status);
  if (!open && !facts.inferred) return { type: "ended", unheard: false };
  if (!open && retired) return { type: "retired", outlived: outlived === true, released: false };
  if (!admitted) return { type: "unclaimed", awaits };
  if (!open) return { type: "swept", awaits };
  if (facts.status === "running") return { type: resting ? "waiting" : "driven", awaits };
  const hasClaim = runner !== undefined || openedBy !== undefined;
  return hasClaim ? { type: "starting", awaits, opener: openedBy } : { type: "queued" };
};

const converted = (stored: StoredRun): Run => {
  const { admitted: _a, openedBy: _b, retired: _c, outlived: _d, resting: _e, awaiting: _f, ...kept } = stored;
  return { ...kept, place: placeOf(stored), hasUnlistedNumbers: true };
};

const converters: { readonly [C in Collection]?: (record: Stored<Documents[C]>) => Stored<Documents[C]> } = {
  runs: (record) => (record.document.place ? record : { ...record, document: converted(record.document) }),
};

/** The store, giving every document in today's shape. */
export const readingFormat1 = (store: Store["Service"]): Store["Service"] => ({
  exclusive: store.exclusive,
  now: store.now,
  commit: (changes, scans) => store.commit(changes, scans),
  watch: (listener) => store.watch(listener),
  get: (collection, key) => {
    const convert = converters[collection];
    const found = store.get(collection, key);
    return convert ? Effect.map(found, (record) => record && convert(record)) : found;
  },
  scan: (collection, index, scan) => {
    const convert = converters[collection];
    const found = store.scan(collection, index, scan);
    return convert ? Effect.map(found, (records) => records.map(convert)) : found;
  },
});
