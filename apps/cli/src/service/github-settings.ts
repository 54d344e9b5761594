/** GitHub credentials, from the environment or from files. None is ever written in the config file itself. */
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { WardenOptions } from "@runwarden/hub";
import { messageOf } from "../command-line/failure.ts";
import type { Config } from "../home/config-file.ts";
import { readText } from "../home/home.ts";

/** A relative path is taken from the config file's folder. */
const readSecret = (key: string, path: string, configFile: string): string => {
  try {
    return readText(resolve(dirname(configFile), path.replace(/^~(?=\/)/, homedir())));
  } catch (error) {
    throw new Error(`Cannot read github.${key}: ${messageOf(error)}`);
  }
};

/** The environment outranks the file. A token file is read at each request, so it can be replaced under a live hub. */
export const githubSettings = (
  { tokenFile, app, ...rest }: NonNullable<Config["github"]> = {},
  env: NodeJS.ProcessEnv,
  configFile: string,
): WardenOptions["github"] => {
  const token = env.RUNWARDEN_GITHUB_TOKEN?.trim();
  if (token) return { ...rest, token };
  if (app) {
    const { privateKeyFile, ...ids } = app;
    return { ...rest, app: { ...ids, privateKey: readSecret("app.privateKeyFile", privateKeyFile, configFile) } };
  }
  if (tokenFile === undefined) return undefined;
  const read = (): string => readSecret("tokenFile", tokenFile, configFile);
  if (!read().trim()) throw new Error(`github.tokenFile is empty: ${tokenFile}`);
  return { ...rest, token: read };
};
