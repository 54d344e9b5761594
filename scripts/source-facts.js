import { readFileSync } from "node:fs";
import * as ts from "typescript/ast";

/**
 * @typedef {{text: string, line: number}} Found
 * @typedef {object} SourceFacts
 * @property {Found[]} imports static ones, of types too
 * @property {Found[]} reads each member that is read, as `object.member`, and each call that is special in itself
 */

/** @type {(node: ts.Node) => string | undefined} */
function nameOf(node) {
  if (ts.isIdentifier(node) || ts.isStringLiteralLikeNode(node)) return node.text;
  return ts.isPropertyAccessExpression(node) && node.expression.getText() === "globalThis" ? node.name.text : undefined;
}

/** @type {(node: ts.Node) => ts.Node | undefined} */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  return ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
}

/** @type {(node: ts.Node) => string[]} */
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

/**
 * Read from the syntax tree, so that a comment or a string is never mistaken for code.
 * @param {import("typescript/sync").API} compiler
 * @param {string} path
 * @returns {SourceFacts}
 */
export function sourceFacts(compiler, path) {
  const { sourceFile } = compiler.createSourceFile(path, readFileSync(path, "utf8"));
  /** @type {SourceFacts} */
  const facts = { imports: [], reads: [] };
  /** @type {(node: ts.Node, text: string) => Found} */
  const found = (node, text) => ({ text, line: sourceFile.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
  /** @type {(node: ts.Node) => void} */
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier) facts.imports.push(found(node, nameOf(specifier) ?? ""));
    for (const text of readsOf(node)) facts.reads.push(found(node, text));
    node.forEachChild(visit);
  };
  visit(sourceFile);
  return facts;
}
