import manifest from "../package.json" with { type: "json" };

/** Runs one command and resolves to its exit code. */
export async function main(launch: { args: string[]; command: string; self: string[] }): Promise<number> {
  if (launch.args[0] === "--version") {
    console.log(manifest.version);
    return 0;
  }
  console.error(`Usage: ${launch.command} --version`);
  return 2;
}
