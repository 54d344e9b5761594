// The one build. It makes `dist` for the package in the current folder, from source, and needs nothing else built.
// The root is a package like any other, which inlines the whole workspace and also holds the CLI.
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as esbuild from "esbuild";
import * as rolldown from "rolldown";
import { dts } from "rolldown-plugin-dts";
import * as tsup from "tsup";
import { pageFiles } from "../apps/hub/page-files.js";
import { entriesOf, readManifest, readWorkspace, root, umbrellaEntries } from "./workspace.js";

/** @import {Package} from "./workspace.js" */

const dist = resolve("dist");
const conditions = ["@runwarden/source"];
const errorsOnly = { info: () => {}, warn: () => {}, error: console.error };

/** @type {esbuild.Plugin} The page travels as JavaScript, so that it survives any host's own bundler. */
const inlinePage = {
  name: "inline-page",
  setup: (bundler) =>
    bundler.onLoad({ filter: /hub[\\/]page-files\.js$/ }, async () => ({
      contents: `export const pageFiles = async () => (${JSON.stringify(await pageFiles())});`,
    })),
};

/**
 * Effect's adapters, of which the few modules that we use are inlined. Installed, they would bring a Redis client, and
 * tie a host to their own patch of Effect and of each other.
 */
const adapters = ["@effect/platform-node", "@effect/platform-node-shared", "@effect/sql-pg"];

/**
 * JavaScript and types, with each module once however many entries share it.
 * @param {[output: string, source: string][]} entries
 * @param {Package[]} inlined every other package stays an import
 * @returns {Promise<void>}
 */
async function buildLibrary(entries, inlined) {
  const entry = Object.fromEntries(entries.map(([output, source]) => [output.replace(/\.js$/, ""), source]));
  const names = [...inlined.map(({ manifest }) => manifest.name), ...adapters];
  const external = new RegExp(`^(?![./]|(${names.join("|")})(/|$))`);
  const javascript = tsup.build({
    entry,
    outDir: dist,
    external: [external],
    format: "esm",
    target: "es2023",
    splitting: true,
    sourcemap: true,
    esbuildPlugins: [inlinePage],
    esbuildOptions: (options) => Object.assign(options, { conditions, chunkNames: "chunks/[name]-[hash]" }),
    removeNodeProtocol: false,
    tsconfig: join(root, "tsconfig.base.json"),
    config: false,
    silent: true,
  });
  // tsup's own bundler of types does not work with TypeScript 7.
  const types = rolldown.build({
    input: entry,
    external,
    resolve: { conditionNames: conditions },
    plugins: [dts({ dtsOnly: true, cwd: root, tsconfig: join(root, "tsconfig.json"), logger: errorsOnly })],
    output: { dir: dist, chunkFileNames: "chunks/[name]-[hash].js" },
    checks: { pluginTimings: false },
  });
  await Promise.all([javascript, types]);
  if (adapters.some((adapter) => adapter in devDependencies)) {
    copyFileSync(join(root, "node_modules/effect/LICENSE"), join(dist, "LICENSE-effect"));
  }
}

/** @returns {Promise<void>} bundled with its dependencies, for a quick start */
async function buildCli() {
  const { outputFiles } = await esbuild.build({
    entryPoints: ["apps/cli/src/index.ts"],
    outdir: join(dist, "bin"),
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node22",
    conditions,
    plugins: [inlinePage],
    // These load a binary from their own folder, or are optional speed-ups that `ws` looks for.
    external: ["@lydell/node-pty", "bufferutil", "utf-8-validate"],
    // Its CommonJS build hides its own files from a bundler.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Bundled CommonJS still requires Node's builtins.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    logLevel: "error",
    write: false,
  });
  // A running program may be reading these: each appears in one step, and the entry after its chunks.
  for (const { path, contents } of outputFiles.sort((a, b) => a.path.localeCompare(b.path))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.tmp`, contents);
    renameSync(`${path}.tmp`, path);
  }
}

const workspace = readWorkspace();
const { name, devDependencies = {} } = readManifest(".");
const single = workspace.find(({ manifest }) => manifest.name === name);

// The check covers the whole workspace, so the root's build runs it for all.
if (!single) await import("./check.js");
if (process.exitCode) process.exit();

// A hub that is still running may yet load a chunk of the CLI that started it.
for (const name of existsSync(dist) ? readdirSync(dist) : []) {
  if (name !== "bin") rmSync(join(dist, name), { recursive: true });
}

if (single) {
  await buildLibrary(
    entriesOf(single).map(({ output, source }) => [output, source]),
    workspace.filter(({ manifest }) => manifest.name in devDependencies),
  );
} else {
  const entries = [...umbrellaEntries(workspace).values()];
  const library = buildLibrary(
    entries.map(({ owner, output, source }) => [`${owner.name}/${output}`, source]),
    workspace,
  );
  await Promise.all([library, buildCli()]);
}
