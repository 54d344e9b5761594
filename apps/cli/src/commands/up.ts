import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { createWarden, type Reconfigured, type Warden } from "@runwarden/hub";
import { takeFileLock } from "@runwarden/runner/file-lock";
import { type Context, defineCommand, option, repeated, toggle, wholeNumber } from "../command-line/command.ts";
import { messageOf } from "../command-line/failure.ts";
import { configFlag } from "../home/config.ts";
import { isPostgres, namedDatabase } from "../home/database.ts";
import { defaultDatabase, prepareHome, writing } from "../home/home.ts";
import { isLive, readRecord } from "../home/records.ts";
import { serveHub } from "../service/hub.ts";
import { logFormatFlag, logFormatOf, stopSignal } from "../service/process.ts";
import { type HubConfig, readHubConfig, reloadConfig } from "../service/settings.ts";

const defaultPort = "7717";

/** With memory to spare, V8 holds several times what is live. This trades a little processor time for over half of it. */
const leanHeap = "--heap-growing-percent=30 --semi-space-growth-factor=1";

/** One hub to a home, until the returned function is called. */
const lockHome = ({ home, command }: Context): (() => void) => {
  const file = join(home, "hub.lock");
  const release = writing(file, () => takeFileLock(file));
  if (release) return release;
  const hub = readRecord(home, "hub");
  const where = hub && isLive(hub) ? ` at ${hub.url} (process ${hub.pid})` : "";
  throw new Error(
    `A hub is already running from ${home}${where}. Use it (${command} status), stop it, or set another RUNWARDEN_HOME.`,
  );
};

export const upCommand = defineCommand({
  flags: {
    port: option("N", `Default: ${defaultPort}. 0 picks a free one.`),
    db: option("PATH|URL", "A SQLite file or a postgres:// URL. Default: RUNWARDEN_DB, or runwarden.db in the home."),
    host: option("HOST", "The address to listen on. Default: 127.0.0.1."),
    "allow-host": repeated("HOST", "Another name by which the hub is reached."),
    "no-runner": toggle("Run no agents in this process."),
    config: configFlag,
    "log-format": logFormatFlag,
    json: toggle("Once ready, print one JSON line with the address."),
  },
  run: async ({ flags }, context) => {
    const { home } = context;
    const format = logFormatOf(flags["log-format"]);
    const listen = {
      port: wholeNumber("--port", flags.port ?? defaultPort, 0, 65_535),
      host: flags.host,
      allowedHosts: flags["allow-host"],
    };
    const db = namedDatabase(flags.db, context) ?? defaultDatabase(home);
    const readConfig = (): Promise<HubConfig> => readHubConfig(context, flags.config);
    const config = await readConfig();

    setFlagsFromString(leanHeap);
    prepareHome(home);
    const unlock = lockHome(context);
    const stop = stopSignal();
    let warden: Warden | undefined;
    try {
      const logLevel = flags["log-format"] === undefined ? "warn" : "info";
      const onReload = async (): Promise<Reconfigured> => reloadConfig(await starting, config, readConfig);
      const options = { ...config.settings, ...config.connectors, db, listen, logLevel, logFormat: format } as const;
      const starting: Promise<Warden> = createWarden({ ...options, onReload });
      warden = await starting;
      const file = isPostgres(db) || db === ":memory:" ? null : resolve(db);
      // The store reads PGPASSWORD too, and it is then the hub's, not for its engines.
      const env = isPostgres(db) ? { ...context.env, PGPASSWORD: undefined } : context.env;
      const hub = {
        warden,
        url: warden.url ?? "",
        githubUrl: config.written.github?.baseUrl,
        format,
        stop: stop.signal,
      };
      await serveHub(hub, file, flags, { ...context, env });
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
