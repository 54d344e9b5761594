import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { API } from "typescript/sync";
import { sourceFacts } from "./source-facts.js";
import { entriesOf, filesUnder, readWorkspace, root } from "./workspace.js";

/** @import {SourceFacts} from "./source-facts.js" */
/** @import {Entry, Package} from "./workspace.js" */

const clock = "reads the ambient clock: take `now` as an argument, or use Clock";
const random = "is ambient randomness: take the value as an argument, or use Random";
const loading = "hides an import from this check: import statically";
const forbidden = new Map([
  ["Date.now", clock],
  ["Date()", clock],
  ["new Date()", clock],
  ["performance.now", clock],
  ["DateTime.nowUnsafe", clock],
  ["Math.random", random],
  ["crypto.randomUUID", random],
  ["crypto.getRandomValues", random],
  ["import()", loading],
  ["require()", loading],
  ["process.getBuiltinModule", loading],
]);

/** @type {(specifier: string) => boolean} */
const isEffect = (specifier) => /^(effect(\/|$)|@effect\/)/.test(specifier);

/**
 * Effect states each module's stability in the module's first comment.
 * @param {string} specifier
 * @returns {boolean}
 */
function isStableEffect(specifier) {
  const source = join(root, "node_modules", `${specifier.replace(/^effect\//, "effect/src/")}.ts`);
  return existsSync(source) && /@stability (\w+)/.exec(readFileSync(source, "utf8"))?.[1] === "stable";
}

/** @type {(specifier: string, file: string, owner: Package, entries: Map<string, Entry>) => string | undefined} */
function importFault(specifier, file, owner, entries) {
  if (specifier.startsWith("node:") || isBuiltin(specifier))
    return "is a Node builtin: do I/O in an app, behind a port";
  if (entries.get(specifier)?.owner.pure === false) return "is an app: imports point from apps to packages";
  if (isEffect(specifier) && !isStableEffect(specifier)) return "is not a stable Effect module, such as effect/Effect";
  const leaves = specifier.startsWith(".") && !resolve(dirname(file), specifier).startsWith(`${owner.dir}/`);
  return leaves ? "is outside this package: import a package by its name" : undefined;
}

/**
 * Everything that breaks the rules for `packages/`, as `file:line: what and why`.
 * @param {string} base
 * @returns {string[]}
 */
function impurities(base) {
  const workspace = readWorkspace(base);
  const entries = new Map(workspace.flatMap(entriesOf).map((entry) => [entry.specifier, entry]));
  /** @type {Map<string, SourceFacts>} */
  const sources = new Map();
  /** @type {string[]} */
  const faults = [];
  /** @type {(file: string, found: {text: string, line: number}, fault: string | undefined) => void} */
  const report = (file, { text, line }, fault) => {
    if (fault) faults.push(`${relative(base, file)}:${line}: ${text} ${fault}`);
  };

  const compiler = new API({ cwd: base });
  for (const owner of workspace.filter(({ pure }) => pure)) {
    for (const file of filesUnder(join(owner.dir, "src")).filter((path) => /\.[cm]?[jt]s$/.test(path))) {
      const facts = sourceFacts(compiler, file);
      sources.set(file, facts);
      for (const found of facts.imports) report(file, found, importFault(found.text, file, owner, entries));
      for (const found of facts.reads) report(file, found, forbidden.get(found.text));
    }
  }
  compiler.close();

  for (const plain of [...entries.values()].filter(({ subpath }) => subpath.startsWith("./plain"))) {
    const reached = new Set([plain.source]);
    for (const file of reached) {
      for (const found of sources.get(file)?.imports ?? []) {
        if (isEffect(found.text))
          report(file, found, `is reachable from ${plain.specifier}, which must not need Effect`);
        else reached.add(entries.get(found.text)?.source ?? resolve(dirname(file), found.text));
      }
    }
  }
  return faults;
}

/**
 * Ends the process, naming each fault, unless `packages/` is pure.
 * @param {string} [base]
 * @returns {void}
 */
export function requirePurity(base = root) {
  const faults = impurities(base);
  if (faults.length === 0) return;
  console.error(faults.join("\n"));
  process.exit(1);
}
