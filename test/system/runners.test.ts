import { once } from "node:events";
import { makeClient } from "@runwarden/client";
import { limits } from "@runwarden/protocol";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { machine } from "../e2e/fixture.ts";
import { configure, fleet, gate, shell, soon, standIn } from "../e2e/fleet.ts";

const attached = { connectivity: { state: "attached", canWork: true } };
const completed = (words) => ({ status: "completed", outcome: expect.stringContaining(words) });
const clockOffBy = (ms) => ({
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(`const now = Date.now; Date.now = () => now() + ${ms};`)}`,
});

describe("a runner on another machine", { timeout: 180_000 }, () => {
  it("is ready with no session, and once stopped is brought back by pasting the remedy", async () => {
    const f = await fleet({ coder: shell });
    expect(await f.box.json("status")).toMatchObject({
      agents: [{ ...attached, hasSession: false, busy: false, admission: { action: "start" } }],
    });
    await f.card(await f.delegate("coder", "echo first"), completed("first"));

    await f.runner.stop();
    const { connectivity } = await f.agent("coder", { connectivity: { canWork: false, node: "far" } });
    const [status, refusal] = await Promise.all([f.box.ok("status"), f.box.cli(["delegate", "coder", "true"])]);
    expect(refusal.code).toBe(1);
    for (const text of [status, refusal.stderr]) {
      expect(text).toContain("on far");
      expect(text).toContain(connectivity.remedy);
    }
    // The hub's own address means nothing on the other machine.
    expect(connectivity.remedy).toContain(f.link.url);
    await f.far.start(connectivity.remedy.split(" ").slice(1)).says(/is connected/);
    await f.card(await f.delegate("coder", "echo second"), completed("second"));
  });

  it("reads as offline while it is frozen, its runs as unknown, and wakes up working", async () => {
    const policy = { quietAfterMs: 2_500 };
    const f = await fleet({ coder: shell, streamer: standIn }, { policy, timings: { pingEveryMs: 400 } });
    const [script, turn] = [await f.delegate("coder", `${gate}; echo woke`), await f.delegate("streamer", "end:go")];
    for (const run of [script, turn]) await f.facts(run, { status: "running" });
    f.runner.signal("SIGSTOP");
    await f.agent("coder", { connectivity: { state: "runner-offline", canWork: false } });
    await f.facts(script, { status: "running", probe: "offline" });
    await f.card(script, { health: "unknown", needsYou: false });
    // It has been quiet for longer than a stall takes.
    await f.card(turn, { health: "unknown", needsYou: true });

    f.runner.signal("SIGCONT");
    await f.card(script, { health: "working" });
    await f.facts(turn, { gaps: [expect.anything()] });
    await f.card(turn, { health: "working" });
    for (const agent of ["coder", "streamer"]) f.touch(agent);
    await f.card(script, completed("woke"));
    await f.card(turn, completed("end:go"));
  });

  it.each([8, -8])("reports what ended behind a cut link, and when, with its clock %i h off", async (hours) => {
    const f = await fleet({ coder: shell }, { env: clockOffBy(hours * 3_600_000) });
    const began = Date.now();
    const run = await f.delegate("coder", `${gate}; echo broke; exit 3`);
    await f.card(run, { health: "working", startedAt: expect.toSatisfy((at) => at >= began && at <= Date.now()) });
    await f.agent("coder", { hasSession: true });
    const pid = await f.pid("coder");
    f.link.cut();
    await f.card(run, { status: "running", health: "unknown" });
    f.touch("coder");
    await soon(() => expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH"));

    f.link.mend();
    const card = await f.card(run, { status: "failed", outcome: expect.stringMatching(/code 3.*broke/s) });
    expect(card.endedAt).toSatisfy((at) => at > began && at <= Date.now());
    const { connectivity } = await f.agent("coder", attached);
    expect(connectivity.lastSeenAt).toSatisfy((at) => at > began && at <= Date.now());
    await f.marks([{ cause: "failed", subject: { id: run } }]);
  });

  it("is not evicted when its old connection closes late", async () => {
    const f = await fleet({ coder: shell });
    const run = await f.delegate("coder", `${gate}; echo through`);
    await f.card(run, { health: "working" });
    const close = f.link.silence();
    close("runner");
    await f.runner.says(/is connected.*is connected/s);
    close("hub");

    f.touch("coder");
    await f.card(run, completed("through"));
    await f.card(await f.delegate("coder", "echo next"), completed("next"));
    expect((await f.api.getRunLog({ run })).events.filter(({ type }) => type === "probe")).toEqual([]);
    expect(f.runner.output.stdout.match(/is connected/g)).toHaveLength(2);
  });

  it("finds a half-open link dead however often status is read, and dials again", async () => {
    const f = await fleet({ coder: shell }, { timings: { pingEveryMs: 300 } });
    f.link.silence();
    f.link.refuse();
    await f.agent("coder", { connectivity: { state: "runner-offline" } });
    await f.runner.says(/the hub was silent/, "stderr");
    f.link.mend();
    await f.agent("coder", attached);
  });

  it("refuses a second runner of its name, and stops for good when that one is forced", async () => {
    const f = await fleet({ coder: shell });
    const run = await f.delegate("coder", gate);
    await f.card(run, { health: "working" });
    const pid = await f.pid("coder");
    const queued = await f.delegate("coder", "echo on the spare");
    const spare = machine();
    configure(spare, { coder: shell });
    const args = ["runner", "--hub", f.hub.url, "--name", "far"];
    const refusal = await spare.cli(args, { env: { RUNWARDEN_TOKEN: f.token } });
    expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
    await f.card(run, { health: "working" });

    const winner = await spare.runner(f.hub, { name: "far", token: f.token, args: ["--force"] });
    expect(await f.runner.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("taken over") });
    expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
    await f.card(run, { status: "interrupted" });
    await f.card(queued, completed("on the spare"));

    // Its --force is spent: cut off and replaced, it does not take the name back.
    winner.signal("SIGSTOP");
    await f.far.runner(f.link, { name: "far", token: f.token, args: ["--force"] });
    winner.signal("SIGCONT");
    expect((await winner.ended).code).toBe(1);
    await f.agent("coder", attached);
  });

  it("is untouched by another runner's reports and bad frames, and cut off once its token is revoked", async () => {
    const f = await fleet({ coder: shell });
    const run = await f.delegate("coder", `${gate}; echo true ending`);
    await f.card(run, { health: "working" });
    const { token } = await f.api.createToken({ kind: "runner", name: "other" });
    const dial = async () => {
      const socket = new WebSocket(`${f.hub.url}/v1/relay`, { headers: { authorization: `Bearer ${token}` } });
      onTestFinished(() => socket.terminate());
      await once(
        socket.on("error", () => {}),
        "open",
      );
      return socket;
    };

    const socket = await dial();
    const frames = [];
    socket.on("message", (data) => frames.push(JSON.parse(data)));
    const ids = { name: "other", version: "1", instance: "i", spool: "s" };
    const offers = [{ agent: "coder", engine: "command", engineState: "ready", hasSession: false, input: "objective" }];
    socket.send(JSON.stringify({ type: "hello", protocol: 1, ...ids, resumed: false, force: false, offers, runs: [] }));
    const event = { type: "ended", status: "failed" };
    const reports = [
      { type: "event", run, event },
      { type: "usage", agent: "coder", tokens: 5, cost: 5 },
      { type: "opened", run: "stray", agent: "coder", title: "stray" },
    ].map((report, index) => ({ seq: index + 1, ageMs: 0, report }));
    socket.send(JSON.stringify({ type: "reports", reports }));
    await soon(() => expect(frames).toContainEqual({ type: "ack", seq: 3 }));
    const overHttp = makeClient({ url: f.hub.url, token }).report({ events: [{ run, source: "s", seq: 1, event }] });
    await expect(overHttp).rejects.toMatchObject({ code: "forbidden" });
    for (const frame of ["{", '{"type":"pong"}', "x".repeat(limits.frameBytes + 1)]) {
      const bad = await dial();
      bad.send(frame);
      await new Promise((closed) => bad.once("close", closed));
    }
    expect(await f.api.status({})).toMatchObject({
      agents: [{ connectivity: { canWork: true, node: "far" }, usage: { tokens: 0 } }],
      runs: [{ id: run, health: "working" }],
    });
    expect(f.runner.output.stdout.match(/is connected/g)).toHaveLength(1);

    await f.box.ok("token", "revoke", f.tokenId);
    await f.agent("coder", { connectivity: { canWork: false } });
    await f.runner.says(/revoked/, "stderr");
    await f.card(run, { health: "unknown" });
  });
});
