import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { relocated, writeChanged } from "./outputs.js";
import { filesUnder, readManifest, readWorkspace, root } from "./workspace.js";

const dist = join(root, "dist");
const bin = join(dist, "bin");

/** These load a binary from their own folder, or are optional speed-ups that `ws` looks for. */
const native = ["@lydell/node-pty", "bufferutil", "utf-8-validate"];

/**
 * Makes the root's `dist` from the packages' own: a folder for each, and `bin`, the CLI bundled for a fast start.
 * @param {{keepOldChunks: boolean}} options a hub that is still running may yet load a chunk of the build before
 * @returns {Promise<void>}
 */
export async function assembleUmbrella({ keepOldChunks }) {
  const workspace = readWorkspace();
  const places = new Map(workspace.map((pkg) => [pkg, join(dist, pkg.name)]));
  const libraries = new Map(workspace.flatMap((pkg) => [...relocated(pkg, places)]));
  writeChanged(libraries);
  const chunks = await bundleCli();
  writeChanged(chunks);
  for (const file of filesUnder(dist)) {
    const current = libraries.has(file) || chunks.has(file);
    if (!current && !(keepOldChunks && file.startsWith(`${bin}/`))) rmSync(file);
  }
}

/** @returns {Promise<Map<string, string>>} the entry comes last, so that it never names a chunk not yet written */
async function bundleCli() {
  const { optionalDependencies, peerDependencies } = readManifest(root);
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [join(dist, "cli/index.js")],
    outdir: bin,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node22",
    external: [...native, ...Object.keys({ ...optionalDependencies, ...peerDependencies })],
    // Its CommonJS build hides its own files from a bundler.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Bundled CommonJS still requires Node's builtins.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    logLevel: "error",
    write: false,
  });
  return new Map(outputFiles.sort((a, b) => a.path.localeCompare(b.path)).map(({ path, text }) => [path, text]));
}
