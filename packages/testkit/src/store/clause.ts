/** What the clauses of the Store contract are written with. */
import type { Change, Conflict, Documents, Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Equal from "effect/Equal";
import type * as Scope from "effect/Scope";

/** Named for the behaviour that each demands of an empty store. A clause throws when the store falls short. */
export type Clauses = Readonly<
  Record<string, (store: Store["Service"]) => Generator<Effect.Effect<unknown, unknown, Scope.Scope>, void, never>>
>;

export const same = (what: string, actual: unknown, expected: unknown): void => {
  if (Equal.equals(actual, expected)) return;
  throw new Error(`${what}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
};

export const note = (text: string, agent = "ada"): Documents["feedback"] => ({ id: "n", agent, text, createdAt: 1 });

export const put = (key: string, version: number, text = key, agent = "ada"): Change => ({
  op: "put",
  collection: "feedback",
  key,
  version,
  document: note(text, agent),
});

export const append = (key: string): Change => ({ op: "append", collection: "feedback", key, document: note(key) });

export const remove = (key: string, version: number): Change => ({
  op: "delete",
  collection: "feedback",
  key,
  version,
});

export const check = (key: string, version: number): Change => ({ op: "check", collection: "feedback", key, version });

/** Open unless it has an `endedAt`. */
export const run = (key: string, version: number, endedAt?: number, agent?: string): Change => ({
  op: "put",
  collection: "runs",
  key,
  version,
  document: {
    id: key,
    kind: "coding",
    createdAt: 1,
    logged: 0,
    place: { type: "unclaimed", awaits: [] },
    agent,
    facts: { status: endedAt === undefined ? "running" : "completed", startedAt: 1, endedAt },
  },
});

export const versionOf = (store: Store["Service"], key: string): Effect.Effect<number, StoreError> =>
  Effect.map(store.get("feedback", key), (stored) => stored?.version ?? 0);

export const texts = (store: Store["Service"]): Effect.Effect<ReadonlyArray<string>, StoreError> =>
  Effect.map(store.scan("feedback", "all"), (found) => found.map((stored) => stored.document.text));

export const outcome = (commit: Effect.Effect<void, Conflict | StoreError>): Effect.Effect<string> =>
  Effect.match(commit, {
    onSuccess: () => "stored",
    onFailure: (error) => (error._tag === "Conflict" ? `conflict on ${error.collection} ${error.key}` : "error"),
  });

export const together = (
  store: Store["Service"],
  sets: ReadonlyArray<ReadonlyArray<Change>>,
): Effect.Effect<ReadonlyArray<string>> =>
  Effect.forEach(sets, (changes) => outcome(store.commit(changes)), { concurrency: "unbounded" });
