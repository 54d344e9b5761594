import { once } from "node:events";
import { createServer } from "node:http";
import { limits } from "@runwarden/protocol";
import { layerRelay, makeRelayLink } from "@runwarden/relay";
import { Runners } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Queue from "effect/Queue";
import * as Scope from "effect/Scope";
import { expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

const run = Effect.runPromise;
const pong = (ping) => ({ type: "pong", ping });

const inScope = (effect) => {
  const scope = Scope.makeUnsafe();
  const close = () => run(Scope.close(scope, Exit.void));
  onTestFinished(close);
  return Object.assign(run(Scope.provide(effect, scope)), { close });
};

const startHub = async (options) => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const arrivals = Effect.runSync(Queue.unbounded());
  const hub = { url: `http://127.0.0.1:${server.address().port}`, refusal: undefined, server };
  const door = {
    authenticate: (token) => {
      const code = hub.refusal ?? (token === "good" ? undefined : "unauthorized");
      return code ? fail(code, "No such token.") : Effect.succeed({ kind: "runner", name: "laptop" });
    },
    serve: (principal, channel) =>
      Effect.callback(
        (resume) => void Queue.offerUnsafe(arrivals, { principal, channel, end: () => resume(Effect.void) }),
      ),
  };
  const listening = inScope(
    Effect.provide(
      Runners.use((runners) => runners.listen(door)),
      layerRelay(server, options),
    ),
  );
  await listening;
  return Object.assign(hub, { next: () => run(Queue.take(arrivals)), close: listening.close });
};

const linkTo = (...hubs) => makeRelayLink({ hubs, token: "good" });
const failureOf = (link) => run(Effect.scoped(Effect.flip(link.dial)));

const rawRunner = async (hub) => {
  const socket = new WebSocket(`${hub.url}/v1/relay`, { headers: { authorization: "Bearer good" } });
  const closed = new Promise((resolve) => socket.on("close", (code, reason) => resolve([code, `${reason}`])));
  socket.on("error", () => {});
  await once(socket, "open");
  return { socket, closed, ...(await hub.next()) };
};

it("carries frames both ways, and delivers the hub's last one before the close", async () => {
  const hub = await startHub();
  const runner = await inScope(linkTo(hub.url).dial);
  const { principal, channel, end } = await hub.next();
  await run(runner.send(pong(1)));
  expect([principal.name, await run(channel.receive)]).toEqual(["laptop", pong(1)]);
  const last = { type: "refused", reason: "superseded", message: "größer" };
  await run(channel.send(last));
  end();
  expect(await run(runner.receive)).toEqual(last);
  expect((await run(Effect.flip(runner.receive)))._tag).toBe("ChannelClosed");
});

it("closes its connections when the hub stops listening", async () => {
  const hub = await startHub();
  const { closed } = await rawRunner(hub);
  await hub.close();
  expect([await closed, hub.server.listenerCount("upgrade")]).toEqual([[1000, ""], 0]);
});

it("fails for good on a token that no hub ever took, and retries one refused later", async () => {
  const hub = await startHub();
  expect(await failureOf(makeRelayLink({ hubs: [hub.url], token: "bad" }))).toMatchObject({
    fatal: true,
    message: `${hub.url} refused the runner's token (401). No such token.`,
  });
  const link = linkTo(hub.url);
  await run(Effect.scoped(link.dial));
  hub.refusal = "unauthorized";
  expect(await failureOf(link)).toMatchObject({ fatal: false, message: expect.stringContaining("401") });
});

it("does not take a hub's broken store for a bad token", async () => {
  const hub = await startHub();
  hub.refusal = "unavailable";
  expect(await failureOf(linkTo(hub.url))).toMatchObject({ fatal: false, message: expect.stringContaining("503") });
});

it("lets the host veto a request", async () => {
  const hub = await startHub({ veto: (request) => `Unknown host ${request.headers.host}` });
  expect((await failureOf(linkTo(hub.url))).message).toMatch(/\(403\)\. Unknown host 127\.0\.0\.1/);
});

it("moves on to the next hub when one is down", async () => {
  const [down, up] = [await startHub(), await startHub()];
  down.server.removeAllListeners("connection").on("connection", (socket) => socket.destroy());
  const link = linkTo(down.url, up.url);
  expect((await failureOf(link)).message).toContain(`could not reach ${down.url}`);
  await inScope(link.dial);
  expect(link.hub()).toBe(up.url);
});

