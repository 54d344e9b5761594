/** What `doctor` looks at: the config, the hub, the home's files, each agent, and the hooks. No check changes anything. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Status } from "@runwarden/protocol";
import { type AgentConfig, readAgents } from "@runwarden/runner";
import { isAttached, makeLauncher, whyNotCommand } from "@runwarden/runner/cli";
import * as Effect from "effect/Effect";
import type { Context } from "../command-line/command.ts";
import { hasCode, isPassing, messageOf } from "../command-line/failure.ts";
import { shellWord } from "../command-line/shell-word.ts";
import { loadConfig } from "../home/config.ts";
import { defaultDatabase } from "../home/home.ts";
import { attachPlan, hookEngines } from "../home/hooks.ts";
import { ownerTokenFile } from "../home/identity.ts";
import { readRecord } from "../home/records.ts";
import { connect, remoteHub } from "../hub/address.ts";

export interface Finding {
  readonly area: "config" | "hub" | "tokens" | "database" | "engines" | "hooks";
  readonly message: string;
  /** Null when all is well. */
  readonly fix: string | null;
}

export const fine = (area: Finding["area"], message: string): Finding => ({ area, message, fix: null });

export const fault = (area: Finding["area"], message: string, fix: string): Finding => ({ area, message, fix });

export const checkConfig = ({ home, command }: Context, file: string | undefined): Promise<Array<Finding>> =>
  loadConfig(home, file).then(
    (config) => [fine("config", Object.keys(config).length > 0 ? "The config file is valid." : "The defaults apply.")],
    (error: unknown) => [
      fault("config", messageOf(error), `Correct the file, then start the hub or: ${command} reload`),
    ],
  );

export const checkPrivacy = ({ home }: Context): Array<Finding> => {
  const runnerTokens = join(home, "runner-tokens");
  const secrets = [
    ownerTokenFile(home),
    join(home, "runner.json"),
    ...(existsSync(runnerTokens) ? readdirSync(runnerTokens) : []).map((name) => join(runnerTokens, name)),
  ];
  return [home, ...secrets]
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077)
    .map((path) => fault("tokens", `Other users may read ${path}.`, `chmod go= ${shellWord(path)}`));
};

const damageIn = (path: string): string | undefined => {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path, { readOnly: true, timeout: 5_000 });
    const verdict = String(database.prepare("PRAGMA quick_check(1)").get()?.quick_check);
    return verdict === "ok" ? undefined : verdict;
  } catch (error) {
    return messageOf(error);
  } finally {
    database?.close();
  }
};

export const checkDatabase = ({ home, command }: Context): Array<Finding> => {
  const last = readRecord(home, "hub")?.db;
  if (last === null) return [fine("database", "It is not a SQLite file, so only the hub can check it.")];
  const path = last ?? defaultDatabase(home);
  const restore = `Stop the hub and start it on a backup: ${command} up --db FILE`;
  if (!existsSync(path)) return last ? [fault("database", `${path} is missing.`, restore)] : [];
  const damage = damageIn(path);
  return [damage ? fault("database", `${path}: ${damage}`, restore) : fine("database", `${path} is intact.`)];
};

export const checkHub = async (context: Context): Promise<{ status?: Status; findings: Array<Finding> }> => {
  const { command, env } = context;
  try {
    const status = await connect(context, 5_000).status({});
    return { status, findings: [fine("hub", "It answers."), fine("tokens", "The hub accepts this token.")] };
  } catch (error) {
    if (hasCode(error, "forbidden")) return { findings: [fine("tokens", "The hub knows this token.")] };
    if (hasCode(error, "usage"))
      return { findings: [fault("hub", messageOf(error), "Correct or unset RUNWARDEN_URL.")] };
    if (isPassing(error))
      return { findings: [fault("hub", messageOf(error), remoteHub(context) ? "Start that hub." : `${command} up`)] };
    const fix =
      env.RUNWARDEN_TOKEN || env.RUNWARDEN_URL
        ? `Set RUNWARDEN_TOKEN to a new token, made on the hub's machine: ${command} token create owner NAME`
        : "Restart the hub, which adopts the token in its home.";
    return { findings: [fault("tokens", messageOf(error), fix)] };
  }
};

const checkProgram = async (config: AgentConfig, context: Context): Promise<Finding | undefined> => {
  const { name, engine, dir } = config;
  const program = engine === "tmux" ? "tmux" : (config.command?.[0] ?? engine);
  const { engineState, folderMissing } = await makeLauncher(context).readiness(config, program);
  const set = `${context.command} agent set ${name}`;
  const objection = whyNotCommand(config);
  if (objection) return fault("engines", `${name}: ${objection}`, `${set} -- CMD…`);
  if (folderMissing) return fault("engines", `${name}: its folder ${dir} is missing.`, `${set} --dir DIR`);
  if (engineState !== "missing") return undefined;
  return fault("engines", `${name}: ${program} is not installed, or not on PATH.`, `Install it, or: ${set} -- CMD…`);
};

/** This machine's view of an agent comes first, since it knows the program and the folder. */
export const checkEngines = async (context: Context, status: Status | undefined): Promise<Array<Finding>> => {
  const { home, command } = context;
  const local = await Effect.runPromise(readAgents(home)).catch(messageOf);
  if (typeof local === "string") return [fault("engines", local, "Correct that file.")];
  const known = new Map(status?.agents.map((agent) => [agent.name, agent.connectivity]));
  const check = async (name: string): Promise<Finding> => {
    const config = local.find((agent) => agent.name === name);
    const broken = config && (await checkProgram(config, context));
    if (broken) return broken;
    const seen = known.get(name);
    if (!seen && status)
      return fault(
        "engines",
        `${name} is set up here, but the hub does not know it.`,
        `${command} agent add ${name} --engine ${config?.engine} …`,
      );
    if (!seen || seen.canWork) return fine("engines", `${name} ${seen ? "can work" : "has its program and folder"}.`);
    return fault(
      "engines",
      `${name}: ${seen.message}`,
      seen.remedy ?? `Do as that says, then see: ${command} status ${name}`,
    );
  };
  return Promise.all([...new Set([...local.map(({ name }) => name), ...known.keys()])].map(check));
};

/** Only the settings of an engine that this home was attached to are read. */
export const checkHooks = (context: Context): Array<Finding> =>
  hookEngines
    .filter((engine) => isAttached(context.home, engine))
    .map((engine) => {
      const attach = `${context.command} attach ${engine}`;
      try {
        const { attached, file } = attachPlan(engine, context);
        if (attached) return fine("hooks", `${engine} is attached, in ${file}.`);
        return fault("hooks", `The hooks in ${file} are missing, or run another copy of Runwarden.`, attach);
      } catch (error) {
        return fault("hooks", messageOf(error), `Correct that file, then: ${attach}`);
      }
    });
