import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {Record<string, string>} Ranges
 * @typedef {{"@runwarden/source": string, types: string, default: string}} Targets
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {Record<string, Targets>} exports
 * @property {string} [packageManager]
 * @property {string[][]} [layers] the folders and files of `src`, lowest first
 * @property {Ranges} [dependencies]
 * @property {Ranges} [devDependencies]
 * @property {Ranges} [optionalDependencies]
 * @property {Ranges} [peerDependencies]
 * @typedef {{name: string, dir: string, pure: boolean, manifest: Manifest}} Package `name` has no scope
 * @typedef {{owner: Package, subpath: string, specifier: string, source: string, output: string}} Entry
 */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(dir: string) => Manifest} */
export const readManifest = (dir) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));

/** @returns {Package[]} */
export function readWorkspace() {
  return ["packages", "apps"].flatMap((group) =>
    readdirSync(join(root, group))
      .sort()
      .map((name) => join(root, group, name))
      .filter((dir) => existsSync(join(dir, "package.json")))
      .map((dir) => ({ name: basename(dir), dir, pure: group === "packages", manifest: readManifest(dir) })),
  );
}

/**
 * A package's entries. `source` is a full path, and `output` the JavaScript file's path inside `dist`.
 * @param {Package} owner
 * @returns {Entry[]}
 */
export function entriesOf(owner) {
  return Object.entries(owner.manifest.exports).map(([subpath, targets]) => ({
    owner,
    subpath,
    specifier: owner.manifest.name + subpath.slice(1),
    source: join(owner.dir, targets["@runwarden/source"]),
    output: targets.default.replace("./dist/", ""),
  }));
}

/** These exist so that one of our packages can load part of another. They may change in any version. */
const internal = [
  "@runwarden/agent-work",
  "@runwarden/cli",
  "@runwarden/exported-runs",
  "@runwarden/session-replay",
  "@runwarden/hub/stdio",
  "@runwarden/runner/file-lock",
  "@runwarden/outbound",
  "@runwarden/protocol/routes",
  "@runwarden/runner/cli",
  "@runwarden/runner/family",
  "@runwarden/runner/hook",
  "@runwarden/engine-protocols/driving",
  "@runwarden/engine-protocols/terminal",
  "@runwarden/work-report/git",
  "@runwarden/protocol/internal",
  "@runwarden/runner-core/internal",
  "@runwarden/supervisor/internal",
  "@runwarden/work-report/internal",
];

/**
 * The entries that the umbrella exports, by its own subpath. The hub is also its root, and the runner's engines are `./engines`.
 * @param {Package[]} workspace
 * @returns {Map<string, Entry>}
 */
export function umbrellaEntries(workspace) {
  const entries = workspace.flatMap(entriesOf).filter(({ specifier }) => !internal.includes(specifier));
  const hub = entries.find(({ specifier }) => specifier === "@runwarden/hub");
  const subpaths = new Map(hub && [[".", hub]]);
  for (const entry of entries) {
    const isEngines = entry.specifier === "@runwarden/runner/engines";
    subpaths.set(isEngines ? "./engines" : `./${entry.owner.name}${entry.subpath.slice(1)}`, entry);
  }
  return subpaths;
}

/** @type {(path: string) => string[]} a file, or the files below a folder in a stable order; none if it is missing */
export function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}
