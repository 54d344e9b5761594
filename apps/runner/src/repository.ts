/** Which GitHub repository a work folder belongs to, by its git remotes. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";

type Environment = Readonly<Record<string, string>>;

interface Remote {
  readonly host: string;
  readonly overSsh: boolean;
  /** `owner/repo`. */
  readonly repository: string;
}

const rememberForMs = 60_000;
const preferredRemotes = ["origin", "upstream"];

const urlForm = /^(?<scheme>[a-z+]+):\/\/(?:[^/]*@)?(?<host>\w[\w.-]*)(?::\d*)?\/(?<path>.+)$/i;
const scpForm = /^(?:[^/:]*@)?(?<host>\w[\w.-]*):\/?(?<path>.+)$/;
const repositoryPath = /^([\w.-]{1,99}\/[\w.-]{1,100}?)(?:\.git)?\/?$/;

/** The host that serves the repositories of a GitHub API. Any address but an Enterprise's stands for github.com. */
export const githubHostOf = (apiUrl: string | undefined, fallback: string | undefined): string => {
  const api = URL.parse(apiUrl ?? "");
  if (api === null) return fallback?.toLowerCase() || "github.com";
  if (api.hostname.endsWith(".ghe.com")) return api.hostname.replace(/^api\./, "");
  return /\/api\/v3\/*$/.test(api.pathname) ? api.hostname : "github.com";
};

/** Undefined for a local path, and for a path that is not an owner and a name. */
const readRemote = (address: string): Remote | undefined => {
  const { scheme = "ssh", host, path = "" } = (urlForm.exec(address) ?? scpForm.exec(address))?.groups ?? {};
  const repository = repositoryPath.exec(path)?.[1];
  if (host === undefined || repository === undefined) return undefined;
  return { host, overSsh: scheme.includes("ssh"), repository };
};

/** Empty when the program is missing or fails. */
const outputOf = (program: string, args: ReadonlyArray<string>, cwd: string, env: Environment): Promise<string> =>
  promisify(execFile)(program, args, { cwd, env, timeout: 5_000 }).then(
    ({ stdout }) => stdout,
    () => "",
  );

const isOn = async (github: string, { host, overSsh }: Remote, dir: string, env: Environment): Promise<boolean> => {
  const isGitHub = (name: string): boolean => [github, `www.${github}`, `ssh.${github}`].includes(name.toLowerCase());
  if (isGitHub(host) || !overSsh) return isGitHub(host);
  // The host may be an alias. `ssh -G` prints its settings, and connects to nothing.
  const settings = await outputOf("ssh", ["-G", host], dir, env);
  return isGitHub(/^hostname (\S+)$/m.exec(settings)?.[1] ?? host);
};

/** The checked-out branch plays no part, and among several repositories with no preferred remote none is guessed. */
const repositoryIn = async (github: string, dir: string, env: Environment): Promise<string | undefined> => {
  const listing = await outputOf("git", ["remote", "--verbose"], dir, env);
  const byRemote = new Map<string, string>();
  for (const [, name = "", address = ""] of listing.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)) {
    const remote = readRemote(address);
    if (remote && (await isOn(github, remote, dir, env))) byRemote.set(name, remote.repository);
  }
  const preferred = preferredRemotes.find((name) => byRemote.has(name));
  if (preferred !== undefined) return byRemote.get(preferred);
  const [first, ...others] = new Set(byRemote.values());
  return others.length === 0 ? first : undefined;
};

/** Gives a folder's `owner/repo` on the host `github`. It asks git about each folder at most once a minute. */
export const makeRepositoryLookup = (
  github: string,
): ((dir: string, env: Environment) => Promise<string | undefined>) => {
  const answers = new Map<string, { readonly at: number; readonly answer: Promise<string | undefined> }>();
  return (dir, env) => {
    const known = answers.get(dir);
    if (known && performance.now() - known.at < rememberForMs) return known.answer;
    const answer = repositoryIn(github, dir, env);
    answers.set(dir, { at: performance.now(), answer });
    return answer;
  };
};
