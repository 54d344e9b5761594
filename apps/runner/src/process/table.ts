/** The processes of this machine. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

export interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly program: string;
  /** Tells a process from a later one with the same pid. */
  readonly started: string;
}

const onLinux = process.platform === "linux";

const procRow = (pid: string, boot: string): Array<ProcessRow> => {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, "latin1");
  } catch {
    return [];
  }
  // The program's name comes in parentheses and may hold any character; see proc_pid_stat(5) for the rest.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (fields[0] === "Z" || fields[0] === "X") return [];
  const program = stat.slice(stat.indexOf("(") + 1, stat.lastIndexOf(")"));
  return [
    {
      pid: Number(pid),
      parent: Number(fields[1]),
      group: Number(fields[2]),
      program,
      started: `${boot} ${fields[19]}`,
    },
  ];
};

const fromProc = async (): Promise<Array<ProcessRow>> => {
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim();
  return readdirSync("/proc").flatMap((entry) => (/^\d+$/.test(entry) ? procRow(entry, boot) : []));
};

export const fromPs = async (): Promise<Array<ProcessRow>> => {
  const columns = ["pid", "ppid", "pgid", "stat", "lstart", "ucomm"].flatMap((column) => ["-o", `${column}=`]);
  const { stdout } = await promisify(execFile)("/bin/ps", ["-A", ...columns], {
    env: { LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 64 * 1024 * 1024,
  });
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...rest] = line.trim().split(/\s+/);
    if (state === undefined || state.startsWith("Z")) return [];
    const [started, program] = [rest.slice(0, 5).join(" "), rest.slice(5).join(" ")];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), started, program }];
  });
};

/** Every process that can still run: one that has exited and only waits to be reaped is left out. */
export const liveProcesses: () => Promise<Array<ProcessRow>> = onLinux ? fromProc : fromPs;

/** Orders processes by their start. The unit is the platform's own. */
export const startOrder = (started: string): number =>
  onLinux ? Number(started.split(" ").at(-1)) : Date.parse(`${started} UTC`);

const readEnvironment = async (pid: number): Promise<string> => {
  if (onLinux) return readFile(`/proc/${pid}/environ`, "latin1");
  const { stdout } = await promisify(execFile)("/bin/ps", ["-E", "-ww", "-o", "command=", "-p", `${pid}`]);
  return stdout;
};

/** The variables that a process was started with, as one text. Empty for one that is gone, or another user's. */
export const environmentOf = (pid: number): Promise<string> => readEnvironment(pid).catch(() => "");

/** A process's limits on file locks, each a number or `unlimited`. Undefined off Linux, and for one that is gone. */
export const lockLimitsOf = async (pid: number): Promise<{ soft: string; hard: string } | undefined> => {
  const limits = onLinux ? await readFile(`/proc/${pid}/limits`, "latin1").catch(() => "") : "";
  const [, soft, hard] = /^Max file locks +(\w+) +(\w+)/m.exec(limits) ?? [];
  return soft && hard ? { soft, hard } : undefined;
};
