/** Makes an agent of each terminal session that an attached engine announces, for as long as the session lives. */
import { globSync } from "node:fs";
import { basename } from "node:path";
import {
  type Adopter,
  type Follower,
  type HookEngine,
  isAtTerminal,
  type Origin,
  paneOf,
  sessionName,
} from "@runwarden/engine-protocols/terminal";
import type { Engine, EngineEvent } from "@runwarden/runner-core";
import { inWorkFolder } from "../evidence/work-folder.ts";
import type { Launcher } from "../launch.ts";
import { isAttached } from "./attach.ts";
import { receiveHooks } from "./hook-receiver.ts";
import { followedFolder, readFollowed, writeFollowed } from "./origin.ts";
import { terminalSession } from "./terminal-session.ts";

/** Each call is repeated until it resolves, and again after a restart. */
export interface Registry {
  /** Resolves to false if the name belongs to an agent that is not this runner's. */
  readonly register: (agent: { readonly name: string; readonly engine: HookEngine }) => Promise<unknown>;
  readonly unregister: (name: string) => Promise<unknown>;
}

interface AttachedOptions extends Registry {
  readonly launcher: Launcher;
  readonly isConfigured: (name: string) => boolean;
  /** Given all the attached agents whenever one comes or goes. */
  readonly onChange: (agents: ReadonlyMap<string, Engine>) => void;
}

interface Attached {
  readonly kind: HookEngine;
  readonly engine: Engine;
  readonly follower: Follower;
  readonly end: (why: string) => void;
  readonly stop: () => void;
  registered: boolean;
  goneAt?: number;
}

const tendEveryMs = 2_000;
/** Leaves time for the last run's ending to reach the hub before its agent is removed. */
const lingerMs = 3_000;
const eventsKept = 1_000;

const attach = async (name: string, origin: Origin, launcher: Launcher, onGone: () => void): Promise<Attached> => {
  /** What happened before the driver opened the session, such as the prompt that announced it. */
  const early: Array<EngineEvent> = [];
  const keep = (event: EngineEvent): void => {
    early.push(event);
    // The first event stays, because it opens the run.
    if (early.length > eventsKept) early.splice(1, 1);
  };
  let sink = keep;
  const stop = (): void => {
    leave();
    void session.close(0);
  };
  const end = (why: string): void => {
    if (agent.goneAt !== undefined) return;
    agent.goneAt = performance.now();
    stop();
    sink({ type: "closed", why });
    onGone();
  };
  const config = { name, engine: origin.engine, dir: origin.dir, ...paneOf(origin) };
  const { session, follower } = terminalSession({ config, launcher, emit: (event) => sink(event), onGone: end });
  const engine: Engine = {
    name: origin.engine,
    input: "terminal",
    streams: true,
    open: async ({ emit }) => {
      if (agent.goneAt !== undefined) throw new Error("the session is gone");
      sink = emit;
      for (const event of early.splice(0)) emit(event);
      const close = async (): Promise<void> => {
        sink = keep;
      };
      return { ...session, close };
    },
  };
  const agent: Attached = {
    kind: origin.engine,
    engine: inWorkFolder(engine, config, launcher),
    follower,
    end,
    stop,
    registered: false,
  };
  follower.follow(origin);
  const leave = await receiveHooks(launcher.home, follower);
  return agent;
};

/** Returns how to stop. The sessions are remembered, so a later runner gives them the same names. */
export const watchAttached = async (options: AttachedOptions): Promise<() => void> => {
  const { launcher, register, unregister } = options;
  const { home } = launcher;
  const agents = new Map<string, Attached>();
  const reserved = new Set<string>();
  let stopped = false;

  const announce = (): void => {
    const live = [...agents].filter(([, agent]) => agent.registered && agent.goneAt === undefined);
    if (!stopped) options.onChange(new Map(live.map(([name, { engine }]) => [name, engine])));
  };

  /** Undefined while the hub cannot be reached. */
  const enrol = (name: string, engine: HookEngine): Promise<boolean | undefined> =>
    register({ name, engine }).then(
      (answer) => answer !== false,
      () => undefined,
    );

  const discover: Adopter = async (origin) => {
    if (!isAttached(home, origin.engine) || !isAtTerminal(origin)) return undefined;
    for (let tries = 0; tries < 100; tries++) {
      const name = sessionName(origin.engine, origin.dir, (name) => reserved.has(name) || options.isConfigured(name));
      reserved.add(name);
      const registered = await enrol(name, origin.engine);
      if (stopped) return undefined;
      if (registered === false) continue;
      const agent = await attach(name, origin, launcher, announce);
      agent.registered = registered === true;
      agents.set(name, agent);
      announce();
      return agent.follower;
    }
    throw new Error("the hub refused every name that was tried for the session");
  };

  const forget = (name: string): void => {
    agents.delete(name);
    if (readFollowed(home, name)?.attached) writeFollowed(home, name, undefined);
  };

  const tend = async (name: string, agent: Attached): Promise<void> => {
    const replaced = options.isConfigured(name);
    if (replaced || !isAttached(home, agent.kind)) agent.end("The session is no longer attached.");
    if (replaced) return forget(name);
    if (!agent.registered) {
      const registered = await enrol(name, agent.kind);
      if (registered === false) {
        agent.end("Another agent has this name.");
        return forget(name);
      }
      agent.registered = registered === true;
      if (registered) announce();
    } else if (agent.goneAt !== undefined && performance.now() - agent.goneAt > lingerMs) {
      await unregister(name);
      forget(name);
      reserved.delete(name);
    }
  };

  let timer: NodeJS.Timeout | undefined;
  const tendAll = async (): Promise<void> => {
    await Promise.allSettled([...agents].map(([name, agent]) => tend(name, agent)));
    if (!stopped) timer = setTimeout(tendAll, tendEveryMs);
  };

  const leave = await receiveHooks(home, discover);
  for (const file of globSync("*.json", { cwd: followedFolder(home) })) {
    const name = basename(file, ".json");
    const followed = readFollowed(home, name);
    if (!followed?.attached) continue;
    reserved.add(name);
    agents.set(name, await attach(name, followed.origin, launcher, announce));
  }
  void tendAll();
  return () => {
    stopped = true;
    clearTimeout(timer);
    leave();
    for (const agent of agents.values()) agent.stop();
  };
};
