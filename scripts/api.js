// Rewrites api/ from the built types. With --check it writes nothing, and fails if the public API has changed.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import * as ts from "typescript/ast";
import { API, ModuleKind, SymbolFlags } from "typescript/sync";
import { filesUnder, readWorkspace, umbrellaEntries } from "./workspace.js";

/** @import {Symbol as TsSymbol} from "typescript/sync" */

/**
 * A declaration without its comments or the bundler's numbering of equal names, neither of which is API.
 * @param {ts.Node} node
 * @returns {string}
 */
function signature(node) {
  const text = node
    .getText()
    .replace(/^[ \t]*\/\*[\s\S]*?\*\/\n/gm, "")
    .replace(/(?<=\w)\$\d+\b/g, "")
    .replace(/^(export )?(declare )?/, "");
  return ts.isVariableDeclaration(node) ? `const ${text};` : text;
}

/**
 * For each declaration file, the names that it exports with their signatures, and then the declarations that those
 * mention and no entry exports: a change to one of them changes a signature too.
 * @param {string[]} files
 * @param {string} dist declarations outside this folder belong to someone else
 * @returns {string[]}
 */
function apiReports(files, dist) {
  const compiler = new API({ cwd: dirname(dist) });
  const program = compiler.createProgram(files, { module: ModuleKind.NodeNext, types: [] });
  const { checker } = program.getProject();

  /** @type {(symbol: TsSymbol) => TsSymbol} */
  const target = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  /** @type {(symbol: TsSymbol) => ts.Node[]} */
  const ownDeclarations = (symbol) =>
    symbol.declarations.flatMap((handle) =>
      handle.path.toLowerCase().startsWith(`${dist.toLowerCase()}/`) ? (handle.resolve() ?? []) : [],
    );
  /** @type {(module: TsSymbol, prefix: string) => {name: string, symbol: TsSymbol}[]} */
  const exportsOf = (module, prefix) =>
    checker.getExportsOfModule(module).flatMap((exported) => {
      const [name, symbol] = [prefix + exported.name, target(exported)];
      return ownDeclarations(symbol).some(ts.isSourceFile) ? exportsOf(symbol, `${name}.`) : { name, symbol };
    });
  /** @type {(node: ts.Node) => ts.Node[]} */
  const identifiersIn = (node) => {
    /** @type {ts.Node[]} */
    const found = ts.isIdentifier(node) ? [node] : [];
    node.forEachChild((child) => void found.push(...identifiersIn(child)));
    return found;
  };
  /** @type {(node: ts.Node) => boolean} */
  const isTopLevel = (node) =>
    ts.isVariableDeclaration(node) || (!ts.isSourceFile(node) && ts.isSourceFile(node.parent));

  const entries = files.map((file) => {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing: run \`npm run sync\` and \`npm run build\`.`);
    const module = checker.getSymbolAtLocation(source);
    return module ? exportsOf(module, "").sort((a, b) => (a.name < b.name ? -1 : 1)) : [];
  });
  const exported = new Set(entries.flat().map(({ symbol }) => symbol.id));

  const reports = entries.map((names) => {
    const shown = new Map(names.map(({ symbol }) => [symbol.id, symbol]));
    /** @type {string[]} */
    const mentioned = [];
    for (const symbol of shown.values()) {
      const declarations = ownDeclarations(symbol).filter(isTopLevel);
      if (!exported.has(symbol.id)) mentioned.push(...declarations.map(signature));
      for (const used of checker.getSymbolAtLocation(declarations.flatMap(identifiersIn))) {
        const next = used && target(used);
        if (next && !exported.has(next.id)) shown.set(next.id, next);
      }
    }
    const sections = names.map(({ name, symbol }) =>
      [`// ${name}`, ...ownDeclarations(symbol).map(signature)].join("\n"),
    );
    if (mentioned.length > 0) sections.push("// Mentioned above, but not exported", ...mentioned.sort());
    return `${sections.join("\n\n")}\n`;
  });
  compiler.close();
  return reports;
}

const entries = [...umbrellaEntries(readWorkspace())].filter(([subpath]) => subpath !== ".");
const types = entries.map(([, { owner, output }]) => resolve("dist", owner.name, output.replace(/\.js$/, ".d.ts")));
const reports = apiReports(types, resolve("dist"));
const built = new Map(
  entries.map(([subpath], i) => [resolve("api", `${subpath.slice(2).replaceAll("/", ".")}.txt`), reports[i] ?? ""]),
);
const committed = new Map(filesUnder(resolve("api")).map((file) => [file, readFileSync(file, "utf8")]));

if (process.argv.includes("--check")) {
  for (const file of new Set([...built.keys(), ...committed.keys()])) {
    const [before = [], after = []] = [committed, built].map((side) => side.get(file)?.trim().split("\n\n"));
    if (built.get(file) === committed.get(file)) continue;
    console.error(`${relative(".", file)} does not match the build. If the change is meant, run \`npm run api\`.`);
    for (const gone of before.filter((each) => !after.includes(each))) console.error(`  - ${gone.split("\n")[0]}`);
    for (const added of after.filter((each) => !before.includes(each))) console.error(`  + ${added.split("\n")[0]}`);
    process.exitCode = 1;
  }
} else {
  rmSync("api", { recursive: true, force: true });
  mkdirSync("api");
  for (const [file, report] of built) writeFileSync(file, report);
}
