import { join } from "node:path";
import { createWarden, type Warden } from "runwarden";
import { startPostgres } from "../test/system/postgres-server.ts";
import { listener } from "./listener.ts";
import { pgBoss, plainjob, rawUpserts, text } from "./peers.ts";
import { inLoops, perSecond, type Row, type Side, scratchFolder } from "./row.ts";

const sqlite = (resources: AsyncDisposableStack): string => join(scratchFolder(resources), "hub.db");

/** Resolves once the stored state of the message is `consumed`. */
const untilConsumed = (warden: Warden, message: string): Promise<void> =>
  new Promise((resolve, reject) => {
    const look = (): unknown =>
      warden.getMessage({ message }).then(({ state }) => state === "consumed" && resolve(stop()), reject);
    const stop = warden.subscribe((changed) => changed.some(({ key = message }) => key === message) && look());
    look();
  });

/** Each sender has a recipient of its own. The clock stops when the last message of each is stored as consumed. */
const sending = async (resources: AsyncDisposableStack, db: string, senders: number, each: number): Promise<Side> => {
  const engines = Object.fromEntries(Array.from({ length: senders }, (_, n) => [`agent-${n}`, listener]));
  const warden = resources.use(await createWarden({ db, engines }));
  return async () => {
    const last: Array<string> = [];
    const rate = await perSecond(senders * each, async () => {
      await inLoops(senders, each, async (n) => {
        last[n] = (await warden.send({ to: `agent-${n}`, text })).id;
      });
      await Promise.all(last.map((id) => untilConsumed(warden, id)));
    });
    if ((await warden.listMessages()).length > 0) throw new Error("A message was not consumed.");
    return rate;
  };
};

const reporting = async (resources: AsyncDisposableStack): Promise<Side> => {
  const warden = resources.use(await createWarden({ db: sqlite(resources) }));
  let seq = 0;
  const report = (n: number): Promise<unknown> =>
    warden.report({ run: `run-${n}`, source: "bench", seq: ++seq, event: { type: "heartbeat" } });
  return () => perSecond(64 * 100, () => inLoops(64, 100, report));
};

const rate = { measures: "rate", unit: "a second" } as const;

export const throughputRows: ReadonlyArray<Row> = [
  {
    ...rate,
    work: "Durable send to consumed, 64 senders",
    against: "plainjob",
    target: 5,
    setUp: async (resources) => [await sending(resources, sqlite(resources), 64, 50), plainjob(resources)],
  },
  {
    ...rate,
    work: "Durable send to consumed, one sender",
    against: "plainjob",
    target: 0.6,
    setUp: async (resources) => [await sending(resources, sqlite(resources), 1, 500), plainjob(resources)],
  },
  {
    ...rate,
    work: "Run events acknowledged and logged, 64 reporters",
    against: "raw node:sqlite upserts",
    target: 2,
    setUp: async (resources) => [await reporting(resources), rawUpserts(resources)],
  },
  {
    ...rate,
    work: "Durable send on PostgreSQL, 64 senders",
    against: "pg-boss",
    target: 1,
    setUp: async (resources) => {
      const server = resources.adopt(await startPostgres(), (started) => started.remove());
      const ours = await sending(resources, await server.createDatabase(), 64, 20);
      return [ours, await pgBoss(resources, await server.createDatabase(), 64)];
    },
  },
];
