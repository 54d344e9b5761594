import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkout, scratch, start, write } from "./launcher-fixture.ts";

const entry = (name) => ({
  "@runwarden/source": `./src/${name}.ts`,
  types: `./dist/${name}.d.ts`,
  default: `./dist/${name}.js`,
});
const manifest = (name, fields = {}) =>
  JSON.stringify({
    name: `@runwarden/${name}`,
    exports: { ".": entry("index") },
    peerDependencies: { effect: "^4.2.1" },
    ...fields,
  });

/** A workspace of one package and one app, with the real scripts. */
function workspace(files) {
  const root = scratch();
  for (const path of ["bin", "scripts"]) cpSync(join(checkout, path), join(root, path), { recursive: true });
  symlinkSync(join(checkout, "node_modules"), join(root, "node_modules"));
  write(root, {
    "package.json": JSON.stringify({ name: "runwarden", version: "1.0.0", type: "module" }),
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "",
    "tsconfig.base.json": "{}",
    "packages/rules/package.json": manifest("rules", { exports: { ".": entry("index"), "./plain": entry("plain") } }),
    "apps/hub/package.json": manifest("hub"),
    ...files,
  });
  const run = (script, ...args) =>
    start(process.execPath, [`scripts/${script.includes(".") ? script : `${script}.js`}`, ...args], {
      cwd: root,
      env: {},
    }).ended;
  return { root, run };
}

describe("the purity check", () => {
  const impure = [
    'import "node:fs";',
    'import type { Stats } from "fs";',
    'export * from "fs/promises";',
    'type Path = typeof import("node:path");',
    'import { createWarden } from "@runwarden/hub";',
    'import "../../../apps/hub/src/index.ts";',
    'import * as Sql from "effect/sql/SqlClient";',
    'import * as FileSystem from "effect/FileSystem";',
    'import { Effect } from "effect";',
    'import "@effect/platform-node";',
    'await import("./plain.ts");',
    "Date.now();",
    "const clock = globalThis.Date.now;",
    'Date["now"]();',
    "const { random: roll } = Math;",
    "new Date();",
    "Date();",
    "performance.now();",
    "Math.random();",
  ];
  const pure = ['import * as Schema from "effect/Schema";', "new Date(0);", '"Date.now()"; // import "node:fs"'];

  it("names each impure line and no other", async () => {
    const { run } = workspace({
      "packages/rules/src/index.ts": [...impure, ...pure].join("\n"),
      "packages/rules/src/plain.ts": 'export * from "./facts.ts";',
      "packages/rules/src/facts.ts": 'import type * as Schema from "effect/Schema";',
      "apps/hub/src/index.ts": 'import "node:fs";',
    });
    const { code, stderr } = await run("check");
    expect(code).toBe(1);
    expect(stderr.match(/^\S+(?=:)/gm).sort()).toEqual(
      [...impure.map((_, i) => `packages/rules/src/index.ts:${i + 1}`), "packages/rules/src/facts.ts:1"].sort(),
    );
    expect(stderr).toContain("effect/Schema is reachable from @runwarden/rules/plain");
  });
});

