import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { entriesOf, filesUnder } from "./workspace.js";

/** @import {Package} from "./workspace.js" */

/** esbuild and tsc start every static import on a new line, so an example in a comment does not match. */
const specifiers = /(^(?:import|export|\}) (?:[^"'\n]* )?from |^import |\bimport\()(["'])(.+?)\2/gm;

/** Where, inside its `dist`, a package keeps its copies of the workspace packages that are its devDependencies. */
export const bundledFolder = "bundled";

/** @type {(from: string, to: string) => string} */
const specifierFor = (from, to) => relative(dirname(from), to).replace(/^(?!\.\.\/)/, "./");

/**
 * A package's own built files, as they must read when each package in `places` is in the folder given for it.
 * Imports of those packages become relative, so that one set of outputs serves alone, bundled and in the umbrella.
 * @param {Package} pkg
 * @param {Map<Package, string>} places
 * @returns {Map<string, string>} text by full path
 */
export function relocated(pkg, places) {
  const dist = join(pkg.dir, "dist");
  const bundled = join(dist, bundledFolder);
  /** @type {Map<string, string>} */
  const targets = new Map();
  for (const [other, place] of places) {
    for (const { specifier, output } of entriesOf(other)) {
      targets.set(specifier, join(place, output)).set(join(bundled, other.name, output), join(place, output));
    }
  }
  const own = filesUnder(dist).filter((file) => !file.startsWith(`${bundled}/`));
  return new Map(
    own.map((from) => {
      const to = join(places.get(pkg) ?? dist, relative(dist, from));
      const text = readFileSync(from, "utf8");
      if (from.endsWith(".map")) return [to, movedSourceMap(text, from, to)];
      const moved = text.replace(specifiers, (_, lead, quote, specifier) => {
        const target = targets.get(specifier) ?? targets.get(resolve(dirname(from), specifier));
        return lead + quote + (target ? specifierFor(to, target) : specifier.replace(/^(\..*)\.ts$/, "$1.js")) + quote;
      });
      return [to, moved];
    }),
  );
}

/** @type {(text: string, from: string, to: string) => string} */
function movedSourceMap(text, from, to) {
  /** @type {{sources: string[]}} */
  const map = JSON.parse(text);
  return JSON.stringify({ ...map, sources: map.sources.map((path) => specifierFor(to, resolve(dirname(from), path))) });
}

/**
 * Writes only what differs, and each file in one step, because a running program may be reading it.
 * @param {Iterable<[string, string]>} files
 * @returns {void}
 */
export function writeChanged(files) {
  for (const [path, text] of files) {
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.tmp`, text);
    renameSync(`${path}.tmp`, path);
  }
}
