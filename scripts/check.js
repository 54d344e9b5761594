// npm run check [-- FOLDER…]: the rules that all source keeps. CONTRIBUTING.md lists them.
import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import * as ts from "typescript/ast";
import { API } from "typescript/sync";
import { entriesOf, filesUnder, readWorkspace, root } from "./workspace.js";

/**
 * @import {Package} from "./workspace.js"
 * @typedef {{owner: Package, file: string, line: number, text: string}} Use an import's specifier, or a name that is read
 * @typedef {Use & {target: string | undefined}} Import `target` is the file, if it is one of ours
 */

const workspace = readWorkspace();
const entries = new Map(workspace.flatMap(entriesOf).map((entry) => [entry.specifier, entry]));

const clock = "reads the ambient clock: take `now` as an argument, or use Clock";
const random = "is ambient randomness: take the value as an argument, or use Random";
const loading = "loads code at run time: import statically";
const impure = new Map([
  ...["Date.now", "Date()", "new Date()", "performance.now", "DateTime.nowUnsafe"].map(because(clock)),
  ...["Math.random", "crypto.randomUUID", "crypto.getRandomValues"].map(because(random)),
  ...["import()", "require()", "process.getBuiltinModule"].map(because(loading)),
]);

/** @type {(reason: string) => (name: string) => [string, string]} */
function because(reason) {
  return (name) => [name, reason];
}

/** @type {(node: ts.Node) => string | undefined} */
function nameOf(node) {
  if (ts.isIdentifier(node) || ts.isStringLiteralLikeNode(node)) return node.text;
  return ts.isPropertyAccessExpression(node) && node.expression.getText() === "globalThis" ? node.name.text : undefined;
}

/** @type {(node: ts.Node) => ts.Node | undefined} */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  return ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
}

/** @type {(node: ts.Node) => string[]} each member that is read, as `object.member`, and each call, as `name()` */
function readsOf(node) {
  if (ts.isPropertyAccessExpression(node)) return [`${nameOf(node.expression)}.${node.name.text}`];
  if (ts.isElementAccessExpression(node)) return [`${nameOf(node.expression)}.${nameOf(node.argumentExpression)}`];
  if (ts.isVariableDeclaration(node) && node.initializer && ts.isObjectBindingPattern(node.name)) {
    const object = nameOf(node.initializer);
    return node.name.elements.map((element) => `${object}.${(element.propertyName ?? element.name)?.getText()}`);
  }
  if (ts.isNewExpression(node) && !node.arguments?.length) return [`new ${nameOf(node.expression)}()`];
  if (!ts.isCallExpression(node)) return [];
  return [`${node.expression.kind === ts.SyntaxKind.ImportKeyword ? "import" : nameOf(node.expression)}()`];
}

/** @type {() => {imports: Import[], reads: Use[]}} from the syntax tree, so a comment or a string is never code */
function readSources() {
  /** @type {ReturnType<typeof readSources>} */
  const found = { imports: [], reads: [] };
  const compiler = new API({ cwd: root });
  for (const owner of workspace) {
    for (const file of filesUnder(join(owner.dir, "src")).filter((path) => /\.[cm]?[jt]sx?$/.test(path))) {
      const { sourceFile } = compiler.createSourceFile(file, readFileSync(file, "utf8"));
      /** @type {(node: ts.Node, text: string) => Use} */
      const use = (node, text) => {
        const { line } = sourceFile.getLineAndCharacterOfPosition(node.getStart());
        return { owner, file, line: line + 1, text };
      };
      /** @type {(node: ts.Node) => void} */
      const visit = (node) => {
        const specifier = specifierOf(node);
        if (specifier && ts.isStringLiteralLikeNode(specifier)) {
          const { text } = specifier;
          const target = text.startsWith(".") ? resolve(dirname(file), text) : entries.get(text)?.source;
          found.imports.push({ ...use(node, text), target });
        }
        if (owner.pure) for (const text of readsOf(node)) if (impure.has(text)) found.reads.push(use(node, text));
        node.forEachChild(visit);
      };
      visit(sourceFile);
    }
  }
  compiler.close();
  return found;
}

/** @type {(use: Use, fault: string | undefined) => string[]} */
const report = ({ file, line, text }, fault) => (fault ? [`${relative(root, file)}:${line}: ${text} ${fault}`] : []);

/** @type {(specifier: string) => boolean} */
const isEffect = (specifier) => /^(effect(\/|$)|@effect\/)/.test(specifier);

/** @type {(specifier: string) => boolean} Effect states each module's stability in the module's first comment */
function isStableEffect(specifier) {
  const source = join(root, "node_modules", `${specifier.replace(/^effect\//, "effect/src/")}.ts`);
  return existsSync(source) && /@stability (\w+)/.exec(readFileSync(source, "utf8"))?.[1] === "stable";
}

