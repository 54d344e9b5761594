/**
 * Both ends of the WebSocket between a hub and its runners.
 *
 * @example
 * const runners = layerRelay(createServer());
 * const link = makeRelayLink({ hubs: ["https://hub.example"], token });
 */
export { layerRelay, type RelayOptions } from "./hub-end.ts";
export { makeRelayLink, type RelayLink, type RelayLinkOptions } from "./runner-end.ts";
