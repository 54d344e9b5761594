/** One runner connection, from its hello to its end. It is live only while round trips succeed. */
import type { Channel, CommandResult, HubFrame, RunnerFrame } from "@runwarden/protocol";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Option from "effect/Option";
import * as Queue from "effect/Queue";
import { type Connection, Instance } from "../instance.ts";
import type { Principal } from "../principal.ts";
import { heartbeatEveryMs } from "../settings.ts";
import { reader, type UseCase } from "../store/transaction.ts";
import { missesAllowed } from "./lease.ts";
import { storeOffers } from "./offers.ts";
import { fenced, type Refused, refused, register, release, renew, type Seat, seatLost } from "./registration.ts";
import { storeReports } from "./reports.ts";

type RunnerChannel = Channel<RunnerFrame, HubFrame>;
type Write = Extract<RunnerFrame, { type: "reports" | "offers" }>;

const write = (seat: Seat, channel: RunnerChannel, frame: Write): UseCase<void> =>
  frame.type === "offers"
    ? fenced(seat, (tx, runner) => storeOffers(tx, { ...runner, offers: frame.offers }, runner.offers))
    : Effect.flatMap(storeReports(seat, frame.reports), (seq) => channel.send({ type: "ack", seq }));

/** Ends with the hub's last word to the runner, or with none when the channel closed. */
const converse = Effect.fnUntraced(function* (seat: Seat, channel: RunnerChannel, onReady: () => void) {
  const hub = yield* Instance;
  const { pingEveryMs } = hub.settings.timings;
  const asked = new Map<number, Deferred.Deferred<CommandResult | undefined>>();
  const writes = yield* Queue.bounded<Write>(4);
  const doubt = Latch.makeUnsafe(true);
  const ponged = Latch.makeUnsafe();
  let requests = 0;
  let pings = 0;
  let pongs = 0;
  let closed = false;

  const connection: Connection = {
    epoch: seat.epoch,
    token: seat.token,
    recheck: () => doubt.openUnsafe(),
    ask: Effect.fnUntraced(function* (command, timeoutMs) {
      if (closed) return undefined;
      const request = ++requests;
      const answer = Deferred.makeUnsafe<CommandResult | undefined>();
      asked.set(request, answer);
      const result = yield* channel
        .send({ type: "request", request, command })
        .pipe(
          Effect.andThen(Deferred.await(answer)),
          Effect.timeoutOption(timeoutMs),
          Effect.ensuring(Effect.sync(() => asked.delete(request))),
        );
      return Option.getOrUndefined(result);
    }),
  };

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      closed = true;
      if (hub.connections.get(seat.name) === connection) hub.connections.delete(seat.name);
      for (const answer of asked.values()) Deferred.doneUnsafe(answer, Effect.succeed(undefined));
    }),
  );
  yield* channel.send({
    type: "welcome",
    epoch: seat.epoch,
    acked: (yield* hub.store.get("cursors", seat.cursor))?.document.seq ?? 0,
    now: yield* hub.store.now,
    pingEveryMs,
    // Half a ping short of the lease, which leaves a runner the time to reach another hub before it is called offline.
    silenceLimitMs: Math.ceil((missesAllowed - 0.5) * pingEveryMs),
    heartbeatEveryMs: heartbeatEveryMs(hub.settings),
  });
  const rival = hub.connections.get(seat.name);
  if (!rival || rival.epoch < seat.epoch) hub.connections.set(seat.name, connection);
  rival?.recheck();
  onReady();

  const listen = Effect.gen(function* () {
    for (;;) {
      const frame = yield* channel.receive;
      if (frame.type === "hello") return refused("try-again", "A connection has one hello.");
      if (frame.type === "result") {
        const answer = asked.get(frame.request);
        if (answer) yield* Deferred.succeed(answer, frame.result);
      } else if (frame.type !== "pong") {
        yield* Queue.offer(writes, frame);
      } else if (frame.ping > pongs && frame.ping <= pings) {
        pongs = frame.ping;
        ponged.openUnsafe();
      }
    }
  }).pipe(Effect.catchTag("ChannelClosed", () => Effect.succeed(undefined)));

  const ping = Effect.gen(function* () {
    while (pings - pongs < missesAllowed) {
      const frame: HubFrame = { type: "ping", ping: ++pings, now: yield* hub.store.now };
      // A full socket must not stop the count of misses.
      yield* Effect.forkChild(channel.send(frame));
      yield* Effect.sleep(pingEveryMs);
    }
    return refused("try-again", `${missesAllowed} pings went unanswered.`);
  });

  const guard = Effect.gen(function* () {
    for (;;) {
      yield* Effect.andThen(doubt.await, doubt.close);
      const lost = yield* seatLost(yield* reader, seat);
      if (lost) return lost;
    }
  });

  const keepLease = Effect.gen(function* () {
    yield* Effect.andThen(ponged.await, ponged.close);
    if (yield* renew(seat)) onReady();
  }).pipe(Effect.forever);

  const keepWriting = Effect.gen(function* () {
    const frame = yield* Queue.take(writes);
    yield* write(seat, channel, frame);
    if (frame.type === "offers") onReady();
  }).pipe(Effect.forever);

  const ends: ReadonlyArray<UseCase<Refused | undefined>> = [listen, ping, guard, keepLease, keepWriting];
  return yield* Effect.raceAllFirst(ends).pipe(
    Effect.catch((error) =>
      Effect.flatMap(reader, (read) =>
        Effect.map(seatLost(read, seat), (lost) => lost ?? refused("try-again", error.message)),
      ),
    ),
  );
}, Effect.scoped);

/** `onReady` is called whenever the runner may be able to take what it could not before. */
export const serveRunner = (
  principal: Principal,
  channel: RunnerChannel,
  onReady: () => void,
): Effect.Effect<void, never, Instance> =>
  Effect.gen(function* () {
    const { settings } = yield* Instance;
    const hello = yield* Effect.timeout(channel.receive, missesAllowed * settings.timings.pingEveryMs);
    if (hello.type !== "hello") return yield* channel.send(refused("try-again", "The first frame must be a hello."));
    const seat = yield* register(principal, hello);
    if (seat.type === "refused") return yield* channel.send(seat);
    yield* Effect.logInfo("Runner connected").pipe(Effect.annotateLogs({ runner: seat.name, epoch: seat.epoch }));
    const last = yield* converse(seat, channel, onReady).pipe(Effect.ensuring(Effect.ignore(release(seat))));
    yield* Effect.logInfo("Runner left").pipe(
      Effect.annotateLogs({ runner: seat.name, why: last?.message ?? "closed" }),
    );
    if (last) yield* Effect.timeoutOption(channel.send(last), settings.timings.lookTimeoutMs);
  }).pipe(Effect.catch((error) => channel.send(refused("try-again", error.message))));
