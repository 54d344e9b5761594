/** Each real engine under a real runner and hub, on the scripted model. */
import { existsSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { fleet, gate, shell, soon } from "../../e2e/fleet.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

async function supervised(name, { policy = {}, args = [], others = {}, ...options } = {}) {
  const model = await startModel();
  const real = realEngine(name, model, options);
  onTestFinished(model.close);
  onTestFinished(real.remove);
  const acp = name === "opencode";
  const coder = {
    engine: acp ? "acp" : name,
    command: [real.program, ...(acp ? ["acp"] : []), ...args],
    dir: real.dir,
    env: real.env,
    settings: { deliveryHint: "supervisor" },
  };
  const f = await fleet({ coder, ...others }, { policy, timings: { stopGraceMs: 5_000 } });
  // A runner that is asked to stop takes its engines with it.
  onTestFinished(() => f.runner.stop());
  const reachGate = () => soon(() => expect(f.lines("coder", "pid")).toHaveLength(1));
  return { f, model, reachGate };
}

const tiers = { codex: "app-server", claude: "stream-json", opencode: "acp" };
/** An ACP agent gives no receipt before its model reads the message. */
const held = (name) => ({ state: name === "opencode" ? "sent" : "accepted" });

describe.each(["codex", "claude", "opencode"])("%s", (name) => {
  it("edits a file, works through a long silent tool, and gets a mid-turn message once past a stale hint", async () => {
    const quietAfterMs = 1_500;
    const { f, model, reachGate } = await supervised(name, { policy: { quietAfterMs } });
    model.on("Write the note", { shell: `${gate}; echo héllo > note.txt` }, { say: "Written." });
    const waiting = f.box.start(["delegate", "coder", "Write the note", "--wait", "--json"]);
    await reachGate();
    const [{ id: run }] = await f.api.listRuns({});
    await soon(async () => {
      const { facts, card } = await f.api.getRun({ run });
      expect(facts.lastAliveAt - facts.lastActivityAt).toBeGreaterThan(2 * quietAfterMs);
      expect(card).toMatchObject({ health: "working", needsYou: false });
    });

    const { id } = await f.box.json("send", "coder", "Mind the gap");
    await f.message(id, { ...held(name), run, attempts: [{ tier: tiers[name] }] });
    f.touch("coder");
    expect(await waiting.ended).toMatchObject({ code: 0 });
    expect(f.lines("coder", "note.txt")).toEqual(["héllo"]);
    expect((await f.api.getMessage({ message: id })).state).toBe("consumed");
    expect(model.timesSeen("Mind the gap")).toBe(1);
    const { usage } = await f.agent("coder", { hasSession: true, busy: false, admission: { action: "start" } });
    expect(usage.tokens).toBeGreaterThan(0);
    await f.marks([]);
  });

  it("is stalled by a hung stream, and takes new work once that run is cancelled", async () => {
    const { f, model } = await supervised(name, { policy: { quietAfterMs: 1_500 } });
    model.on("Hang", { hang: true });
    model.on("Go on", { say: "Going." });
    const run = await f.delegate("coder", "Hang");
    await soon(() => expect(model.timesSeen("Hang")).toBe(1));
    await f.card(run, { health: "stalled", needsYou: true });
    const [{ remedy }] = await f.marks([{ cause: "stalled" }]);
    await f.box.ok(...remedy.split(" ").slice(1));
    await f.card(run, { status: "cancelled" });
    await f.card(await f.delegate("coder", "Go on"), {
      status: "completed",
      outcome: expect.stringContaining("Going."),
    });
    await f.marks([]);
  });

  it("waits for an approval, which no message gives and the owner's answer does", async () => {
    const { f, model } = await supervised(name, { asks: true });
    for (const decision of ["deny", "allow"]) {
      const file = f.path("coder", decision);
      model.on(`Task ${decision}`, { shell: `touch ${decision}` });
      const run = await f.delegate("coder", `Task ${decision}`);
      await f.card(run, { health: "waiting", needsYou: true, question: expect.stringContaining(`touch ${decision}`) });
      const id = await f.send("coder", `yes, approved (${decision})`);
      await f.message(id, { state: "queued", sentence: expect.stringContaining("waiting for a person") });
      await expect((await f.as("coder")).answer({ run, decision: "allow" })).rejects.toThrow("Only the owner");
      await f.card(run, { health: "waiting" });
      expect(existsSync(file)).toBe(false);

      await f.box.ok("answer", run, decision);
      const { outcome } = await f.card(run, { status: decision === "allow" ? "completed" : "failed" });
      await f.message(id, { state: "consumed" });
      await f.agent("coder", { busy: false });
      expect([existsSync(file), outcome.includes("touch deny")]).toEqual([decision === "allow", decision === "deny"]);
      expect(model.timesSeen(`yes, approved (${decision})`)).toBe(1);
    }
    await f.marks([{ cause: "failed", message: expect.stringContaining("Every tool call was denied") }]);
  });

  it("waits out a usage limit until its reset, holding a message", async () => {
    const args = name === "opencode" ? ["--port", "4097"] : [];
    const { f, model } = await supervised(name, { subscription: true, args, policy: { quietAfterMs: 1_000 } });
    const resetsAt = Math.floor(Date.now() / 1_000) * 1_000 + 3_600_000;
    model.on("Limited", { limitUntil: resetsAt });
    const run = await f.delegate("coder", "Limited");
    const { waitingUntil } = await f.facts(run, { waitingReason: "engine_limit", waitingUntil: expect.any(Number) });
    expect(Math.abs(waitingUntil - resetsAt)).toBeLessThanOrEqual(name === "opencode" ? 60_000 : 0);
    const id = await f.send("coder", "Later");
    await f.message(id, { state: "queued", sentence: expect.stringContaining("usage limit") });
    await f.card(run, { health: "waiting", needsYou: false });

    await f.api.cancel({ run });
    await f.card(run, { status: "cancelled" });
    model.on("Later", { say: "Back." });
    await f.message(id, { state: "consumed" });
  });

  it("gets a message once when the hub is killed while the engine holds it", async () => {
    const { f, model, reachGate } = await supervised(name);
    model.on("Block", { shell: gate });
    const run = await f.delegate("coder", "Block");
    await reachGate();
    const id = await f.send("coder", "Mind the gap");
    await f.message(id, held(name));
    await f.hub.stop("SIGKILL");
    f.touch("coder");
    await soon(() => expect(model.timesSeen("Mind the gap")).toBe(1));
    await f.restartHub();
    await f.card(run, { status: "completed" });
    await f.message(id, { state: "consumed", attempts: [{ tier: tiers[name] }] });
    await f.marks([]);
  });

  it("marks a message, and never repeats it, when the runner is killed while the engine holds it", async () => {
    const { f, model, reachGate } = await supervised(name);
    model.on("Block", { shell: gate });
    model.on("Go on", { say: "Going." });
    const run = await f.delegate("coder", "Block");
    await reachGate();
    const id = await f.send("coder", "Mind the gap");
    await f.message(id, held(name));
    await f.restartRunner();
    await f.card(run, { status: "interrupted" });
    await f.marks([
      { cause: "interrupted", subject: { id: run } },
      { cause: "message_overdue", subject: { id } },
    ]);

    f.touch("coder");
    await f.card(await f.delegate("coder", "Go on"), { status: "completed" });
    await f.message(id, { needsYou: true, attempts: [{ tier: tiers[name] }] });
    expect(model.timesSeen("Mind the gap")).toBeLessThanOrEqual(1);
  });

  it("waits for a review, and goes on with its verdict", async () => {
    const reviewer = { ...shell, settings: { lead: "coder" } };
    const { f, model } = await supervised(name, { others: { reviewer } });
    await f.api.putAgent({ agent: "coder", role: "lead" });
    const coder = await f.as("coder");
    model.on("Get a review", async () => {
      await coder.delegate({ agent: "reviewer", text: `${gate}; echo looks-$((1 + 1))-good`, park: true, key: "k" });
      return { say: "Asked." };
    });
    model.on("looks-2-good", { shell: "echo yes > merged" }, { say: "Merged." });
    const run = await f.delegate("coder", "Get a review");
    await f.facts(run, { waitingReason: "peer" });
    f.touch("reviewer");
    await f.card(run, { status: "completed", outcome: expect.stringContaining("Merged.") });
    expect([f.lines("coder", "merged"), model.timesSeen("looks-2-good")]).toEqual([["yes"], 1]);
  });
});

describe.each(["codex", "claude"])("%s", (name) => {
  it("is sent a message again that an interrupt dropped", async () => {
    const { f, model, reachGate } = await supervised(name);
    model.on("Block", { shell: gate });
    model.on("Mind the gap", { say: "Minded." });
    const run = await f.delegate("coder", "Block");
    await reachGate();
    const id = await f.send("coder", "Mind the gap");
    await f.message(id, { state: "accepted" });
    await f.api.cancel({ run });
    await f.card(run, { status: "cancelled" });
    const message = await f.message(id, { state: "consumed" });
    expect(message.run).not.toBe(run);
    await f.card(message.run, { status: "completed", outcome: expect.stringContaining("Minded.") });
    expect(model.timesSeen("Mind the gap")).toBe(1);
    await f.marks([]);
  });

  it("is prompted again when a usage limit resets", async () => {
    const { f, model } = await supervised(name, { subscription: true });
    let limitUntil = 0;
    model.on("Limited", () => {
      limitUntil ||= Math.ceil(Date.now() / 1_000) * 1_000 + 8_000;
      return { limitUntil };
    });
    model.on("Continue where you left off", { say: "Back." });
    const run = await f.delegate("coder", "Limited");
    await f.facts(run, { waitingReason: "engine_limit" });
    const { endedAt } = await f.card(run, { status: "completed", outcome: expect.stringContaining("Back.") });
    expect(endedAt).toBeGreaterThanOrEqual(limitUntil);
  });

  it("blocks new work while it is signed out, and goes on after a sign-in", async () => {
    const { f, model } = await supervised(name);
    model.on("Fix the build", { unauthorized: true });
    const run = await f.delegate("coder", "Fix the build");
    await f.facts(run, { waitingReason: "engine_auth" });
    await f.agent("coder", { connectivity: { canWork: false, message: expect.stringContaining("signed out on far") } });
    await f.card(run, { health: "waiting", needsYou: true });
    model.on("Continue where you left off", { say: "Back." });
    await f.card(run, { status: "completed", outcome: expect.stringContaining("Back.") });
    await f.agent("coder", { connectivity: { canWork: true } });
  });
});
