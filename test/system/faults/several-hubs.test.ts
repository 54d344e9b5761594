import { setTimeout as delay } from "node:timers/promises";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startPostgres } from "../postgres-server.ts";
import { eventually, startCluster } from "./cluster.ts";
import { startLoad } from "./load.ts";

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.remove());

/** Short, so that a run whose heartbeats a fault had cut off would be called stalled before the test ends. */
const stalledAfterMs = 20_000;
const whole = { messagesMarked: 0, runsInterrupted: 0 };

/** Gives a check that every one of these long runs is still working. */
const startLongRuns = async (hub, runners) => {
  const runs = await Promise.all(runners.map(({ sleeper }) => hub.delegate({ agent: sleeper, text: "wait" })));
  const allWork = async (through) => {
    for (const { run } of runs) expect((await through.getRun({ run })).card).toMatchObject({ health: "working" });
  };
  await eventually(() => allWork(hub));
  return allWork;
};

/** The seconds from a signal until every runner's agent has taken a message that was first sent after it. */
const outage = async (hub, signal, load) => {
  const began = performance.now();
  hub.process.signal(signal);
  await load.flows();
  return Math.round(performance.now() - began) / 1_000;
};

it("answers status, delegates, delivers and cancels through a hub that the runner is not connected to", async () => {
  const { hubs, runners, clientOf } = await startCluster({ db: await server.createDatabase(), hubs: 2, runners: 1 });
  const [runner] = runners;
  const other = clientOf(hubs.find(({ url }) => url !== runner.hub()));
  const { agents } = await other.status({});
  expect(agents.map(({ connectivity }) => connectivity.canWork)).toEqual([true, true, true]);

  const { id } = await other.send({ to: runner.talker, text: "message-1" });
  await eventually(async () => expect((await other.getMessage({ message: id })).state).toBe("consumed"));
  expect(runner.taken(runner.talker)).toEqual(["message-1"]);

  const { run } = await other.delegate({ agent: runner.sleeper, text: "wait" });
  await eventually(async () => expect((await other.getRun({ run })).card.health).toBe("working"));
  await other.cancel({ run });
  await eventually(async () => expect((await other.getRun({ run })).card.status).toBe("cancelled"));
});

it("goes on delivering when one of two hubs is killed, without waiting for a lease, a ping or a sweep", async () => {
  // Longer than the test may take, so that delivery cannot have resumed because one of them came round.
  const never = 3_600_000;
  const timings = { leaseEveryMs: never, pingEveryMs: never, sweepEveryMs: never, commandTimeoutMs: never };
  const config = { policy: { stalledAfterMs }, timings };
  const cluster = await startCluster({ db: await server.createDatabase(), hubs: 2, runners: 4, config });
  const { hubs, runners, clientOf } = cluster;
  const [victim, survivor] = hubs;
  const allWork = await startLongRuns(clientOf(victim), runners);
  const load = startLoad(cluster);
  await load.flows(10);
  expect(runners.filter((runner) => runner.hub() === victim.url)).toHaveLength(2);

  const [resumedAfter] = await Promise.all([outage(victim, "SIGKILL", load), delay(stalledAfterMs + 2_000)]);
  await allWork(clientOf(survivor));
  await victim.start();

  const totals = await load.audit(victim);
  console.log(`Delivery to all four runners resumed ${resumedAfter} s after the kill.`, totals);
  expect(totals).toMatchObject({ ...whole, gaps: 0 });
});

it("replaces a frozen hub within the liveness window, and takes no harm when it thaws", async () => {
  const timings = { leaseEveryMs: 3_000, pingEveryMs: 4_000, sweepEveryMs: 1_000, heartbeatEveryMs: 1_000 };
  const windowSeconds = (3 * timings.pingEveryMs) / 1_000;
  const config = { policy: { stalledAfterMs }, timings };
  const cluster = await startCluster({ db: await server.createDatabase(), hubs: 2, runners: 4, config });
  const { hubs, runners, clientOf } = cluster;
  const [frozen, other] = hubs;
  const allWork = await startLongRuns(clientOf(frozen), runners);
  const load = startLoad(cluster);
  await load.flows(10);

  const stranded = runners.filter((runner) => runner.hub() === frozen.url);
  expect(stranded).toHaveLength(2);

  const [resumedAfter] = await Promise.all([outage(frozen, "SIGSTOP", load), delay(stalledAfterMs + 2_000)]);
  await eventually(() => expect(runners.map((it) => it.hub())).toEqual(runners.map(() => other.url)));
  // A busy machine stretches the measured time, so the bound itself is shown on a virtual clock, in apps/relay.
  for (const { process } of stranded) {
    const [, waited] = await process.says(/the hub (?:was silent|acknowledged nothing) for ([\d.]+) s/, "stderr");
    expect(Number(waited)).toBeLessThan(windowSeconds);
  }
  const welcomes = runners.map(({ process }) => process.output.stdout);
  frozen.process.signal("SIGCONT");
  await load.flows(20);

  await allWork(clientOf(frozen));
  expect(runners.map(({ process }) => process.output.stdout)).toEqual(welcomes);
  const totals = await load.audit(frozen);
  console.log(`With a window of ${windowSeconds} s, delivery resumed ${resumedAfter} s after the freeze.`, totals);
  expect(totals).toMatchObject({ ...whole, gaps: 0 });
});

it("refuses writes while PostgreSQL is down, and loses nothing to its crash or its restart", async () => {
  const server = await startPostgres();
  onTestFinished(server.remove);
  const config = { timings: { leaseEveryMs: 1_000 } };
  const cluster = await startCluster({ db: await server.createDatabase(), hubs: 2, runners: 2, config });
  const { hubs, runners, clientOf } = cluster;
  const allWork = await startLongRuns(clientOf(hubs[0]), runners);
  const load = startLoad(cluster);

  for (const how of ["crash", "cleanly"] as const) {
    await load.flows(10);
    await server.stop(how);
    for (const hub of hubs) {
      const refused = clientOf(hub).send({ to: runners[0].talker, text: "message-0" });
      await expect(refused).rejects.toMatchObject({ code: "unavailable" });
    }
    // Until both leases have lapsed.
    await delay(4 * config.timings.leaseEveryMs);
    await server.start();
  }
  await load.flows(10);

  await eventually(() => allWork(clientOf(hubs[1])));
  const totals = await load.audit();
  expect(totals).toMatchObject(whole);
  expect(totals.gaps).toBeGreaterThanOrEqual(2);
});
