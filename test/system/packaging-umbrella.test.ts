import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { filesUnder, readManifest, readWorkspace, root, umbrellaEntries } from "../../scripts/workspace.js";
import {
  freshCopy,
  install,
  node20,
  pinned,
  run,
  umbrellaFromGit,
  umbrellaFromTarball,
  umbrellaTarball,
  userEnvironment,
} from "./installed.ts";

const { version } = readManifest(root);
const entries = [...umbrellaEntries(readWorkspace())].map(([subpath, { source }]) => ({
  specifier: `runwarden${subpath.slice(1)}`,
  source,
}));
const namesIn = (specifier) => `Object.keys(await import(${JSON.stringify(specifier)}))`;

describe.each([
  ["a tarball", umbrellaFromTarball],
  ["a git URL, built on Node 20", umbrellaFromGit],
])("the umbrella from %s", (_, installed) => {
  it("runs its bin", async () => {
    const project = await installed();
    expect(await project.run(project.bin, "--version")).toContain(version);
  }, 900_000);

  it("brings up a hub, supervises a command and reports it", async () => {
    const { bin, dir: cwd, ...project } = await installed();
    const env = { ...project.env, RUNWARDEN_HOME: join(cwd, "home") };
    const hub = spawn(bin, ["up", "--port", "0", "--json"], { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(hub, "exit");
    onTestFinished(async () => {
      hub.kill();
      await exited;
    });
    expect(String(await Promise.race([once(hub.stdout, "data"), exited]))).toContain('"url"');
    expect(await run(bin, ["run", "--", "echo", "hello"], { cwd, env })).toBe("hello\n");
    const { runs } = JSON.parse(await run(bin, ["status", "--json"], { cwd, env }));
    expect(runs).toMatchObject([{ status: "completed", title: "echo hello" }]);
  });

  it("exports from every entry the names that its source does", async () => {
    const script = (key) => `console.log(JSON.stringify([${entries.map((entry) => namesIn(entry[key]))}]))`;
    const flags = ["--conditions=@runwarden/source", "--input-type=module", "-e"];
    const expected = await run(process.execPath, [...flags, script("source")], { cwd: root });
    expect(await (await installed()).run("node", ...flags, script("specifier"))).toBe(expected);
  });

  it("has types that compile, libraries included", async () => {
    const project = await installed();
    project.write("all.ts", entries.map(({ specifier }, i) => `export * as e${i} from "${specifier}";`).join("\n"));
    expect(await project.typeCheck("--types", "node", "all.ts")).toBe("");
  });
});

describe("the umbrella", () => {
  it("holds one copy of each module", async () => {
    const dist = join((await umbrellaFromTarball()).dir, "node_modules/runwarden/dist");
    const maps = filesUnder(dist).filter((file) => file.endsWith(".js.map"));
    const sources = maps.flatMap((file) => JSON.parse(readFileSync(file, "utf8")).sources);
    const modules = sources.filter((source) => source.endsWith(".ts"));
    expect(modules.length).toBeGreaterThan(entries.length);
    expect(modules.filter((source, i) => modules.indexOf(source) !== i)).toEqual([]);
  });

  it("shares one Effect with its host, whatever Redis client the host has", async () => {
    const project = await install([await umbrellaTarball(), pinned("effect"), "redis@4.7.1"]);
    expect(globSync("**/node_modules/effect/package.json", { cwd: project.dir })).toHaveLength(1);
    expect(await project.run("node", "--input-type=module", "-e", 'await import("runwarden")')).toBe("");
  });

  it("on Node 20 refuses to run until fetch-node has cached a newer one, from npm if micromamba fails", async () => {
    const project = await umbrellaFromTarball();
    project.write("micromamba", "#!/bin/sh\nexit 1");
    await project.run("chmod", "+x", "micromamba");
    const env = { ...userEnvironment(await node20()), XDG_CACHE_HOME: join(project.dir, "cache") };
    env.PATH = `${project.dir}:${env.PATH}`;
    const npx = (...args) => run("npx", ["--no", "--", "runwarden", ...args], { cwd: project.dir, env });
    await expect(npx("--version")).rejects.toThrow(/Node 20\.\S+ is too old.*`npx runwarden fetch-node`/);
    expect(existsSync(env.XDG_CACHE_HOME)).toBe(false);
    expect(await project.run((await npx("fetch-node")).trim(), "--version")).toMatch(/^v24\./);
    expect(await npx("--version")).toContain(version);
  });
});

it("starts a fresh clone on Node 20 with npm alone, and rewrites nothing the second time", async () => {
  const cwd = await freshCopy();
  const env = userEnvironment(await node20());
  const start = () => run("npm", ["start", "--silent", "--", "--version"], { cwd, env });
  const written = () => filesUnder(join(cwd, "dist")).map((file) => [file, statSync(file).mtimeMs]);
  expect(await start()).toMatch(new RegExp(`^.*${version}\n$`));
  const before = written();
  await start();
  expect(written()).toEqual(before);
}, 900_000);

it("packs a fresh clone on Node 20 with npm alone", async () => {
  const cwd = await freshCopy();
  const packed = await run("npm", ["pack", "--json"], { cwd, env: userEnvironment(await node20()) });
  const paths = JSON.parse(packed)[0].files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(["dist/bin/index.js", "dist/run-health/plain.d.ts"]));
}, 900_000);
