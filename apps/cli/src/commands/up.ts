import { resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createWarden, type Warden } from "@runwarden/hub";
import * as Record from "effect/Record";
import { type Context, defineCommand, option, repeated, toggle } from "../command.ts";
import { configFlag, configPath, loadConfig } from "../config.ts";
import { isPassing, messageOf, misuse } from "../failure.ts";
import { githubSettings } from "../github-settings.ts";
import { defaultDatabase, prepareHome, remembered } from "../home/home.ts";
import { lockHome } from "../home/hub-lock.ts";
import { newToken, ownerTokenFile, runnerName, runnerTokenFile } from "../home/identity.ts";
import { writeRecord } from "../home/records.ts";
import { deliverKept } from "../run/undelivered.ts";
import { type LogFormat, logFormatFlag, logFormatOf, logWarning, serveRunner, stopSignal } from "../service.ts";
import { signInLink } from "../sign-in-link.ts";
import { type Line, show } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const defaultPort = "7717";
const keptEveryMs = 1_000;
const runnerWithinMs = 5_000;

const portOf = (text: string): number => {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw misuse(`--port must be a number from 0 to 65535, not ${JSON.stringify(text)}.`);
  return Number(text);
};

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

const serve = async (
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

export const command = defineCommand({
  flags: {
    port: option("N", `Default: ${defaultPort}. 0 picks a free one.`),
    db: option("PATH|URL", "A SQLite file or a postgres:// URL. Default: runwarden.db in the home."),
    host: option("HOST", "The address to listen on. Default: 127.0.0.1."),
    "allow-host": repeated("HOST", "Another name by which the hub is reached."),
    "no-runner": toggle("Run no agents in this process."),
    config: configFlag,
    "log-format": logFormatFlag,
    json: toggle("Once ready, print one JSON line with the address."),
  },
  run: async ({ flags }, context) => {
    const { home, command } = context;
    const format = logFormatOf(flags["log-format"]);
    const listen = { port: portOf(flags.port ?? defaultPort), host: flags.host, allowedHosts: flags["allow-host"] };
    const db = flags.db ?? defaultDatabase(home);
    const { agents = {}, github, ...config } = await loadConfig(home, flags.config);
    const settings = { ...config, github: githubSettings(github, context.env, configPath(home, flags.config)) };
    const agentPolicies = Record.map(agents, ({ policy = {} }) => policy);

    prepareHome(home);
    const unlock = lockHome(context);
    const stop = stopSignal();
    let warden: Warden | undefined;
    try {
      const logLevel = flags["log-format"] === undefined ? "warn" : "info";
      warden = await createWarden({ ...settings, agentPolicies, command, db, listen, logLevel, logFormat: format });
      const file = db.includes("://") || db === ":memory:" ? null : resolve(db);
      await serve({ warden, url: warden.url ?? "", format, stop: stop.signal }, file, flags, context);
    } catch (error) {
      // Whatever its code, this is not the exit of a command that could not reach a hub.
      throw new Error(messageOf(error), { cause: error });
    } finally {
      stop.abort();
      await warden?.close();
      unlock();
    }
  },
});
