export { type Client, type ClientOptions, makeClient } from "./client.ts";
export { HubError } from "./hub-error.ts";
