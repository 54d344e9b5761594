import { delimiter } from "node:path";

export const tooOld = `Node ${process.versions.node} is too old: Runwarden needs 22.19 or a later 22, or 24 and up`;

/** @returns {boolean} */
export function nodeIsSupported() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}

/** @returns {void} Signals, process groups and terminals are supervised the Unix way. */
export function refuseWindows() {
  if (process.platform !== "win32") return;
  console.error("Runwarden runs on Linux and macOS. On Windows, run it inside WSL 2.");
  process.exit(1);
}

const setByNpm = /^(INIT_CWD|NODE|COLOR|npm_(command|execpath|node_execpath|lifecycle_.+|package_.+))$/;
const configSetByNpm =
  /^npm_config_((local_|global_)?prefix|globalconfig|user_agent|npm_version|node_gyp|init_module|loglevel|call|package)$/;

/**
 * The environment as it was before npm prepared it for a script, so that a supervised command runs as if typed.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
export function withoutNpm(env) {
  const own = Object.entries(env).filter(([name]) => !setByNpm.test(name) && !configSetByNpm.test(name));
  // npm puts its folders first, and node-gyp's is the last of them.
  const path = (env.PATH ?? "").split(delimiter);
  const added = path.findIndex((folder) => folder.endsWith("node-gyp-bin")) + 1;
  return { ...Object.fromEntries(own), PATH: path.slice(added).join(delimiter) };
}

/**
 * How this program was launched, as a person would type it again.
 * Also takes the launcher's traces out of `process.env`, so that no child mistakes them for its own.
 * @returns {string}
 */
export function launchCommand() {
  const { RUNWARDEN_LAUNCHED_AS: relaunched, npm_lifecycle_event: event, npm_lifecycle_script: script } = process.env;
  delete process.env.RUNWARDEN_LAUNCHED_AS;
  if (relaunched) return relaunched;
  if (event !== "npx" || !/^["']?runwarden\b/.test(script ?? "")) return "runwarden";
  const own = withoutNpm(process.env);
  for (const name of Object.keys(process.env)) if (!(name in own)) delete process.env[name];
  process.env.PATH = own.PATH;
  return "npx runwarden";
}
