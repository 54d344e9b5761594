/** What the hub says of an action before it is taken, so that no client has to work it out. */
import { IssueTracker } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { describe, expect, it } from "vitest";
import { hour, startWorld } from "./fixture.ts";

describe("a run's `can`", () => {
  it.each([
    ["turns", true],
    ["objective", false],
  ])("follows a run whose engine takes %s, and agrees with retry", async (input, goesOn) => {
    const world = await startWorld();
    await world.addAgent("dev");
    const runner = await world.connect("box", ["dev"], { offer: { input } });
    const { run } = await world.call("delegate", { agent: "dev", text: "Work" });
    const can = async () => (await world.call("getRun", { run })).can;
    await runner.event(run, { type: "started" });
    expect(await can()).toEqual({ cancel: true, retry: false, continue: false, message: true });
    await runner.event(run, { type: "ended", status: "failed" });
    expect(await can()).toEqual({ cancel: false, retry: true, continue: goesOn, message: true });
    const taken = await world.call("retry", { run, continue: true }).catch(() => undefined);
    expect(taken !== undefined).toBe(goesOn);
  });

  it("offers nothing for an ended run that nobody delegated", async () => {
    const world = await startWorld();
    await world.report("own", { type: "ended", status: "failed" }, { agent: "unregistered" });
    const { can } = await world.call("getRun", { run: "own" });
    expect(can).toEqual({ cancel: false, retry: false, continue: false, message: false });
  });
});

describe("a message's view", () => {
  it("says that one which was never written cannot have arrived, and offers no retry once its agent is gone", async () => {
    const world = await startWorld();
    await world.addAgent("dev");
    const { id: message, ...fresh } = await world.call("send", { to: "dev", text: "Hello" });
    expect(fresh).toMatchObject({ byOwner: true, canRetry: false, canDrop: true, mayHaveArrived: false });
    const dropped = await world.call("dropMessage", { message });
    expect(dropped).toMatchObject({ canRetry: true, canDrop: false, mayHaveArrived: false });
    await world.call("removeAgent", { agent: "dev" });
    expect(await world.call("getMessage", { message })).toMatchObject({ canRetry: false });
  });

  it("says that a written one may have arrived, also after it is dropped", async () => {
    const world = await startWorld({ timings: { pingEveryMs: 48 * hour } });
    await world.addAgent("dev");
    await world.connect("box", ["dev"]);
    const { id: message } = await world.call("send", { to: "dev", text: "Hello" });
    expect(await world.call("getMessage", { message })).toMatchObject({ state: "accepted", mayHaveArrived: true });
    expect(await world.call("dropMessage", { message })).toMatchObject({ state: "failed", mayHaveArrived: true });
  });
});

it("previews a consent without giving it, and refuses one that would publish a filing that was not read", async () => {
  const filed = [];
  const ports = Layer.mock(IssueTracker, {
    findIssue: () => Effect.undefined,
    createIssue: (repository) => Effect.succeed({ number: filed.push(repository), url: "https://x.test", dropped: [] }),
  });
  const world = await startWorld({ ports });
  await world.call("putAgent", { agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
  const file = (title) =>
    world.call("callTool", { agent: "lead", tool: "github_create_issue", input: { title, body: "." } });
  const consent = (more) =>
    world.call("setConsent", { agent: "lead", connector: "github", repository: "acme/app", ...more });
  const preview = async () => (await consent({ preview: true })).released.map(({ id }) => id);

  await file("Read");
  const only = await preview();
  expect(only).toHaveLength(1);
  await file("Unread");
  await expect(consent({ only })).rejects.toThrow("would also publish “Unread”");
  expect((await world.call("toolVerdicts", { agent: "lead" })).consents).toEqual([]);
  expect(filed).toEqual([]);

  expect((await consent({ only: await preview() })).released).toHaveLength(2);
  await expect.poll(() => filed.length).toBe(2);
});
