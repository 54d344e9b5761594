import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  globSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { MemoryStore, storeContract } from "@runwarden/testkit";
import { build } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { filesUnder, readManifest, readWorkspace, root, umbrellaEntries } from "../../scripts/workspace.js";
import {
  freshCopy,
  install,
  node20,
  run,
  runtimes,
  umbrellaFromGit,
  umbrellaFromTarball,
  umbrellaTarball,
  userEnvironment,
} from "./installed.ts";
import { deployWorker } from "./workerd/deploy.ts";

const { version } = readManifest(root);
const entries = [...umbrellaEntries(readWorkspace())].map(([subpath, { source }]) => ({
  specifier: `runwarden${subpath.slice(1)}`,
  source,
}));
const namesIn = (specifier) => `Object.keys(await import(${JSON.stringify(specifier)}))`;

/** The first snippet of a page that has the word. */
const snippet = (page, word) =>
  [...readFileSync(join(root, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms)].find(([, code]) =>
    code.includes(word),
  )[1];

const onAPort = `
  import { createWarden } from "runwarden";
  const warden = await createWarden({ db: ":memory:", listen: { port: 0 } });
  console.log(String((await fetch(warden.url + "/health")).status));
  await warden.close();`;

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

  it("installs no Redis client, and no adapter of Effect's", async () => {
    const installed = readdirSync(join((await umbrellaFromTarball()).dir, "node_modules"));
    expect(installed.filter((name) => /redis|effect/.test(name))).toEqual(["effect"]);
  });

  // The shared install has the newest Effect 4.2, and runs every example.
  it("shares the oldest Effect 4.2 with its host, beside the host's own platform package", async () => {
    const own = ["effect@4.2.0", "@effect/platform-node-shared@4.2.0", "@types/node@24"];
    const project = await install([await umbrellaTarball(), ...own]);
    expect(globSync("**/node_modules/effect/package.json", { cwd: project.dir })).toHaveLength(1);
    project.write("effect.ts", snippet("docs/embedding.md", "layerHub"));
    expect(await project.typeCheck("--types", "node", "effect.ts")).toBe("");
    expect(await project.run("node", "effect.ts")).toContain("marks: []");
    project.write("port.js", `import "runwarden/store/postgres";\n${onAPort}`);
    expect(await project.run("node", "port.js")).toBe("200\n");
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

describe("on each runtime", () => {
  /** A folder of its own in the installed project, which holds `source` as main.ts. */
  const folderWith = async (source) => {
    const { dir, env } = await umbrellaFromTarball();
    const cwd = mkdtempSync(join(dir, "app-"));
    writeFileSync(join(cwd, "main.ts"), source);
    const quiet = { DENO_DIR: join(cwd, "deno"), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", NO_COLOR: "1" };
    return { cwd, env: { ...env, ...quiet } };
  };
  const bundled = async (source, external = []) => {
    const folder = await folderWith(source);
    const options = { bundle: true, format: "esm", platform: "node", external, logLevel: "error" } as const;
    await build({ ...options, absWorkingDir: folder.cwd, entryPoints: ["main.ts"], outfile: "bundle.mjs" });
    return folder;
  };
  const example = () => snippet("README.md", "createWarden");

  it.each([
    ["node", []],
    ["bun", []],
    ["deno", ["run", "--allow-read", "--allow-write", "--allow-env"]],
  ])("the README's example runs under %s", async (name, args) => {
    const program = (await runtimes())[name] ?? process.execPath;
    const folder = await folderWith(example());
    expect(await run(program, [...args, "main.ts"], folder)).toMatch(/^Ended\. Completed/m);
    expect(statSync(join(folder.cwd, "warden.db")).size).toBeGreaterThan(0);
  });

  it("the README's example runs as an ES module bundle with no banner, away from any package", async () => {
    const { cwd, env } = await bundled(example());
    const alone = mkdtempSync(join(dirname(dirname(cwd)), "alone-"));
    copyFileSync(join(cwd, "bundle.mjs"), join(alone, "bundle.mjs"));
    expect(await run(process.execPath, ["bundle.mjs"], { cwd: alone, env })).toMatch(/^Ended\. Completed/m);
  });

  it("a bundle opens a port if it leaves ws out, and otherwise says to", async () => {
    expect(await run(process.execPath, ["bundle.mjs"], await bundled(onAPort, ["ws"]))).toBe("200\n");
    await expect(run(process.execPath, ["bundle.mjs"], await bundled(onAPort))).rejects.toThrow("ws external");
  });

  it("a warden with no port and a Store of its own loads no routes, server, socket, database or GitHub client", async () => {
    const folder = await folderWith(`
      import { registerHooks } from "node:module";
      const loaded = new Set();
      registerHooks({ resolve: (specifier, context, next) => (loaded.add(specifier), next(specifier, context)) });
      const [{ createWarden }, { MemoryStore }] = [await import("runwarden"), await import("runwarden/testkit")];
      await (await createWarden({ db: MemoryStore.layer(), engines: { coder: async () => "done" } })).close();
      console.log([...loaded, ...process.moduleLoadList].join("\\n"));`);
    const loaded = (await run(process.execPath, ["main.ts"], folder)).split("\n");
    expect(loaded).toContain("effect/Layer");
    expect(loaded.filter((name) => /^(ws|undici|node:http)$|sqlite|octokit|HttpRouter|HttpServer/.test(name))).toEqual(
      [],
    );
  });

  it("in workerd, a reported run survives a kill, and an alarm marks it when it goes silent", async () => {
    const worker = await deployWorker();
    const first = await worker.start();
    const events = [{ run: "deploy", source: "ci", seq: 1, event: { type: "started" } }];
    expect((await first.ask("/v1/events", { events })).status).toBe(200);
    await first.kill();
    expect(first.printed()).not.toContain("notified");

    const second = await worker.start();
    expect((await second.ask("/v1/runs/deploy")).json).toMatchObject({ card: { status: "running" } });
    await second.prints("notified stalled deploy");
    const { marks, runs } = (await second.ask("/v1/status")).json;
    expect(marks).toMatchObject([{ cause: "stalled", subject: { id: "deploy" } }]);
    expect(runs).toMatchObject([{ health: "stalled", reason: "silent" }]);
    expect((await second.ask("/")).text).toContain("<html");
    await second.hasNoTimer();
  });

  it("in workerd, a tracked run that hangs is marked and can be cancelled, and a function engine works", async () => {
    const { ask, prints, hasNoTimer } = await (await deployWorker()).start();
    const tracked = ask("/track");
    await prints("notified stalled r-");
    const [mark] = (await ask("/v1/status")).json.marks;
    expect((await ask(`/v1/runs/${mark.subject.id}/cancel`, {})).status).toBe(200);
    expect((await tracked).json).toEqual(["found", "AbortError"]);
    await hasNoTimer();
    expect((await ask("/engine")).json).toMatchObject({
      status: "completed",
      outcome: expect.stringContaining("Finished: the fix"),
    });
    expect((await ask("/timers")).json).toBeGreaterThan(0);
  });

  it("in workerd, the Durable Object store keeps the contract, and leaves a host's tables alone", async () => {
    const { ask } = await (await deployWorker()).start();
    const checks = storeContract(MemoryStore.layer()).map(({ name }) => name);
    const results = [];
    for (const at of checks.keys()) results.push((await ask(`/contract/${at}`)).json);
    expect(results).toEqual(checks.map((passed) => ({ passed })));
    expect((await ask("/contract/0?table=chats")).json).toEqual({ passed: checks[0] });
    expect((await ask("/contract/0?table=Messages")).json.failed).toMatch(/tables \(Messages\)\. Nothing was changed/);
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
