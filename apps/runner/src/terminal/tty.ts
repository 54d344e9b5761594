/** What the operating system knows of a terminal and the processes on it. */
import { execFile, spawn } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import type { TerminalView } from "@runwarden/engine-protocols/terminal";

interface TtyProcess {
  readonly pid: number;
  /** The device's path; absent for a process that has no terminal. */
  readonly tty: string | undefined;
  readonly inFront: boolean;
  readonly ageMs: number;
  readonly leader: boolean;
  /** Tells the process from a later one with the same pid. */
  readonly started: string;
}

const env = { LC_ALL: "C", TZ: "UTC" };
const columns = ["pid", "pgid", "tty", "stat", "etime", "lstart"].flatMap((column) => ["-o", `${column}=`]);

/** From `[[days-]hours:]minutes:seconds`. */
const elapsedMs = (etime: string): number =>
  etime
    .split(/[-:]/)
    .reverse()
    .reduce((sum, part, place) => sum + Number(part) * 1_000 * ([1, 60, 3_600, 86_400][place] ?? 0), 0);

const ps = async (...selection: Array<string>): Promise<Array<TtyProcess>> => {
  const { stdout } = await promisify(execFile)("/bin/ps", [...selection, ...columns], { env }).catch((error) => {
    if (error.code === 1) return { stdout: "" };
    throw error;
  });
  return stdout.split("\n").flatMap((line) => {
    const [pid, group, tty = "?", state = "Z", etime = "", ...started] = line.trim().split(/\s+/);
    if (state.startsWith("Z")) return [];
    return {
      pid: Number(pid),
      tty: tty.startsWith("?") ? undefined : `/dev/${tty}`,
      inFront: state.includes("+") && !state.startsWith("T"),
      ageMs: elapsedMs(etime),
      leader: pid === group,
      started: started.join(" "),
    };
  });
};

export const findProcess = async (pid: number): Promise<TtyProcess | undefined> => (await ps("-p", `${pid}`))[0];

const inputOf = async (tty: string): Promise<TerminalView["input"]> => {
  const device = openSync(tty, constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    const child = spawn("/bin/stty", ["-a"], { env, stdio: [device, "pipe", "ignore"] }).on("error", () => {});
    const flags = new Set(child.stdout ? (await text(child.stdout)).split(/\s+/) : []);
    if (flags.has("-icanon")) return "raw";
    if (!flags.has("icanon")) throw new Error(`stty could not read the settings of ${tty}`);
    return flags.has("echo") ? "lines" : "secret";
  } finally {
    closeSync(device);
  }
};

/** With nothing running in the foreground, the age is zero, which reads as starting. */
export const inspectTty = async (tty: string): Promise<Pick<TerminalView, "ageMs" | "input">> => {
  const [processes, input] = await Promise.all([ps("-t", tty.replace("/dev/", "")), inputOf(tty)]);
  const front = processes.filter(({ inFront }) => inFront);
  return { ageMs: (front.find(({ leader }) => leader) ?? front[0])?.ageMs ?? 0, input };
};
