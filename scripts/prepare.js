// The build that npm runs before it packs the umbrella or installs it from git: no pnpm, no turbo, and maybe Node 20.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setUpWith } from "../bin/relaunch.js";
import { setUp, supportedNode } from "./set-up.js";
import { buildStamp } from "./stamps.js";
import { readWorkspace, root } from "./workspace.js";

/** @import {Package} from "./workspace.js" */

const workspace = readWorkspace();
/** @type {Set<Package>} */
const visited = new Set();

/** @type {(pkg: Package) => Promise<void>} */
async function buildAfterDependencies(pkg) {
  if (visited.has(pkg)) return;
  visited.add(pkg);
  const needs = { ...pkg.manifest.dependencies, ...pkg.manifest.devDependencies };
  for (const other of workspace.filter(({ manifest }) => manifest.name in needs)) {
    const link = join(pkg.dir, "node_modules", other.manifest.name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(other.dir, link);
    await buildAfterDependencies(other);
  }
  await setUpWith(process.execPath, [join(root, "scripts/build-package.js")], { cwd: pkg.dir });
}

// pnpm runs this after every install in a checkout, where `npm start` and `npm test` do the building.
const { npm_execpath: client = "", npm_command: command } = process.env;
if (!basename(client).startsWith("pnpm") || command === "pack" || command === "publish") {
  // npm installs the build's tools for a git URL, but not for `npm pack` in a fresh clone.
  if (!existsSync(join(root, "node_modules"))) await setUp(await supportedNode(), { build: true });
  const { requirePurity } = await import("./purity.js");
  const { assembleUmbrella } = await import("./umbrella.js");
  const stamp = buildStamp();
  await stamp.renew(async () => {
    if (!stamp.current) {
      requirePurity();
      for (const pkg of workspace) await buildAfterDependencies(pkg);
    }
    await assembleUmbrella({ keepOldChunks: false });
  });
}
