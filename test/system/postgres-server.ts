/** A real PostgreSQL server with its own data folder and port. Without PostgreSQL's programs, starting it fails. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

/** Starts a server, and waits for the line of its log that says that it is ready. */
const serve = (program, args, options, ready) =>
  new Promise((resolve, reject) => {
    const server = spawn(program, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    diesWithTheTests(server);
    const exited = once(server, "close");
    let last = [];
    createInterface({ input: server.stderr }).on("line", (line) => {
      last = [...last.slice(-4), line];
      if (line.includes(ready)) resolve({ kill: (signal) => server.kill(signal), exited });
    });
    exited.then(() => reject(new Error(`${program} did not start:\n${last.join("\n")}`)), reject);
  });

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

  /** Each of `settings` is `name=value`. Relative paths start in the data folder, which is inside `root`. */
  const start = async (...settings) => {
    const args = ["-D", "data", "-p", String(port), "-h", "127.0.0.1", "-k", root, ...settings.map((it) => `--${it}`)];
    running = await serve(join(programs, "postgres"), args, options, "ready to accept connections");
  };

  /** Makes `NAME.crt` and `NAME.key` in `root`. Without an `issuer`, the certificate is a root. */
  const certify = (name, issuer) => {
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
    const subject = ["-subj", `/CN=${name}`, "-keyout", `${name}.key`, "-out", `${name}.crt`];
    const signed = ["-CA", `${issuer}.crt`, "-CAkey", `${issuer}.key`, "-addext", `subjectAltName=DNS:${name}`];
    const args = [...request, ...subject, ...(issuer === undefined ? [] : signed)];
    return promisify(execFile)("openssl", args, { ...options, env: { PATH: process.env.PATH } });
  };

  /** A PgBouncer of its own in front of this server. Each of `settings` is a line of its configuration. */
  const startPgBouncer = async (...settings) => {
    const listenPort = await freePort();
    const config = [
      "[databases]",
      `* = host=127.0.0.1 port=${port}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${listenPort}`,
      "unix_socket_dir =",
      "auth_type = scram-sha-256",
      "auth_file = users",
      ...settings,
    ];
    writeFileSync(join(root, "users"), `"warden" "${password}"\n`, { mode: 0o644 });
    writeFileSync(join(root, `${listenPort}.ini`), config.join("\n"), { mode: 0o644 });
    const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
    const pooler = await serve("pgbouncer", [`${listenPort}.ini`], { ...options, env }, "process up");
    return {
      through: (url) => url.replace(`:${port}/`, `:${listenPort}/`),
      stop: async () => {
        pooler.kill("SIGKILL");
        await pooler.exited;
      },
    };
  };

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
    /** Holds the server's socket, and the certificates. */
    root,
    certify,
    startPgBouncer,
    start,
    stop,
    sql,
    /** Runs a file of SQL. */
    load: (url, path) =>
      execFileSync(join(programs, "psql"), ["-Xq", "-v", "ON_ERROR_STOP=1", url], {
        ...options,
        input: readFileSync(path),
      }),
    /** Restores what pg_dump gives of one database in another. */
    restoreDump: async (from, to) => {
      await run("pg_dump", ["--file=dump.sql", from]);
      await run("psql", ["-Xq", "-v", "ON_ERROR_STOP=1", "--file=dump.sql", to]);
    },
    restart: (how?: "cleanly" | "crash") => stop(how).then(() => start()),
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
