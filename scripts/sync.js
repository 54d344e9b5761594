// Rewrites the derived fields of every package.json. With --check it writes nothing, and fails if one has drifted.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readManifest, readWorkspace, root, umbrellaEntries } from "./workspace.js";

/** @import {Manifest, Package, Ranges} from "./workspace.js" */

const build = "node ../../scripts/build.js";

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
 * The umbrella brings Effect, in any patch of the lowest version that the packages accept, so that it shares a host's
 * copy. A later minor version may change the unstable modules that the hub uses. Other peers stay optional.
 * @param {Manifest} manifest
 * @param {Package[]} workspace
 * @returns {object}
 */
function umbrellaManifest(manifest, workspace) {
  const { effect = "", ...wanted } = thirdParty(workspace, "peerDependencies");
  const dependencies = { ...thirdParty(workspace, "dependencies"), effect: effect.replace("^", "~") };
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
    scripts: { build, prepack: build },
    publishConfig: { access: "public", exports: Object.fromEntries(exports) },
  };
}

const workspace = readWorkspace();
const umbrella = readManifest(root);
const expected = new Map(workspace.map(({ dir, manifest }) => [dir, packageManifest(manifest, umbrella.version)]));
expected.set(root, umbrellaManifest(umbrella, workspace));

const check = process.argv.includes("--check");
for (const [dir, manifest] of expected) {
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  // Compared with a plain parse, in which an undefined field is absent.
  if (isDeepStrictEqual(JSON.parse(text), readManifest(dir))) continue;
  const file = relative(".", join(dir, "package.json"));
  if (check) process.exitCode = 1;
  else writeFileSync(file, text);
  console.error(check ? `${file} is out of step with the workspace: run \`npm run sync\`.` : `Rewrote ${file}.`);
}
