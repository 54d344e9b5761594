/** The runner's side of the relay: one connection after another, for as long as the runner has its name. */
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { type Channel, ChannelClosed, type Hello, type HubFrame, type RunnerFrame } from "@runwarden/protocol";
import type { Offer } from "@runwarden/protocol/internal";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Random from "effect/Random";
import type { Commands } from "./commands.ts";
import type { DriverContext } from "./driver/context.ts";
import type { Link } from "./link.ts";

/** Why a runner gave up. The message says what to do. */
export class RunnerStopped extends Data.TaggedError("RunnerStopped")<{
  readonly reason: "name-taken" | "superseded" | "link" | "spool" | "configuration";
  readonly message: string;
}> {}

export type Welcome = Extract<HubFrame, { type: "welcome" }>;
type Connection = Channel<HubFrame, RunnerFrame>;

export interface ConnectionOptions extends Pick<DriverContext, "spooled" | "now"> {
  /** As a driver's `fork`, but at once. */
  readonly begin: DriverContext["fork"];
  readonly link: Link;
  readonly commands: Commands;
  readonly hello: () => Hello;
  readonly offers: () => ReadonlyArray<Offer>;
  readonly reported: Latch.Latch;
  readonly offersChanged: Latch.Latch;
  /** Opened each time that every report which can be sent has been acknowledged. */
  readonly caughtUp: Latch.Latch;
  /** Whether the offers have been withdrawn, which the hub must hear before any further report. */
  readonly withdrawn: () => boolean;
  /** Must set the backlog to the hub's cursor. */
  readonly onWelcome: (welcome: Welcome) => void;
  readonly onUnknownRun: (run: string) => void;
  readonly onDisconnected: () => void;
  readonly onHubTime: (now: number) => void;
}

const welcomeWithinMs = 15_000;
const redialBackoff = { firstMs: 100, longestMs: 5_000 };
/** A connection that ended sooner does not reset the backoff, so a hub that welcomes and hangs up is not hammered. */
const steadyAfterMs = 2_000;

/** Yields before it goes on, so that whoever opened the latch finishes its own step first. */
export const whenever = <E>(latch: Latch.Latch, work: Effect.Effect<void, E>): Effect.Effect<never, E> =>
  Effect.forever(latch.await.pipe(Effect.andThen(Effect.yieldNow), Effect.andThen(latch.close), Effect.andThen(work)));

const within = (ms: number, what: string) =>
  Effect.timeoutOrElse({
    duration: ms,
    orElse: () => Effect.fail(new ChannelClosed({ message: `${what} for ${ms / 1_000} s` })),
  });

const refusal = ({ reason, message }: Extract<HubFrame, { type: "refused" }>): RunnerStopped | ChannelClosed =>
  reason === "name-taken" || reason === "superseded"
    ? new RunnerStopped({ reason, message })
    : new ChannelClosed({ message });

const converse = (
  runner: ConnectionOptions,
  channel: Connection,
  hello: Hello,
  { silenceLimitMs }: Welcome,
): Effect.Effect<never, ChannelClosed | RunnerStopped> => {
  const { spooled } = runner;
  const acknowledged = Latch.makeUnsafe();
  let awaited = Infinity;
  let offered = JSON.stringify(hello.offers);

  const replay = Effect.gen(function* () {
    for (;;) {
      const reports = spooled.backlog.nextFrame(runner.now());
      const last = reports.at(-1);
      if (!last || spooled.flush() !== undefined) break;
      if (runner.withdrawn()) yield* offer;
      awaited = last.seq;
      acknowledged.closeUnsafe();
      yield* channel.send({ type: "reports", reports });
      yield* acknowledged.await.pipe(within(silenceLimitMs, "the hub acknowledged nothing"));
    }
    runner.caughtUp.openUnsafe();
  });

  const offer = Effect.suspend(() => {
    const offers = runner.offers();
    const before = offered;
    offered = JSON.stringify(offers);
    return offered === before ? Effect.void : channel.send({ type: "offers", offers });
  });

  const hear = Effect.fnUntraced(function* (frame: HubFrame) {
    if (frame.type === "refused") return yield* refusal(frame);
    if (frame.type === "ping") {
      runner.onHubTime(frame.now);
      yield* channel.send({ type: "pong", ping: frame.ping });
    } else if (frame.type === "ack" && frame.seq >= awaited) {
      spooled.backlog.acknowledge(awaited);
      awaited = Infinity;
      for (const run of frame.unknownRuns ?? []) runner.onUnknownRun(run);
      yield* acknowledged.open;
    } else if (frame.type === "request") {
      // The command outlives this connection: half a send is worse than a lost answer.
      const { request, command } = frame;
      const answer = runner.commands.carryOut(command);
      runner.begin(Effect.flatMap(answer, (result) => channel.send({ type: "result", request, result })));
    }
  });

  runner.reported.openUnsafe();
  runner.offersChanged.openUnsafe();
  return Effect.raceAllFirst([
    // Yielding would let one command through in each turn of the event loop, and so undo the hub's group commit.
    Effect.forever(Effect.flatMap(channel.receive, hear).pipe(within(silenceLimitMs, "the hub was silent")), {
      disableYield: true,
    }),
    whenever(runner.reported, replay),
    whenever(runner.offersChanged, offer),
  ]);
};

export const stayConnected = (runner: ConnectionOptions): Effect.Effect<never, RunnerStopped> => {
  let failures = 0;
  let everWelcomed = false;
  let welcomedAt: number | undefined;
  let lastComplaint: string | undefined;

  const greet = Effect.gen(function* () {
    const channel = yield* runner.link.dial;
    const hello = runner.hello();
    yield* channel.send(hello);
    for (;;) {
      const frame = yield* channel.receive;
      if (frame.type === "welcome") return { channel, hello, welcome: frame };
      if (frame.type !== "refused") continue;
      // Before any welcome this is a mistake to report, such as another runner's token. Later it may pass.
      if (frame.reason === "unauthorized" && !everWelcomed)
        return yield* new RunnerStopped({ reason: "link", message: frame.message });
      return yield* refusal(frame);
    }
  });

  const connect = Effect.gen(function* () {
    const { channel, hello, welcome } = yield* greet.pipe(within(welcomeWithinMs, "the hub did not answer"));
    welcomedAt = runner.now();
    everWelcomed = true;
    lastComplaint = undefined;
    runner.onHubTime(welcome.now);
    runner.onWelcome(welcome);
    return yield* Effect.ensuring(converse(runner, channel, hello, welcome), Effect.sync(runner.onDisconnected));
  });

  const backOff = Effect.fnUntraced(function* ({ message }: { readonly message: string }) {
    if (message !== lastComplaint) yield* Effect.logWarning(`Not connected to a hub, and still trying: ${message}`);
    lastComplaint = message;
    if (welcomedAt !== undefined && runner.now() - welcomedAt >= steadyAfterMs) failures = 0;
    welcomedAt = undefined;
    failures += 1;
    const ms = backoffMs(failures, redialBackoff);
    yield* Effect.sleep(Math.round(ms * (yield* Random.nextBetween(0.5, 1))));
  });

  return Effect.scoped(connect).pipe(
    Effect.catchTags({
      ChannelClosed: backOff,
      DialFailed: (failure) =>
        failure.fatal ? Effect.fail(new RunnerStopped({ reason: "link", message: failure.message })) : backOff(failure),
    }),
    Effect.forever,
  );
};
