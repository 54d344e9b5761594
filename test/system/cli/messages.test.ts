import { describe, expect, it } from "vitest";
import { bin } from "../../e2e/fixture.ts";
import { fleet, gate, shell, soon, standIn } from "../../e2e/fleet.ts";
import { makeRig } from "../terminal/rig.ts";

const texts = (f, agent, file) => f.lines(agent, file).map((line) => JSON.parse(line));
const stale = { ...standIn, settings: { deliveryHint: "supervisor" } };

/** One message at each step of a delivery, behind a link that has gone silent. */
async function atEachStep() {
  const f = await fleet({ early: standIn, written: standIn, accepted: standIn, consumed: standIn });
  const messages = {};
  const send = async (step, agent, text) => {
    messages[step] = { agent, text, id: await f.send(agent, text) };
    return messages[step].id;
  };
  await send("written", "written", "accept:go");
  for (const step of ["accepted", "consumed"])
    await f.message(await send(step, step, "consume:go"), { state: "accepted" });
  await soon(() => expect(texts(f, "written", "written")).toHaveLength(1));
  f.link.silence();
  f.touch("consumed");
  await soon(() => expect(texts(f, "consumed", "consumed")).toHaveLength(1));
  const attempted = await send("attempted", "early", "first");
  await soon(() => expect(f.link.lost()).toContain(attempted));
  await send("stored", "early", "second");
  return { f, messages };
}

const writtenOnce = (f, messages) => {
  for (const { agent, text } of Object.values(messages)) {
    expect(texts(f, agent, "written").filter((written) => written === text)).toEqual([text]);
  }
  expect(texts(f, "early", "consumed")).toEqual(["first", "second"]);
};

