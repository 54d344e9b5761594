/** Real hubs on one database and real runners that know them all, each a process of the built bin in its own home. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeClient } from "@runwarden/client";
import { vi } from "vitest";
import { machine } from "../../e2e/fixture.ts";

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

/** Without `db`, the hub has a SQLite file. It comes back on the same port. */
const startHub = async (db, config) => {
  const box = machine({ config });
  const flags = ["--no-runner", ...(db ? ["--db", db] : [])];
  const first = await box.up(...flags);
  const hub = {
    url: first.url,
    token: box.token(),
    process: first,
    start: async () => {
      hub.process = await box.up(...flags, "--port", first.port);
    },
  };
  return hub;
};

/** Its agents: `talker` takes messages, `worker` takes objectives, and `sleeper` stays in its run until it is stopped. */
const startRunner = async (name, hubs, owner) => {
  const box = machine();
  const [talker, worker, sleeper] = ["talker", "worker", "sleeper"].map((role) => `${name}-${role}`);
  const agents = [
    {
      name: talker,
      engine: "claude",
      command: [process.execPath, join(import.meta.dirname, "agent-program.js"), talker],
    },
    { name: worker, engine: "command", command: ["sh", "-c", `cat >> ${worker}`] },
    { name: sleeper, engine: "command", command: ["sh", "-c", "while kill -0 $PPID; do sleep 1; done"] },
  ];
  writeFileSync(
    join(box.home, "agents.json"),
    JSON.stringify({ agents: agents.map((it) => ({ ...it, dir: box.dir })) }),
  );
  for (const { name: agent, engine } of agents) await owner.putAgent({ agent, engine, runner: name });
  const { token } = await owner.createToken({ kind: "runner", name });
  const args = ["runner", "--name", name, ...hubs.flatMap(({ url }) => ["--hub", url])];
  const runner = {
    name,
    talker,
    worker,
    sleeper,
    home: box.home,
    process: undefined,
    start: async () => {
      runner.process = box.start(args, { env: { RUNWARDEN_TOKEN: token } });
      await runner.process.says(/is connected/);
    },
    /** The URL of the hub that welcomed it last. */
    hub: () => [...runner.process.output.stdout.matchAll(/connected to (\S+)\./g)].at(-1)?.[1],
    /** What the agent's own program wrote down, in order. */
    taken: (agent) => {
      const ledger = join(box.dir, agent);
      return existsSync(ledger) ? readFileSync(ledger, "utf8").split("\n").slice(0, -1) : [];
    },
  };
  await runner.start();
  return runner;
};

/** Runner N dials hub N first, so each hub starts with its share. */
export const startCluster = async ({ db = undefined, hubs: hubCount, runners: runnerCount, config = {} }) => {
  const hubs = await Promise.all(Array.from({ length: hubCount }, () => startHub(db, config)));
  const clientOf = (hub, timeoutMs = undefined) => makeClient({ url: hub.url, token: hubs[0].token, timeoutMs });
  const runners = await Promise.all(
    Array.from({ length: runnerCount }, (_, n) =>
      startRunner(`r${n}`, [...hubs.slice(n % hubCount), ...hubs.slice(0, n % hubCount)], clientOf(hubs[0])),
    ),
  );
  return { hubs, runners, clientOf };
};
