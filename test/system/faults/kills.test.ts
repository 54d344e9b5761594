import { hash } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { startPostgres } from "../postgres-server.ts";
import { startCluster } from "./cluster.ts";
import { startLoad } from "./load.ts";

/** Set KILLS lower while you work on a fault. */
const kills = Number(process.env.KILLS ?? 200);
const config = { timings: { leaseEveryMs: 1_000, pingEveryMs: 2_000 } };

const onPostgres = async () => {
  const server = await startPostgres();
  onTestFinished(server.remove);
  return { db: await server.createDatabase(), hubs: 2 };
};

/** Two at a time, so that a hub also dies while a runner is starting, and a runner while it has no hub. */
const killAtRandom = async ({ hubs, runners }) => {
  const counts = { hubKills: 0, runnerKills: 0 };
  let drawn = 0;
  const draw = (below) => Number.parseInt(hash("sha256", `kill ${drawn++}`).slice(0, 8), 16) % below;
  let runnerIsBack: Promise<void> | undefined;
  const keepKilling = async (count, victims, livesUpToMs) => {
    while (counts[count] < kills / 2) {
      // An only hub that is hardly ever up could keep a runner dialling for ever.
      if (hubs.length === 1) await runnerIsBack;
      await delay(draw(livesUpToMs));
      const victim = victims[draw(victims.length)];
      const [, signal] = await victim.process.stop("SIGKILL");
      expect(signal, victim.process.output.stderr).toBe("SIGKILL");
      counts[count]++;
      const isBack = victim.start();
      if (victims === runners) runnerIsBack = isBack;
      await isBack;
    }
  };
  await Promise.all([keepKilling("hubKills", hubs, 1_600), keepKilling("runnerKills", runners, 800)]);
  return counts;
};

it.each([
  ["SQLite", async () => ({ hubs: 1 })],
  ["PostgreSQL", onPostgres],
])(
  "loses and repeats nothing on %s while hubs and runners are killed under load",
  async (_, database) => {
    const cluster = await startCluster({ ...(await database()), runners: 3, config });
    const load = startLoad(cluster, { everyMs: 200 });
    await load.flows();
    const counts = await killAtRandom(cluster);
    await load.flows();
    const totals = await load.audit();
    console.log({ ...counts, ...totals });
    // The laws would also hold if everything were merely marked.
    expect(totals.messagesMarked).toBeLessThan(totals.messages / 2);
    expect(totals.runsInterrupted).toBeLessThan(totals.runs / 2);
  },
  1_500_000,
);
