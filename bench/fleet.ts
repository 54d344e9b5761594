/** One real hub process, and a fleet on the real relay. Linux only: it reads the hub's use from /proc. */
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { makeClient } from "runwarden/client";
import { makeRelayLink } from "runwarden/relay";
import { type Spool, serveAgents } from "runwarden/runner-core";
import { openDiskSpool } from "../apps/runner/src/disk-spool.ts";
import { startHub } from "./hub-process.ts";
import { listener } from "./listener.ts";
import { text } from "./peers.ts";
import { elapsedMs, inLoops, quantile, scratchFolder } from "./row.ts";

const { values } = parseArgs({
  options: { minutes: { type: "string", default: "4" }, runners: { type: "string", default: "1000" } },
});
const runners = Number(values.runners);
const agentsPerRunner = 10;
const sendsPerSecond = 50;
const minute = 60_000;
const day = 24 * 60 * minute;
const heartbeatMs = 30_000;

await using resources = new AsyncDisposableStack();
const { child, url, home } = await startHub(resources, join(import.meta.dirname, "../bin/runwarden.js"));
const hub = makeClient({ url, token: readFileSync(join(home, "owner.token"), "utf8").trim() });

const spools = scratchFolder(resources);

const proc = (file: string): string => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
const megabytes = (field = "VmRSS"): number =>
  Math.round(Number(proc("status").split(`${field}:`)[1]?.split("kB")[0]) / 1_024);

/** User and system time, which /proc counts in hundredths of a second. */
const cpuMs = (): number => {
  const [user, system] = (proc("stat").split(") ")[1] ?? "").split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 10;
};

const cpuPercent = async (work: () => Promise<unknown>): Promise<string> => {
  const before = cpuMs();
  const wall = await elapsedMs(work);
  return `${((100 * (cpuMs() - before)) / wall).toFixed(2)}% of a core`;
};

/** Of every table and index. The file grows by whole pages, which would hide a small growth or overstate it. */
const storedBytes = (): number => {
  using db = new DatabaseSync(join(home, "runwarden.db"), { readOnly: true });
  return Number(db.prepare("SELECT sum(pgsize - unused) AS bytes FROM dbstat").get()?.bytes);
};

const connect = async (runner: number): Promise<void> => {
  const name = `runner-${runner}`;
  const agents = Array.from({ length: agentsPerRunner }, (_, n) => `agent-${runner}-${n}`);
  await Promise.all(agents.map((agent) => hub.putAgent({ agent, engine: listener.name, runner: name })));
  const { token } = await hub.createToken({ kind: "runner", name });
  const connected = Promise.withResolvers<void>();
  const serve = (spool: Spool): ReturnType<typeof serveAgents> =>
    serveAgents({
      name,
      version: "bench",
      link: makeRelayLink({ hubs: [url], token }),
      spool,
      agents: Stream.make(new Map(agents.map((agent) => [agent, listener]))),
      randomId: randomUUID,
      sha256: (secret) => createHash("sha256").update(secret).digest("hex"),
      onConnected: connected.resolve,
    });
  const fiber = openDiskSpool(join(spools, `${name}.db`)).pipe(
    Effect.flatMap(serve),
    Effect.scoped,
    Effect.catch((error) => Effect.sync(() => connected.reject(error))),
    Effect.runFork,
  );
  resources.defer(() => Effect.runPromise(Fiber.interrupt(fiber)));
  await connected.promise;
};

let sent = 0;
const sendToReceipt = (): Promise<number> =>
  elapsedMs(async () => {
    const { id } = await hub.send({ to: `agent-${sent++ % runners}-0`, text });
    while ((await hub.getMessage({ message: id })).state !== "consumed") await delay(1);
  });

await delay(10_000);
console.log(`Idle, no agents: ${await cpuPercent(() => delay(minute))}, ${megabytes()} MB`);

let joined = 0;
await inLoops(10, runners / 10, () => connect(joined++));
await inLoops(10, runners / 10, sendToReceipt);
console.log(`${runners} runners, ${runners * agentsPerRunner} agents, ${runners} open runs: ${megabytes()} MB`);

const latencies: Array<number> = [];
for (let round = 1; round <= Number(values.minutes); round++) {
  const cpu = await cpuPercent(async () => {
    const sends: Array<Promise<number>> = [];
    const began = performance.now();
    while (sends.length < 60 * sendsPerSecond) {
      sends.push(sendToReceipt());
      await delay(Math.max(0, began + (sends.length * 1_000) / sendsPerSecond - performance.now()));
    }
    latencies.push(...(await Promise.all(sends)));
    await hub.status({});
  });
  console.log(`Minute ${round} at ${sendsPerSecond} sends a second: ${megabytes()} MB, ${cpu}`);
}
const [p50, p99] = [0.5, 0.99].map((share) => quantile(latencies, share).toFixed(1));
console.log(`Send to receipt: p50 ${p50} ms, p99 ${p99} ms, of ${latencies.length}`);

// What a run stores once, as it falls idle, is no part of its daily growth.
await delay(heartbeatMs + 5_000);
const idleMs = 2 * heartbeatMs;
const [idleFrom, bytesBefore] = [Date.now(), storedBytes()];
const idleCpu = await cpuPercent(() => delay(idleMs));
const bytesPerRunDay = ((storedBytes() - bytesBefore) / runners) * (day / idleMs);
let beating = 0;
for (const { id } of await hub.listRuns({ limit: runners })) {
  if (((await hub.getRun({ run: id })).facts.lastAliveAt ?? 0) > idleFrom) beating++;
}
if (beating !== runners) throw new Error(`Only ${beating} of ${runners} runs sent heartbeats while idle.`);
console.log(`Idle, ${runners} open runs: ${idleCpu}. Each adds ${Math.round(bytesPerRunDay)} bytes a day`);
console.log(`Peak ${megabytes("VmHWM")} MB`);
