import type { Collection } from "@runwarden/supervisor";

export interface RecordName {
  readonly collection: Collection;
  readonly key: string;
}

/** A map from a record's collection and key. One joined string would have to be built and hashed for each lookup. */
export class RecordMap<Value> {
  readonly #tables = new Map<Collection, Map<string, Value>>();

  get({ collection, key }: RecordName): Value | undefined {
    return this.#tables.get(collection)?.get(key);
  }

  set({ collection, key }: RecordName, value: Value): void {
    const table = this.#tables.get(collection);
    if (table) table.set(key, value);
    else this.#tables.set(collection, new Map<string, Value>().set(key, value));
  }

  forEach(visit: (name: RecordName, value: Value) => void): void {
    for (const [collection, table] of this.#tables) for (const [key, value] of table) visit({ collection, key }, value);
  }
}