describe("a message", { timeout: 180_000 }, () => {
  it("is consumed once, at whichever step the hub is killed", async () => {
    const { f, messages } = await atEachStep();
    await f.restartHub();
    f.link.cut();
    f.link.mend();
    await f.message(messages.stored.id, { state: "consumed" });
    for (const agent of ["written", "accepted"]) f.touch(agent);
    for (const { id, agent } of Object.values(messages)) {
      await f.message(id, { state: "consumed" });
      await f.agent(agent, { busy: false });
    }
    writtenOnce(f, messages);
    await f.marks([]);
  });

  it("is consumed once or marked, at whichever step the runner is killed, and only a person repeats it", async () => {
    const { f, messages } = await atEachStep();
    await f.runner.stop("SIGKILL");
    f.link.cut();
    f.link.mend();
    await f.restartRunner();
    for (const step of ["stored", "attempted"]) await f.message(messages[step].id, { state: "consumed" });
    for (const step of ["written", "accepted"]) await f.message(messages[step].id, { needsYou: true });
    // The runner may have died before it read the engine's receipt.
    await f.message(messages.consumed.id, { sentence: expect.stringMatching(/^Delivered|could not be established/) });
    for (const { agent } of Object.values(messages)) await f.agent(agent, { busy: false });
    writtenOnce(f, messages);

    const { marks } = await f.api.status({});
    const markOf = (step) => marks.find(({ subject }) => subject.id === messages[step].id);
    f.touch("accepted");
    const retried = await f.box.cli(markOf("accepted").remedy.split(" ").slice(1));
    expect(retried).toMatchObject({ code: 0, stderr: expect.stringContaining("would then get this message twice") });
    await f.message(messages.accepted.id, { state: "consumed" });
    expect(texts(f, "accepted", "consumed")).toEqual(["consume:go"]);
    expect(markOf("written")).toMatchObject({ cause: "message_overdue" });
    await f.box.ok("messages", "drop", messages.written.id);
    const settled = [messages.written.id, messages.accepted.id];
    expect((await f.api.status({})).marks.filter(({ subject }) => settled.includes(subject.id))).toEqual([]);
  });

  it("that may have arrived is sent again from a terminal only after a yes", async () => {
    const f = await fleet({ coder: standIn });
    const id = await f.send("coder", "consume:go");
    await f.message(id, { state: "accepted" });
    await f.runner.stop("SIGKILL");
    await f.restartRunner();
    await f.message(id, { needsYou: true });
    f.touch("coder");

    const rig = makeRig();
    const retryAndAnswer = async (answer) => {
      const command = [process.execPath, bin, "messages", "retry", id];
      const pane = rig.start([
        `RUNWARDEN_HOME=${f.box.home}`,
        "sh",
        "-c",
        '"$@"; echo "exit $?"; cat',
        "sh",
        ...command,
      ]);
      await rig.shows(pane, /message twice\.\s+Send it again\? \[y\/N\]/);
      rig.type(pane, `${answer}\r`);
      return pane;
    };
    await rig.shows(await retryAndAnswer(""), /It was not sent again\.\s+exit 1/);
    await f.message(id, { needsYou: true });
    await rig.shows(await retryAndAnswer("y"), "exit 0");
    await f.message(id, { state: "consumed" });
    expect(texts(f, "coder", "written")).toEqual(["consume:go", "consume:go"]);
  });

  it("goes past a stale hint, in order and once for each key, but never past --via", async () => {
    const f = await fleet({ coder: stale });
    const sent = await f.box.json("send", "coder", "one", "--key", "k", "--wait");
    expect(sent.state).toBe("consumed");
    expect(await f.send("coder", "one", { key: "k" })).toBe(sent.id);
    await f.api.putAgent({ agent: "coder", deliveryHint: "tmux" });
    const later = ["two", "three", "four", "five", "six"];
    const ids = [];
    for (const text of later) ids.push(await f.send("coder", text));
    await f.message(ids[0], { attempts: [{ tier: "tmux", result: "skipped" }, { tier: "app-server" }] });
    for (const id of ids) await f.message(id, { state: "consumed" });

    const strict = await f.box.cli(["send", "coder", "seven", "--via", "supervisor", "--wait", "--json"]);
    expect(strict.code).toBe(5);
    expect(JSON.parse(strict.stdout)).toMatchObject({
      state: "failed",
      sentence: expect.stringContaining("supervisor is not available"),
      attempts: [{ tier: "supervisor", result: "skipped" }],
    });
    await f.marks([{ cause: "message_failed" }]);
    await f.agent("coder", { admission: { action: "start" } });
    expect(texts(f, "coder", "written")).toEqual(["one", ...later]);
  });

  it("wakes a worker that waits for a review, and raises a mark while no tier reaches the worker", async () => {
    const reviewer = { ...shell, settings: { lead: "worker" } };
    const f = await fleet({ worker: stale, reviewer }, { delivery: { queuedOverdueMs: 500 } });
    await f.api.putAgent({ agent: "worker", role: "lead" });
    const worker = await f.as("worker");
    const waitFor = async (name) => {
      const run = await f.delegate("worker", `end:${name}`);
      await f.card(run, { health: "working" });
      await worker.delegate({ agent: "reviewer", text: `${gate}; echo ${name} approved`, park: true });
      f.touch("worker", name);
      await f.facts(run, { status: "running", waitingReason: "peer" });
      await f.card(run, { health: "waiting", needsYou: false });
      return run;
    };
    const first = await waitFor("first");
    f.touch("reviewer");
    await f.card(first, { status: "completed", outcome: expect.stringContaining("first approved") });

    f.remove("reviewer", "go");
    const second = await waitFor("second");
    f.configure({ worker: { engine: "codex", command: ["sh", "-c", "echo out of order >&2; exit 1"] }, reviewer });
    await f.agent("worker", { hasSession: false });
    f.touch("reviewer");
    await f.marks([{ cause: "message_overdue", agent: "worker", message: expect.stringContaining("out of order") }]);
    await f.card(second, { status: "running" });

    f.configure({ worker: stale, reviewer });
    await f.card(second, { status: "completed", outcome: expect.stringContaining("second approved") });
    await f.marks([]);
  });

  it("waits for a runner that is away, or expires and raises a mark", async () => {
    const f = await fleet({ coder: standIn });
    f.link.cut();
    await f.agent("coder", { connectivity: { canWork: false } });
    const [brief, patient] = [await f.send("coder", "brief", { expiresInMs: 100 }), await f.send("coder", "patient")];
    await f.message(brief, { state: "expired", sentence: expect.stringContaining("far") });
    await f.marks([{ cause: "message_expired" }]);
    expect(await f.box.ok("messages")).toMatch(new RegExp(`${brief}.*expired.*${patient}.*queued`, "s"));
    f.link.mend();
    await f.message(patient, { state: "consumed" });
    expect(texts(f, "coder", "written")).toEqual(["patient"]);
  });
});
