import { homedir } from "node:os";
import { type AttachPlan, planAttach } from "@runwarden/runner/cli";
import { type Context, oneOf } from "../command-line/command.ts";

export const hookEngines = ["claude", "codex"] as const;

export const attachPlan = (engine: string, { home, self, env }: Context): AttachPlan =>
  planAttach({ engine: oneOf("The engine", engine, hookEngines), home, self, env, userHome: homedir() });
