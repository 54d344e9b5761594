/** Messages, from a durable send until they are stored as consumed. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createWarden, type Warden } from "runwarden";
import { startPostgres } from "../test/system/postgres-server.ts";
import { listener } from "./listener.ts";
import { pgBoss, plainjob, text } from "./peers.ts";
import { elapsedMs, inLoops, perSecond, type Row, type Side, scratchFolder } from "./row.ts";

const sqlite = (resources: AsyncDisposableStack): string => join(scratchFolder(resources), "hub.db");

const agentNames = (count: number): Array<string> => Array.from({ length: count }, (_, n) => `agent-${n}`);

const embedded = async (resources: AsyncDisposableStack, db: string, agents: number): Promise<Warden> => {
  const engines = Object.fromEntries(agentNames(agents).map((agent) => [agent, listener]));
  return resources.use(await createWarden({ db, engines }));
};

/** The agents are on one runner, in a process of its own, with its spool on disk. */
const overRelay = async (resources: AsyncDisposableStack, agents: number): Promise<Warden> => {
  const warden = resources.use(await createWarden({ db: sqlite(resources), listen: { port: 0 } }));
  const names = agentNames(agents);
  for (const agent of names) await warden.putAgent({ agent, engine: listener.name, runner: "bench" });
  const { token } = await warden.createToken({ kind: "runner", name: "bench" });
  const spool = join(scratchFolder(resources), "spool.db");
  const runner = fork(join(import.meta.dirname, "runner-process.ts"), [warden.url ?? "", token, spool, ...names]);
  const exited = once(runner, "exit");
  resources.defer(async () => {
    runner.kill();
    await exited;
  });
  await once(runner, "message");
  return warden;
};

/** Resolves once the stored state of the message is `consumed`. */
const untilConsumed = (warden: Warden, message: string): Promise<void> =>
  new Promise((resolve, reject) => {
    const look = (): unknown =>
      warden.getMessage({ message }).then(({ state }) => state === "consumed" && resolve(stop()), reject);
    const stop = warden.subscribe((changed) => changed.some(({ key = message }) => key === message) && look());
    look();
  });

const requireAllConsumed = async (warden: Warden): Promise<void> => {
  if ((await warden.listMessages()).length > 0) throw new Error("A message was not consumed.");
};

/** Each of 64 senders has a recipient of its own. The clock stops when the last message of each is consumed. */
const manySenders =
  (warden: Warden, each: number): Side =>
  async () => {
    const last: Array<string> = [];
    const rate = await perSecond(64 * each, async () => {
      await inLoops(64, each, async (n) => {
        last[n] = (await warden.send({ to: `agent-${n}`, text })).id;
      });
      await Promise.all(last.map((id) => untilConsumed(warden, id)));
    });
    await requireAllConsumed(warden);
    return rate;
  };

const oneSender = (warden: Warden): Side => {
  const sendAndWait = async (): Promise<void> => untilConsumed(warden, (await warden.send({ to: "agent-0", text })).id);
  return () => perSecond(500, () => inLoops(1, 500, sendAndWait));
};

type ReadAll = (warden: Warden, count: number) => Promise<void>;

const iterateInbox: ReadAll = (warden, count) =>
  warden.track({ agent: "reader", title: "Read the inbox" }, async ({ inbox }) => {
    let read = 0;
    for await (const _ of inbox) if (++read === count) return;
  });

const callReadMessages: ReadAll = async (warden) => {
  const { callTool } = warden.as("reader");
  let more: unknown;
  while (more !== 0) ({ more } = await callTool({ tool: "read_messages", input: {} }));
};

const draining = async (resources: AsyncDisposableStack, count: number, readAll: ReadAll): Promise<Side> => {
  const warden = resources.use(await createWarden({ db: sqlite(resources) }));
  await warden.putAgent({ agent: "reader", engine: "none" });
  return async () => {
    await inLoops(50, count / 50, () => warden.send({ to: "reader", text }));
    const ms = await elapsedMs(() => readAll(warden, count));
    await requireAllConsumed(warden);
    return ms;
  };
};

const drainingRow = (how: string, readAll: ReadAll): Row => ({
  work: `Draining an inbox of 1,000 ${how}`,
  against: "of 100",
  measures: "cost",
  unit: "ms",
  target: 12,
  setUp: async (resources) => [await draining(resources, 1_000, readAll), await draining(resources, 100, readAll)],
});

const rate = { measures: "rate", unit: "a second" } as const;

export const throughputRows: ReadonlyArray<Row> = [
  {
    ...rate,
    work: "Durable send to consumed, 64 senders, embedded",
    against: "plainjob",
    target: 4,
    setUp: async (resources) => [
      manySenders(await embedded(resources, sqlite(resources), 64), 50),
      plainjob(resources),
    ],
  },
  {
    ...rate,
    work: "Durable send to consumed, one sender that waits for each receipt",
    against: "plainjob",
    target: 0.6,
    setUp: async (resources) => [oneSender(await embedded(resources, sqlite(resources), 1)), plainjob(resources)],
  },
  {
    ...rate,
    work: "Durable send to consumed, 64 senders, over the relay with a disk spool",
    against: "plainjob",
    target: 1,
    setUp: async (resources) => [manySenders(await overRelay(resources, 64), 50), plainjob(resources)],
  },
  {
    ...rate,
    work: "Durable send on PostgreSQL, 64 senders",
    against: "pg-boss",
    target: 3,
    setUp: async (resources) => {
      const server = resources.adopt(await startPostgres(), (started) => started.remove());
      const warden = await embedded(resources, await server.createDatabase(), 64);
      return [manySenders(warden, 20), await pgBoss(resources, await server.createDatabase(), 64)];
    },
  },
  drainingRow("through a run's `inbox`", iterateInbox),
  drainingRow("with `read_messages`", callReadMessages),
];
