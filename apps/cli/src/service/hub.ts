/** What `up` does once its hub listens: the home's tokens, the local runner, and the record that commands look for. */

import { setTimeout as delay } from "node:timers/promises";
import type { Warden } from "@runwarden/hub";
import type { Context } from "../command-line/command.ts";
import { isPassing, messageOf } from "../command-line/failure.ts";
import { remembered } from "../home/home.ts";
import { newToken, ownerTokenFile, runnerName, runnerTokenFile } from "../home/identity.ts";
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

interface Hub {
  readonly warden: Warden;
  readonly url: string;
  readonly format: LogFormat;
  readonly stop: AbortSignal;
}

/** The hub goes on without it. `stopped` never rejects. */
const startRunner = async (
  name: string,
  hub: Hub,
  { home, env, version }: Context,
): Promise<{ stopped: Promise<void> }> => {
  const token = remembered(runnerTokenFile(home, name), newToken);
  await hub.warden.adoptToken(token, "runner", name);
  let stopped = Promise.resolve();
  await new Promise<void>((ready) => {
    const options = { home, env, version, name, token, hubs: [hub.url], onConnected: () => ready() };
    stopped = serveRunner(options, hub.format, hub.stop)
      .catch((error: unknown) => logWarning(hub.format, `The local runner has stopped. ${messageOf(error)}`))
      .finally(ready);
    setTimeout(ready, runnerWithinMs).unref();
  });
  return { stopped };
};

/** Resolves once `hub.stop` has stopped it. */
export const serveHub = async (
  hub: Hub,
  db: string | null,
  flags: { json?: boolean; "no-runner"?: boolean },
  context: Context,
): Promise<void> => {
  const { home } = context;
  const { warden, url, format, stop } = hub;
  await warden.adoptToken(remembered(ownerTokenFile(home), newToken), "owner", "home");
  const runner = flags["no-runner"] ? null : runnerName(home);
  const local = runner === null ? undefined : await startRunner(runner, hub, context);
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
