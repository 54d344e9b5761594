// Installs Runwarden outside the checkout with plain npm, as a user would. Each install is made once per test file.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll } from "vitest";
import { fetchNode } from "../../bin/cache.js";
import { withoutNpm } from "../../bin/launch.js";
import { readManifest, readWorkspace, root } from "../../scripts/workspace.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "runwarden-installed-")));
// Several installs are very many files, which a busy disk takes minutes to remove.
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 900_000);

/** Resolves to the program's stdout, or rejects with all that it printed. */
export function run(program: string, args: string[], options: { cwd: string; env?: NodeJS.ProcessEnv }) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { maxBuffer: 2 ** 26, ...options }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

function once<T>(make: () => Promise<T>) {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** A real Node 20, from the per-user cache. */
export const node20 = once(() => fetchNode("20.20.2"));

/** An environment with the given Node, and neither pnpm nor any other tool of the checkout's. */
export function userEnvironment(node = process.execPath): NodeJS.ProcessEnv {
  const { NODE_PATH: _, ...env } = withoutNpm(process.env);
  const path = (env.PATH ?? "")
    .split(delimiter)
    .filter((dir) => !dir.startsWith(root) && !/\/runwarden\/pnpm-/.test(dir));
  return { ...env, PATH: [dirname(node), ...path].join(delimiter) };
}

/** A new project that has installed `specs`. `bin` is its `runwarden` command, if it has one. */
export async function install(specs: string[], node = process.execPath) {
  const dir = mkdtempSync(join(scratch, "host-"));
  const env = userEnvironment(node);
  writeFileSync(join(dir, "package.json"), JSON.stringify({ name: "host", private: true, type: "module" }));
  const inProject = (program: string, ...args: string[]) => run(program, args, { cwd: dir, env });
  await inProject("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specs);
  return {
    dir,
    env,
    bin: join(dir, "node_modules/.bin/runwarden"),
    run: inProject,
    write: (file: string, text: string) => writeFileSync(join(dir, file), text),
    /** Compiles files strictly with the checkout's compiler, against what the project has installed. */
    typeCheck: (...args: string[]) =>
      inProject(join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", ...args),
  };
}

/** `name@version` for one of the checkout's own dependencies. */
export function pinned(name: string) {
  const { dependencies, devDependencies } = readManifest(root);
  return `${name}@${dependencies?.[name] ?? devDependencies?.[name]}`;
}

/** The umbrella's optional peers, which some entries need, and Node's types. */
export const companions = [...Object.keys(readManifest(root).peerDependencies ?? {}), "@types/node"].map(pinned);

export const umbrellaTarball = once(async () => {
  await run("npm", ["pack", "--pack-destination", scratch], { cwd: root, env: userEnvironment() });
  return join(scratch, `runwarden-${readManifest(root).version}.tgz`);
});

/** By package name without the scope. */
export const packageTarballs = once(async () => {
  await run("npm", ["run", "pack:packages"], { cwd: root, env: userEnvironment() });
  const folder = join(root, "tarballs");
  return Object.fromEntries(
    readWorkspace().map(({ name, manifest }) => [name, join(folder, `runwarden-${name}-${manifest.version}.tgz`)]),
  );
});

/** A new folder holding the checkout's files as they are now, committed or not, with nothing installed or built. */
export async function freshCopy() {
  const dir = mkdtempSync(join(scratch, "copy-"));
  const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  for (const file of listed.split("\0").filter((path) => path && existsSync(join(root, path)))) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    cpSync(join(root, file), join(dir, file));
  }
  return dir;
}

export const umbrellaFromTarball = once(async () => install([await umbrellaTarball(), ...companions]));

/** The other runtimes, from their makers' own packages. */
export const runtimes = once(async () => {
  const { dir } = await install(["bun@1.5.0", "deno@2.9.6", "workerd@1.20261211.1"]);
  return {
    bun: join(dir, "node_modules/.bin/bun"),
    deno: join(dir, "node_modules/.bin/deno"),
    // The program itself, and not a launcher that a kill would leave it running under.
    workerd: createRequire(join(dir, "index.js"))("workerd").default,
  };
});

/** Built by `prepare` on Node 20, then used on this Node. */
export const umbrellaFromGit = once(async () => {
  const cwd = await freshCopy();
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all"], [...author, "commit", "-m", "Copy"]]) await run("git", args, { cwd });
  const project = await install([`git+file://${cwd}`, ...companions], await node20());
  Object.assign(project.env, userEnvironment());
  return project;
});
