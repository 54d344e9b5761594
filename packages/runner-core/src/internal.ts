/** What our other packages need of this one, beyond its public entries. It may change in any version. */
export { engineEnvironment } from "./engine-environment.ts";
export { makeChannelPair } from "./link.ts";
