/** Any program as an agent: it reads the objective on stdin, and its exit is the outcome. */
import { type HeadlessReader, makeHeadlessReader } from "@runwarden/engine-protocols/driving";
import type { Engine, EngineEvent, SendResult, Session } from "@runwarden/runner-core";
import { cleanLines, toBody } from "@runwarden/work-report/plain";
import type { AgentConfig } from "../agent-config.ts";
import { type Child, describeExit, type Launcher } from "../launch.ts";
import { makeProcessLook } from "../process/family.ts";

const tailCharacters = 1_200;
/** Far more is kept than is shown, so that a secret which reaches into the tail is masked as a whole. */
const keptCharacters = 32_000;
const contextCharacters = 400;
/** Of output without end, this much is kept at each end: far more than a body shows, so that it too is masked whole. */
const endCharacters = 500_000;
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

const lines = (...parts: ReadonlyArray<string | undefined>): string => parts.filter(Boolean).join("\n");

const lastLineStart = (text: string): number => Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;

/** The last line that has ended, masked together with what came before it, since a secret may span lines. */
const lastLineOf = (output: string): string => {
  const ended = output.slice(0, lastLineStart(output)).trimEnd();
  // This runs for every line of a chatty program, and only a private key reaches far back.
  const from = /PRIVATE KEY|Private-Lines/.test(ended) ? 0 : Math.max(0, lastLineStart(ended) - contextCharacters);
  const shown = masked(ended.slice(from));
  return shown.slice(lastLineStart(shown));
};

/** Both ends of what a program prints, in bounded memory. */
const makeRecording = (): { readonly add: (text: string) => void; readonly body: () => string } => {
  let head = "";
  let tail = "";
  let dropped = 0;
  return {
    add: (text) => {
      if (head.length < endCharacters) head += text;
      else tail += text;
      if (tail.length < 2 * endCharacters) return;
      dropped += tail.length - endCharacters;
      tail = tail.slice(-endCharacters);
    },
    body: () => toBody(head + tail, dropped).text,
  };
};

/** With a `reader`, only the engine's events are activity: its retry notices and logs would hide a stall. */
const sessionOf = (child: Child, emit: (event: EngineEvent) => void, reader?: HeadlessReader): Session => {
  let state: "waiting" | "working" | "over" = "waiting";
  let stopping = false;
  let released = false;
  let recent = "";
  const [stdout, stderr] = [makeRecording(), makeRecording()];
  const lookAt = makeProcessLook(child.pid);

  const eventsIn = (text: string): ReadonlyArray<EngineEvent> => {
    if (reader) return reader.read(text);
    const said = /[\r\n]/.test(text) ? lastLineOf(recent) : "";
    return [said === "" ? { type: "activity" } : { type: "said", text: said }];
  };

  const hear = (text: string): void => {
    stdout.add(text);
    recent = endOf(recent + text, keptCharacters);
    if (state === "working") for (const event of eventsIn(text)) emit(event);
  };
  stderr.add(child.stderrTail());
  child.stderr.on("data", (text: string) => {
    stderr.add(text);
    if (state === "working" && !reader) emit({ type: "activity" });
  });

  const finish = async (): Promise<void> => {
    const exit = await child.exited;
    released = !stopping;
    const stillRunning = released ? await child.release().catch(() => []) : [];
    // The last line may lack its line break.
    for (const event of reader?.read("\n") ?? []) emit(event);
    const { failure, answer, deniedTools } = reader?.work() ?? {};
    const status = failure?.status ?? (exit.code === 0 ? "completed" : "failed");
    const output = answer ?? stdout.body();
    const showsErrors = status !== "completed" || (!reader && output.trim() === "");
    const errors = showsErrors ? stderr.body() : "";
    const printed = lines(tailOf(output), tailOf(errors));
    // A completed run's outcome is quoted as the agent's own words.
    const outcome =
      status === "completed" && printed
        ? printed
        : lines(`The command ${describeExit(exit)}.`, failure?.outcome, printed);
    state = "over";
    const reply = errors === "" ? output : toBody(lines(output.replace(/\n$/, ""), errors)).text;
    emit({ type: "turn_ended", ending: { status, outcome }, reply, deniedTools, stillRunning });
    emit({ type: "closed", why: `the command ${describeExit(exit)}` });
  };

  /** A program that exits without reading its input has still done its run, so a broken pipe is no failure. */
  const send = async ({ text }: { readonly text: string }): Promise<SendResult> => {
    if (stopping) return { result: "refused", why: "the command was stopped" };
    if (state !== "waiting") return { result: "refused", why: "the command has had its objective" };
    state = "working";
    child.stdout.setEncoding("utf8").on("data", hear);
    child.stdin.end(text.endsWith("\n") ? text : `${text}\n`);
    void finish();
    return { result: "consumed" };
  };

  return {
    transports: () => [{ tier: "stdin", confirms: () => true, send }],
    look: async () => (state === "over" ? "absent" : "working"),
    processes: async () => lookAt((await child.family.members()).map(({ pid }) => pid)),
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
  streams: config.format !== undefined,
  readiness: () => launcher.readiness(config, config.command?.[0] ?? ""),
  open: async ({ emit }) => {
    const reader = config.format && makeHeadlessReader(config.format);
    return sessionOf(await launcher.spawn(config, config.command ?? []), emit, reader);
  },
});
