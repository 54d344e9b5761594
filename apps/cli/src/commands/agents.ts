/** Adding, changing and removing an agent, in the hub and in this machine's agents.json. */

import { existsSync } from "node:fs";
import { sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Client } from "@runwarden/client";
import type { Output } from "@runwarden/protocol";
import { type AgentConfig, addAgent, readAgents, removeAgent } from "@runwarden/runner";
import { addWorktree, removeWorktree } from "@runwarden/runner/cli";
import * as Effect from "effect/Effect";
import { type Context, defineCommand, json } from "../command-line/command.ts";
import { hasCode, misuse } from "../command-line/failure.ts";
import { prepareHome } from "../home/home.ts";
import { runnerName, runnerTokenFile } from "../home/identity.ts";
import { isLive, readRecord } from "../home/records.ts";
import { connect } from "../hub/address.ts";
import { agentNamed, type NamedAgent, requireAgent } from "../hub/agent-names.ts";
import { type Line, show, showDone } from "../terminal/output.ts";
import { agentRows } from "../terminal/status-lines.ts";
import { table } from "../terminal/table.ts";
import { agentFlags, engineOf, hubSettings, localConfig, localFlagIn, namesAProgram } from "./agent-flags.ts";

/** In the hub, and then on this machine alone. */
const knownAgents = async (hub: Client, home: string): Promise<Array<NamedAgent>> => [
  ...(await hub.status({})).agents,
  ...(await Effect.runPromise(readAgents(home))),
];

const localAgent = async (home: string, name: string): Promise<AgentConfig | undefined> =>
  (await Effect.runPromise(readAgents(home))).find((agent) => agent.name === name);

type Done = Output<"putAgent">;

const offerWithinMs = 5_000;
/** The offer of a changed agent looks like its old one, so the runner is given time to read its file again. */
const rereadMs = 300;

/** Waits briefly for this machine's runner to take up an agent, so that the next command finds it ready. */
const awaitOffer = async (hub: Client, home: string, agent: string, changed: boolean): Promise<void> => {
  const own = readRecord(home, "hub");
  if (!(own?.runner && isLive(own)) && !isLive(readRecord(home, "runner"))) return;
  if (changed) await delay(rereadMs);
  for (const deadline = performance.now() + offerWithinMs; performance.now() < deadline; await delay(50)) {
    if ((await hub.status({ agent })).agents[0]?.offered) return;
  }
};

/** Removes a worktree that holds nothing of its own. Resolves to a sentence about one that is kept. */
const releaseWorktree = async (
  old: AgentConfig | undefined,
  { home, env }: Context,
  inUse = false,
): Promise<string | undefined> => {
  if (!old?.worktree) return undefined;
  const { path, branch } = old.worktree;
  const user = (await Effect.runPromise(readAgents(home))).find(({ dir }) =>
    `${dir}${sep}`.startsWith(`${path}${sep}`),
  );
  if (user?.worktree?.path === path) return undefined;
  if (!user && !inUse) return removeWorktree(old, env);
  return `Kept the worktree ${path} and the branch ${branch}: ${user?.name ?? "an open run"} works there.`;
};

interface Change {
  readonly before: AgentConfig | undefined;
  /** Without it, the agent has no program on this machine any more. */
  readonly config: AgentConfig | undefined;
  readonly worktree: boolean | undefined;
}

const withNote = ({ message }: Done, note: string | undefined): Done => ({
  message: note ? `${message} ${note}` : message,
});

/** Whatever this machine could refuse comes before the hub is told, and agents.json is written after that. */
const changeAgent = async (
  hub: Client,
  context: Context,
  { before, config, worktree }: Change,
  tellHub: () => Promise<Done>,
): Promise<Done> => {
  const { home, env } = context;
  if (before || config) prepareHome(home);
  const next = config && worktree ? await addWorktree(home, config, env) : config;
  const done = await tellHub().catch(async (error: unknown) => {
    await releaseWorktree(next, context);
    throw error;
  });
  if (next) await Effect.runPromise(addAgent(home, next));
  else if (before) await Effect.runPromise(removeAgent(home, before.name));
  if (next) await awaitOffer(hub, home, next.name, before !== undefined);
  if (!before?.worktree) return done;
  const open = await hub.listRuns({ agent: before.name, state: "open", limit: 1 });
  return withNote(done, await releaseWorktree(before, context, open.length > 0));
};

