/** How the store reaches PostgreSQL. Where it follows libpq, psql is given the same URL and must agree. */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { layer } from "@runwarden/store/postgres";
import { register, storeContract } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as TestClock from "effect/testing/TestClock";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { open } from "../../apps/store/src/postgres/connection.ts";
import { keys, put, withStore } from "../../apps/store/test/fixture.ts";
import { password, startPostgres } from "./postgres-server.ts";

const tls = ["ssl=on", "ssl_cert_file=../localhost.crt", "ssl_key_file=../localhost.key", "ssl_ca_file=../ours.crt"];
const rules = `
  hostssl   tls_only   all 127.0.0.1/32 scram-sha-256
  host      tls_only   all 127.0.0.1/32 reject
  hostssl   plain_only all 127.0.0.1/32 reject
  hostssl   by_cert    all 127.0.0.1/32 cert
  host      all        all 127.0.0.1/32 scram-sha-256
  local     all        all              scram-sha-256`;

let server: Awaited<ReturnType<typeof startPostgres>>;
const file = (name) => join(server.root, name);
const urlOf = (rest, host = "localhost") =>
  `postgres://warden:${password}@${host}:${server.port}/${rest.replaceAll("ROOT", server.root)}`;
const restart = (...settings) => server.stop().then(() => server.start(...settings));

beforeAll(async () => {
  server = await startPostgres();
  for (const name of ["either", "tls_only", "plain_only", "by_cert"]) {
    await server.sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
  }
  for (const root of ["ours", "theirs"]) await server.certify(root);
  for (const name of ["localhost", "warden"]) await server.certify(name, "ours");
  writeFileSync(file("data/pg_hba.conf"), rules);
  await restart(...tls);
});
afterAll(() => server.remove());
beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith("PG")) vi.stubEnv(name, undefined);
  vi.stubEnv("HOME", server.root);
  return () => vi.unstubAllEnvs();
});

const transport =
  "SELECT CASE WHEN ssl THEN 'tls' ELSE 'plain' END AS way FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

const waysOf = Effect.fnUntraced(function* (database) {
  const [reader] = yield* database.read([transport, []]);
  const [[writer]] = yield* database.transaction((it) => Effect.tap(it.run([[transport, []]]), it.commit([])));
  return [...new Set([reader.way, writer.way])].join(" and ");
});

/** Gives "tls", "plain", or the message of the error, which must not hold the password. */
const reach = (url) =>
  Effect.flatMap(open(url), waysOf).pipe(
    Effect.scoped,
    Effect.catchTag("StoreError", (error) => {
      expect(inspect(error, { depth: null })).not.toContain(password);
      return Effect.succeed(error.message);
    }),
    Effect.runPromise,
  );

const agreesWithPsql = async (url, expected) => {
  expect(await reach(url)).toMatch(expected instanceof RegExp ? expected : new RegExp(`^${expected}$`));
  expect(await server.sql(url, transport).catch(() => "refused")).toBe(
    expected instanceof RegExp ? "refused" : expected,
  );
};

