import { globSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { entriesOf, readWorkspace, root, umbrellaEntries } from "../../scripts/workspace.js";
import { companions, install, node20, packageTarballs, pinned, run, umbrellaTarball } from "./installed.ts";

const workspace = readWorkspace();
const withPlainEntry = [...umbrellaEntries(workspace).values()]
  .filter(({ subpath }) => subpath === "./plain")
  .map(({ owner }) => owner.name);
const reexport = (specifiers) => specifiers.map((specifier, i) => `export * as e${i} from "${specifier}";`).join("\n");

/** Bundles a module whole, leaving out and listing every package that it imports but Runwarden's own. */
async function bundle(contents, resolveDir, options) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    logLevel: "error",
    write: false,
    ...options,
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  return { gzipped: gzipSync(outputFiles[0].contents, { level: 9 }).length, imports };
}

it("installs every package together, with one Effect, working entries and working types", async () => {
  const project = await install([...Object.values(await packageTarballs()), pinned("effect"), ...companions]);
  project.write("all.ts", reexport(workspace.flatMap(entriesOf).map(({ specifier }) => specifier)));
  expect(await project.run("node", "--conditions=@runwarden/source", "all.ts")).toBe("");
  expect(await project.typeCheck("--types", "node", "--customConditions", "@runwarden/source", "all.ts")).toBe("");
  expect((await project.run("npm", "ls", "--all", "--parseable")).match(/\/node_modules\/effect$/gm)).toHaveLength(1);
}, 900_000);

it("compiles each package's README snippets, and runs those that name no server", async () => {
  const project = await install([...Object.values(await packageTarballs()), pinned("effect"), ...companions]);
  const snippets = globSync("{apps,packages}/*/README.md", { cwd: root }).flatMap((page) =>
    [...readFileSync(join(root, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => ({
      file: `${basename(dirname(page))}-${i + 1}.ts`,
      code,
    })),
  );
  const files = snippets.map(({ file }) => file);
  expect(files).toEqual(expect.arrayContaining(["run-health-1.ts", "testkit-1.ts", "hub-1.ts"]));
  for (const { file, code } of snippets) project.write(file, code);
  expect(await project.typeCheck("--types", "node", "--skipLibCheck", ...files)).toBe("");
  for (const { file, code } of snippets) if (!code.includes("://")) await project.run("node", file);
}, 900_000);

it.each(workspace)("$name declares every package that it imports", async (pkg) => {
  await packageTarballs();
  const { dependencies, peerDependencies, optionalDependencies } = pkg.manifest;
  const declared = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies });
  const files = entriesOf(pkg).map(({ output }) => `./dist/${output}`);
  const { imports } = await bundle(reexport(files), pkg.dir, { packages: "external", platform: "node" });
  const undeclared = (path) => !isBuiltin(path) && !declared.some((name) => `${path}/`.startsWith(`${name}/`));
  expect(imports.filter(undeclared)).toEqual([]);
});

it.each(withPlainEntry)("%s alone brings nothing else, and its plain entry and types work on Node 20", async (name) => {
  // The one that is not a verdict package is built on two that are.
  const names = name === "engine-protocols" ? [name, "run-health", "work-report"] : [name];
  const tarballs = await packageTarballs();
  const project = await install(
    names.map((each) => tarballs[each]),
    await node20(),
  );
  const listed = (dir) => readdirSync(join(project.dir, dir)).filter((item) => !item.startsWith("."));
  expect([listed("node_modules"), listed("node_modules/@runwarden")]).toEqual([["@runwarden"], names]);
  const script = `import * as plain from "@runwarden/${name}/plain";`;
  project.write("use.js", `${script} console.log(process.version, Object.keys(plain).length)`);
  expect(await project.run("node", "use.js")).toMatch(/^v20\.\S+ [1-9]/);
  project.write("use.ts", script);
  expect(await project.typeCheck("use.ts")).toBe("");
});

it.each([
  ["the umbrella", "runwarden/", async () => [await umbrellaTarball()]],
  ["the single packages", "@runwarden/", async () => Object.values(await packageTarballs())],
])("in %s, the plain entries import nothing, and run-health's takes under 5.6 kB", async (_, prefix, tarballs) => {
  const { dir } = await install(await tarballs());
  const options = { platform: "neutral", external: ["effect", "node:*"], ignoreAnnotations: true };
  const plain = (names) => bundle(reexport(names.map((name) => `${prefix}${name}/plain`)), dir, options);
  expect((await plain(withPlainEntry)).imports).toEqual([]);
  expect((await plain(["run-health"])).gzipped).toBeLessThan(5_600);
});

describe.each(["the umbrella", ...workspace.map(({ name }) => name)])("%s", (name) => {
  const check = async (tool, ...flags) => {
    const tarball = (await packageTarballs())[name] ?? (await umbrellaTarball());
    return run(join(root, "node_modules/.bin", tool), [...flags, tarball], { cwd: root });
  };

  it("is clean under publint", async () => {
    expect(await check("publint", "run", "--strict")).toContain("All good");
  });

  it("has types that resolve for every ES module consumer", async () => {
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--no-color", "--format", "ascii"];
    expect(await check("attw", ...flags)).toMatch(/node16 \(from ESM\).*\(ESM\)/);
  });
});
