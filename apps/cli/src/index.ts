import manifest from "../package.json" with { type: "json" };
import { commands, overview } from "./catalogue.ts";
import type { Context, Launch } from "./command-line/command.ts";
import { exitCodeOf, hasCode, messageOf, misuse } from "./command-line/failure.ts";
import { homeFolder } from "./home/home.ts";

const asksForHelp = (word: string | undefined): boolean => word === undefined || word === "--help" || word === "-h";

const contextOf = (launcher: Omit<Launch, "args">): Context => {
  const { env } = process;
  const database = env.RUNWARDEN_DB?.trim() || undefined;
  delete env.RUNWARDEN_DB;
  return { ...launcher, version: manifest.version, env, home: homeFolder(env), database };
};

/** A refusal quotes what was typed in the wrong place, which may be a database's URL. */
const withoutPasswords = (text: string): string =>
  text.replace(/(:\/\/[^\s/:]*:)\S*@/g, "$1***@").replace(/([?&]password=)[^\s&"]+/gi, "$1***");

const dispatch = async ({ args, ...launcher }: Launch): Promise<number> => {
  const { command } = launcher;
  const [first = "", second] = args;
  if (first === "help" && second) return dispatch({ ...launcher, args: [...args.slice(1), "--help"] });
  if (first === "help" || first === "--version" || asksForHelp(args[0])) {
    console.log(first === "--version" ? manifest.version : overview(command));
    return 0;
  }
  const name = commands.has(`${first} ${second}`) ? `${first} ${second}` : first;
  const entry = commands.get(name);
  if (entry) {
    const context = contextOf(launcher);
    const run = await entry.load();
    return run({ name, summary: entry.summary, args: args.slice(name.split(" ").length) }, context);
  }
  const family = [...commands.keys()].filter((key) => key.startsWith(`${first} `));
  if (family.length === 0) throw misuse(`Unknown command ${JSON.stringify(first)}. See: ${command} --help`);
  if (second !== undefined && asksForHelp(second)) {
    console.log(overview(command, family));
    return 0;
  }
  throw misuse(`Expected one of: ${family.join(", ")}. See: ${command} ${first} --help`);
};

/** Runs one command and resolves to its exit code. It never rejects: a failure is one message on stderr. */
export async function main(launch: Launch): Promise<number> {
  try {
    return await dispatch(launch);
  } catch (error) {
    const { warn } = await import("./terminal/output.ts");
    const showsStack = process.env.RUNWARDEN_DEBUG && error instanceof Error;
    warn(withoutPasswords(showsStack ? `${error.stack}` : messageOf(error)));
    if (hasCode(error, "unauthorized")) {
      const { storedTokenFix } = await import("./hub/address.ts");
      const fix = storedTokenFix(contextOf(launch));
      if (fix) warn(fix);
    }
    return exitCodeOf(error);
  }
}
