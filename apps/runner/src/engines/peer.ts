/** An engine's process as a peer that speaks JSON lines: its start, its end, and the events between them. */
import { stripVTControlCharacters } from "node:util";
import { type Fields, makeLineDecoder } from "@runwarden/engine-protocols/driving";
import type { EngineEvent, Session, Transport } from "@runwarden/runner-core";
import { cleanLines } from "@runwarden/work-report/plain";
import { type Child, describeExit } from "../launch.ts";
import { type Member, makeProcessLook } from "../process/family.ts";

/** Engines start their MCP servers before they answer. */
const handshakeMs = 120_000;

/** What one protocol adds to a session. `send` is called only while the process lives. */
interface Protocol extends Pick<Transport, "tier" | "send">, Pick<Session, "interrupt" | "answer"> {
  readonly busy: () => boolean;
}

export interface Peer {
  readonly listen: (onLine: (line: Fields) => void, onOversized?: () => void) => void;
  /** Does not wait for the engine to read it. */
  readonly write: (line: object) => void;
  /** Passes events on, until `closed`. */
  readonly emit: (events: ReadonlyArray<EngineEvent>) => void;
  /** Why nothing can be written any more. */
  readonly gone: () => string | undefined;
  /** Rejects if the process exits, or the time passes, first. */
  readonly within: <A>(ms: number, reply: Promise<A>) => Promise<A>;
  /** If it fails, the process is stopped and the error names the cause. Only after it can `closed` be emitted. */
  readonly handshake: <A>(steps: () => Promise<A>) => Promise<A>;
  readonly session: (protocol: Protocol) => Session;
}

export const makePeer = (name: string, child: Child, emit: (event: EngineEvent) => void): Peer => {
  let gone: string | undefined;
  let hasLiveWork = false;
  const waiting = new Set<(error: Error) => void>();
  const exited = child.exited.then((exit) => {
    const said = cleanLines(stripVTControlCharacters(child.stderrTail()), Number.POSITIVE_INFINITY).slice(-500);
    const why = `${name} ${describeExit(exit)}${exit.code && said ? `: ${said}` : ""}`;
    gone = why;
    for (const reject of waiting) reject(new Error(why));
    return why;
  });

  const within: Peer["within"] = (ms, reply) =>
    new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        release();
        reject(error);
      };
      const timer = setTimeout(() => fail(new Error(`${name} did not answer within ${ms / 1000} s`)), ms);
      const release = (): void => {
        clearTimeout(timer);
        waiting.delete(fail);
      };
      waiting.add(fail);
      reply.then(resolve, fail).finally(release);
      if (gone !== undefined) fail(new Error(gone));
    });

  return {
    listen: (onLine, onOversized) => {
      const decode = makeLineDecoder();
      child.stdout.setEncoding("utf8").on("data", (piece: string) => {
        for (const line of decode(piece)) {
          if (line === "oversized") onOversized?.();
          else onLine(line);
        }
      });
    },
    write: (line) => void child.stdin.write(`${JSON.stringify(line)}\n`),
    emit: (events) => {
      if (gone !== undefined) return;
      for (const event of events) {
        if (event.type === "live_work") hasLiveWork = event.names.length > 0;
        emit(event);
      }
    },
    gone: () => gone,
    within,
    handshake: async (steps) => {
      try {
        const result = await within(handshakeMs, steps());
        void exited.then((why) => emit({ type: "closed", why }));
        return result;
      } catch (error) {
        await child.stop(0);
        throw error;
      }
    },
    session: ({ tier, send, busy, ...controls }) => {
      const transport: Transport = {
        tier,
        confirms: () => true,
        send: async (message) => (gone === undefined ? send(message) : { result: "refused", why: gone }),
      };
      let beforeRun: ReadonlyArray<Member> | undefined;
      const isWorking = (): boolean => hasLiveWork || busy();
      const lookAt = makeProcessLook(child.pid);
      child.setIdleTest(() => gone === undefined && !isWorking());
      return {
        ...controls,
        // Only what the run started: the engine's own timers and logs would make every hang look like work.
        processes: async () => {
          const older = new Set([child.pid, ...(beforeRun ?? []).map(({ pid }) => pid)]);
          return lookAt((await child.family.members()).map(({ pid }) => pid).filter((pid) => !older.has(pid)));
        },
        beginRun: async () => {
          beforeRun = undefined;
          beforeRun = await child.family.members();
        },
        stopDetached: async (graceMs) => ({
          stillRunning: beforeRun ? await child.family.stopAllBut(beforeRun, graceMs) : [],
        }),
        transports: () => [transport],
        look: async () => {
          if (gone !== undefined) return "absent";
          return isWorking() ? "working" : "idle";
        },
        close: async (graceMs) => {
          const survivors = await child.stop(graceMs);
          if (survivors.stillRunning.length === 0) await exited;
          return survivors;
        },
      };
    },
  };
};