describe("the structure check", () => {
  const layers = [["ports", "errors.ts"], ["kernel"], ["marks", "status"]];
  const layered = {
    "package.json": manifest("hub", { layers }),
    "src/index.ts": 'import "./status/view.ts"; import "./kernel/commit.ts"; import "@runwarden/rules";',
    "src/errors.ts": "",
    "src/ports/store.ts": 'import "../errors.ts";',
    "src/kernel/commit.ts": 'import "../ports/store.ts"; // import "../marks/list.ts"',
    "src/marks/list.ts": 'import "../kernel/commit.ts";',
    "src/status/view.ts": 'import "../marks/list.ts";',
  };
  const hub = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`apps/hub/${path}`, text]));
  const check = (files, ...folders) => workspace(hub(files)).run("check", ...folders);

  it("passes imports that point down, or across a layer", async () => {
    expect(await check(layered)).toMatchObject({ code: 0, stderr: "" });
  });

  it.each([
    ["a value", 'import { list } from "../marks/list.ts";', "marks"],
    ["a type", 'import type { List } from "../marks/list.ts";', "marks"],
    ["an inline type", 'type List = import("../marks/list.ts").List;', "marks"],
    ["a re-export", 'export * from "../marks/list.ts";', "marks"],
    ["a dynamic import", 'await import("../marks/list.ts");', "marks"],
    ["the composition root", 'import "../index.ts";', "index.ts"],
    ["its own package by name", 'import "@runwarden/hub";', "index.ts"],
  ])("fails a folder that imports upward: %s", async (_, line, higher) => {
    const { code, stderr } = await check({ ...layered, "src/kernel/lease.ts": `\n${line}` });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^apps\/hub\/src\/kernel\/lease\.ts:2: .*\n$/);
    expect(stderr).toContain(`${higher} is in a higher layer than kernel`);
  });

  it.each(["build", "prepare"])("stops %s before it writes anything", async (script) => {
    const { root, run } = workspace(hub({ ...layered, "src/kernel/lease.ts": 'import "../marks/list.ts";' }));
    cpSync(join(checkout, "apps/hub/page-files.js"), join(root, "apps/hub/page-files.js"));
    expect(await run(script)).toMatchObject({ code: 1, stderr: expect.stringContaining("is an upward import") });
    expect(existsSync(join(root, "dist"))).toBe(false);
  });

  it("fails layers that leave a folder out, or name one that is gone", async () => {
    const { "src/status/view.ts": _, ...rest } = layered;
    const { code, stderr } = await check({ ...rest, "src/tools/send.ts": "" });
    expect(code).toBe(1);
    expect(stderr).toMatch(/does not list the folder tools\n.*lists status, which src\/ lacks\n$/);
  });

  it.each([
    ["two files, by type", "src/a.ts", { "src/a.ts": 'import "./b.ts";', "src/b.ts": 'import type {} from "./a.ts";' }],
    ["a file and itself", "src/a.ts", { "src/a.ts": 'import "./a.ts";' }],
    [
      "three files of a subfolder",
      "src/x/a.ts",
      { "src/x/a.ts": 'import "./b.ts";', "src/x/b.ts": 'import "./c.ts";', "src/x/c.ts": 'import "./a.ts";' },
    ],
    [
      "nested folders, whose files have none",
      "src/x/p",
      { "src/x/p/a.ts": 'import "../q/b.ts";', "src/x/q/c.ts": 'import "../p/d.ts";' },
    ],
    ["two folders of one layer", "src/marks", { ...layered, "src/marks/count.ts": 'import "../status/view.ts";' }],
  ])("fails a cycle of %s, and names its imports", async (_, first, files) => {
    const { code, stderr } = await check(files);
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^apps/hub/${first}: is in an import cycle\n(    \\S+:1: .* leads to .*\n)+$`));
  });

  it("fails a cycle of two apps", async () => {
    const { run } = workspace({
      "apps/hub/src/index.ts": 'import "@runwarden/relay";',
      "apps/relay/package.json": manifest("relay"),
      "apps/relay/src/link.ts": 'import "@runwarden/hub";',
    });
    expect(await run("check")).toMatchObject({ code: 1, stderr: expect.stringMatching(/^apps\/hub: is in an import/) });
  });

  it.each(['import "../../../bin/signals.js";', 'await import("../../../scripts/workspace.js");'])(
    "fails an app with %s, unless only another folder is asked for",
    async (line) => {
      const files = { "src/index.ts": line };
      expect(await check(files)).toMatchObject({ code: 1, stderr: expect.stringContaining("is outside this package") });
      expect(await check(files, "packages/rules")).toMatchObject({ code: 0 });
    },
  );
});

describe("mutation testing", () => {
  const mutate = (assertions, ...args) =>
    workspace({
      "packages/rules/package.json": manifest("rules", {
        type: "module",
        exports: { ".": entry("index"), "./plain": entry("age") },
      }),
      "packages/rules/src/index.ts": 'export * from "./age.ts";',
      "packages/rules/src/age.ts": "export const isOld = (age: number): boolean => age > 9;",
      "packages/rules/test/age.test.ts": `import { expect, it } from "vitest";
        import { isOld } from "@runwarden/rules";
        it("judges an age", () => { ${assertions} });`,
    }).run("mutate/main.ts", ...args);
  const thorough = "expect([isOld(9), isOld(10)]).toEqual([false, true]);";

  it("finds a package of plain rules by itself, and passes tests that notice every mutant", async () => {
    expect(await mutate(thorough)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^rules: 5 of 5 died/) });
  });

  it("tries only a sample when asked", async () => {
    expect((await mutate(thorough, "rules", "--sample", "2")).stdout).toContain("2 of 5 were tried");
  });

  it("fails under 90%, and names the survivor", async () => {
    const { code, stdout } = await mutate("expect([isOld(0), isOld(10)]).toEqual([false, true]);");
    expect(code).toBe(1);
    expect(stdout).toMatch(/^survived packages\/rules\/src\/age\.ts:1 age > 9 → age >= 9\nrules: 4 of 5 died/);
  });

  it.each([
    ["at once", "expect(isOld(0)).toBe(true);"],
    ["only when they run again", "expect(globalThis.ran).toBe(undefined); globalThis.ran = true;"],
  ])("gives no score for tests that fail with no mutant, %s", async (_, assertions) => {
    expect(await mutate(assertions)).toMatchObject({ code: 1, stdout: "" });
  });
});

describe("the manifest check", () => {
  it("fails when a package gains a dependency, until the umbrella is synced, which leaves internal entries out", async () => {
    const { root, run } = workspace();
    await run("sync");
    const entries = { ".": entry("index"), "./stdio": entry("stdio") };
    write(root, { "apps/hub/package.json": manifest("hub", { exports: entries, dependencies: { ws: "8.0.0" } }) });
    expect(await run("sync", "--check")).toMatchObject({ code: 1, stderr: expect.stringMatching(/^package\.json/m) });
    await run("sync");
    expect(await run("sync", "--check")).toMatchObject({ code: 0, stderr: "" });
    const { dependencies, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    expect(dependencies).toEqual({ effect: "~4.2.1", ws: "8.0.0" });
    expect(Object.keys(exports)).toEqual([".", "./rules", "./rules/plain", "./hub", "./package.json"]);
  });
});

describe("the API check", () => {
  const facts = (comment, type) => `/** ${comment} */
    interface Facts { at: ${type} }
    export declare function isStalled(facts: Facts): boolean;
    export {};`;

  it("ignores comments, and fails on a change to a type that a signature only mentions", async () => {
    const { root, run } = workspace({
      "dist/hub/index.d.ts": "export declare const port: number;",
      "dist/rules/index.d.ts": "export {};",
      "dist/rules/plain.d.ts": 'export { isStalled } from "./facts.js";',
      "dist/rules/facts.d.ts": facts("Before.", "number"),
    });
    await run("api");
    write(root, { "dist/rules/facts.d.ts": facts("After.", "number") });
    expect(await run("api", "--check")).toMatchObject({ code: 0 });
    write(root, { "dist/rules/facts.d.ts": facts("After.", "string"), "dist/hub/index.d.ts": "export {};" });
    const { code, stderr } = await run("api", "--check");
    expect(code).toBe(1);
    expect(stderr).toContain("+ interface Facts { at: string }");
    expect(stderr).toContain("- // port");
  });
});
