/** Agents that a person starts in a terminal. */

import { readAgents } from "@runwarden/runner";
import { makeLauncher, wrapInPty } from "@runwarden/runner/cli";
import * as Effect from "effect/Effect";
import { type Context, defineCommand, json, toggle } from "../command-line/command.ts";
import { isPassing } from "../command-line/failure.ts";
import { attachPlan } from "../home/hooks.ts";
import { connect } from "../hub/address.ts";
import { agentNamed, listNames, type NamedAgent } from "../hub/agent-names.ts";
import { agrees } from "../terminal/agrees.ts";
import { say, show } from "../terminal/output.ts";

/** Only the hub knows ids. A terminal may be wrapped while it is away. */
const agentInHub = async (typed: string, context: Context): Promise<NamedAgent | undefined> => {
  try {
    return agentNamed(typed, (await connect(context).status({})).agents);
  } catch (error) {
    if (isPassing(error)) return undefined;
    throw error;
  }
};

export const wrapCommand = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: {},
  details: "NAME is an agent with the pty engine. A command after -- replaces its own, this once.",
  run: async ({ operands: [typed = ""], program }, context) => {
    const { home, env, command } = context;
    const local = await Effect.runPromise(readAgents(home));
    const { name: agent } = agentNamed(typed, local) ?? (await agentInHub(typed, context)) ?? { name: typed };
    const config = local.find(({ name }) => name === agent);
    if (config?.engine !== "pty")
      throw new Error(
        `${agent} is not a pty agent of this machine, which has ${listNames(local.filter(({ engine }) => engine === "pty"))}. Add it: ${command} agent add NAME --engine pty -- CMD…`,
      );
    return wrapInPty({
      home,
      agent,
      argv: program.length > 0 ? program : (config.command ?? []),
      dir: config.dir,
      env: makeLauncher({ home, env }).environment(config),
      stdin: process.stdin,
      stdout: process.stdout,
    });
  },
});

export const attachCommand = defineCommand({
  operands: ["claude|codex"],
  flags: {
    yes: toggle("Do not ask first. It asks only on a terminal."),
    "dry-run": toggle("Show the change, and make none."),
    json,
  },
  details: "It adds hooks to the engine's settings, and keeps everything else in them.",
  run: async ({ flags, operands: [engine = ""] }, context) => {
    const { apply, file, events, command, attached, note } = attachPlan(engine, context);
    const finish = (changed: boolean, words: string): undefined =>
      show(flags.json, { file, events, command, changed, note }, words);
    if (attached) return finish(false, `Already attached, in ${file}.`);
    if (!flags.json) say(`Hooks for ${file}\n  on:   ${events.join(", ")}\n  run:  ${command}`);
    const asks = process.stdin.isTTY && !flags.yes && !flags.json;
    if (flags["dry-run"] || (asks && !(await agrees("Add them?")))) return finish(false, "Nothing was changed.");
    return finish(apply(), `Attached. ${note}\nTo undo it: ${context.command} detach ${engine}`);
  },
});

export const detachCommand = defineCommand({
  operands: ["claude|codex"],
  flags: { json },
  run: async ({ flags, operands: [engine = ""] }, context) => {
    const { detach, file } = attachPlan(engine, context);
    const changed = detach();
    const words = changed ? `Removed Runwarden's hooks from ${file}.` : `${file} has none of Runwarden's hooks.`;
    return show(flags.json, { file, changed }, words);
  },
});
