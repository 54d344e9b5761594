import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { ClosedStatus } from "@runwarden/run-health/plain";
import { makeFamily, makeProcessLook, marked, newMark } from "@runwarden/runner/family";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import { defineCommand, oneOf, option } from "../command-line/command.ts";
import { hasCode, messageOf } from "../command-line/failure.ts";
import type { EngineWork } from "../run/engine-output.ts";
import { note, startReporting } from "../run/reporter.ts";

interface Ending {
  readonly code: number;
  readonly signal?: NodeJS.Signals;
  readonly outcome: string;
}

const passedOn = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;
const killAfterMs = 10_000;
const longestTitle = 4_000;

const exitOf = async (child: ChildProcess): Promise<Ending> => {
  await once(child, "exit");
  const { exitCode, signalCode: signal } = child;
  if (signal) return { code: 128 + constants.signals[signal], signal, outcome: `Ended by ${signal}.` };
  return { code: exitCode ?? 1, outcome: `Exited with code ${exitCode}.` };
};

/** The codes are a shell's. */
const notStarted = (program: string, error: unknown): Ending => {
  const missing = hasCode(error, "ENOENT", "ENOTDIR");
  const outcome = `${program}: ${missing ? "command not found" : `cannot be started (${messageOf(error)})`}`;
  note(missing && /\s/.test(program) ? `${outcome}. For a shell's command line, write: -- sh -c 'LINE'` : outcome);
  return { code: missing ? 127 : 126, outcome };
};

/** Any other code is a failure. A program that catches a signal conventionally exits with the code of dying by it. */
const statusByCode: ReadonlyMap<number, ClosedStatus> = new Map([
  [0, "completed"],
  [128 + constants.signals.SIGINT, "cancelled"],
  [128 + constants.signals.SIGTERM, "cancelled"],
  [128 + constants.signals.SIGHUP, "interrupted"],
]);

interface Conclusion {
  readonly status: ClosedStatus;
  readonly outcome: string;
}

/** An exit code of 0 does not make a success of a turn that failed, or never ended. */
const withEngineWork = (exit: Conclusion, { failure, answer }: EngineWork): Conclusion => {
  if (exit.status === "completed" && failure === undefined) return { ...exit, outcome: answer };
  return {
    status: exit.status === "completed" ? "failed" : exit.status,
    outcome: [exit.outcome, failure, answer && `Its answer:\n${answer}`].filter(Boolean).join(" "),
  };
};

export const runCommand = defineCommand({
  program: "required",
  flags: {
    agent: option("NAME", "Show the run under this agent, and judge it by that agent's policy."),
    title: option("TEXT", "The card's title. Default: the command line."),
    kind: option("KIND", "A word of your own for this kind of run. Default: command."),
    format: option(
      "FORMAT",
      "claude or codex. Read its output as that engine's JSON events, so that a hang is a stall.",
    ),
  },
  details: "The command starts at once, and goes on if the hub is down.",
  run: async ({ flags, program: argv }, context) => {
    if (flags.agent !== undefined || flags.kind !== undefined) {
      const { requireName } = await import("../command-line/name-flag.ts");
      requireName("--agent", flags.agent);
      requireName("--kind", flags.kind);
    }
    const format = flags.format === undefined ? undefined : oneOf("--format", flags.format, ["claude", "codex"]);
    const engineOutput = format && (await import("../run/engine-output.ts"));
    const { relaySignals, endLike } = await context.signals();
    const [program = "", ...args] = argv;
    let child: ChildProcess | undefined;
    const mark = newMark();
    const launch = await marked(mark, { program, args, cwd: ".", env: context.env });
    /** After a cancel. It resolves to the processes that could not be ended. */
    let stopping: Promise<ReadonlyArray<string>> | undefined;
    const relay = relaySignals(passedOn, (signal) => child?.kill(signal));
    relay.start();
    const start = async (): Promise<Ending> => {
      child = spawn(launch.program, launch.args, {
        stdio: ["inherit", format ? "pipe" : "inherit", "inherit"],
        env: launch.env,
      });
      return exitOf(child);
    };
    const exited = start().catch((error: unknown) => notStarted(program, error));

    const description = {
      run: `run-${crypto.randomUUID().replaceAll("-", "").slice(0, 12)}`,
      kind: flags.kind ?? "command",
      title: cleanText(flags.title ?? argv.join(" "), longestTitle),
      ...(flags.agent !== undefined && { agent: flags.agent }),
    };
    const family = makeFamily({ child: child?.pid, mark });
    const look = makeProcessLook(process.pid);
    const reporter = startReporting(context, {
      description,
      streams: format !== undefined,
      lookAtProcesses: async () =>
        look(process.platform === "linux" ? (await family.members()).map(({ pid }) => pid) : []),
      onCancel: () => {
        if (stopping) return;
        note("the run was cancelled.");
        stopping = family.stop(killAfterMs);
      },
    });
    const output = child?.pid === undefined ? undefined : child.stdout;
    const work = output && format && (await engineOutput?.readEngineOutput(format, output, exited, reporter.report));

    const { code, signal = null, outcome } = await exited;
    // Not released, so that no signal can cut the report of the ending short.
    relay.stop();
    const left = (await stopping) ?? [];
    const exit: Conclusion = {
      status: stopping ? "cancelled" : (statusByCode.get(code) ?? "failed"),
      outcome: outcome + (left.length > 0 ? ` Left running: ${left.join(", ")}.` : ""),
    };
    const ending = work ? withEngineWork(exit, work) : exit;
    if (ending.status !== exit.status) note(`the run has failed. ${cleanText(ending.outcome, 400)}`);
    await reporter.end({ type: "ended", status: ending.status, outcome: toBody(ending.outcome).text }, work?.usage);
    // A request to a frozen hub may still be open, so the process is ended here and not left to drain.
    return endLike({ code, signal });
  },
});
