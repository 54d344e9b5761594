import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createWarden, WardenError } from "@runwarden/hub";
import { makeRelayLink } from "@runwarden/relay";
import { makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import * as Sqlite from "@runwarden/store/sqlite";
import { Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { hostCheck } from "../src/http/hosts.ts";
import { event, open, scratch, serve, started, token, until } from "./fixture.ts";

describe("createWarden", () => {
  it.each([
    [{ db: undefined }, /db: Expected a SQLite path/],
    [{ db: "mysql://user:secret@localhost/db" }, /db: mysql:\/\/ is not known/],
    [{ polcy: {} }, /polcy: unknown key/],
    [{ policy: { stalledAfterMs: "5m" } }, /policy\.stalledAfterMs.*"5m"/],
    [{ agentPolicies: { coder: { stalledAfter: 1 } } }, /agentPolicies\.coder\.stalledAfter: unknown key/],
    [{ timings: { sweepEveryMs: 0 } }, /timings\.sweepEveryMs/],
    [{ timeZone: "Mars/Olympus" }, /timeZone: Expected an IANA/],
    [{ listen: { port: 70_000 } }, /port.*70000/],
    [{ allowedHosts: ["*"] }, /allowedHosts\[0\]/],
    [{ logLevel: "loud" }, /logLevel/],
    [{ engines: { coder: "codex" } }, /engines\.coder: Expected an async function/],
    [{ engines: { "two words": async () => "" } }, /agent name.*"two words"/],
  ])("refuses %j by name, and creates nothing", async (options, cause) => {
    const dir = scratch();
    const error = await createWarden({ db: join(dir, "hub.db"), ...options }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(WardenError);
    expect(error).toMatchObject({ code: "invalid", message: expect.stringMatching(cause) });
    expect(readdirSync(dir)).toEqual([]);
  });

  it("takes undefined for left out, in options and in input", async () => {
    const warden = await open({ timeZone: undefined, listen: undefined, timings: { sweepEveryMs: undefined } });
    await warden.report({ ...started, title: undefined });
    expect((await warden.status({ agent: undefined })).runs).toHaveLength(1);
    expect(warden.url).toBeUndefined();
  });

  it("names a port in use without creating the database, and can listen elsewhere afterwards", async () => {
    const port = Number(new URL((await serve()).url).port);
    const dir = scratch();
    await expect(createWarden({ db: join(dir, "hub.db"), listen: { port } })).rejects.toThrow(
      new RegExp(`port ${port}.*already in use`),
    );
    expect(readdirSync(dir)).toEqual([]);

    const warden = await open();
    await expect(warden.listen({ port })).rejects.toThrow(/already in use/);
    const { url } = await warden.listen({ port: 0 });
    expect((await fetch(`${url}/health`)).status).toBe(200);
    await expect(warden.listen({ port: 0 })).rejects.toMatchObject({ code: "refused" });
  });

  it("refuses a second hub on one SQLite file, and gives its port back", async () => {
    const db = join(scratch(), "hub.db");
    const first = await open({ db });
    const spare = await serve();
    const port = Number(new URL(spare.url).port);
    await spare.warden.close();
    await expect(createWarden({ db, listen: { port } })).rejects.toThrow(/Another Runwarden hub has/);
    expect((await first.listen({ port })).url).toBe(spare.url);
    expect(await first.report(started)).toMatchObject({ stored: 1, repeated: 0 });
  });

  it("judges each agent by its own policy", async () => {
    const warden = await open({ policy: { longQueueMs: 1_000_000 }, agentPolicies: { hasty: { longQueueMs: 1 } } });
    await warden.report(["hasty", "calm"].map((agent) => event(1, { type: "queued" }, { run: agent, agent })));
    await vi.waitFor(async () => expect((await warden.getRun({ run: "hasty" })).card.needsYou).toBe(true), 30_000);
    expect((await warden.getRun({ run: "calm" })).card.needsYou).toBe(false);
    await warden.sweep();
    expect((await warden.status()).marks).toHaveLength(1);
  });

  it("gives an agent only its own view", async () => {
    const warden = await open();
    for (const agent of ["lead", "stranger"]) await warden.putAgent({ agent, engine: "none", role: "lead" });
    await warden.putAgent({ agent: "coder", engine: "none", lead: "lead" });
    expect((await warden.as("lead").status()).agents.map(({ name }) => name).sort()).toEqual(["coder", "lead"]);
    await expect(warden.as("lead").listTokens()).rejects.toMatchObject({ code: "forbidden" });
  });

  it("adopts no token that is guessable or could not be sent, and does not repeat it", async () => {
    const warden = await open();
    for (const weak of ["", "hunter2", `${token}\n`, undefined]) {
      await expect(warden.adoptToken(weak, "owner", "me")).rejects.toThrow(/token: Expected 16 .* no spaces$/);
    }
    await expect(warden.adoptToken(token, "admin", "me")).rejects.toThrow(/kind/);
    expect(await warden.listTokens()).toEqual([]);
  });

  it("logs a subscriber that throws, and tells the others until they stop", async () => {
    const entries = [];
    const warden = await open({ logger: (entry) => entries.push(entry) });
    warden.subscribe(async () => Promise.reject(new Error("the host's bug")));
    const heard = [];
    const stop = warden.subscribe((changed) => heard.push(...changed));
    await warden.report(started);
    await vi.waitFor(() => expect(entries.at(-1)?.cause).toContain("the host's bug"), 30_000);
    stop();
    const told = until(warden, async () => (await warden.listRuns()).length === 2);
    await warden.report({ ...started, run: "unheard" });
    await told;
    expect(heard.filter(({ collection }) => collection === "runs").map(({ key }) => key)).toEqual(["deploy"]);
  });

  it("prints nothing by default, and JSON lines when asked", async () => {
    const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => stderr.mockRestore());
    await serve();
    expect(stderr).not.toHaveBeenCalled();
    const { url } = await serve({ logFormat: "json" });
    expect(stderr.mock.calls.map(([line]) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ level: "INFO", annotations: { url } }),
    );
  });

  it("stops watching the store for a reader of changes that has left", async () => {
    let watchers = 0;
    const counted = Effect.acquireRelease(
      Effect.sync(() => watchers++),
      () => Effect.sync(() => watchers--),
    );
    const db = Layer.effect(
      Store,
      Store.useSync((store) => ({ ...store, watch: (listener) => Effect.andThen(counted, store.watch(listener)) })),
    ).pipe(Layer.provide(Sqlite.layer({ path: ":memory:" })));
    const { client, warden, url } = await serve({ db });
    const before = watchers;
    const changes = client.changes();
    await changes.next();
    const headers = { authorization: `Bearer ${token}` };
    const reader = (await warden.handler(new Request(`${url}/v1/changes`, { headers }))).body.getReader();
    await reader.read();
    expect(watchers).toBe(before + 2);
    await Promise.all([changes.return(), reader.cancel()]);
    await vi.waitFor(() => expect(watchers).toBe(before), 30_000);
  });

  it("is unhealthy, and acknowledges nothing, while a Store of the host's fails", async () => {
    let broken = false;
    const unless =
      (work) =>
      (...input) =>
        broken ? Effect.fail(new StoreError({ message: "disk gone" })) : work(...input);
    const db = Layer.effect(
      Store,
      Store.useSync((store) => ({ ...store, scan: unless(store.scan), commit: unless(store.commit) })),
    ).pipe(Layer.provide(Sqlite.layer({ path: ":memory:" })));
    const { ask } = await serve({ db, logLevel: "none" });
    broken = true;
    expect((await ask("GET", "/health")).status).toBe(503);
    expect(await ask("POST", "/v1/events", JSON.stringify(started))).toMatchObject({
      status: 503,
      json: { code: "unavailable", message: expect.stringContaining("disk gone") },
    });
    broken = false;
    expect((await ask("GET", "/health")).status).toBe(200);
  });
});

describe("close", () => {
  it("hangs up on a runner that came through the relay", async () => {
    const { warden, url } = await serve();
    await warden.putAgent({ agent: "coder", engine: "idle", runner: "laptop" });
    const link = makeRelayLink({
      hubs: [url],
      token: (await warden.createToken({ kind: "runner", name: "laptop" })).token,
    });
    const idle = { name: "idle", input: "turns", streams: false, open: () => Promise.reject(new Error("unused")) };
    const agents = Stream.make(new Map([["coder", idle]]));
    const options = { name: "laptop", version: "1", link, spool: makeMemorySpool(), agents, randomId: randomUUID };
    const runner = Effect.runFork(serveAgents({ ...options, sha256: (text) => hash("sha256", text) }));
    onTestFinished(() => Effect.runPromise(Fiber.interrupt(runner)));
    await until(warden, async () => (await warden.status()).agents[0].connectivity.canWork);
    await warden.close();
    await expect(fetch(`${url}/health`)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
  });

  it("ends streams and half-sent requests, is safe to repeat, and refuses later calls", async () => {
    const { warden, client, url } = await serve();
    const changes = client.changes();
    await changes.next();
    const headers = { authorization: `Bearer ${token}` };
    const mounted = (await warden.handler(new Request(`${url}/v1/changes`, { headers }))).text();
    const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    socket
      .resume()
      .write(
        `POST /v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Length: 9\r\n\r\n{`,
      );
    const hungUp = new Promise((resolve) => socket.on("close", resolve));
    await client.status();

    await Promise.all([warden.close(), warden[Symbol.asyncDispose](), hungUp, mounted]);
    await expect(Array.fromAsync(changes)).rejects.toMatchObject({ code: "unreachable" });
    await expect(warden.status()).rejects.toMatchObject({ code: "unavailable", message: "The hub is closed." });
    expect((await warden.handler(new Request(`${url}/health`))).status).toBe(503);
  });

  it("stores a write that was under way", async () => {
    const db = join(scratch(), "hub.db");
    const warden = await open({ db });
    const receipt = warden.report(started);
    await warden.close();
    expect(await receipt).toMatchObject({ stored: 1, repeated: 0 });
    expect(await (await open({ db })).listRuns()).toMatchObject([{ id: "deploy" }]);
  });
});

it("answers to any address, but to no foreign name, when bound to every address", () => {
  const everywhere = hostCheck({ bound: "0.0.0.0", allowed: [] });
  expect([everywhere("192.0.2.7:80", undefined), everywhere("[2001:db8::1]", undefined)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(everywhere("elsewhere.test", undefined)).toMatch(/does not answer/);
  expect(hostCheck({ bound: "127.0.0.1", allowed: [] })("192.0.2.7", undefined)).toMatch(/does not answer/);
});
