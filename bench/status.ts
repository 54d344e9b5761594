/** What a question costs a large hub, against what it costs a small one. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { createWarden, type Warden } from "runwarden";
import { applyRunEvent } from "runwarden/run-health/plain";
import { layer } from "runwarden/store/sqlite";
import { type Change, Store } from "runwarden/supervisor";
import { elapsedMs, inLoops, type Row, type Side, scratchFolder } from "./row.ts";

const batch = 1_000;
const failedRuns = 100;
const runsPerAgent = 10;

/** Written straight to the Store, since reporting a million runs would take minutes. The failures are spread evenly. */
const storeEndedRuns = (path: string, count: number): Promise<void> =>
  Effect.gen(function* () {
    const store = yield* Store;
    const now = yield* store.now;
    const ended = (n: number): Change => {
      const [id, at] = [`ended-${n}`, now - count + n];
      const status = n % (count / failedRuns) === 0 ? "failed" : "completed";
      const facts = applyRunEvent(undefined, { type: "ended", at, status, outcome: "Done." });
      const document = { id, kind: "run", agent: `agent-${n % 1_000}`, facts, createdAt: at, logged: 0 };
      return { op: "put", collection: "runs", key: id, version: 0, document };
    };
    for (let first = 0; first < count; first += batch) {
      yield* store.commit(Array.from({ length: batch }, (_, n) => ended(first + n)));
    }
  }).pipe(Effect.provide(layer({ path })), Effect.runPromise);

const hubWithHistory = async (resources: AsyncDisposableStack, ended: number): Promise<Warden> => {
  const db = join(scratchFolder(resources), "hub.db");
  await storeEndedRuns(db, ended);
  return resources.use(await createWarden({ db }));
};

const addAgents = (warden: Warden, count: number): Promise<unknown> =>
  inLoops(count, 1, (n) => warden.putAgent({ agent: `agent-${n}`, engine: "claude", runner: "away" }));

/** Each of the agents has as many open runs in a large hub as in a small one. */
const hubWith = async (resources: AsyncDisposableStack, open: number, ended: number): Promise<Warden> => {
  const warden = await hubWithHistory(resources, ended);
  const agents = open / runsPerAgent;
  await addAgents(warden, agents);
  const about = { source: "bench", seq: 1, title: "Fix the login page", event: { type: "started" } } as const;
  const events = Array.from({ length: open }, (_, n) => ({ run: `open-${n}`, agent: `agent-${n % agents}`, ...about }));
  for (let first = 0; first < open; first += batch) await warden.report(events.slice(first, first + batch));
  return warden;
};

/** No runner offers the recipients, so all 1,000 messages wait. */
const hubWithMessages = async (resources: AsyncDisposableStack, characters: number): Promise<Warden> => {
  const warden = await hubWithHistory(resources, 0);
  const text = "Review this log.\n".padEnd(characters, "GET /login 500 in 31 ms\n");
  await addAgents(warden, 10);
  await inLoops(10, 100, (n) => warden.send({ to: `agent-${n}`, text }));
  return warden;
};

const timed =
  (times: number, work: () => Promise<unknown>): Side =>
  async () =>
    (await elapsedMs(() => inLoops(1, times, work))) / times;

/** A side that found less than the other would be quicker for it. */
const expectCount = (found: ReadonlyArray<unknown>, count: number): void => {
  if (found.length !== count) throw new Error(`The answer has ${found.length} runs, and should have ${count}.`);
};

const statusAndSweep = (warden: Warden): Side => timed(10, () => warden.status().then(warden.sweep));

const statusOfOne = (warden: Warden): Side =>
  timed(200, async () => expectCount((await warden.status({ agent: "agent-7" })).runs, runsPerAgent));

/** The command asks for one run more than its page, to know whether there is another. */
const pageOfFailures = (warden: Warden): Side =>
  timed(100, async () => expectCount(await warden.listRuns({ status: "failed", state: "all", limit: 51 }), 51));

const cost = { measures: "cost", unit: "ms" } as const;

export const statusRows: ReadonlyArray<Row> = [
  {
    work: "Status of 1,000 open runs and one sweep, with 1,000,000 ended runs",
    against: "with none",
    ...cost,
    target: 1.2,
    setUp: async (resources) => [
      statusAndSweep(await hubWith(resources, 1_000, 1_000_000)),
      statusAndSweep(await hubWith(resources, 1_000, 0)),
    ],
  },
  {
    work: "Status of 10,000 open runs",
    against: "of 1,000",
    ...cost,
    target: 12,
    setUp: async (resources) => {
      const [large, small] = [await hubWith(resources, 10_000, 0), await hubWith(resources, 1_000, 0)];
      return [timed(3, () => large.status()), timed(30, () => small.status())];
    },
  },
  {
    work: "status NAME among 10,000 open runs",
    against: "among 100",
    ...cost,
    target: 2,
    setUp: async (resources) => [
      statusOfOne(await hubWith(resources, 10_000, 0)),
      statusOfOne(await hubWith(resources, 100, 0)),
    ],
  },
  {
    work: "Status with 1,000 waiting messages of 256 kB",
    against: "of 40 characters",
    ...cost,
    target: 1.5,
    setUp: async (resources) => {
      const [long, short] = [await hubWithMessages(resources, 256_000), await hubWithMessages(resources, 40)];
      return [timed(30, () => long.status()), timed(30, () => short.status())];
    },
  },
  {
    work: "runs --status failed among 1,000,000 ended runs",
    against: "among 1,000",
    ...cost,
    target: 2,
    setUp: async (resources) => [
      pageOfFailures(await hubWithHistory(resources, 1_000_000)),
      pageOfFailures(await hubWithHistory(resources, 1_000)),
    ],
  },
];
