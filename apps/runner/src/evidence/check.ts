/** The owner's check as a shell command line. It is launched like an engine: in the work folder, and on record. */

import type { Check, CheckResult } from "@runwarden/runner-core";
import { evidenceLimits } from "@runwarden/work-report/internal";
import { cleanLines } from "@runwarden/work-report/plain";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { causeOf } from "../thrown.ts";

const defaultTries = 2;
const defaultBudgetMs = 10 * 60_000;
const graceMs = 2_000;
/** Far more is kept than is shown, so that a secret which reaches into the end is masked as a whole. */
const keptCharacters = 64_000;
const floodCharacters = 32_000_000;
/** How a shell says that a program is not executable, or not there. */
const notRunCodes = [126, 127];

const endOf = (output: string): string =>
  cleanLines(output, Number.POSITIVE_INFINITY).slice(-evidenceLimits.outputCharacters);

const runCheck = async (
  command: string,
  config: AgentConfig,
  launcher: Launcher,
  signal: AbortSignal,
): Promise<CheckResult> => {
  const child = await launcher.spawn(config, ["/bin/sh", "-c", `exec 2>&1; ${command}`]);
  let tail = "";
  let printed = 0;
  const cutShort = new Promise<string>((resolve) => {
    const stop = (): void => resolve("The check was stopped.");
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text).slice(-keptCharacters);
      printed += text.length;
      if (printed > floodCharacters) resolve(`The check printed more than ${floodCharacters} characters.`);
    });
  });
  child.stdin.end();

  const exit = await Promise.race([cutShort, child.exited]);
  // Also after an exit, so that no server which the tests started outlives them.
  const { stillRunning } = await child.stop(graceMs);
  const left = stillRunning.length > 0 ? `\nLeft running: ${stillRunning.join(", ")}.` : "";
  // The shell reports a line that it cannot parse before it has joined the two streams.
  const output = `${child.stderrTail()}${tail}${left}`;
  if (typeof exit === "string") return { ended: "could_not_run", output: endOf(`${output}\n${exit}`) };
  if (exit.code === null)
    return { ended: "failed", output: endOf(`${output}\nThe check was ended by ${exit.signal}.`) };
  const failure = notRunCodes.includes(exit.code) ? "could_not_run" : "failed";
  return { ended: exit.code === 0 ? "passed" : failure, exitCode: exit.code, output: endOf(output) };
};

/** Undefined for an agent that has no check. */
export const shellCheck = (config: AgentConfig, launcher: Launcher): Check | undefined => {
  const { check: command, checkTries = defaultTries, checkBudgetMs = defaultBudgetMs } = config;
  if (command === undefined) return undefined;
  return {
    command,
    tries: checkTries,
    budgetMs: checkBudgetMs,
    run: (signal) =>
      runCheck(command, config, launcher, signal).catch((cause) => ({
        ended: "could_not_run",
        output: endOf(causeOf(cause)),
      })),
  };
};
