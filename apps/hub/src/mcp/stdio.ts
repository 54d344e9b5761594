/** An agent's tools on this process's standard input and output, from a hub that runs elsewhere. */
import { limits, type Methods } from "@runwarden/protocol";
import * as McpServer from "effect/ai/McpServer";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Latch from "effect/Latch";
import * as Layer from "effect/Layer";
import * as Logger from "effect/Logger";
import * as Predicate from "effect/Predicate";
import * as Schedule from "effect/Schedule";
import * as Sink from "effect/Sink";
import * as Stdio from "effect/Stdio";
import * as Stream from "effect/Stream";
import { channelInstructions, channelNotice, declaringChannel } from "./channel.ts";
import { serverOptions, sessionProtocols, toolSourceFor } from "./server.ts";

export interface StdioOptions {
  /** Called for each request, so that a hub which came back on another port is found. */
  readonly hub: () => Pick<Methods, "listTools" | "callTool" | "takeForChannel">;
  /** Needed unless the hub is reached with that agent's own token. */
  readonly agent?: string | undefined;
  /** Also pushes the agent's messages as Claude Code channel notifications. */
  readonly channels?: boolean | undefined;
}

/** An agent's token has no stream of changes, so the hub is asked. */
const pollEvery = Schedule.spaced("1 second");

const ask = <A>(request: () => Promise<A>): Effect.Effect<A, { readonly message: string }> =>
  Effect.tryPromise({ try: request, catch: (error) => (Predicate.isError(error) ? error : new Error(String(error))) });

const write = (text: string): Effect.Effect<void> =>
  Effect.callback((resume) => void process.stdout.write(text, () => resume(Effect.void)));

const newline = 0x0a;

/** Ends, after calling `onTooLong`, at a line that is longer than any request may be. */
async function* boundedStdin(onTooLong: () => void): AsyncGenerator<Uint8Array> {
  let lineBytes = 0;
  for await (const chunk of process.stdin) {
    const firstEnd = chunk.indexOf(newline);
    lineBytes += firstEnd === -1 ? chunk.length : firstEnd;
    if (lineBytes > limits.bodyBytes) return onTooLong();
    if (firstEnd !== -1) lineBytes = chunk.length - chunk.lastIndexOf(newline) - 1;
    yield chunk;
  }
}

const stdioThrough = (stdin: AsyncIterable<Uint8Array>, edit: (frame: string) => string): Layer.Layer<Stdio.Stdio> =>
  Layer.succeed(
    Stdio.Stdio,
    Stdio.make({
      args: Effect.succeed([]),
      stdin: Stream.orDie(Stream.fromAsyncIterable<Uint8Array, unknown>(stdin, (error) => error)),
      stdout: () =>
        Sink.forEachArray((frames) => write(frames.map((frame) => edit(Buffer.from(frame).toString())).join(""))),
      stderr: () => Sink.drain,
    }),
  );

/** Resolves when the client closes standard input. It rejects at once if the hub will not list the agent's tools. */
export const serveStdio = async ({ hub, agent, channels = false }: StdioOptions): Promise<void> => {
  const names = async (): Promise<string> => (await hub().listTools({ agent })).map(({ name }) => name).join();
  let known = await names();
  const listed = Latch.makeUnsafe();
  const source = toolSourceFor({
    list: Effect.tap(
      ask(() => hub().listTools({ agent })),
      listed.open,
    ),
    call: (tool, input) => ask(() => hub().callTool({ agent, tool, input })),
  });

  const watch = Effect.gen(function* () {
    const { notifications } = yield* McpServer.McpServer;
    const announce = Effect.gen(function* () {
      const before = known;
      // A hub that was away may have left the client with no list, so its return is a change too.
      known = yield* Effect.tapError(ask(names), () =>
        Effect.sync(() => {
          known = "";
        }),
      );
      if (known !== before) yield* notifications["notifications/tools/list_changed"]({});
    });
    yield* Effect.forkScoped(Effect.repeat(Effect.ignore(announce), pollEvery));
    if (!channels) return;
    const push = Effect.flatMap(
      ask(() => hub().takeForChannel({ agent })),
      (letters) => write(letters.map(channelNotice).join("")),
    );
    const said = new Set<string>();
    const complain = ({ message }: { readonly message: string }): Effect.Effect<void> => {
      if (said.has(message)) return Effect.void;
      said.add(message);
      return Effect.logWarning(`No message was pushed. ${message}`);
    };
    // A client that has not listed its tools is still starting, and could not acknowledge.
    yield* Effect.forkScoped(Effect.andThen(listed.await, Effect.repeat(Effect.catch(push, complain), pollEvery)));
  });

  const server = McpServer.layerStdio({
    ...serverOptions,
    ...(channels && {
      protocols: sessionProtocols,
      instructions: `${serverOptions.instructions}\n\n${channelInstructions}`,
    }),
    registrations: Layer.merge(McpServer.toolSource(source), Layer.effectDiscard(watch)),
  });
  let lineTooLong = false;
  const stdin = boundedStdin(() => {
    lineTooLong = true;
  });
  const serving = Layer.launch(server).pipe(
    Effect.provide(stdioThrough(stdin, channels ? declaringChannel : (frame) => frame)),
    Effect.provideService(Logger.LogToStderr, true),
  );
  const exit = await Effect.runPromiseExit(serving);
  if (lineTooLong) throw new Error(`A line of input is over ${limits.bodyBytes} bytes (limit bodyBytes).`);
  if (Exit.isFailure(exit) && !Cause.hasInterruptsOnly(exit.cause)) throw Cause.squash(exit.cause);
};
