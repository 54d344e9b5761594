/** A real PostgreSQL server with its own data folder and port. Without PostgreSQL's programs, starting it fails. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { diesWithTheTests } from "../e2e/reaper.ts";

export const password = "correct-horse-battery";

const findPrograms = () => {
  const debian = globSync("/usr/lib/postgresql/*/bin").sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const folder = [...debian, ...(process.env.PATH ?? "").split(delimiter)].find((it) => existsSync(join(it, "initdb")));
  if (folder === undefined) throw new Error("These tests need PostgreSQL: install it, or put initdb on PATH.");
  return folder;
};

/** PostgreSQL refuses to run as root. */
const account = () => {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
};

const freePort = async () => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await promisify(probe.close.bind(probe))();
  return port;
};

export const startPostgres = async () => {
  const programs = findPrograms();
  const root = mkdtempSync(join(tmpdir(), "runwarden-postgres-"));
  const options = { ...account(), cwd: root, env: { LC_ALL: "C" } };
  const run = (program, args) => promisify(execFile)(join(programs, program), args, options);
  if (options.uid !== undefined) chownSync(root, options.uid, options.gid);
  writeFileSync(join(root, "password"), password, { mode: 0o644 });
  await run("initdb", ["-D", "data", "-U", "warden", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N"]);
  const port = await freePort();
  const urlOf = (database) => `postgres://warden:${password}@127.0.0.1:${port}/${database}`;
  let running: { kill: (signal: string) => void; exited: Promise<unknown> } | undefined;
  let databases = 0;

  const start = () =>
    new Promise((resolve, reject) => {
      const args = ["-D", "data", "-p", String(port), "-h", "127.0.0.1", "-k", ""];
      const server = spawn(join(programs, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
      diesWithTheTests(server);
      let last = [];
      createInterface({ input: server.stderr }).on("line", (line) => {
        last = [...last.slice(-4), line];
        if (line.includes("ready to accept connections")) resolve();
      });
      running = { kill: (signal) => server.kill(signal), exited: once(server, "close") };
      running.exited.then(() => reject(new Error(`PostgreSQL did not start:\n${last.join("\n")}`)), reject);
    });

  /** `"crash"` skips the shutdown checkpoint, so that the next start has to recover from the log. */
  const stop = async (how: "cleanly" | "crash" = "cleanly") => {
    running?.kill(how === "crash" ? "SIGQUIT" : "SIGINT");
    await running?.exited;
    running = undefined;
  };

  /** Gives the result as psql prints it, unaligned. */
  const sql = async (url, text) =>
    (await run("psql", ["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", text, url])).stdout.trim();

  await start();
  return {
    port,
    start,
    stop,
    sql,
    restart: (how?: "cleanly" | "crash") => stop(how).then(start),
    /** Gives the URL of a new, empty database. */
    createDatabase: async () => {
      const name = `hub${++databases}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    /** Stops the server and deletes its data. */
    remove: async () => {
      await stop("crash");
      rmSync(root, { recursive: true, force: true });
    },
  };
};
