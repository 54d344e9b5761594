// Builds the package in the current folder, once the packages that it depends on are built.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsup";
import { bundledFolder, relocated, writeChanged } from "./outputs.js";
import { inlinePage } from "./page.js";
import { entriesOf, readManifest, readWorkspace, root } from "./workspace.js";

const workspace = readWorkspace();
const { name, dependencies, devDependencies } = readManifest(".");
const pkg = workspace.find(({ manifest }) => manifest.name === name);
if (!pkg) throw new Error(`${name} is not a workspace package: run this in a folder under packages/ or apps/.`);

const entries = entriesOf(pkg);
const dist = join(pkg.dir, "dist");
const tsconfig = join(dist, "tsconfig.json");
rmSync(dist, { recursive: true, force: true });

await build({
  entry: Object.fromEntries(entries.map(({ output, source }) => [output.replace(/\.js$/, ""), source])),
  outDir: dist,
  format: "esm",
  target: "es2023",
  platform: pkg.pure ? "neutral" : "node",
  external: [/^[^./]/],
  esbuildPlugins: [inlinePage],
  splitting: true,
  sourcemap: true,
  // Bundling turns `const` into `var`, after which a host's bundler can no longer inline a constant.
  minifySyntax: true,
  removeNodeProtocol: false,
  tsconfig: join(root, "tsconfig.base.json"),
  config: false,
  silent: true,
});

// The whole tree is type-checked at once by `tsc`; here it only writes declarations.
const compilerOptions = { emitDeclarationOnly: true, noCheck: true, rootDir: "../src", outDir: "." };
const files = entries.map(({ source }) => source);
const include = ["../src/**/*.d.ts"];
writeFileSync(tsconfig, JSON.stringify({ extends: join(root, "tsconfig.base.json"), compilerOptions, files, include }));
const tsc = spawnSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", tsconfig], {
  stdio: "inherit",
});
rmSync(tsconfig);
if (tsc.status !== 0) process.exit(1);

const bundled = workspace.filter(({ manifest }) => devDependencies?.[manifest.name] && !dependencies?.[manifest.name]);
const places = new Map(bundled.map((other) => [other, join(dist, bundledFolder, other.name)]));
for (const each of [pkg, ...bundled]) writeChanged(relocated(each, places));
