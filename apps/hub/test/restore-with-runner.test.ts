import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { makeRelayLink } from "@runwarden/relay";
import { makeMemorySpool, serveAgents } from "@runwarden/runner-core";
import { backup } from "@runwarden/store/sqlite";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Logger from "effect/Logger";
import * as Stream from "effect/Stream";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "../../../packages/runner-core/test/stage.ts";
import { taskEngine } from "../src/engines/task-engine.ts";
import { cardWhen, ended, open, scratch, until } from "./fixture.ts";

it("learns from a runner how the work in a restored backup really ended, and runs none of it again", async () => {
  const [db, copy] = [join(scratch(), "hub.db"), join(scratch(), "copy.db")];
  let warden = await open({ db, listen: { port: 0 } });
  const firstUrl = warden.url;
  const { token } = await warden.createToken({ kind: "runner", name: "box" });
  await warden.putAgent({ agent: "coder", engine: "function", runner: "box" });
  const calls = [];
  const backedUp = Promise.withResolvers();
  const coder = async (text) => {
    calls.push(text);
    await backedUp.promise;
    if (text === "fails") throw new Error("tests fail");
    return `did ${text}`;
  };
  const runner = serveAgents({
    name: "box",
    version: "1.0.0",
    link: { dial: Effect.suspend(() => makeRelayLink({ hubs: [warden.url ?? firstUrl], token }).dial) },
    spool: makeMemorySpool(),
    agents: Stream.make(new Map([["coder", taskEngine(coder, false, { closing: new AbortController().signal })]])),
    randomId: randomUUID,
    sha256,
  });
  const fiber = Effect.runFork(Effect.provide(runner, Logger.layer([])));
  onTestFinished(() => Effect.runPromise(Fiber.interrupt(fiber)));
  await until(warden, async () => (await warden.status()).agents[0].connectivity.canWork);

  const delegate = async (text) => (await warden.delegate({ agent: "coder", text })).run;
  const runs = [await delegate("running"), await delegate("queued"), await delegate("fails")];
  const { id: message } = await warden.send({ to: "coder", text: "a note" });
  await cardWhen(warden, runs[0], (card) => card.health === "working");
  await Effect.runPromise(backup(db, copy));
  backedUp.resolve();
  const consumed = () => until(warden, async () => (await warden.getMessage({ message })).state === "consumed");
  await consumed();
  await Promise.all(runs.map((run) => ended(warden, run)));
  await ended(warden, (await warden.getMessage({ message })).run);
  await warden.close();

  warden = await open({ db: copy, listen: { port: 0 } });
  // The first run is taken for interrupted until the runner's reports arrive.
  const endings = runs.map((run) => cardWhen(warden, run, ({ status }) => /completed|failed/.test(status)));
  expect(await Promise.all(endings)).toMatchObject([
    { status: "completed", outcome: expect.stringContaining("did running") },
    { status: "completed", outcome: expect.stringContaining("did queued") },
    { status: "failed", outcome: expect.stringContaining("tests fail") },
  ]);
  await consumed();
  expect(await ended(warden, await delegate("new"))).toMatchObject({ status: "completed" });
  expect(calls).toEqual(["running", "queued", "fails", "a note", "new"]);
});