/** @type {(found: Import) => string | undefined} */
function boundaryFault({ owner, text, target }) {
  if (text.startsWith(".") && !target?.startsWith(`${owner.dir}/`)) {
    return "is outside this package: import a package by its name, and nothing from bin/ or scripts/";
  }
  if (!owner.pure) return undefined;
  if (text.startsWith("node:") || isBuiltin(text)) return "is a Node builtin: do I/O in an app, behind a port";
  if (entries.get(text)?.owner.pure === false) return "is an app: imports point from apps to packages";
  return isEffect(text) && !isStableEffect(text) ? "is not a stable Effect module, such as effect/Effect" : undefined;
}

/** @type {(imports: Import[]) => string[]} */
function effectInPlainEntries(imports) {
  const plainEntries = [...entries.values()].filter(({ subpath }) => subpath.startsWith("./plain"));
  return plainEntries.flatMap(({ source, specifier }) => {
    const reached = new Set([source]);
    for (const from of reached)
      for (const { file, target } of imports) if (file === from && target) reached.add(target);
    return imports
      .filter(({ file, text }) => reached.has(file) && isEffect(text))
      .flatMap((found) => report(found, `is reachable from ${specifier}, which must not need Effect`));
  });
}

/** @type {(found: Import) => string | undefined} what `layers` does not list is above all that it does */
function layerFault({ owner, file, target }) {
  const { layers } = owner.manifest;
  const src = join(owner.dir, "src");
  if (!layers || !target?.startsWith(`${src}/`)) return undefined;
  const [from = "", to = ""] = [file, target].map((path) => relative(src, path).split("/")[0]);
  /** @type {(name: string) => number} */
  const height = (name) => [...layers, [name]].findIndex((layer) => layer.includes(name));
  return height(to) > height(from) ? `is an upward import: ${to} is in a higher layer than ${from}` : undefined;
}

/** @type {(pkg: Package) => string[]} */
function layerListFaults({ dir, manifest }) {
  if (!manifest.layers) return [];
  const listed = manifest.layers.flat();
  const paths = filesUnder(join(dir, "src")).map((file) => relative(join(dir, "src"), file).split("/"));
  const folders = new Set(paths.filter((path) => path.length > 1).map(([folder = ""]) => folder));
  return [
    ...[...folders].filter((name) => !listed.includes(name)).map((name) => `does not list the folder ${name}`),
    ...listed.filter((name) => !paths.some(([top]) => top === name)).map((name) => `lists ${name}, which src/ lacks`),
  ].map((fault) => `${relative(root, dir)}/package.json: "layers" ${fault}`);
}

/**
 * An import joins two neighbours: the files or folders at which its two paths part. Any cycle of files, folders or
 * packages is a cycle of neighbours. A shortest one is named for each neighbour that no earlier cycle goes through.
 * @param {Import[]} imports
 * @returns {string[]}
 */
function cycles(imports) {
  /** @type {Map<string, Map<string, Import>>} */
  const graph = new Map();
  for (const found of imports) {
    if (!found.target) continue;
    const [from = [], to = []] = [found.file, found.target].map((path) => relative(root, path).split("/"));
    const depth = from.findIndex((part, at) => part !== to[at]) + 1 || from.length;
    const [importer = "", imported = ""] = [from, to].map((path) => path.slice(0, depth).join("/"));
    graph.set(importer, (graph.get(importer) ?? new Map()).set(imported, found));
  }
  const named = new Set();
  return [...graph.keys()].flatMap((start) => {
    if (named.has(start)) return [];
    /** @type {Map<string, {to: string, by: Import}[]>} */
    const routes = new Map([[start, []]]);
    for (const [from, route] of routes) {
      for (const [to, by] of graph.get(from) ?? []) {
        const longer = [...route, { to, by }];
        if (!routes.has(to)) routes.set(to, longer);
        if (to !== start) continue;
        for (const step of longer) named.add(step.to);
        const steps = longer.flatMap((step) => report(step.by, `leads to ${step.to}`));
        return [`${start}: is in an import cycle`, ...steps].join("\n    ");
      }
    }
    return [];
  });
}

const { imports, reads } = readSources();
const allowed = imports.filter((found) => !boundaryFault(found) && !layerFault(found));
const folders = process.argv.slice(2).map((folder) => relative(root, resolve(folder)));
const faults = [
  ...imports.flatMap((found) => report(found, boundaryFault(found) ?? layerFault(found))),
  ...reads.flatMap((found) => report(found, impure.get(found.text))),
  ...effectInPlainEntries(imports),
  ...workspace.flatMap(layerListFaults),
  ...cycles(allowed),
].filter((fault) => folders.length === 0 || folders.some((folder) => fault.startsWith(folder)));
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
