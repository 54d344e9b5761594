// The status page's files. A hub that runs from source calls this module; a built hub carries its result instead.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL("src/page", import.meta.url));

/** The bundle is a copy of Preact, so it carries Preact's licence. */
const licence = createRequire(import.meta.url)
  .resolve("preact/package.json")
  .replace(/package\.json$/, "LICENSE");

/** @returns {Promise<Record<string, string>>} text by file name */
export async function pageFiles() {
  const { outputFiles } = await build({
    absWorkingDir: source,
    entryPoints: { page: "main.tsx", style: "styles/index.css" },
    outdir: ".",
    bundle: true,
    minify: true,
    banner: { js: `/* This file includes Preact.\n${readFileSync(licence, "utf8")}*/` },
    format: "esm",
    target: ["chrome123", "firefox124", "safari17.5"],
    conditions: ["@runwarden/source"],
    tsconfigRaw: {},
    jsx: "automatic",
    jsxImportSource: "preact",
    logLevel: "error",
    write: false,
  });
  return Object.fromEntries([
    ...["index.html", "icon.svg"].map((name) => [name, readFileSync(join(source, name), "utf8")]),
    ...outputFiles.map(({ path, text }) => [basename(path), text]),
  ]);
}
