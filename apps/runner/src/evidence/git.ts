/** Runs git on the runner's own behalf, so that none of a repository's hooks or helpers runs with it. */
import { execFile } from "node:child_process";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly signal?: AbortSignal;
  /** Each is `key=value`. */
  readonly settings?: ReadonlyArray<string>;
  /** `latin1` keeps every byte of a file's name, in the input and in the output. */
  readonly encoding?: "utf8" | "latin1";
  readonly input?: string;
}

const outputBytes = 64_000_000;
const alwaysSet = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "status.showUntrackedFiles=normal"];

const whyFailed = (error: Error & { readonly code?: unknown }, stderr: string): string => {
  if (error.name === "AbortError") return "git took too long";
  if (error.code === "ENOENT") return "git is not installed, or the folder is gone";
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "git listed too many files";
  return /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? (stderr.trim() || "git failed");
};

/** Resolves to what git printed, less the last line break. Rejects with the cause in words. */
export const git = (args: ReadonlyArray<string>, options: GitOptions): Promise<string> =>
  new Promise((resolve, reject) => {
    const { cwd, signal, settings = [], encoding = "utf8", input = "" } = options;
    // Without optional locks, `status` does not refresh the index.
    const env = { ...options.env, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
    const child = execFile(
      "git",
      [...[...alwaysSet, ...settings].flatMap((setting) => ["-c", setting]), ...args],
      { cwd, env, signal, encoding: "buffer", maxBuffer: outputBytes },
      (error, stdout, stderr) => {
        if (error) reject(new Error(whyFailed(error, stderr.toString())));
        else resolve(stdout.toString(encoding).replace(/\n$/, ""));
      },
    );
    child.stdin?.on("error", () => {}).end(input, encoding);
  });

/** For a question to which git says no by failing. */
export const gitIfAny = (args: ReadonlyArray<string>, options: GitOptions): Promise<string> =>
  git(args, options).catch(() => "");
