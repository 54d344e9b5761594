/** Each engine's version, against the one that this Runwarden was tested with. */
import { execFile } from "node:child_process";
import { basename } from "node:path";
import { promisify } from "node:util";
import { type AgentConfig, readAgents } from "@runwarden/runner";
import { makeLauncher, testedVersions } from "@runwarden/runner/cli";
import * as Effect from "effect/Effect";
import type { Context } from "../command-line/command.ts";
import { hasCode } from "../command-line/failure.ts";
import { type Finding, fault, fine } from "./checks.ts";

const answerWithinMs = 10_000;

const programOf = ({ command, engine }: AgentConfig): string => command?.[0] ?? engine;

const compared = (program: string, printed: string, tested: string): Finding => {
  const version = /\d+\.\d+\.\d+/.exec(printed)?.[0];
  if (!version) return fault("engines", `${program} does not say its version.`, `See why: ${program} --version`);
  const order = version.localeCompare(tested, "en", { numeric: true });
  if (order === 0) return fine("engines", `${program} is ${version}, the tested version.`);
  if (order > 0) return fine("engines", `${program} is ${version}, newer than the tested ${tested}.`);
  return fault("engines", `${program} is ${version}, older than the tested ${tested}.`, `Update ${program}.`);
};

/** Only a program with an engine's own name is started: a wrapper might take `--version` for work. */
const checkVersion = async (config: AgentConfig, context: Context): Promise<Array<Finding>> => {
  const program = programOf(config);
  const [, tested] = Object.entries(testedVersions).find(([name]) => name === basename(program)) ?? [];
  if (!tested) return [];
  const options = { cwd: config.dir, env: makeLauncher(context).environment(config), timeout: answerWithinMs };
  return promisify(execFile)(program, ["--version"], { ...options, killSignal: "SIGKILL" }).then(
    ({ stdout }) => [compared(program, stdout, tested)],
    // The check of its agent names a missing program or folder.
    (error: unknown) => (hasCode(error, "ENOENT") ? [] : [compared(program, "", tested)]),
  );
};

export const checkVersions = async (context: Context): Promise<Array<Finding>> => {
  // The check of the agents names a file that cannot be read.
  const agents = await Effect.runPromise(readAgents(context.home)).catch(() => []);
  const byProgram = new Map(agents.map((config) => [programOf(config), config]));
  return (await Promise.all([...byProgram.values()].map((config) => checkVersion(config, context)))).flat();
};
