import { cpSync, readFileSync, symlinkSync } from "node:fs";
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
    start(process.execPath, [`scripts/${script}.js`, ...args], { cwd: root, env: {} }).ended;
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

  it.each(["build", "prepare"])("fails %s, naming each impure line and no other", async (script) => {
    const { run } = workspace({
      "packages/rules/src/index.ts": [...impure, ...pure].join("\n"),
      "packages/rules/src/plain.ts": 'export * from "./facts.ts";',
      "packages/rules/src/facts.ts": 'import type * as Schema from "effect/Schema";',
      "apps/hub/src/index.ts": 'import "node:fs";',
    });
    const { code, stderr } = await run(script);
    expect(code).toBe(1);
    expect(stderr.match(/^\S+(?=:)/gm)).toEqual([
      ...impure.map((_, i) => `packages/rules/src/index.ts:${i + 1}`),
      "packages/rules/src/facts.ts:1",
    ]);
    expect(stderr).toContain("effect/Schema is reachable from @runwarden/rules/plain");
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
    expect(dependencies).toEqual({ effect: "4.2.1", ws: "8.0.0" });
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
