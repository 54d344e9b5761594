/**
 * Reads a connection URL and the PG* variables as libpq does. Whatever it cannot honour is refused by name, because a
 * setting that was passed over could leave a connection less safe than its owner asked for.
 */
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
// Whole, because a Worker's bundle holds this import too, and its node:tls lacks a name that is used here.
import * as tls from "node:tls";
import type { Config } from "@effect/sql-pg/PgConnection";
import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Redacted from "effect/Redacted";

export interface Target {
  /** Names it in errors, without a password. */
  readonly name: string;
  readonly first: Config;
  /** The same with or without TLS, for when the server turns `first` away. */
  readonly second?: Config;
}

/** Each supported parameter, with the variable that stands in when the URL leaves it out. */
const supported = {
  host: "PGHOST",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  options: "PGOPTIONS",
  connect_timeout: "PGCONNECT_TIMEOUT",
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
};

/** libpq's other ways to choose or to trust a server, each with the values that demand nothing. */
const unsupported: Readonly<Record<string, { readonly variable: string; readonly harmless?: ReadonlyArray<string> }>> =
  {
    channel_binding: { variable: "PGCHANNELBINDING", harmless: ["disable", "prefer"] },
    gssencmode: { variable: "PGGSSENCMODE", harmless: ["disable", "prefer"] },
    hostaddr: { variable: "PGHOSTADDR" },
    require_auth: { variable: "PGREQUIREAUTH" },
    requirepeer: { variable: "PGREQUIREPEER" },
    requiressl: { variable: "PGREQUIRESSL", harmless: ["0"] },
    service: { variable: "PGSERVICE" },
    ssl_max_protocol_version: { variable: "PGSSLMAXPROTOCOLVERSION" },
    ssl_min_protocol_version: { variable: "PGSSLMINPROTOCOLVERSION", harmless: ["TLSv1", "TLSv1.1", "TLSv1.2"] },
    sslcertmode: { variable: "PGSSLCERTMODE", harmless: ["allow"] },
    sslcrl: { variable: "PGSSLCRL" },
    sslcrldir: { variable: "PGSSLCRLDIR" },
    sslnegotiation: { variable: "PGSSLNEGOTIATION", harmless: ["postgres"] },
    target_session_attrs: { variable: "PGTARGETSESSIONATTRS", harmless: ["any"] },
  };

const sslModes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;
type SslMode = (typeof sslModes)[number];

type Parameters = Partial<Record<keyof typeof supported, string>>;
type Environment = Readonly<Record<string, string | undefined>>;

const isSupported = (name: string): name is keyof typeof supported => Object.hasOwn(supported, name);

const refusal = (message: string): StoreError => new StoreError({ message });

/** Quotes nothing: a password that was not encoded may have spilled into any part of the URL. */
const malformed = (): StoreError =>
  refusal("The database URL must read postgres://USER:PASSWORD@HOST:PORT/NAME, with the password percent-encoded.");

/** Not `URL`, which refuses a user without a host, as in `postgres://me@/db?host=/tmp`, and reads "+" as a space. */
const urlParts = new RegExp(
  [
    "^postgres(?:ql)?://",
    "(?:(?<user>[^:/?#]*)(?::(?<password>[^/?#]*))?@)?",
    String.raw`(?:\[(?<ipv6>[\da-f:.]+)\]|(?<host>[^:/?#@]*))`,
    String.raw`(?::(?<port>\d*))?`,
    "(?:/(?<dbname>[^?#@]*))?",
    String.raw`(?:\?(?<query>[^#]*))?$`,
  ].join(""),
  "i",
);

const decode = (text: string): string => {
  try {
    return decodeURIComponent(text);
  } catch {
    throw refusal('The database URL has a "%" that starts no percent-encoding. Write it as %25.');
  }
};

const fromQuery = (query: string): Parameters => {
  const parameters: Parameters = {};
  for (const pair of query.split("&").filter((pair) => pair !== "")) {
    const equals = pair.indexOf("=");
    if (equals < 0) throw malformed();
    const name = decode(pair.slice(0, equals));
    const value = decode(pair.slice(equals + 1));
    if (isSupported(name)) parameters[name] = value;
    else if (name === "ssl" && value === "true") parameters.sslmode = "require";
    else if (!unsupported[name]?.harmless?.includes(value)) {
      const mayBeOfPassword = query.includes("@") || parameters.password !== undefined;
      const what =
        mayBeOfPassword && !Object.hasOwn(unsupported, name) ? "has a parameter that" : `parameter "${name}"`;
      const hint = mayBeOfPassword ? " The password must be percent-encoded." : "";
      throw refusal(
        `The database URL ${what} is not supported. These are: ${Object.keys(supported).join(", ")}.${hint}`,
      );
    }
  }
  return parameters;
};

const fromUrl = (url: string): Parameters => {
  const parts = urlParts.exec(url)?.groups;
  if (parts === undefined) throw malformed();
  const parameters: Parameters = parts.ipv6 === undefined ? {} : { host: parts.ipv6 };
  for (const [name, text] of Object.entries(parts)) {
    if (isSupported(name) && text) parameters[name] = decode(text);
  }
  return { ...parameters, ...fromQuery(parts.query ?? "") };
};

