/** The config file as a hub's settings: at its start, and again at each `reload`. */
import { isDeepStrictEqual } from "node:util";
import type { Reconfigured, Warden, WardenOptions, WardenSettings } from "@runwarden/hub";
import * as Record from "effect/Record";
import type { Context } from "../command-line/command.ts";
import { messageOf } from "../command-line/failure.ts";
import { configPath, loadConfig } from "../home/config.ts";
import type { Config } from "../home/config-file.ts";
import { githubSettings } from "./github-settings.ts";

export interface HubConfig {
  readonly written: Config;
  readonly settings: WardenSettings;
  /** The hub connects these as it starts. */
  readonly connectors: Pick<WardenOptions, "github" | "notify">;
}

export const readHubConfig = async ({ home, env, command }: Context, file: string | undefined): Promise<HubConfig> => {
  const written = await loadConfig(home, file);
  const { agents = {}, github, notify, ...settings } = written;
  return {
    written,
    settings: { ...settings, command, agentPolicies: Record.map(agents, ({ policy = {} }) => policy) },
    connectors: { github: githubSettings(github, env, configPath(home, file)), notify },
  };
};

const asInTheFile = (setting: string): string => setting.replace(/^agentPolicies\.(.*)\./, "agents.$1.policy.");

export const reloadConfig = async (
  warden: Warden,
  started: HubConfig,
  read: () => Promise<HubConfig>,
): Promise<Reconfigured> => {
  const { written, settings } = await read().catch((error: unknown) => {
    throw new Error(`${messageOf(error)}\nNothing was changed.`);
  });
  const { needRestart } = await warden.reconfigure(settings);
  const connectors = (["github", "notify"] as const).filter(
    (key) => !isDeepStrictEqual(written[key], started.written[key]),
  );
  return { needRestart: [...needRestart.map(asInTheFile), ...connectors] };
};
