import manifest from "../package.json" with { type: "json" };
import { commands, overview } from "./catalogue.ts";
import type { Launch } from "./command-line/command.ts";
import { exitCodeOf, messageOf, misuse } from "./command-line/failure.ts";
import { homeFolder } from "./home/home.ts";

const asksForHelp = (word: string | undefined): boolean => word === undefined || word === "--help" || word === "-h";

const dispatch = async ({ args, command, self }: Launch): Promise<number> => {
  const [first = "", second] = args;
  if (first === "help" && second) return dispatch({ args: [...args.slice(1), "--help"], command, self });
  if (first === "help" || first === "--version" || asksForHelp(args[0])) {
    console.log(first === "--version" ? manifest.version : overview(command));
    return 0;
  }
  const name = commands.has(`${first} ${second}`) ? `${first} ${second}` : first;
  const entry = commands.get(name);
  if (entry) {
    const context = { command, self, version: manifest.version, env: process.env, home: homeFolder(process.env) };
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
    warn(process.env.RUNWARDEN_DEBUG && error instanceof Error ? `${error.stack}` : messageOf(error));
    return exitCodeOf(error);
  }
}
