/** Connections between runners and hubs. Each direction keeps its order, as TCP does, and carries only valid JSON. */
import { type Channel, ChannelClosed, HubFrame, RunnerFrame } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Schema from "effect/Schema";
import type { Machine } from "./machine.ts";
import type { World } from "./world.ts";

/** The state of one runner's uplink. */
export interface Uplink {
  /** Frames wait until then, and dials fail. */
  cutUntil: number;
  /** Until then, acknowledgements are lost and repeated. */
  lossyUntil: number;
  current?: Connection;
}

interface Wire<Frame> {
  readonly send: (frame: Frame) => Effect.Effect<void>;
  readonly receive: Effect.Effect<Frame, ChannelClosed>;
  readonly close: () => void;
  /** From now on nothing arrives, not even the closing. */
  readonly sever: () => void;
}

export interface Connection {
  readonly toHub: Wire<RunnerFrame>;
  readonly toRunner: Wire<HubFrame>;
  readonly hub: Channel<RunnerFrame, HubFrame>;
  readonly runner: Channel<HubFrame, RunnerFrame>;
}

const closed = new ChannelClosed({ message: "the connection was closed" });
const decodeHubFrame = Schema.decodeUnknownSync(HubFrame);
const decodeRunnerFrame = Schema.decodeUnknownSync(RunnerFrame);

const summary = (frame: HubFrame | RunnerFrame): string | undefined => {
  if (frame.type === "ping" || frame.type === "pong" || frame.type === "offers" || frame.type === "ack") return;
  if (frame.type === "hello") return `hello with runs [${frame.runs}]`;
  if (frame.type !== "reports") return JSON.stringify(frame);
  const told = frame.reports.map(({ report }) =>
    report.type === "event" ? `${report.run} ${report.event.type}` : Object.values(report).join(" "),
  );
  return `reports from ${frame.reports[0]?.seq}: ${told.join(", ")}`;
};

const makeWire = <Frame extends HubFrame | RunnerFrame>(
  world: World,
  uplink: Uplink,
  [from, to]: readonly [Machine, Machine],
  decode: (json: unknown) => Frame,
): Wire<Frame> => {
  const arrived: Array<Frame | ChannelClosed> = [];
  const stirred = Latch.makeUnsafe();
  const inFlight: Array<Frame | ChannelClosed> = [];
  let severed = false;

  const land = (): void => {
    if (world.now() < uplink.cutUntil) {
      world.after(uplink.cutUntil - world.now(), () => to.after(0, land));
      return;
    }
    const next = severed ? undefined : inFlight.shift();
    if (!next) return;
    arrived.push(next);
    stirred.openUnsafe();
  };
  const receive: Wire<Frame>["receive"] = Effect.suspend(() => {
    const [next] = arrived;
    if (next instanceof ChannelClosed) return Effect.fail(next);
    arrived.shift();
    stirred.closeUnsafe();
    return next ? Effect.succeed(next) : Effect.andThen(stirred.await, receive);
  });
  const post = (item: Frame | ChannelClosed): void => {
    inFlight.push(item);
    world.after(world.dice.between(1, 30), () => to.after(0, land));
  };
  const send = (frame: Frame): void => {
    if (!from.alive()) return;
    const acknowledges = frame.type === "ack" || frame.type === "result";
    const lossy = world.now() < uplink.lossyUntil;
    const lost = lossy && acknowledges && world.dice.chance(0.4);
    const words = summary(frame);
    if (words || lost) world.note(from.name, `to ${to.name}${lost ? " (lost)" : ""}: ${words ?? frame.type}`);
    if (lost) return;
    const copy = decode(JSON.parse(JSON.stringify(frame)));
    post(copy);
    if (lossy && (acknowledges || frame.type === "reports") && world.dice.chance(0.4)) post(copy);
    if (frame.type === "request" || frame.type === "result" || frame.type === "hello") world.reach("frame");
  };
  // A process that dies has its sockets closed; a machine that loses power says nothing.
  from.onCrash(() => world.dice.chance(0.7) && post(closed));
  return {
    send: (frame) => Effect.sync(() => send(frame)),
    receive,
    close: () => post(closed),
    sever: () => {
      severed = true;
    },
  };
};

export const connect = (world: World, uplink: Uplink, runner: Machine, hub: Machine): Connection => {
  const toHub = makeWire(world, uplink, [runner, hub], decodeRunnerFrame);
  const toRunner = makeWire(world, uplink, [hub, runner], decodeHubFrame);
  return {
    toHub,
    toRunner,
    hub: { send: toRunner.send, receive: toHub.receive },
    runner: { send: toHub.send, receive: toRunner.receive },
  };
};
