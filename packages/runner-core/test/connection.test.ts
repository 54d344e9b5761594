import { limits } from "@runwarden/protocol";
import { expect, it } from "vitest";
import { logged } from "../src/spool/thin.ts";
import { scriptedEngine, sha256, stage, turnEnded, working } from "./stage.ts";

it("offers each agent with the hash of the token that its engine is given", async () => {
  const s = await working();
  const { tools } = s.engine.opens[0];
  expect(tools.url).toBe("http://hub.test/mcp");
  expect(s.of("hello")[0].offers).toEqual([
    {
      agent: "dev",
      engine: "scripted",
      engineState: "ready",
      hasSession: false,
      input: "turns",
      tokenHash: sha256(tools.token),
    },
  ]);
  expect(s.offers()[0].hasSession).toBe(true);
});

it("sends offers again only when they change, and a failed look changes nothing", async () => {
  let look = async () => ({ engineState: "ready" });
  const s = await stage({ engine: scriptedEngine({ readiness: () => look() }) });
  await s.advance(5_000);
  look = () => Promise.reject(new Error("EIO"));
  await s.advance(5_000);
  expect(s.of("offers")).toEqual([]);
  look = async () => ({ engineState: "missing", folderMissing: "/work" });
  await s.advance(5_000);
  expect(s.of("offers")).toMatchObject([{ offers: [{ engineState: "missing", folderMissing: "/work" }] }]);
});

it("leaves out an agent whose name the hub could not decode, and offers the rest", async () => {
  const s = await stage();
  await s.setAgents({ "no spaces": scriptedEngine(), ops: scriptedEngine() });
  expect(s.offers().map(({ agent }) => agent)).toEqual(["ops"]);
});

it("lets a run finish on its old engine when the agent's settings change", async () => {
  const s = await working();
  const next = scriptedEngine();
  await s.setAgents({ dev: next });
  expect(s.engine.calls).toEqual([]);
  await s.engine.emit(turnEnded());
  expect(s.facts().status).toBe("completed");
  expect(s.engine.calls).toEqual(["close 2000"]);
  expect((await s.start("r2")).outcome).toBe("done");
  expect(next.sent).toHaveLength(1);
});

it("answers pings, and dials again when the hub goes silent", async () => {
  const s = await stage({ hub: { silenceLimitMs: 90_000 } });
  await s.advance(60_000);
  await s.push({ type: "ping", ping: 7, now: s.now() });
  expect(s.of("pong")).toEqual([{ type: "pong", ping: 7 }]);
  await s.advance(89_000);
  expect(s.of("hello")).toHaveLength(1);
  await s.advance(1_200);
  expect(s.of("hello")).toHaveLength(2);
});

it("backs off from about 100 ms, with jitter, and never gives up", async () => {
  const s = await stage({ hub: { up: false } });
  await s.advance(300_000);
  const pauses = s.hub.dials.slice(1).map((at, index) => at - s.hub.dials[index]);
  expect(pauses[0]).toBeGreaterThanOrEqual(50);
  expect(pauses[0]).toBeLessThanOrEqual(100);
  expect(Math.max(...pauses)).toBeLessThanOrEqual(5_000);
  expect(Math.min(...pauses.slice(6))).toBeGreaterThanOrEqual(2_500);
  expect(new Set(pauses.slice(6)).size).toBeGreaterThan(10);
  s.hub.up = true;
  await s.advance(5_000);
  expect(s.of("hello")).toHaveLength(1);
});

it("forces only until it is first welcomed", async () => {
  const s = await stage({ force: true, hub: { refuse: { reason: "try-again", message: "busy" } } });
  s.hub.refuse = undefined;
  await s.advance(100);
  await s.hangUp();
  await s.advance(200);
  expect(s.of("hello").map(({ force, resumed }) => [force, resumed])).toEqual([
    [true, false],
    [true, false],
    [false, true],
  ]);
});