describe("a server that offers TLS", () => {
  it.each([
    ["either", "tls"],
    ["either?sslmode=disable", "plain"],
    ["either?sslmode=allow", "plain"],
    ["either?sslmode=prefer", "tls"],
    ["either?sslmode=require", "tls"],
    ["tls_only?sslmode=disable", /pg_hba.conf rejects/],
    ["tls_only?sslmode=allow", "tls"],
    ["plain_only", "plain"],
    ["plain_only?sslmode=require", /pg_hba.conf rejects/],
    ["plain_only?ssl=true", /pg_hba.conf rejects/],
    ["either?sslmode=require&sslrootcert=ROOT/ours.crt", "tls"],
    ["either?sslmode=require&sslrootcert=ROOT/theirs.crt", /certificate/],
    ["either?sslmode=verify-ca", /needs a root certificate/],
    ["either?sslmode=verify-ca&sslrootcert=ROOT/ours.crt&host=127.0.0.1", "tls"],
    ["either?sslmode=verify-ca&sslrootcert=ROOT/theirs.crt", /certificate/],
    ["either?sslmode=verify-full", /needs a root certificate/],
    ["either?sslmode=verify-full&sslrootcert=ROOT/ours.crt", "tls"],
    ["either?sslmode=verify-full&sslrootcert=ROOT/ours.crt&host=127.0.0.1", /does not match certificate/],
    ["either?sslmode=verify-full&sslrootcert=ROOT/theirs.crt", /certificate/],
    ["either?sslmode=verify-full&sslrootcert=ROOT/absent.crt", /sslrootcert, .*absent.crt: ENOENT/],
    ["either?sslmode=verify-full&sslrootcert=ROOT/data/PG_VERSION", /not in PEM format/],
    ["either?sslmode=verify-full&sslrootcert=system", /certificate/],
    ["by_cert?sslmode=require", /requires a valid client certificate/],
    ["by_cert?sslmode=require&sslcert=ROOT/warden.crt&sslkey=ROOT/warden.key", "tls"],
    ["by_cert?sslmode=require&sslcert=ROOT/warden.crt&sslkey=ROOT/ours.key", /Could not set up TLS/],
    ["by_cert?sslmode=require&sslcert=ROOT/warden.crt", /needs its key/],
    ["either?host=ROOT&sslmode=verify-full", "plain"],
    ["either?channel_binding=prefer&gssencmode=disable&connect_timeout=0", "tls"],
    ["either?sslmod=require", /parameter "sslmod" is not supported/],
    ["either?sslmode=", /sslmode .* must be one of/],
    ["either?port=none", /port .* must be a whole number/],
  ])("is met at %s as psql meets it", (rest, expected) => agreesWithPsql(urlOf(rest), expected));

  it("is reached on its socket, with no host in the URL or with the folder as the host", async () => {
    await agreesWithPsql(`postgres://warden:${password}@/either?host=${server.root}&port=${server.port}`, "plain");
    await agreesWithPsql(urlOf("either", encodeURIComponent(server.root)), "plain");
  });

  it.each([
    ["either?sslrootcert=ROOT/theirs.crt", /certificate/],
    ["either?sslmode=require&sslrootcert=ROOT/absent.crt", /absent.crt: ENOENT/],
    ["either?sslrootcert=system", /certificate/],
    ["either?sslrootcert=system&sslmode=require", /needs sslmode=verify-full/],
    ["either?channel_binding=require", /"channel_binding" is not supported/],
    ["either?sslcrl=ROOT/revoked", /"sslcrl" is not supported/],
    ["either?host=localhost,127.0.0.1", /several hosts/],
    [`either?password=a&${password}=b`, /password must be percent-encoded/],
  ])("is refused at %s, instead of being trusted less than was asked", async (rest, message) => {
    expect(await reach(urlOf(rest))).toMatch(message);
  });

  it("takes from PG* variables what the URL leaves out", async () => {
    const given = {
      PGHOST: "localhost",
      PGPORT: server.port,
      PGUSER: "warden",
      PGPASSWORD: password,
      PGDATABASE: "either",
    };
    for (const [name, value] of Object.entries(given)) vi.stubEnv(name, String(value));
    vi.stubEnv("PGSSLMODE", "disable");
    expect(await reach("postgres://")).toBe("plain");
    expect(await reach("postgres://?sslmode=require")).toBe("tls");
    vi.stubEnv("PGSSLMODE", "verify-full");
    vi.stubEnv("PGSSLROOTCERT", file("ours.crt"));
    expect(await reach("postgres://")).toBe("tls");
    expect(await reach("postgres://127.0.0.1")).toMatch(/does not match certificate/);
    vi.stubEnv("PGCHANNELBINDING", "require");
    expect(await reach("postgres://")).toMatch(/PGCHANNELBINDING is not supported/);
  });

  it("is held to the root certificate in ~/.postgresql, however an editor saved it", async () => {
    mkdirSync(file(".postgresql"));
    onTestFinished(() => rmSync(file(".postgresql"), { recursive: true }));
    copyFileSync(file("theirs.crt"), file(".postgresql/root.crt"));
    expect(await reach(urlOf("either?sslmode=require"))).toMatch(/certificate/);
    writeFileSync(
      file(".postgresql/root.crt"),
      `\ufeff${readFileSync(file("ours.crt"), "utf8").replaceAll("\n", "\r\n")}`,
    );
    expect(await reach(urlOf("either?sslmode=verify-full"))).toBe("tls");
  });

  it("takes a password with any characters, in either place", async () => {
    await server.sql(urlOf("postgres"), "CREATE USER odd SUPERUSER PASSWORD 'a+b @/?#&=%é'");
    const encoded = encodeURIComponent("a+b @/?#&=%é").replace("%2B", "+");
    await agreesWithPsql(`postgres://odd:${encoded}@localhost:${server.port}/either`, "tls");
    await agreesWithPsql(`postgres://localhost:${server.port}/either?user=odd&password=${encoded}`, "tls");
  });
});

