export { GitHubOptions } from "./options.ts";
export { layerGitHub } from "./tracker.ts";