it.each(["name-taken", "superseded"])("stops its engines and fails with the hub's words when %s", async (reason) => {
  const s = await working();
  await s.push({ type: "refused", reason, message: "use --force" });
  expect(await s.failure()).toMatchObject({ _tag: "RunnerStopped", reason, message: "use --force" });
  expect(s.engine.calls).toEqual(["close 2000"]);
  await s.boot();
  expect(s.facts()).toMatchObject({ status: "interrupted", outcome: "The runner was stopped during this run." });
});

it("reports the true outcome and time of a run that ended while the link was cut", async () => {
  const s = await working({ hub: { ahead: 8 * 3_600_000 } });
  s.hub.up = false;
  await s.hangUp();
  await s.advance(20_000);
  await s.engine.emit(turnEnded("failed", { outcome: "tests fail" }));
  await s.advance(60_000);
  s.hub.up = true;
  await s.advance(5_000);
  expect(s.of("hello").at(-1).runs).toEqual(["r1"]);
  expect(s.facts()).toMatchObject({ status: "failed", outcome: "tests fail", endedAt: 8 * 3_600_000 + 20_000 });
});

it("keeps one frame in flight, and repeats nothing whose acknowledgement was lost", async () => {
  const s = await working();
  s.hub.acks = false;
  const before = s.of("reports").length;
  await s.engine.emit({ type: "activity", fingerprint: "a" });
  await s.engine.emit({ type: "activity", fingerprint: "b" });
  expect(s.of("reports")).toHaveLength(before + 1);
  s.hub.acks = true;
  await s.hangUp();
  await s.advance(100);
  expect(s.events().flatMap(({ fingerprint }) => fingerprint ?? [])).toEqual(["a", "b"]);
  expect(s.hub.stored.filter(({ type }) => type.startsWith("out of order"))).toEqual([]);
});

it("replays a long backlog in frames that the hub will take", async () => {
  const s = await working();
  const text = "語".repeat(5_000);
  await s.engine.emit(...Array.from({ length: 450 }, (_, n) => ({ type: "question", id: `${n}${text}`, text })));
  expect(s.events().filter(({ type }) => type === "parked")).toHaveLength(450);
  for (const frame of s.of("reports")) expect(Buffer.byteLength(JSON.stringify(frame))).toBeLessThan(limits.frameBytes);
});

it("keeps the spool small through a long outage with a chatty engine, and loses no fact", async () => {
  const s = await working();
  await s.engine.emit({ type: "operation_started", id: "early", name: "Bash" });
  s.hub.up = false;
  await s.hangUp();
  await s.engine.emit(
    { type: "operation_started", id: "long", name: "Bash" },
    { type: "operation_ended", id: "early", name: "Bash" },
  );
  for (let minute = 0; minute < 20; minute++) {
    const chatter = Array.from({ length: 100 }, (_, n) => [
      { type: "operation_started", id: `${minute}-${n}`, name: "Read" },
      { type: "operation_ended", id: `${minute}-${n}`, name: "Read" },
      { type: "activity", fingerprint: "same" },
      { type: "said", text: `minute ${minute}` },
      { type: "usage", tokens: 1, cost: 0.5 },
    ]);
    await s.engine.emit(...chatter.flat());
    await s.advance(60_000);
  }
  expect([...s.disk.read()].length).toBeLessThan(6 * logged + 300);
  s.hub.up = true;
  await s.advance(5_000);
  expect(s.facts().operations.map(({ id }) => id)).toEqual(["long"]);
  expect(s.facts().repeats).toBeGreaterThanOrEqual(10);
  expect(s.facts().lastAliveAt).toBeGreaterThanOrEqual(20 * 60_000);
  expect(s.reports("usage").reduce((sum, { tokens, cost }) => sum + tokens + cost, 0)).toBe(3_000);
  expect(s.reports("progress").at(-1).text).toBe("minute 19");
});

it("reports a sleep before anything that follows it", async () => {
  const s = await working();
  const before = s.hub.stored.length;
  s.sleep(3_600_000);
  await s.engine.emit({ type: "activity" });
  await s.advance(30_000);
  expect(s.hub.stored.slice(before)).toMatchObject([
    { type: "slept", run: "r1", forMs: 3_600_000 },
    { event: { type: "activity" } },
    { event: { type: "heartbeat" } },
  ]);
});
