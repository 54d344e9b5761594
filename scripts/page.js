// The status page's files. A hub that runs from source calls this module; a built hub carries its result instead.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { entriesOf, readWorkspace, root } from "./workspace.js";

const source = join(root, "apps/hub/src/page");

/** @returns {Promise<Record<string, string>>} text by file name */
export async function pageFiles() {
  const entries = readWorkspace().flatMap(entriesOf);
  const { outputFiles } = await build({
    absWorkingDir: source,
    entryPoints: { page: "main.ts", style: "styles/index.css" },
    outdir: ".",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox124", "safari17.5"],
    // An install from git builds with no links between the packages.
    alias: Object.fromEntries(entries.map(({ specifier, source }) => [specifier, source])),
    tsconfigRaw: {},
    logLevel: "error",
    write: false,
  });
  return Object.fromEntries([
    ...["index.html", "icon.svg"].map((name) => [name, readFileSync(join(source, name), "utf8")]),
    ...outputFiles.map(({ path, text }) => [path.slice(source.length + 1), text]),
  ]);
}

/**
 * The page travels as JavaScript, so it survives the umbrella, the CLI's bundle and any host's own bundler.
 * @type {NonNullable<import("tsup").Options["esbuildPlugins"]>[number]}
 */
export const inlinePage = {
  name: "inline-page",
  setup: (bundler) => {
    bundler.onLoad({ filter: /[\\/]scripts[\\/]page\.js$/ }, async () => ({
      contents: `export const pageFiles = async () => (${JSON.stringify(await pageFiles())});`,
    }));
  },
};
