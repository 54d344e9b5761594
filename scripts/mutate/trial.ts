/**
 * A thread that runs one package's tests against each change that it is sent. Only the changed module and those that
 * import it are loaded afresh, which is many times faster than starting Vitest, and still reaches tables and patterns.
 */
import { globSync, readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { entriesOf, readWorkspace } from "../workspace.js";
import { collected } from "./collect.ts";

export interface Change {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly code: string;
}
export type Outcome = "killed" | "survived" | "invalid";
type Test = () => unknown;

const urlOf = (file: string): string => pathToFileURL(file).href;
const named = new Map(readWorkspace().flatMap((pkg) => entriesOf(pkg).map((e) => [e.specifier, urlOf(e.source)])));
named.set("vitest", new URL("./collect.ts", import.meta.url).href);

const resolved = new Map<string, string>();
const importers = new Map<string, Set<string>>();
const originals = new Map<string, string>();
let trial = { number: 0, url: "", source: "", affected: new Set<string>() };

registerHooks({
  resolve: (specifier, context, next) => {
    const [parentURL = ""] = context.parentURL?.split("?") ?? [];
    const key = `${parentURL} ${specifier}`;
    const url = named.get(specifier) ?? resolved.get(key) ?? next(specifier, context).url;
    resolved.set(key, url);
    if (parentURL !== import.meta.url) importers.set(url, (importers.get(url) ?? new Set()).add(parentURL));
    return { url: trial.affected.has(url) ? `${url}?${trial.number}` : url, shortCircuit: true };
  },
  load: (url, context, next) => {
    const [plainUrl = ""] = url.split("?");
    if (!plainUrl.endsWith(".ts")) return next(url, context);
    const original = originals.get(plainUrl) ?? stripTypeScriptTypes(readFileSync(fileURLToPath(url), "utf8"));
    originals.set(plainUrl, original);
    return { format: "module", source: plainUrl === trial.url ? trial.source : original, shortCircuit: true };
  },
});

const testsIn = async (url: string): Promise<Array<Test>> => {
  collected.length = 0;
  await import(url);
  return collected.splice(0);
};

/** Every test, the likeliest and cheapest killer first. */
const order: Array<{ readonly url: string; readonly at: number; readonly ms: number }> = [];
for (const url of globSync(join(workerData.dir, `test/**/*${workerData.tests}*.test.ts`))
  .sort()
  .map(urlOf)) {
  for (const [at, test] of (await testsIn(url)).entries()) {
    const began = performance.now();
    await test();
    order.push({ url, at, ms: performance.now() - began });
  }
}
order.sort((a, b) => a.ms - b.ms);

const judge = async ({ file, start, end, code }: Change): Promise<Outcome> => {
  const text = readFileSync(file, "utf8");
  const affected = new Set([urlOf(file)]);
  for (const url of affected) for (const importer of importers.get(url) ?? []) affected.add(importer);
  try {
    const source = stripTypeScriptTypes(text.slice(0, start) + code + text.slice(end));
    trial = { number: trial.number + 1, url: urlOf(file), source, affected };
  } catch {
    return "invalid";
  }
  const loaded = new Map<string, Array<Test>>();
  for (const [rank, { url, at }] of order.entries()) {
    if (!affected.has(url)) continue;
    try {
      if (!loaded.has(url)) loaded.set(url, await testsIn(url));
      await loaded.get(url)?.[at]?.();
    } catch {
      order.unshift(...order.splice(rank, 1));
      return "killed";
    }
  }
  return "survived";
};

if ((await judge({ file: workerData.control, start: 0, end: 0, code: "" })) !== "survived") {
  throw new Error(`${order[0]?.url} fails with no mutant when it runs again, so its kills would mean nothing.`);
}
parentPort?.on("message", async (change) => parentPort?.postMessage(await judge(change)));
parentPort?.postMessage("ready");
