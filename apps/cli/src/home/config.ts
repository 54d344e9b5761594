import { join } from "node:path";
import { option } from "../command-line/command.ts";
import type { Config } from "./config-file.ts";
import { readIfPresent } from "./home.ts";

export const configFlag = option("FILE", "The config file. Default: config.json in the home.");

export const configPath = (home: string, given: string | undefined): string => given ?? join(home, "config.json");

/** The home's file may be absent; one that was asked for may not. */
export const loadConfig = async (home: string, given: string | undefined): Promise<Config> => {
  const path = configPath(home, given);
  const text = readIfPresent(path);
  if (text === undefined && given !== undefined) throw new Error(`There is no config file ${path}. Check --config.`);
  return text === undefined ? {} : (await import("./config-file.ts")).parseConfig(text, path);
};
