export { layerRelay, type RelayOptions } from "./hub-end.ts";
export { makeRelayLink, type RelayLink, type RelayLinkOptions } from "./runner-end.ts";
