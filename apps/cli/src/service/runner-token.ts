/** The token with which `runner` dials a hub. An owner's token is only ever used to make one. */
import { type Client, makeClient } from "@runwarden/client";
import { readAgents } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import type { Context } from "../command-line/command.ts";
import { hasCode, isPassing } from "../command-line/failure.ts";
import { writePrivately } from "../home/home.ts";
import { readToken, runnerTokenFile } from "../home/identity.ts";
import { readRecord } from "../home/records.ts";
import { isOwnHub, ownHub } from "../hub/address.ts";

interface Wanted {
  readonly name: string;
  readonly hubs: ReadonlyArray<string>;
  /** From the environment or a file. */
  readonly given: string | undefined;
}

const timeoutMs = 5_000;

const storedToken = (home: string, { name, hubs }: Wanted): string | undefined => {
  if (hubs.every((hub) => isOwnHub(home, hub))) return readToken(runnerTokenFile(home, name));
  const last = readRecord(home, "runner");
  return (last?.name === name && hubs.every((hub) => last.hubs.includes(hub)) && last.token) || undefined;
};

/** Lets the runner run the agents that this machine is set up for, and gives it a token that the hub knows. */
const enrol = async (home: string, url: string, owner: Client, wanted: Wanted): Promise<string> => {
  await owner.listTokens({});
  const known = new Set((await owner.status({})).agents.map((agent) => agent.name));
  for (const { name: agent } of await Effect.runPromise(readAgents(home)))
    if (known.has(agent)) await owner.putAgent({ agent, runner: wanted.name });

  const stored = storedToken(home, wanted);
  const accepted = (token: string): Promise<boolean> =>
    makeClient({ url, token, timeoutMs })
      .listTokens({})
      .then(
        () => true,
        (error: unknown) => !hasCode(error, "unauthorized"),
      );
  if (stored && (await accepted(stored))) return stored;
  const { token } = await owner.createToken({ kind: "runner", name: wanted.name });
  if (isOwnHub(home, url)) writePrivately(runnerTokenFile(home, wanted.name), token);
  return token;
};

export const runnerToken = async (context: Context, wanted: Wanted): Promise<string> => {
  const { home, command } = context;
  const { name, hubs, given } = wanted;
  const [first = ""] = hubs;
  const ready = given ?? storedToken(home, wanted);
  if (given === undefined && !hubs.some((hub) => isOwnHub(home, hub))) {
    if (ready) return ready;
    throw new Error(
      `The runner needs a token, in RUNWARDEN_TOKEN or --token-file. On the hub's machine: ${command} token create runner ${name}`,
    );
  }
  try {
    const address = given === undefined ? ownHub(context) : { url: first, token: given };
    return await enrol(home, address.url, makeClient({ ...address, timeoutMs }), wanted);
  } catch (error) {
    // A runner's own token is forbidden these calls, and a hub that is down is waited for.
    if (ready && (hasCode(error, "forbidden") || isPassing(error))) return ready;
    throw error;
  }
};
