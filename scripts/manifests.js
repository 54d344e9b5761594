import { readManifest, readWorkspace, root, umbrellaEntries } from "./workspace.js";

/** @import {Manifest, Package, Ranges} from "./workspace.js" */

/** @type {(ranges: Ranges) => Ranges | undefined} */
const sorted = (ranges) =>
  Object.keys(ranges).length > 0
    ? Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => (a < b ? -1 : 1)))
    : undefined;

/**
 * The third-party packages that the workspace lists in one field, each of which must have one range throughout.
 * @param {Package[]} workspace
 * @param {"dependencies" | "optionalDependencies" | "peerDependencies"} field
 * @returns {Ranges}
 */
function thirdParty(workspace, field) {
  /** @type {Ranges} */
  const ranges = {};
  for (const { manifest } of workspace) {
    for (const [name, range] of Object.entries(manifest[field] ?? {})) {
      if (range.startsWith("workspace:")) continue;
      if (field !== "peerDependencies" && !/^\d+\.\d+\.\d+(-|$)/.test(range)) {
        throw new Error(`${manifest.name} must pin ${name} exactly, not as ${range}.`);
      }
      ranges[name] ??= range;
      if (ranges[name] !== range) throw new Error(`${manifest.name} wants ${name} ${range}, another ${ranges[name]}.`);
    }
  }
  return ranges;
}

/**
 * The umbrella brings Effect, pinned to the lowest version that the packages accept. Other peers stay optional.
 * @param {Manifest} manifest
 * @param {Package[]} workspace
 * @returns {object}
 */
function umbrellaManifest(manifest, workspace) {
  const { effect = "", ...wanted } = thirdParty(workspace, "peerDependencies");
  const dependencies = { ...thirdParty(workspace, "dependencies"), effect: effect.replace("^", "") };
  const peers = sorted(Object.fromEntries(Object.entries(wanted).filter(([name]) => !(name in dependencies))));
  const exports = [...umbrellaEntries(workspace)].map(([subpath, { owner, output }]) => {
    const file = `./dist/${owner.name}/${output}`;
    return [subpath, { types: file.replace(/\.js$/, ".d.ts"), default: file }];
  });
  return {
    ...manifest,
    exports: { ...Object.fromEntries(exports), "./package.json": "./package.json" },
    dependencies: sorted(dependencies),
    optionalDependencies: sorted(thirdParty(workspace, "optionalDependencies")),
    peerDependencies: peers,
    peerDependenciesMeta: peers && Object.fromEntries(Object.keys(peers).map((name) => [name, { optional: true }])),
  };
}

/**
 * pnpm packs `publishConfig.exports` in place of `exports`, so no tarball points at source that it lacks.
 * @param {Manifest} manifest
 * @param {string} version
 * @returns {object}
 */
function packageManifest(manifest, version) {
  const exports = Object.entries(manifest.exports).map(([subpath, to]) => [
    subpath,
    { types: to.types, default: to.default },
  ]);
  return {
    ...manifest,
    version,
    scripts: { build: "node ../../scripts/build-package.js" },
    publishConfig: { access: "public", exports: Object.fromEntries(exports) },
  };
}

/**
 * What every package.json should hold, given the packages' own exports and dependencies.
 * @param {string} [base]
 * @returns {Map<string, object>} by folder
 */
export function expectedManifests(base = root) {
  const workspace = readWorkspace(base);
  const umbrella = readManifest(base);
  const expected = new Map(workspace.map(({ dir, manifest }) => [dir, packageManifest(manifest, umbrella.version)]));
  return expected.set(base, umbrellaManifest(umbrella, workspace));
}
