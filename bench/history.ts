import { join } from "node:path";
import * as Effect from "effect/Effect";
import { createWarden, type Warden } from "runwarden";
import { applyRunEvent } from "runwarden/run-health/plain";
import { layer } from "runwarden/store/sqlite";
import { type Change, Store } from "runwarden/supervisor";
import { elapsedMs, inLoops, type Row, type Side, scratchFolder } from "./row.ts";

const batch = 1_000;

/** Written straight to the Store, since reporting a million runs would take minutes. */
const storeEndedRuns = (path: string, count: number): Promise<void> =>
  Effect.gen(function* () {
    const store = yield* Store;
    const at = yield* store.now;
    const facts = applyRunEvent(undefined, { type: "ended", at, status: "completed", outcome: "Done." });
    for (let first = 0; first < count; first += batch) {
      const changes = Array.from({ length: batch }, (_, n): Change => {
        const id = `ended-${first + n}`;
        const document = { id, kind: "run", agent: `agent-${n}`, facts, createdAt: at, logged: 0 };
        return { op: "put", collection: "runs", key: id, version: 0, document };
      });
      yield* store.commit(changes);
    }
  }).pipe(Effect.provide(layer({ path })), Effect.runPromise);

const hubWith = async (resources: AsyncDisposableStack, open: number, ended: number): Promise<Warden> => {
  const db = join(scratchFolder(resources), "hub.db");
  await storeEndedRuns(db, ended);
  const warden = resources.use(await createWarden({ db }));
  for (let first = 0; first < open; first += batch) {
    const about = { source: "bench", seq: 1, title: "Fix the login page", event: { type: "started" } } as const;
    await warden.report(Array.from({ length: batch }, (_, n) => ({ run: `open-${first + n}`, ...about })));
  }
  return warden;
};

const timed =
  (times: number, work: () => Promise<unknown>): Side =>
  async () =>
    (await elapsedMs(() => inLoops(1, times, work))) / times;

const statusAndSweep = (warden: Warden): Side => timed(10, () => warden.status().then(warden.sweep));

export const historyRows: ReadonlyArray<Row> = [
  {
    work: "Status of 1,000 open runs and one sweep, with 1,000,000 ended runs",
    against: "with none",
    measures: "cost",
    unit: "ms",
    target: 1.2,
    setUp: async (resources) => [
      statusAndSweep(await hubWith(resources, 1_000, 1_000_000)),
      statusAndSweep(await hubWith(resources, 1_000, 0)),
    ],
  },
  {
    work: "Status of 10,000 open runs",
    against: "of 1,000",
    measures: "cost",
    unit: "ms",
    target: 12,
    setUp: async (resources) => {
      const [large, small] = [await hubWith(resources, 10_000, 0), await hubWith(resources, 1_000, 0)];
      return [timed(3, () => large.status()), timed(30, () => small.status())];
    },
  },
];
