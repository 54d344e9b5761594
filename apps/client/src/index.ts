/**
 * An HTTP client for a Runwarden hub, with a typed Promise method for each operation. It loads no Effect.
 *
 * @example
 * const client = makeClient({ url: "http://127.0.0.1:7717", token });
 * const { agents, runs, marks } = await client.status();
 */
export { type Client, type ClientOptions, makeClient } from "./client.ts";
export { HubError } from "./hub-error.ts";
