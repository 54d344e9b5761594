/** Starts engines' programs: in their own process group, without the owner's credentials, and on record. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Socket } from "node:net";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Leftover, Readiness, Survivors } from "@runwarden/runner-core";
import { engineEnvironment } from "@runwarden/runner-core/internal";
import type { AgentConfig } from "./agent-config.ts";
import { type Family, makeFamily, marked, nameOf, newMark } from "./process/family.ts";
import { makeLedger } from "./process/ledger.ts";
import { isFolder, programExists } from "./readiness.ts";
import { githubHostOf, makeRepositoryLookup } from "./repository.ts";

interface ChildExit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface Child {
  readonly pid: number;
  /** A failed write reaches its callback; it never throws. */
  readonly stdin: Writable;
  /** Read it, or the program blocks. */
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Raw, and long enough to hold any secret whole: mask it before you cut it. */
  readonly stderrTail: () => string;
  /** The program itself has exited and its output has been read. What it started may live on until `stop`. */
  readonly exited: Promise<ChildExit>;
  /** SIGTERM, then SIGKILL after the grace. Resolves once all that it started is gone, or cannot be ended. */
  readonly stop: (graceMs: number) => Promise<Survivors>;
  readonly family: Pick<Family, "members" | "stopAllBut">;
  /** While this holds, the record of its processes is seldom renewed. */
  readonly setIdleTest: (isIdle: () => boolean) => void;
  /** After `exited`: lets what the program left behind run on, no longer as the agent's driver, and names it. */
  readonly release: () => Promise<ReadonlyArray<string>>;
}

type Variables = Readonly<Record<string, string>>;

export interface Launcher {
  readonly home: string;
  /** Rejects, with the cause in words, when nothing was started. */
  readonly spawn: (config: AgentConfig, argv: ReadonlyArray<string>, extraEnv?: Variables) => Promise<Child>;
  readonly readiness: (config: AgentConfig, program: string) => Promise<Readiness>;
  /** The environment that `spawn` gives, for a program that is started another way. */
  readonly environment: (config: AgentConfig, extraEnv?: Variables) => Record<string, string>;
  readonly leftover: (config: AgentConfig) => Promise<Leftover | undefined>;
}

export interface LauncherOptions {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The hub's `github.baseUrl`, which says whose remotes count. By default `GH_HOST` in `env`, or else github.com. */
  readonly githubUrl?: string | undefined;
}

const tailCharacters = 256_000;
/** A descendant can hold the pipes open for ever, so the last output is awaited only this long. */
const drainMs = 250;

export const describeExit = ({ code, signal }: ChildExit): string =>
  signal === null ? `exited with code ${code}` : `was ended by ${signal}`;

/** An engine sends its token to the hub's MCP endpoint on loopback, which must not go through a proxy. */
const withLoopbackDirect = (variables: Variables): Record<string, string> => {
  if (!Object.keys(variables).some((name) => /^(https?|all)_proxy$/i.test(name))) return variables;
  const listed = [variables.no_proxy, variables.NO_PROXY].flatMap((hosts) => hosts?.match(/[^\s,]+/g) ?? []);
  // A star means every host only where it stands alone.
  const direct = listed.includes("*") ? "*" : [...new Set([...listed, "127.0.0.1", "localhost", "::1"])].join(",");
  return { ...variables, no_proxy: direct, NO_PROXY: direct };
};

/** Starts programs for the agents of one home, and looks at what they need. */
export const makeLauncher = ({ home, env, githubUrl }: LauncherOptions): Launcher => {
  const ledger = makeLedger(home);
  const repositoryIn = makeRepositoryLookup(githubHostOf(githubUrl, env.GH_HOST));
  const environment: Launcher["environment"] = (config, extraEnv) =>
    withLoopbackDirect(engineEnvironment(env, { PWD: config.dir, ...config.env, ...extraEnv }));

  const start: Launcher["spawn"] = async (config, [program, ...args], extraEnv) => {
    if (!program) throw new Error(`${config.name} has no command; add it again with one after --`);
    if (!(await isFolder(config.dir))) throw new Error(`the work folder ${config.dir} does not exist`);
    const mark = newMark();
    const launch = await marked(mark, { program, args, cwd: config.dir, env: environment(config, extraEnv) });
    const child = spawn(launch.program, launch.args, { cwd: launch.cwd, env: launch.env, detached: true });
    const { pid, stdin, stdout, stderr } = child;
    if (pid === undefined) {
      const [error] = await once(child, "error");
      throw new Error(`could not start ${program}: ${error.code === "ENOENT" ? "no such program" : error.message}`);
    }
    // Node discards what nobody is reading yet when a child exits.
    const output = stdout.pipe(new PassThrough());
    stdout.once("close", () => output.end());
    let tail = "";
    stderr.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text).slice(-tailCharacters);
    });
    stdin.on("error", () => {});
    const drained = new Promise((resolve) => child.once("close", resolve));
    const exited = new Promise<ChildExit>((resolve) =>
      child.once("exit", (code, signal) =>
        Promise.race([drained, delay(drainMs, undefined, { ref: false })]).then(() => resolve({ code, signal })),
      ),
    );
    const family = makeFamily({ child: pid, mark, detached: true });
    let forget = (): void => {};
    const stop = async (graceMs: number): Promise<Survivors> => {
      const stillRunning = await family.stop(graceMs);
      forget();
      // The program itself may be among the survivors.
      await (stillRunning.length === 0 ? exited : Promise.race([exited, delay(2 * drainMs)]));
      for (const pipe of [stdin, stdout, stderr]) pipe.destroy();
      return { stillRunning };
    };
    let isIdle = (): boolean => false;
    const setIdleTest: Child["setIdleTest"] = (test) => {
      isIdle = test;
    };
    forget = await ledger
      .follow(config.name, mark, family, () => isIdle())
      .catch(async (error: unknown) => {
        await stop(0);
        throw error;
      });
    const release = async (): Promise<ReadonlyArray<string>> => {
      const survivors = await family.members();
      forget();
      for (const pipe of [stdin, stdout, stderr]) if (pipe instanceof Socket) pipe.unref();
      return survivors.map(nameOf);
    };
    return { pid, stdin, stdout: output, stderr, stderrTail: () => tail, exited, stop, family, setIdleTest, release };
  };

  const readiness: Launcher["readiness"] = async (config, program) => {
    const variables = environment(config);
    const engine: Readiness = (await programExists(program, config.dir, variables))
      ? { engineState: "ready" }
      : { engineState: "missing", programMissing: program };
    if (!(await isFolder(config.dir))) return { ...engine, folderMissing: config.dir };
    const repository = await repositoryIn(config.dir, variables);
    return repository === undefined ? engine : { ...engine, repository };
  };

  return { home, spawn: start, readiness, environment, leftover: (config) => ledger.leftover(config.name) };
};
