/**
 * npm run mutate -- [PACKAGE…] [--sample N] [--seed N] [--file REGEXP] [--tests GLOB]
 * Breaks the verdict packages' plain rules, one Stryker mutant at a time, and counts how many the package's own tests notice.
 */
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { type Mutant, mutantsOf, sampleOf } from "./mutants.ts";
import type { Outcome } from "./trial.ts";

const verdictPackages = ["run-health", "subordinate-connectivity", "delivery-resilience", "tool-policy", "work-report"];
const leastKilled = 0.9;
/** A thread keeps every module that it has loaded. */
const trialsPerThread = 400;

const startThread = async (name: string): Promise<{ thread: Worker; cpuSeconds: number }> => {
  const thread = new Worker(new URL("./trial.ts", import.meta.url), { workerData: { name, tests: values.tests } });
  thread.postMessage(undefined);
  const [outcome] = await once(thread, "message");
  if (outcome !== "survived") throw new Error(`The tests of ${name} fail with no mutant.`);
  return { thread, cpuSeconds: await cpuSecondsOf(thread) };
};

const cpuSecondsOf = async (thread: Worker): Promise<number> => {
  const { user, system } = await thread.cpuUsage();
  return (user + system) / 1e6;
};

/** Counts the thread's own processor time, so that a busy machine cannot make a survivor look like an endless loop. */
const hangs = async (thread: Worker, limit: number, signal: AbortSignal): Promise<["hung"]> => {
  const began = await cpuSecondsOf(thread);
  do await delay(500, undefined, { signal });
  while ((await cpuSecondsOf(thread)) - began < limit);
  return ["hung"];
};

async function* outcomesOf(name: string, mutants: ReadonlyArray<Mutant>): AsyncGenerator<[Mutant, Outcome | "hung"]> {
  let running: Awaited<ReturnType<typeof startThread>> | undefined;
  for (const [at, mutant] of mutants.entries()) {
    running ??= await startThread(name);
    const { thread, cpuSeconds } = running;
    const over = new AbortController();
    thread.postMessage(mutant);
    const [outcome] = await Promise.race([
      once(thread, "message", over).catch(() => ["hung"]),
      hangs(thread, cpuSeconds + 2, over.signal),
    ]);
    over.abort();
    if (outcome === "hung" || (at + 1) % trialsPerThread === 0 || at + 1 === mutants.length) {
      await thread.terminate();
      running = undefined;
    }
    yield [mutant, outcome];
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string" },
    seed: { type: "string", default: "1" },
    file: { type: "string", default: "" },
    tests: { type: "string", default: "" },
  },
});
if (values.sample !== undefined && !/^[1-9]\d*$/.test(values.sample)) throw new Error("--sample takes a count.");

for (const name of positionals.length > 0 ? positionals : verdictPackages) {
  if (!verdictPackages.includes(name)) throw new Error(`${name} is not one of ${verdictPackages.join(", ")}.`);
  const all = (await mutantsOf(name)).filter(({ place }) => new RegExp(values.file).test(place));
  const chosen = values.sample === undefined ? all : sampleOf(all, Number(values.sample), values.seed);
  const counts = { killed: 0, hung: 0, survived: 0, invalid: 0 };
  for await (const [mutant, outcome] of outcomesOf(name, chosen)) {
    counts[outcome]++;
    if (outcome === "survived") console.log(`survived ${mutant.place} ${mutant.change}`);
  }
  const dead = counts.killed + counts.hung;
  const share = dead / (dead + counts.survived);
  console.log(
    `${name}: ${dead} of ${dead + counts.survived} died (${(100 * share).toFixed(1)}%), ${counts.hung} of them by never ending. ` +
      `${chosen.length} of ${all.length} were tried, and ${counts.invalid} did not parse.`,
  );
  if (!(share >= leastKilled)) process.exitCode = 1;
}
