/** Any program as an agent: it reads the objective on stdin, and its exit is the outcome. */
import type { Engine, EngineEvent, SendResult, Session } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import { type Child, describeExit, type Launcher } from "../launch.ts";

const tailCharacters = 1_200;
const lineCharacters = 16_000;
/** `close` brings the force, once the grace is over. */
const untilClosedMs = Number.POSITIVE_INFINITY;

/** Starts at a line, or else at a word: the end of a secret that was cut in two would not be recognised as one. */
const tailOf = (text: string): string => {
  const whole = text.trim();
  if (whole.length <= tailCharacters) return whole;
  const tail = whole.slice(-tailCharacters);
  return `…${tail.replace(tail.includes("\n") ? /^.*/ : /^\S*/, "")}`;
};

const sessionOf = (child: Child, emit: (event: EngineEvent) => void): Session => {
  let state: "waiting" | "working" | "over" = "waiting";
  let stopping = false;
  let released = false;
  let output = "";
  let line = "";

  const hear = (text: string): void => {
    output = (output + text).slice(-2 * tailCharacters);
    const lines = (line + text).split(/[\r\n]/);
    line = lines.pop()?.slice(0, lineCharacters) ?? "";
    const said = lines.findLast((whole) => whole.trim() !== "");
    if (state === "working") emit(said === undefined ? { type: "activity" } : { type: "said", text: said });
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
      if (!released) await child.stop(graceMs);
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
