/** What `up` does once its hub listens: the home's tokens, the local runner, and the record that commands look for. */

import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Warden } from "@runwarden/hub";
import { readAgents } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import type { Context } from "../command-line/command.ts";
import { isPassing, messageOf } from "../command-line/failure.ts";
import { ownerTokenFile, readOrMakeToken, runnerName, runnerTokenFile } from "../home/identity.ts";
import { writeRecord } from "../home/records.ts";
import { signInLink } from "../hub/address.ts";
import { deliverKept } from "../run/undelivered.ts";
import { type Line, show } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { type LogFormat, logWarning } from "./process.ts";
import { serveRunner } from "./runner.ts";

const greeting = (url: string, page: string, runner: string | null, { home, command }: Context): Array<Line> => [
  [["green", "Runwarden is up"], ` at ${url}`],
  ...table(
    [
      { cells: ["page", page] },
      { cells: ["", `This link signs you in once, within an hour. For another: ${command} page`] },
      { cells: ["home", home] },
      { cells: ["runner", runner ?? `none; start one: ${command} runner --hub ${url}`] },
    ],
    "  ",
  ),
  [],
  ["Try, in another terminal:"],
  ...["run -- sleep 30", "status", "agent add echo --engine command -- cat", 'delegate echo "hello" --wait'].map(
    (words) => [`  ${command} ${words}`],
  ),
];

const keptEveryMs = 1_000;
const runnerWithinMs = 5_000;

interface ServedHub {
  readonly warden: Warden;
  readonly url: string;
  readonly githubUrl: string | undefined;
  readonly format: LogFormat;
  readonly stop: AbortSignal;
}

/** Undefined if it could not start, since the hub goes on without it. `stopped` never rejects. */
const startRunner = async (
  hub: ServedHub,
  context: Context,
): Promise<{ name: string; stopped: Promise<void> } | undefined> => {
  const { home, env, version } = context;
  const name = runnerName(home);
  const token = readOrMakeToken(runnerTokenFile(home, name));
  await hub.warden.adoptToken(token, "runner", name);
  return new Promise((resolve) => {
    const ready = (): void => resolve({ name, stopped });
    const options = { home, env, version, name, token, hubs: [hub.url], githubUrl: hub.githubUrl, onConnected: ready };
    const stopped = serveRunner(options, hub.format, hub.stop)
      .catch((error: unknown) => logWarning(hub.format, `The local runner has stopped. ${messageOf(error)}`))
      .finally(() => resolve(undefined));
    setTimeout(ready, runnerWithinMs).unref();
  });
};

/** A database that was lost, emptied or mistyped starts as a new one, and would otherwise only look idle. */
const warnOfUnknownAgents = async (
  { warden, format }: ServedHub,
  db: string | null,
  context: Context,
): Promise<void> => {
  const { home, command } = context;
  // The runner reports a file that cannot be read.
  const listed = await Effect.runPromise(readAgents(home)).catch(() => []);
  if (listed.length === 0) return;
  const known = new Set((await warden.status({})).agents.map(({ name }) => name));
  const unknown = listed.map(({ name }) => name).filter((name) => !known.has(name));
  if (unknown.length === 0) return;
  logWarning(
    format,
    `${join(home, "agents.json")} lists agents that ${db ?? "the database"} does not have: ${unknown.join(", ")}. ` +
      `If the database is the wrong one or was lost, start on the right one or a backup: ${command} up --db FILE. ` +
      `Otherwise, for each: ${command} agent add NAME --engine ENGINE, or ${command} agent remove NAME.`,
  );
};

/** Resolves once `hub.stop` has stopped it. */
export const serveHub = async (
  hub: ServedHub,
  db: string | null,
  flags: { json?: boolean; "no-runner"?: boolean },
  context: Context,
): Promise<void> => {
  const { home } = context;
  const { warden, url, format, stop } = hub;
  await warden.adoptToken(readOrMakeToken(ownerTokenFile(home)), "owner", "home");
  const local = flags["no-runner"] ? undefined : await startRunner(hub, context);
  const runner = local?.name ?? null;
  if (local) await warnOfUnknownAgents(hub, db, context);
  const sendKept = (): Promise<void> =>
    deliverKept(home, undefined, warden).catch((error: unknown) => {
      if (!isPassing(error)) logWarning(format, messageOf(error));
    });
  await sendKept();
  const page = await signInLink(url, warden);
  // Written last, so that whoever finds the hub finds it ready.
  const record = { url, db, runner, pid: process.pid };
  writeRecord(home, "hub", record);
  show(flags.json, { ...record, home, page }, greeting(url, page, runner, context));

  while (await delay(keptEveryMs, true, { signal: stop }).catch(() => false)) await sendKept();
  await local?.stopped;
  writeRecord(home, "hub", { ...record, pid: null });
};
