/** What some processes have done since the last look, from Linux's /proc. Elsewhere it is `unknown`. */
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { ProcessState } from "@runwarden/run-health/plain";

/** Both include the children that the process has reaped, so short-lived ones count. */
interface Counters {
  readonly cpuMs: number;
  readonly bytes: number;
}

/** USER_HZ is 100 wherever Node runs. */
const tickMs = 10;
/** Timers and idle polling stay under this share of one core. */
const computingShare = 0.05;
/** The numbers of read and readv. */
const readCalls: Readonly<Record<string, ReadonlyArray<string>>> = { x64: ["0", "19"], arm64: ["63", "65"] };

/** Undefined for a process that is gone, or another user's. */
const fromProc = (read: (path: string, encoding: "latin1") => string, path: string): string | undefined => {
  try {
    return read(`/proc/${path}`, "latin1");
  } catch {
    return undefined;
  }
};

const sum = (numbers: ReadonlyArray<number>): number => numbers.reduce((total, each) => total + each, 0);

const countersOf = (pid: number): Counters | undefined => {
  const stat = fromProc(readFileSync, `${pid}/stat`);
  const io = fromProc(readFileSync, `${pid}/io`);
  if (!stat || !io) return undefined;
  // utime, stime, cutime and cstime; see proc_pid_stat(5).
  const ticks = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 15)
    .map(Number);
  // Not rchar, which grows whenever a polling loop starts `sleep`.
  const bytes = [...io.matchAll(/^(?:wchar|read_bytes): (\d+)/gm)].map(([, count]) => Number(count));
  return { cpuMs: sum(ticks) * tickMs, bytes: sum(bytes) };
};

/** What it is blocked in reading. An event loop is not: it looks the same on its input as on a timer. */
const blockedOn = (pid: number): string | undefined => {
  const [call = "", descriptor] = fromProc(readFileSync, `${pid}/syscall`)?.split(" ") ?? [];
  if (!readCalls[process.arch]?.includes(call)) return undefined;
  return fromProc(readlinkSync, `${pid}/fd/${Number(descriptor)}`);
};

/** An earlier stage of a pipeline may yet write. */
const isSomeonesOutput = (pipe: string): boolean =>
  readdirSync("/proc").some((entry) => /^\d+$/.test(entry) && fromProc(readlinkSync, `${entry}/fd/1`) === pipe);

/**
 * `founder` is the process that the others descend from: only a terminal or its standard input is "input". The first
 * look counts all that the processes have done so far.
 */
export const makeProcessLook = (founder: number): ((pids: ReadonlyArray<number>) => ProcessState) => {
  let before = new Map<number, Counters | undefined>();
  let lookedAt = performance.now();

  const waitsForInput = (pid: number): boolean => {
    const file = blockedOn(pid);
    if (file === undefined) return false;
    if (/^\/dev\/(tty|pts\/)/.test(file)) return true;
    return file === fromProc(readlinkSync, `${founder}/fd/0`) && !(file.startsWith("pipe:") && isSomeonesOutput(file));
  };

  return (pids) => {
    const now = new Map(pids.map((pid) => [pid, countersOf(pid)]));
    const growthOf = (key: keyof Counters): number =>
      sum([...now].map(([pid, counters]) => Math.max(0, (counters?.[key] ?? 0) - (before.get(pid)?.[key] ?? 0))));
    const [cpuMs, bytes] = [growthOf("cpuMs"), growthOf("bytes")];
    const elapsedMs = performance.now() - lookedAt;
    [before, lookedAt] = [now, performance.now()];

    if (cpuMs > tickMs && cpuMs > elapsedMs * computingShare) return "computing";
    if (bytes > 0) return "io";
    if (pids.length === 0 || [...now.values()].includes(undefined)) return "unknown";
    return pids.some(waitsForInput) ? "waiting-for-input" : "asleep";
  };
};
