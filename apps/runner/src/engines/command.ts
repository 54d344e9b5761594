/** Any program as an agent: it reads the objective on stdin, and its exit is the outcome. */
import type { Engine, EngineEvent, SendResult, Session } from "@runwarden/runner-core";
import { cleanLines } from "@runwarden/work-report/plain";
import type { AgentConfig } from "../agent-config.ts";
import { type Child, describeExit, type Launcher } from "../launch.ts";

const tailCharacters = 1_200;
/** Far more is kept than is shown, so that a secret which reaches into the tail is masked as a whole. */
const keptCharacters = 32_000;
const contextCharacters = 400;
/** `close` brings the force, once the grace is over. */
const untilClosedMs = Number.POSITIVE_INFINITY;

/** The last `max` characters or fewer, from the start of a line, or else of a word. */
const endOf = (text: string, max: number): string => {
  if (text.length <= max) return text;
  const end = text.slice(-max);
  return `…${end.replace(end.trimEnd().includes("\n") ? /^.*/ : /^\S*/, "")}`;
};

const masked = (text: string): string => cleanLines(text, Number.POSITIVE_INFINITY);

const tailOf = (output: string): string => endOf(masked(output), tailCharacters);

const lastLineStart = (text: string): number => Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;

/** The last line that has ended, masked together with what came before it, since a secret may span lines. */
const lastLineOf = (output: string): string => {
  const ended = output.slice(0, lastLineStart(output)).trimEnd();
  // This runs for every line of a chatty program, and only a private key reaches far back.
  const from = /PRIVATE KEY|Private-Lines/.test(ended) ? 0 : Math.max(0, lastLineStart(ended) - contextCharacters);
  const shown = masked(ended.slice(from));
  return shown.slice(lastLineStart(shown));
};

const sessionOf = (child: Child, emit: (event: EngineEvent) => void): Session => {
  let state: "waiting" | "working" | "over" = "waiting";
  let stopping = false;
  let released = false;
  let output = "";

  const hear = (text: string): void => {
    output = endOf(output + text, keptCharacters);
    if (state !== "working") return;
    const said = /[\r\n]/.test(text) ? lastLineOf(output) : "";
    emit(said === "" ? { type: "activity" } : { type: "said", text: said });
  };
  child.stdout.setEncoding("utf8").on("data", hear);

  const finish = async (): Promise<void> => {
    const exit = await child.exited;
    released = !stopping;
    const stillRunning = released ? await child.release().catch(() => []) : [];
    const succeeded = exit.code === 0;
    const parts = [`The command ${describeExit(exit)}.`, tailOf(output)];
    if (!succeeded || output.trim() === "") parts.push(tailOf(child.stderrTail()));
    const outcome = parts.filter((part) => part !== "").join("\n");
    state = "over";
    emit({ type: "turn_ended", ending: { status: succeeded ? "completed" : "failed", outcome }, stillRunning });
    emit({ type: "closed", why: `the command ${describeExit(exit)}` });
  };

  /** A program that exits without reading its input has still done its run, so a broken pipe is no failure. */
  const send = async ({ text }: { readonly text: string }): Promise<SendResult> => {
    if (stopping) return { result: "refused", why: "the command was stopped" };
    if (state !== "waiting") return { result: "refused", why: "the command has had its objective" };
    state = "working";
    child.stdin.end(text.endsWith("\n") ? text : `${text}\n`);
    void finish();
    return { result: "consumed" };
  };

  return {
    transports: () => [{ tier: "stdin", confirms: () => true, send }],
    look: async () => (state === "over" ? "absent" : "working"),
    interrupt: async () => {
      stopping = true;
      if (!released) await child.stop(untilClosedMs);
    },
    close: async (graceMs) => {
      stopping = true;
      return released ? undefined : child.stop(graceMs);
    },
  };
};

export const commandEngine = (config: AgentConfig, launcher: Launcher): Engine => ({
  name: "command",
  input: "objective",
  streams: false,
  readiness: () => launcher.readiness(config, config.command?.[0] ?? ""),
  open: async ({ emit }) => sessionOf(await launcher.spawn(config, config.command ?? []), emit),
});
