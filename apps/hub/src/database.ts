import { isBuiltin } from "node:module";
import type { Failure, Store } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { invalid } from "./decode.ts";
import type { WardenOptions } from "./options.ts";

type StoreLayer = Exclude<WardenOptions["db"], string>;

/** Only the driver that is used is loaded. */
const choose = (db: WardenOptions["db"]): Effect.Effect<StoreLayer, Failure> => {
  if (typeof db !== "string") return Effect.succeed(db);
  const scheme = /^\s*([a-z][\w+.-]*):\/\//i.exec(db)?.[1]?.toLowerCase();
  if (scheme === undefined) {
    if (!isBuiltin("node:sqlite")) {
      const message = `Node ${process.versions.node} has no node:sqlite. Use Node 22.19 or a later 22, or 24 and up. The /plain entries need no database.`;
      return Effect.fail(fail("unavailable", message));
    }
    return Effect.promise(async () => (await import("@runwarden/store/sqlite")).layer({ path: db }));
  }
  if (scheme === "postgres" || scheme === "postgresql") {
    return Effect.promise(async () => (await import("@runwarden/store/postgres")).layer({ url: db.trim() }));
  }
  return Effect.fail(
    invalid(`Invalid option: db: ${scheme}:// is not known. Give a SQLite path or a postgres:// URL.`),
  );
};

export const layerDatabase = (db: WardenOptions["db"]): Layer.Layer<Store, Failure> =>
  Layer.unwrap(
    Effect.map(choose(db), (store) =>
      Layer.effectContext(Effect.mapError(Layer.build(store), ({ message }) => fail("unavailable", message))),
    ),
  );
