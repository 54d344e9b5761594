import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { scratchFolder } from "./row.ts";

export interface HubProcess {
  readonly child: ChildProcess;
  readonly url: string;
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
}

/** `runwarden up` in a home of its own. */
export const startHub = async (resources: AsyncDisposableStack, bin: string): Promise<HubProcess> => {
  const home = scratchFolder(resources);
  const env = { PATH: process.env.PATH, HOME: home, RUNWARDEN_HOME: home };
  const child = spawn(process.execPath, [bin, "up", "--port", "0", "--json"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  resources.defer(async () => {
    child.kill();
    await exited;
  });
  for await (const line of createInterface({ input: child.stdout }))
    return { child, url: JSON.parse(line).url, home, env };
  throw new Error("The hub did not start.");
};
