/**
 * A thread that runs one package's tests against each mutant that it is sent. Only the workspace's modules are loaded
 * afresh, which is many times faster than starting Vitest, and still reaches mutants in tables and patterns.
 */
import { globSync, readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { collected } from "./collect.ts";
import { type Mutant, root } from "./mutants.ts";

export type Outcome = "killed" | "survived" | "invalid";

const packages = pathToFileURL(join(root, "packages/")).href;
const testFiles = globSync(join(root, "packages", workerData.name, `test/**/*${workerData.tests}*.test.ts`)).sort();
const originals = new Map<string, string>();
const resolved = new Map<string, string>();
let mutated: Pick<Mutant, "file" | "source"> | undefined;
let trial = 0;

registerHooks({
  resolve: (specifier, context, next) => {
    if (specifier === "vitest") return { url: new URL("./collect.ts", import.meta.url).href, shortCircuit: true };
    const [, own] = /^@runwarden\/([^/]+)/.exec(specifier) ?? [];
    const parentURL = own ? `${packages}${own}/package.json` : context.parentURL?.split("?")[0];
    const key = `${parentURL} ${specifier}`;
    const url = resolved.get(key) ?? next(specifier, { ...context, parentURL }).url;
    resolved.set(key, url);
    return { url: url.startsWith(packages) ? `${url}?${trial}` : url, shortCircuit: true };
  },
  load: (url, context, next) => {
    if (!url.startsWith(packages) || !url.includes(".ts?")) return next(url, context);
    const file = fileURLToPath(url);
    const original = originals.get(file) ?? stripTypeScriptTypes(readFileSync(file, "utf8"));
    originals.set(file, original);
    return { format: "module", source: file === mutated?.file ? mutated.source : original, shortCircuit: true };
  },
});

const testsIn = async (file: string): Promise<Array<() => unknown>> => {
  await import(pathToFileURL(file).href);
  return collected.splice(0);
};

/** Every test, the likeliest and cheapest killer first. */
const order: Array<{ readonly file: string; readonly at: number; readonly ms: number }> = [];
for (const file of testFiles) {
  for (const [at, test] of (await testsIn(file)).entries()) {
    const began = performance.now();
    await test();
    order.push({ file, at, ms: performance.now() - began });
  }
}
order.sort((a, b) => a.ms - b.ms);

const judge = async (mutant: Mutant | undefined): Promise<Outcome> => {
  trial++;
  collected.length = 0;
  try {
    mutated = mutant && { file: mutant.file, source: stripTypeScriptTypes(mutant.source) };
  } catch {
    return "invalid";
  }
  const loaded = new Map<string, Array<() => unknown>>();
  for (const [rank, { file, at }] of order.entries()) {
    try {
      if (!loaded.has(file)) loaded.set(file, await testsIn(file));
      await loaded.get(file)?.[at]?.();
    } catch (error) {
      if (!mutant) throw error;
      order.unshift(...order.splice(rank, 1));
      return "killed";
    }
  }
  return "survived";
};

parentPort?.on("message", async (mutant) => parentPort?.postMessage(await judge(mutant)));
