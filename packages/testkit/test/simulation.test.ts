import { simulate } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import { expect, it, vi } from "vitest";

vi.setConfig({ testTimeout: 300_000 });

const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

const holds = async (seed, parts = {}) => {
  const { violation, trace } = await simulate(seed, parts);
  if (!violation) return trace();
  const replay = `npm run simulate -- --seed ${seed}`;
  throw new Error(`Seed ${seed} broke "${violation.invariant}". ${replay}\n${trace().slice(-40).join("\n")}`);
};

it.each(range(1, 20))("keeps every promise in seed %i", (seed) => holds(seed));

it("replays a seed event for event", async () => {
  const [first, again, other] = await Promise.all([holds(7), holds(7), holds(8)]);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

/** A hub of two stands still, with its lease, just after it has recorded the first attempt at a filing. */
const frozenBeforeFiling = () => {
  let struck = false;
  const store = (store) => {
    let thawsAt = 0;
    const thawed = Effect.flatMap(store.now, (now) => (now < thawsAt ? Effect.sleep(thawsAt - now) : Effect.void));
    const commit = Effect.fnUntraced(function* (changes, scans) {
      yield* Effect.andThen(thawed, store.commit(changes, scans));
      if (!struck && !store.exclusive && changes.some(({ document }) => document?.work?.filing && document.attempt)) {
        [struck, thawsAt] = [true, (yield* store.now) + 150_000];
      }
      yield* thawed;
    });
    return { ...store, commit };
  };
  return { store, struck: () => struck };
};

it("files one issue when a hub freezes before it sends and is replaced", async () => {
  let freezes = 0;
  for (let seed = 1; freezes < 3 && seed <= 100; seed++) {
    const { store, struck } = frozenBeforeFiling();
    await holds(seed, { store });
    if (struck()) freezes += 1;
  }
  expect(freezes).toBe(3);
});

const overwriting = (store) => (change) =>
  change.op === "put" && change.collection === "runs"
    ? Effect.map(store.get("runs", change.key), (stored) => ({ ...change, version: stored?.version ?? 0 }))
    : Effect.succeed(change);

const reading = (changed, change) => (store) => ({
  ...store,
  get: (collection, key) =>
    Effect.map(store.get(collection, key), (stored) =>
      stored && collection === changed ? { ...stored, document: change(stored.document) } : stored,
    ),
});

/** Each starts at a seed that catches it, and goes on to the next ones if a change has moved the dice. */
const broken = {
  "a store with no version recheck, so that a slow sweep overwrites an ending": [
    /reported ending of .* was overwritten/,
    5,
    {
      store: (store) => ({
        ...store,
        commit: (changes, scans) =>
          changes.some(({ document }) => document?.event?.inferred && !document.event.outcome)
            ? Effect.forEach(changes, overwriting(store)).pipe(
                Effect.flatMap((fresh) => store.commit(fresh, scans)),
                Effect.delay("1 minute"),
              )
            : store.commit(changes, scans),
      }),
    },
  ],
  "a store that acknowledges before it writes": [
    /was acknowledged, and is not among/,
    21,
    {
      store: (store) => ({
        ...store,
        commit: (changes, scans) =>
          changes.some(({ key }) => key.startsWith("job-"))
            ? Effect.asVoid(Effect.forkDetach(Effect.ignore(store.commit(changes, scans))))
            : store.commit(changes, scans),
      }),
    },
  ],
  "a runner that forgets its journal": [
    /nothing is consumed twice/,
    131,
    {
      spool: (spool) => ({ ...spool, read: () => spool.read().filter(({ collection }) => collection !== "journal") }),
    },
  ],
  "a store that gives every agent leave to recover": [
    /recovery leaves other runs alone/,
    2,
    { store: reading("agents", (agent) => ({ ...agent, recover: true })) },
  ],
  "a store that forgets the steps of recovery": [
    /recovery is bounded/,
    3,
    { store: reading("runs", (run) => ({ ...run, recovery: undefined })) },
  ],
  "a tracker that is retried blindly": [
    /one issue per filing: .* a second time/,
    6,
    {
      tracker: (tracker) => ({
        ...tracker,
        createIssue: (...request) => Effect.retry(tracker.createIssue(...request), { times: 3 }),
      }),
    },
  ],
};

it.each(Object.entries(broken))("catches %s", async (_name, [complaint, from, parts]) => {
  for (const seed of range(from, 300)) {
    const { violation } = await simulate(seed, parts);
    if (complaint.test(`${violation?.invariant}: ${violation?.detail}`)) return;
  }
  throw new Error("No seed caught it.");
});
