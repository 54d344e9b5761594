import { Name } from "@runwarden/protocol/internal";
import type { Failure, Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { decoder, invalid } from "./decode.ts";
import { HostNames, type ListenOptions } from "./http/listener.ts";
import type { OnReload } from "./http/reload.ts";
import type { HubOptions } from "./hub.ts";
import { type LogOptions, logFormats, logLevels } from "./logging.ts";

export interface WardenOptions extends Omit<HubOptions, "hubUrl">, LogOptions {
  /** A SQLite path, `":memory:"`, a `postgres://` URL, or a Store of your own. */
  readonly db: string | Layer.Layer<Store, { readonly message: string }>;
  /** Binds before the database is opened, so that a port in use changes nothing. */
  readonly listen?: ListenOptions | undefined;
  /** Names by which `handler` and `listen` may be reached, beside loopback. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined;
  /** What `runwarden reload` calls: read your settings again, and give them to `reconfigure`. */
  readonly onReload?: OnReload | undefined;
}

const decodeOwn = decoder(
  Schema.Struct({
    db: Schema.declare((db): db is unknown => Layer.isLayer(db) || (typeof db === "string" && db.trim() !== ""), {
      expected: 'a SQLite path, ":memory:", a postgres:// URL or a Store Layer',
    }),
    listen: Schema.optional(Schema.Unknown),
    allowedHosts: Schema.optional(HostNames),
    logLevel: Schema.optional(Schema.Literals(logLevels)),
    logFormat: Schema.optional(Schema.Literals(logFormats)),
    onReload: Schema.optional(Schema.declare(Predicate.isFunction, { expected: "a function" })),
    logger: Schema.optional(Schema.declare(Predicate.isFunction, { expected: "a function" })),
  }),
  "option",
);

/** Checks what only `createWarden` takes, and gives the rest, which is the hub's to check. */
export const hubOptionsIn = (options: WardenOptions): Effect.Effect<HubOptions, Failure> => {
  const { db, listen, allowedHosts, logLevel, logFormat, logger, onReload, ...rest } = { ...options };
  return Effect.as(decodeOwn({ db, listen, allowedHosts, logLevel, logFormat, logger, onReload }), rest);
};

const decodeHolder = decoder(Schema.Struct({ kind: Schema.Literals(["owner", "runner"]), name: Name }), "input");

/** The refusal never repeats the token. */
export const checkAdoption = (token: unknown, kind: unknown, name: unknown): Effect.Effect<unknown, Failure> =>
  typeof token === "string" && /^[!-~]{16,}$/.test(token)
    ? decodeHolder({ kind, name })
    : Effect.fail(invalid("Invalid input: token: Expected 16 or more ASCII characters, with no spaces"));
