/**
 * The Store in one SQLite file, for one hub.
 *
 * @example
 * ```ts
 * import * as Sqlite from "@runwarden/store/sqlite";
 *
 * const store = Sqlite.layer({ path: "data/runwarden.db" });
 * ```
 */
import { Store, type StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { soleWriterStore } from "./sql/sole-writer.ts";
import { open } from "./sqlite/open.ts";

export { backup } from "./sqlite/backup.ts";

export interface Options {
  /** Created if it is missing, with its folder. `":memory:"` keeps nothing. */
  readonly path: string;
}

/** Fails, having changed nothing, if the file is not Runwarden's, is of a newer format, or is open in another hub. */
export const layer = ({ path }: Options): Layer.Layer<Store, StoreError> =>
  Layer.effect(Store, Effect.flatMap(open(path), soleWriterStore));
