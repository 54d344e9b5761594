/** Stryker's mutants of one package. Its instrumenter is large, so it is installed on first use, outside the lockfile. */
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const root: string = resolve(import.meta.dirname, "../..");

export interface Mutant {
  readonly file: string;
  /** The whole file, changed. */
  readonly source: string;
  readonly place: string;
  readonly change: string;
}

interface Found {
  readonly mutatorName: string;
  readonly replacement: string;
  readonly location: Readonly<Record<"start" | "end", { readonly line: number; readonly column: number }>>;
}

const instrumenter = "@stryker-mutator/instrumenter";
const version = "10.1.1";

const loadStryker = async (): Promise<(name: string, content: string) => Promise<ReadonlyArray<Found>>> => {
  const folder = join(root, "node_modules/.cache", `stryker-${version}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    const args = ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", `${instrumenter}@${version}`];
    execFileSync("npm", args, { stdio: ["ignore", "ignore", "inherit"] });
  }
  const { Instrumenter } = await import(pathToFileURL(createRequire(`${folder}/`).resolve(instrumenter)).href);
  const stryker = new Instrumenter(new Proxy({}, { get: () => () => false }));
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  return async (name, content) => (await stryker.instrument([{ name, content, mutate: true }], options)).mutants;
};

/** Starts a little before the first difference, which in a long pattern is far from the start. */
const describeChange = (before: string, after: string): string => {
  const differs = before.split("").findIndex((unit, at) => unit !== after[at]);
  const from = Math.max(0, differs - 20);
  return [before, after].map((code) => code.slice(from, from + 60).replace(/\s+/g, " ")).join(" → ");
};

const apply = (file: string, text: string, { location, replacement, mutatorName }: Found): Mutant => {
  const lines = text.split(/(?<=\n)/);
  const [start, end] = [location.start, location.end].map(
    ({ line, column }) => lines.slice(0, line).join("").length + column,
  );
  // Swapping && and || would otherwise regroup the operands around them.
  const code = mutatorName === "LogicalOperator" ? `(${replacement})` : replacement;
  return {
    file,
    source: text.slice(0, start) + code + text.slice(end),
    place: `${relative(root, file)}:${location.start.line + 1}`,
    change: describeChange(text.slice(start, end), replacement),
  };
};

/** The plain rules are the files that import nothing from Effect. */
export const mutantsOf = async (name: string): Promise<Array<Mutant>> => {
  const find = await loadStryker();
  const mutants: Array<Mutant> = [];
  for (const file of globSync(join(root, "packages", name, "src/**/*.ts")).sort()) {
    const text = readFileSync(file, "utf8");
    if (!text.includes('from "effect')) mutants.push(...(await find(file, text)).map((one) => apply(file, text, one)));
  }
  return mutants;
};

export const sampleOf = (mutants: ReadonlyArray<Mutant>, count: number, seed: string): Array<Mutant> => {
  const ranked = mutants.map((mutant, at) => ({ mutant, rank: hash("sha256", `${seed} ${at}`) }));
  const chosen = new Set(ranked.toSorted((a, b) => (a.rank < b.rank ? -1 : 1)).slice(0, count));
  return ranked.filter((entry) => chosen.has(entry)).map(({ mutant }) => mutant);
};
