import { spawn } from "node:child_process";
import { NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";

/** The mark goes on stdin and nowhere else, so nothing that an agent wrote can become an argument. */
export const runCommand = (
  [program, ...args]: readonly [string, ...Array<string>],
  input: string,
): Effect.Effect<void, NotifyError> =>
  Effect.tryPromise({
    try: (signal) =>
      new Promise<void>((resolve, reject) => {
        const child = spawn(program, args, { stdio: ["pipe", "ignore", "inherit"], signal, killSignal: "SIGKILL" });
        child.on("error", reject);
        child.on("exit", (code, killed) => (code === 0 ? resolve() : reject(`it ended with ${code ?? killed}`)));
        // A command need not read its input.
        child.stdin.on("error", () => {}).end(`${input}\n`);
      }),
    catch: (error) => new NotifyError({ outcome: "retry", message: `The command ${program} failed: ${error}.` }),
  });