it("leaves a frozen hub without waiting for its goodbye", async () => {
  const hub = await startHub();
  const connected = once(hub.server, "connection");
  const dialled = inScope(linkTo(hub.url).dial);
  await Promise.all([dialled, hub.next()]);
  const [socket] = await connected;
  socket.pause();
  // No timeout can now end a wait.
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await dialled.close();
  socket.resume();
  await once(socket, "close");
});

const request = (command) => ({ type: "request", request: 1, command: { type: "start", ...command } });
const start = { id: "m", agent: "dev", run: "r", text: "go" };

it.each([
  ["frameBytes", "text"],
  ["commandCharacters", "text"],
  ["nameCharacters", "agent"],
  ["idCharacters", "run"],
])("tells a hub that its frame is over %s", async (limit, field) => {
  const hub = await startHub();
  await inScope(linkTo(hub.url).dial);
  const { channel } = await hub.next();
  await run(channel.send(request({ ...start, [field]: "x".repeat(limits[limit] + 1) })));
  expect((await run(Effect.flip(channel.receive))).message).toContain(`limit ${limit})`);
});

it("takes a hub's address and a token as people paste them", async () => {
  const { url } = await startHub();
  for (const typed of [` ${url}/\n`, url.replace("http://", ""), `${url.replace("http", "ws")}/v1/relay`]) {
    const link = makeRelayLink({ hubs: [typed], token: "good\r\n" });
    await run(Effect.scoped(link.dial));
    expect(link.hub()).toBe(url);
  }
  expect(await failureOf(linkTo(url, "ftp://x"))).toMatchObject({
    fatal: true,
    message: expect.stringContaining("ftp://x"),
  });
});

it.each([
  ["not JSON", "{", 1007, /malformed frame/],
  ["of no known shape", JSON.stringify({ type: "pong", ping: "é".repeat(500) }), 1007, /malformed frame/],
  ["binary", Buffer.from("{}"), 1003, /binary/],
  ["oversized", "x".repeat(limits.frameBytes + 1), 1009, /limit frameBytes/],
])("closes only the connection whose frame is %s", async (_, data, code, why) => {
  const hub = await startHub();
  const [bad, good] = [await rawRunner(hub), await rawRunner(hub)];
  bad.socket.send(data);
  expect((await run(Effect.flip(bad.channel.receive))).message).toMatch(why);
  expect(await bad.closed).toEqual([code, expect.stringMatching(why)]);
  good.socket.send(JSON.stringify(pong(2)));
  expect(await run(good.channel.receive)).toEqual(pong(2));
});

it("passes on the name of a runner with another protocol, or else tells it so", async () => {
  const hub = await startHub();
  const named = await rawRunner(hub);
  named.socket.send(
    JSON.stringify({ type: "hello", protocol: 2, name: "laptop", version: "9.0.0", force: true, offers: {} }),
  );
  expect(await run(named.channel.receive)).toMatchObject({ protocol: 2, name: "laptop", force: false, offers: [] });
  const nameless = await rawRunner(hub);
  nameless.socket.send(JSON.stringify({ type: "hello", protocol: 2 }));
  expect(JSON.parse((await once(nameless.socket, "message"))[0])).toMatchObject({
    type: "refused",
    reason: "incompatible",
  });
});

it("makes a sender wait for a slow reader, and loses nothing", async () => {
  const hub = await startHub();
  const sockets = [];
  hub.server.on("connection", (socket) => sockets.push(socket));
  const runner = await inScope(linkTo(hub.url).dial);
  const { channel } = await hub.next();
  const event = { type: "activity", fingerprint: "x".repeat(500_000) };
  const numbers = Array.from({ length: 100 }, (_, seq) => seq);
  let sent = 0;
  const frame = (seq) => ({
    type: "reports",
    reports: [{ seq, ageMs: 0, report: { type: "event", run: "r", event } }],
  });
  const sending = run(Effect.forEach(numbers, (seq) => Effect.map(runner.send(frame(seq)), () => sent++)));
  await vi.waitUntil(() => sockets[0].isPaused(), 20_000);
  expect(sent).toBeLessThan(numbers.length);
  expect(sockets[0].bytesRead).toBeLessThan(limits.frameBytes);
  expect(
    await run(Effect.forEach(numbers, () => Effect.map(channel.receive, ({ reports }) => reports[0].seq))),
  ).toEqual(numbers);
  await sending;
});