export const agentAddCommand = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: agentFlags,
  details: "The hub gets the name and settings. The program and its folder stay on this machine.",
  run: async ({ flags, operands: [typed = ""], program }, context) => {
    const { home, command } = context;
    if (flags.engine === undefined) throw misuse(`Missing --engine. See: ${command} agent add --help`);
    const engine = engineOf(flags.engine);
    if (engine === "none" && namesAProgram(flags, program))
      throw misuse("An agent with the engine none runs by itself, so it takes no --dir, --pane or command.");
    const given = hubSettings(typed, flags);
    const hub = connect(context);
    const name = agentNamed(typed, await knownAgents(hub, home))?.name ?? typed;
    const settings = { ...given, agent: name };
    const runner = flags.runner ?? runnerName(home);
    const isOurs = runner === runnerName(home) || existsSync(runnerTokenFile(home, runner));
    const runsHere = engine !== "none" && (isOurs || namesAProgram(flags, program));
    if (!runsHere && localFlagIn(flags))
      throw misuse(`--${localFlagIn(flags)} is kept with the agent's program, and ${name} has none on this machine.`);
    const before = await localAgent(home, name);
    const config = runsHere
      ? await localConfig({ name, engine, dir: ".", env: before?.env }, flags, program)
      : undefined;
    const tellHub = (): Promise<Done> =>
      hub.putAgent(engine === "none" ? settings : { ...settings, runner }).catch((error: unknown) => {
        // A runner's token says which runner this is, even before that runner has ever started here.
        if (flags.runner === undefined && hasCode(error, "forbidden")) return hub.putAgent(settings);
        throw error;
      });
    const change = { before, config, worktree: flags.worktree };
    const done = config || engine === "none" ? await changeAgent(hub, context, change, tellHub) : await tellHub();

    const { agents } = await hub.status({ agent: name });
    const lines: Array<Line> = [[done.message], ...table(agentRows(agents), "  ")];
    if (engine === "pty") lines.push([`Start it in a terminal: ${command} wrap ${name}`]);
    if (engine !== "none" && !config) lines.push([`Now add it on ${runner} too, where its program is configured.`]);
    return show(flags.json, { ...done, agent: agents[0] }, lines);
  },
});

export const agentSetCommand = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: agentFlags,
  details: 'What is left out stays. An empty value clears, as in --pin "". The budget flags replace the whole budget.',
  run: async ({ flags, operands: [typed = ""], program }, context) => {
    const { home, command } = context;
    const settings = hubSettings(typed, flags);
    const changesProgram = namesAProgram(flags, program) || localFlagIn(flags) !== undefined;
    if (Object.keys(settings).length === 1 && !changesProgram)
      throw misuse(`Nothing to change. See: ${command} agent set --help`);
    const hub = connect(context);
    const { name } = requireAgent(typed, await knownAgents(hub, home));
    const before = await localAgent(home, name);
    if (!before && changesProgram)
      throw new Error(`${name} has no program on this machine. Change it where it runs, or use: ${command} agent add`);
    const engine = flags.engine === undefined ? before?.engine : engineOf(flags.engine);
    const config =
      before && engine && engine !== "none" ? await localConfig({ ...before, engine }, flags, program) : undefined;
    const change = { before, config, worktree: flags.worktree };
    const done = await changeAgent(hub, context, change, () => hub.putAgent({ ...settings, agent: name }));
    return showDone(flags.json, done);
  },
});

export const agentRemoveCommand = defineCommand({
  operands: ["NAME"],
  flags: { json },
  details: "Its worktree and branch go only if they hold nothing that is uncommitted or unmerged.",
  run: async ({ flags, operands: [typed = ""] }, context) => {
    const { home } = context;
    const hub = connect(context);
    const { name: agent } = requireAgent(typed, await knownAgents(hub, home));
    const before = await localAgent(home, agent);
    const runsHere = before !== undefined;
    if (runsHere) prepareHome(home);
    const done = await hub.removeAgent({ agent }).catch((error: unknown) => {
      if (runsHere && hasCode(error, "not-found")) return { message: `Removed ${agent} from this machine.` };
      throw error;
    });
    if (runsHere) await Effect.runPromise(removeAgent(home, agent));
    return showDone(flags.json, withNote(done, await releaseWorktree(before, context)));
  },
});