const fromEnvironment = (environment: Environment): Parameters => {
  for (const { variable, harmless } of Object.values(unsupported)) {
    const value = environment[variable];
    if (value && !harmless?.includes(value)) throw refusal(`${variable} is not supported. Unset it for Runwarden.`);
  }
  const parameters: Parameters = {};
  for (const [name, variable] of Object.entries(supported)) {
    const value = environment[variable];
    if (isSupported(name) && value) parameters[name] = value;
  }
  return parameters;
};

const wholeNumber = (name: keyof typeof supported, text: string, least: number, most: number): number => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw refusal(`The database's ${name} (or ${supported[name]}) must be a whole number from ${least} to ${most}.`);
};

const sslModeOf = ({ sslmode, sslrootcert }: Parameters): SslMode => {
  const given = sslmode ?? (sslrootcert === "system" ? "verify-full" : "prefer");
  const mode = sslModes.find((mode) => mode === given);
  if (mode === undefined) throw refusal(`The database's sslmode (or PGSSLMODE) must be one of ${sslModes.join(", ")}.`);
  if (sslrootcert === "system" && mode !== "verify-full") {
    throw refusal("sslrootcert=system needs sslmode=verify-full, since anyone can get a publicly trusted certificate.");
  }
  return mode;
};

/** A file that was named must be there. libpq's usual one, in ~/.postgresql, is read if it is. */
const readPem = (parameters: Parameters, name: keyof typeof supported, usual: string): string | undefined => {
  const path = parameters[name] || join(homedir(), ".postgresql", usual);
  if (!parameters[name] && !existsSync(path)) return undefined;
  try {
    // OpenSSL finds no certificate behind a byte order mark, which TextDecoder drops.
    const text = new TextDecoder().decode(readFileSync(path));
    if (!text.includes("-----BEGIN ")) throw new Error("it is not in PEM format");
    return text;
  } catch (cause) {
    throw refusal(`Could not read the database's ${name}, ${path}: ${cause instanceof Error ? cause.message : cause}`);
  }
};

/** In any mode, the server's certificate is verified if there are roots. Only verify-full compares its host name. */
const tlsOptions = (parameters: Parameters, mode: SslMode): tls.ConnectionOptions => {
  const ca =
    parameters.sslrootcert === "system"
      ? [...tls.getCACertificates("system"), ...tls.getCACertificates("default")]
      : readPem(parameters, "sslrootcert", "root.crt");
  if (ca === undefined && (mode === "verify-ca" || mode === "verify-full")) {
    throw refusal(
      `sslmode=${mode} needs a root certificate. Give sslrootcert=FILE, or sslrootcert=system for a public one.`,
    );
  }
  const cert = readPem(parameters, "sslcert", "postgresql.crt");
  const key = cert && readPem(parameters, "sslkey", "postgresql.key");
  if (cert !== undefined && key === undefined) throw refusal("The database's sslcert needs its key. Give sslkey=FILE.");
  return {
    secureContext: tls.createSecureContext({ ca, cert, key }),
    rejectUnauthorized: ca !== undefined,
    ...(mode === "verify-full" ? {} : { checkServerIdentity: () => undefined }),
  };
};

const targetOf = (parameters: Parameters): Target => {
  const host = parameters.host || "localhost";
  if (host.includes(",")) throw refusal("The database URL names several hosts, which is not supported. Name one.");
  const port = wholeNumber("port", parameters.port || "5432", 1, 65_535);
  const connectSeconds = wholeNumber("connect_timeout", parameters.connect_timeout || "5", 0, 3600);
  const mode = sslModeOf(parameters);
  const name = `PostgreSQL at ${host}:${port}/${parameters.dbname ?? ""}`;
  const plain: Config = {
    host,
    port,
    database: parameters.dbname,
    username: parameters.user,
    password: parameters.password === undefined ? undefined : Redacted.make(parameters.password),
    startupOptions: parameters.options,
    connectTimeout: connectSeconds === 0 ? Infinity : connectSeconds * 1000,
    applicationName: "runwarden",
    keepAlive: "10 seconds",
    ssl: false,
  };
  const isSocket = host.startsWith("/");
  if (isSocket || mode === "disable") return { name, first: plain };
  const encrypted: Config = { ...plain, ssl: tlsOptions(parameters, mode) };
  if (mode === "allow") return { name, first: plain, second: encrypted };
  if (mode === "prefer") return { name, first: encrypted, second: plain };
  return { name, first: encrypted };
};

/** No error repeats the password. */
export const readUrl = (url: string, environment: Environment): Effect.Effect<Target, StoreError> =>
  Effect.try({
    try: () => targetOf({ ...fromEnvironment(environment), ...fromUrl(url) }),
    catch: (cause) =>
      cause instanceof StoreError ? cause : refusal(`Could not set up TLS for the database: ${cause}`),
  });
