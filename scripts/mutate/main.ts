/**
 * npm run mutate -- [PACKAGE…] [--sample N] [--seed N] [--file REGEXP] [--tests GLOB]
 * Breaks a package's plain rules, one Stryker mutant at a time, and counts how many the package's own tests notice.
 */
import { hash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { filesUnder, type Package, readWorkspace, root } from "../workspace.js";
import type { Change, Outcome } from "./trial.ts";

interface Mutant extends Change {
  readonly description: string;
}

const leastKilled = 0.9;
/** A thread keeps every module that it has loaded. */
const trialsPerThread = 400;

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string" },
    seed: { type: "string", default: "1" },
    file: { type: "string", default: "" },
    tests: { type: "string", default: "" },
  },
});
if (options.sample !== undefined && !/^[1-9]\d*$/.test(options.sample)) throw new Error("--sample takes a count.");

const sourcesOf = ({ dir }: Package): Array<string> => filesUnder(join(dir, "src")).filter((f) => f.endsWith(".ts"));
const isPlain = (file: string): boolean => !/^import (?!type )[^;]*from "effect/m.test(readFileSync(file, "utf8"));
const holdsRules = ({ name, manifest }: Package): boolean => "./plain" in manifest.exports || name === "agent-work";

/** Starts a little before the first difference, which in a long pattern is far from the start. */
const describeChange = (before: string, after: string): string => {
  const differs = before.split("").findIndex((unit, at) => unit !== after[at]);
  const from = Math.max(0, differs - 20);
  return [before, after].map((code) => code.slice(from, from + 60).replace(/\s+/g, " ")).join(" → ");
};

const mutantsOf = async (pkg: Package): Promise<Array<Mutant>> => {
  const files = sourcesOf(pkg).filter((file) => isPlain(file) && new RegExp(options.file).test(relative(root, file)));
  const silentLogger = new Proxy(Object.create(null), { get: () => () => false });
  const { mutants } = await new Instrumenter(silentLogger).instrument(
    files.map((name) => ({ name, content: readFileSync(name, "utf8"), mutate: true })),
    { plugins: null, excludedMutations: [], ignorers: [] },
  );
  return mutants.map(({ fileName: file, location, replacement, mutatorName }) => {
    const text = readFileSync(file, "utf8");
    const lines = text.split(/(?<=\n)/);
    const [start = 0, end = 0] = [location.start, location.end].map(
      ({ line, column }) => lines.slice(0, line).join("").length + column,
    );
    // Swapping && and || would otherwise regroup the operands around them.
    const code = mutatorName === "LogicalOperator" ? `(${replacement})` : replacement;
    const change = describeChange(text.slice(start, end), replacement);
    return { file, start, end, code, description: `${relative(root, file)}:${location.start.line + 1} ${change}` };
  });
};

/** Keeps the order, since neighbours tend to die of the same test. */
const sampleOf = (mutants: ReadonlyArray<Mutant>, count: number): Array<Mutant> => {
  const ranked = mutants.map((mutant, at) => ({ mutant, rank: hash("sha256", `${options.seed} ${at}`) }));
  const chosen = new Set(ranked.toSorted((a, b) => (a.rank < b.rank ? -1 : 1)).slice(0, count));
  return ranked.filter((entry) => chosen.has(entry)).map(({ mutant }) => mutant);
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

/** Takes mutants from the queue until none is left, one hangs, or the thread has had its share. */
async function* trialsInThread(pkg: Package, queue: Array<Mutant>): AsyncGenerator<[Mutant, Outcome | "hung"]> {
  const workerData = { dir: pkg.dir, tests: options.tests, control: queue[0]?.file };
  const thread = new Worker(new URL("./trial.ts", import.meta.url), { workerData });
  await once(thread, "message");
  // An endless loop may use up the heap just as its thread is being ended, when nothing else listens.
  thread.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") console.error(error);
  });
  const limit = (await cpuSecondsOf(thread)) + 2;
  for (let trials = 0; trials < trialsPerThread; trials++) {
    const mutant = queue.shift();
    if (!mutant) break;
    const over = new AbortController();
    thread.postMessage(mutant);
    // A thread that has used up its heap fails both waits, in either order.
    const waits = [once(thread, "message", over), hangs(thread, limit, over.signal)];
    const [outcome] = await Promise.race(waits).catch(() => ["hung"]);
    over.abort();
    yield [mutant, outcome];
    if (outcome === "hung") break;
  }
  await thread.terminate();
}

const packages = readWorkspace().filter(({ pure }) => pure);
const named = names.map((name) => {
  const found = packages.find((pkg) => pkg.name === name);
  if (!found) throw new Error(`${name} is not one of ${packages.map((pkg) => pkg.name).join(", ")}.`);
  return found;
});

for (const pkg of named.length > 0 ? named : packages.filter(holdsRules)) {
  const all = await mutantsOf(pkg);
  const queue = sampleOf(all, Number(options.sample ?? all.length));
  const tried = queue.length;
  const counts = { killed: 0, hung: 0, survived: 0, invalid: 0 };
  const work = async (): Promise<void> => {
    while (queue.length > 0) {
      for await (const [mutant, outcome] of trialsInThread(pkg, queue)) {
        counts[outcome]++;
        if (outcome === "survived") console.log(`survived ${mutant.description}`);
      }
    }
  };
  // Each thread first runs every test, which is not worth it for a few mutants.
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), Math.ceil(tried / 100)) }, work));
  const dead = counts.killed + counts.hung;
  const share = dead / (dead + counts.survived);
  console.log(
    `${pkg.name}: ${dead} of ${dead + counts.survived} died (${(100 * share).toFixed(1)}%), ${counts.hung} of them by never ending. ` +
      `${tried} of ${all.length} were tried, and ${counts.invalid} did not parse.`,
  );
  if (!(share >= leastKilled)) process.exitCode = 1;
}
