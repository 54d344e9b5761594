/** Stands in for the command line, which reads the environment: `hook ENGINE`, and `wrap NAME CMD…`. */
const [command, name, ...argv] = process.argv.slice(2);
const { env, stdin, stdout } = process;
const home = env.RUNWARDEN_HOME;

if (command === "hook") {
  const { forwardHook } = await import("../../../apps/runner/src/terminal/forward-hook.ts");
  await forwardHook({ home, engine: name, stdin, env });
} else {
  const { wrapInPty } = await import("../../../apps/runner/src/terminal/wrap.ts");
  process.exitCode = await wrapInPty({ home, agent: name, argv, dir: process.cwd(), env, stdin, stdout });
}