describe("through PgBouncer", () => {
  const bouncer = async (...settings) => {
    const { through, stop } = await server.startPgBouncer(...settings);
    onTestFinished(stop);
    return through;
  };

  describe("in session mode", () => {
    let pooler: Awaited<ReturnType<typeof server.startPgBouncer>>;
    beforeAll(async () => {
      pooler = await server.startPgBouncer("pool_mode = session");
    });
    afterAll(() => pooler.stop());
    const emptied = Effect.promise(async () => {
      await server.sql(urlOf("either"), "DROP SCHEMA IF EXISTS runwarden CASCADE");
      return layer({ url: pooler.through(urlOf("either")) });
    });
    register(it, storeContract(Layer.unwrap(emptied)));
  });

  it("hears another hub's commit by its key, over the TLS that the pooler demands", async () => {
    const through = await bouncer(
      "client_tls_sslmode = require",
      "client_tls_cert_file = localhost.crt",
      "client_tls_key_file = localhost.key",
    );
    const url = through(await server.createDatabase());
    const heard = [];
    await withStore(layer({ url: `${url}?sslmode=allow` }), function* (store) {
      yield* store.watch((changed) => heard.push(...changed));
      yield* Effect.promise(() =>
        withStore(layer({ url }), function* (other) {
          yield* other.commit([put("a")]);
        }),
      );
      yield* Effect.promise(() =>
        vi.waitFor(() => expect(heard).toEqual([{ collection: "feedback", key: "a" }]), 20_000),
      );
      expect(yield* keys(store)).toEqual(["a"]);
    });
  });

  it("refuses transaction mode, having changed nothing", async () => {
    const through = await bouncer("pool_mode = transaction");
    const url = await server.createDatabase();
    expect(await reach(through(url))).toMatch(/pooler in transaction mode/);
    expect(await server.sql(through(url), "SHOW search_path")).toBe('"$user", public');
    expect(await server.sql(url, "SELECT count(*) FROM pg_namespace WHERE nspname = 'runwarden'")).toBe("0");
  });
});

describe("a server without TLS", () => {
  beforeAll(() => restart());

  it.each([
    ["either", "plain"],
    ["either?sslmode=allow", "plain"],
    ["tls_only?sslmode=allow", /pg_hba.conf rejects/],
    ["either?sslmode=require", /does not support TLS/],
    ["either?sslmode=verify-full&sslrootcert=ROOT/ours.crt", /does not support TLS/],
  ])("is met at %s as psql meets it", (rest, expected) => agreesWithPsql(urlOf(rest), expected));

  it("is refused under PGSSLMODE=require", async () => {
    vi.stubEnv("PGSSLMODE", "require");
    expect(await reach(urlOf("either"))).toMatch(/does not support TLS/);
  });

  it("is reached over TLS within a minute of offering it, and without once it stops", () =>
    Effect.gen(function* () {
      const database = yield* open(urlOf("either"));
      const ways = Effect.retry(waysOf(database), { times: 3 });
      expect(yield* ways).toBe("plain");
      yield* Effect.promise(() => restart(...tls));
      yield* TestClock.adjust("1 minute");
      expect(yield* ways).toBe("tls");
      yield* Effect.promise(() => restart());
      expect(yield* ways).toBe("plain");
    }).pipe(Effect.scoped, Effect.provide(TestClock.layer()), Effect.runPromise));
});
