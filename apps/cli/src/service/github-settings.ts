/** GitHub credentials, from the environment or from files. None is ever written in the config file itself. */
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { WardenOptions } from "@runwarden/hub";
import { messageOf } from "../command-line/failure.ts";
import { readText } from "../command-line/input.ts";
import type { Config } from "../home/config-file.ts";

/** A relative path is taken from the config file's folder. */
const readSecret = (key: string, path: string, configFile: string): string => {
  const file = resolve(dirname(configFile), path.replace(/^~(?=\/)/, homedir()));
  try {
    return readText(file);
  } catch (error) {
    throw new Error(
      `Cannot read github.${key}, ${file}: ${messageOf(error)}. Correct that file, or its path in ${configFile}.`,
    );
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
  if (!/^[!-~]+$/.test(read().trim())) {
    throw new Error(`github.tokenFile is empty or damaged: ${tokenFile}. Put the token in it, and nothing else.`);
  }
  return { ...rest, token: read };
};
