/** A real runner under one name: its restarts keep the spool, and a takeover is a new machine with an empty one. */
import { DialFailed, type Engine, type Link, makeMemorySpool, type Spool, serveAgents } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { minute, type Role, roles, second } from "./cast.ts";
import { digest } from "./dice.ts";
import type { Hubs } from "./hubs.ts";
import { type Machine, makeMachine } from "./machine.ts";
import { connect, type Uplink } from "./network.ts";
import type { World } from "./world.ts";

/** A computer: what outlives a runner's process. */
export interface Host extends Uplink {
  readonly name: string;
  readonly spool: Spool;
  skewMs: number;
  fullUntil: number;
  force: boolean;
}

export interface RunnerSite {
  readonly name: string;
  readonly host: () => Host;
  readonly machine: () => Machine;
  readonly restart: (how: "crash" | "stop", afterMs: number) => void;
  readonly takeOver: () => void;
}

export interface RunnerParts {
  readonly hubs: Hubs;
  readonly engine: (role: Role, machine: Machine, host: Host) => Engine;
  readonly spool: (spool: Spool) => Spool;
  /** The process that had the name has ended, or another machine is taking it. */
  readonly onLost: (takeover: boolean) => void;
  readonly onStopping: () => void;
  /** One process has the name, and no takeover is still to come. */
  readonly onBack: () => void;
}

const linkOf = (world: World, hubs: Hubs, name: string, host: Host, machine: Machine): Link => ({
  dial: Effect.suspend(() => {
    const hub = world.dice.pick(hubs).listening();
    if (!hub || world.now() < host.cutUntil || !machine.alive()) return new DialFailed({ message: "no route" });
    const connection = connect(world, host, machine, hub.machine);
    host.current = connection;
    hub.accept(name, connection.hub, connection.toRunner.close);
    return Effect.acquireRelease(Effect.succeed(connection.runner), () => Effect.sync(connection.toHub.close));
  }),
});

const diskOf = (world: World, host: Host, machine: Machine): Spool => ({
  read: host.spool.read,
  write: (changes) => {
    if (world.now() < host.fullUntil) throw new Error("the disk is full");
    if (!machine.alive()) return;
    host.spool.write(changes);
    if (changes.some(({ collection }) => collection === "journal")) world.reach("spool");
  },
});

export const startRunner = (world: World, name: string, parts: RunnerParts): RunnerSite => {
  const { dice } = world;
  const hosts: Array<Host> = [];
  let downMs = second;

  const newHost = (): Host => ({
    name: `${name}-${hosts.length + 1}`,
    spool: makeMemorySpool(),
    skewMs: dice.pick([0, 40 * second, -8 * 60 * minute, 8 * 60 * minute]),
    force: hosts.length > 0,
    cutUntil: 0,
    lossyUntil: 0,
    fullUntil: 0,
  });

  const boot = (host: Host): { host: Host; machine: Machine; fiber: Fiber.Fiber<unknown, unknown> } => {
    if (!hosts.includes(host)) hosts.push(host);
    const machine = makeMachine(world, host.name, { skewMs: () => host.skewMs, usesPromises: true });
    world.note(host.name, `starts${host.force ? " with --force" : ""}`);
    machine.onCrash(() => {
      if (life.machine === machine) parts.onLost(hosts.some(({ force }) => force));
      world.after(downMs, () => {
        if (life.host === host) life = boot(host);
      });
      downMs = second;
    });
    const own = roles.filter((role) => role.runner === name);
    const serving = serveAgents({
      name,
      version: "1.0.0",
      force: host.force,
      link: linkOf(world, parts.hubs, name, host, machine),
      spool: parts.spool(diskOf(world, host, machine)),
      agents: Stream.make(new Map(own.map((role) => [role.agent, parts.engine(role, machine, host)]))),
      randomId: () => dice.hex(4),
      sha256: digest,
      onStopping: parts.onStopping,
      onConnected: () => {
        if (host.force) parts.onLost(true);
        host.force = false;
        if (life.machine === machine && !hosts.some(({ force }) => force)) parts.onBack();
      },
    });
    const fiber = machine.fork(
      Effect.catch(serving, ({ reason, message }) => {
        if (reason !== "spool" && hosts.length === 1)
          world.violate("everything drains", `${name} has no rival, and exits: ${message}`);
        host.force ||= reason !== "spool";
        return Effect.logInfo(`exits: ${message}`);
      }),
    );
    fiber.addObserver(machine.crash);
    return { host, machine, fiber };
  };
  let life = boot(newHost());

  return {
    name,
    host: () => life.host,
    machine: () => life.machine,
    restart: (how, afterMs) => {
      const { machine, fiber } = life;
      if (!machine.alive()) return;
      downMs = afterMs;
      if (how === "crash") machine.crash();
      else machine.after(0, () => machine.fork(Fiber.interrupt(fiber)));
    },
    takeOver: () => {
      life = boot(newHost());
      parts.onLost(true);
    },
  };
};
