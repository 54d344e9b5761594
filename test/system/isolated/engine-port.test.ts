import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { engineUnderTest } from "../engines/engine-session.ts";
import { tokensPerReply } from "../engines/model-apis.ts";
import { startToolServer } from "../engines/tool-server.ts";

const patiently = { timeout: 60_000 };
const tokensIn = (session) => session.all("usage").reduce((sum, { tokens }) => sum + tokens, 0);
/** Runs until the test creates the file `go`. */
const gate = "echo > started; until [ -e go ]; do sleep 0.05; done";
const reachGate = (dir) => vi.waitUntil(() => existsSync(join(dir, "started")), patiently);
const inAnHour = () => Math.floor(Date.now() / 1000) * 1000 + 3_600_000;

describe.each(["codex", "claude", "opencode"])("%s", (name) => {
  it("edits a file, gives a message sent mid-turn to the model once, and resumes in a new process", async () => {
    const { model, dir, open } = await engineUnderTest(name);
    model.on("Write the note", { shell: `${gate}; echo héllo > note.txt` }, { say: "Written." });
    const first = await open();
    expect(await first.look()).toBe("idle");
    await first.send("task", "Write the note");
    await reachGate(dir);
    await first.send("aside", "Mind the gap");
    if (name !== "opencode") await first.next("receipt", ({ message }) => message === "aside");
    expect(await first.look()).toBe("working");
    expect(first.receipts("aside")).not.toContain("consumed");
    writeFileSync(join(dir, "go"), "");

    expect(await first.next("turn_ended")).toEqual({
      type: "turn_ended",
      ending: { status: "completed", outcome: name === "opencode" ? expect.any(String) : "Written." },
      deniedTools: [],
      stillRunning: [],
    });
    expect(readFileSync(join(dir, "note.txt"), "utf8")).toBe("héllo\n");
    expect([first.receipts("task").at(-1), first.receipts("aside").at(-1)]).toEqual(["consumed", "consumed"]);
    expect(model.timesSeen("Mind the gap")).toBe(1);
    expect(first.all("said")).toContainEqual({ type: "said", text: "Written." });
    expect(first.all("operation_ended")).toHaveLength(1);
    // opencode reports only a turn's last reply.
    expect(tokensIn(first)).toBe(tokensPerReply * (name === "opencode" ? 1 : 2));
    expect(await first.look()).toBe("idle");

    await first.close(5_000);
    expect(first.events.at(-1).type).toBe("closed");
    expect(await first.look()).toBe("absent");
    expect(await first.send("late", "Too late")).toMatchObject({ result: "refused" });

    const second = await open({ resume: first.all("resumable").at(-1).token });
    model.on("Recall", (conversation) => ({ say: `${conversation.filter(({ text }) => text === "Written.").length}` }));
    expect((await second.turn("Recall")).ending).toEqual({ status: "completed", outcome: "1" });
    expect(model.timesSeen("Mind the gap")).toBe(1);
    expect(tokensIn(second)).toBe(tokensPerReply);
  });

  it("asks for approval, takes no message as one, and obeys the answer", async () => {
    const { model, dir, open } = await engineUnderTest(name, { asks: true });
    model.on("First", { shell: "touch denied.txt" });
    model.on("Second", { shell: "touch allowed.txt" });
    model.on("Third", { shell: "touch interrupted.txt" });
    const session = await open();

    await session.send("first", "First");
    const question = await session.next("question");
    expect(question.text).toContain("touch denied.txt");
    await session.send("yes", "yes, approved");
    if (name !== "opencode") await session.next("receipt", ({ message }) => message === "yes");
    expect(await session.answer(question.id, "deny")).toBe(true);
    expect((await session.next("turn_ended")).deniedTools).toEqual([expect.stringContaining("touch denied.txt")]);
    expect(await session.answer(question.id, "allow")).toBe(false);

    await session.send("second", "Second");
    expect(await session.answer((await session.next("question")).id, "allow")).toBe(true);
    expect(await session.next("turn_ended")).toMatchObject({ ending: { status: "completed" }, deniedTools: [] });

    await session.send("third", "Third");
    await session.next("question");
    await session.interrupt();
    expect(await session.next("turn_ended")).toMatchObject({ ending: { status: "interrupted" }, stillRunning: [] });

    expect(session.all("question_settled").map(({ id }) => id)).toEqual(session.all("question").map(({ id }) => id));
    const made = ["denied", "allowed", "interrupted"].filter((file) => existsSync(join(dir, `${file}.txt`)));
    expect(made).toEqual(["allowed"]);
    expect(model.timesSeen("yes, approved")).toBe(1);
  });

  it("is interrupted, and says truly whether a waiting message was dropped", async () => {
    const { model, dir, open } = await engineUnderTest(name);
    model.on("Block", { shell: gate });
    model.on("Hang", { hang: true });
    model.on("Go on", { say: "Going." });
    const session = await open();
    await session.send("task", "Block");
    await session.next("operation_started");
    await reachGate(dir);
    await session.send("aside", "Mind the gap");
    await session.interrupt();
    const ended = await session.next("turn_ended");
    expect(ended.ending.status).toBe("interrupted");
    expect(ended.stillRunning).toEqual(name === "codex" ? [expect.stringContaining("until")] : []);
    const verdict = session.events
      .slice(0, session.events.indexOf(ended))
      .findLast(({ message }) => message === "aside");
    expect(verdict.state).toBe(name === "opencode" ? "consumed" : "dropped");

    await session.turn("Go on");
    expect(model.timesSeen("Mind the gap")).toBe(verdict.state === "dropped" ? 0 : 1);

    await session.send("hang", "Hang");
    await session.interrupt();
    expect((await session.next("turn_ended")).ending.status).toBe("interrupted");
    await session.turn("Go on again");
    expect(model.timesSeen("Hang")).toBe(session.receipts("hang").at(-1) === "dropped" ? 0 : 1);
  });

  it("tells a sign-in failure from a usage limit and its reset, and counts neither as activity", async () => {
    const args = name === "opencode" ? ["--port", "4096"] : [];
    const { model, open } = await engineUnderTest(name, { subscription: true, args });
    const resetsAt = inAnHour();
    model.on("Signed out", { unauthorized: true });
    model.on("Limited", { limitUntil: resetsAt });
    model.on("Recovered", { say: "Back." });
    const session = await open();

    expect((await session.turn("Signed out")).ending.status).toBe("signed-out");
    await session.send("limited", "Limited");
    if (name === "opencode") {
      expect(Math.abs((await session.next("limit_wait")).resetsAt - resetsAt)).toBeLessThan(60_000);
      await session.interrupt();
    }
    const { ending } = await session.next("turn_ended");
    expect(ending).toMatchObject(name === "opencode" ? { status: "interrupted" } : { status: "usage-limit", resetsAt });
    expect([...session.all("activity"), ...session.all("said")]).toEqual([]);

    expect((await session.turn("Recovered")).ending).toEqual({ status: "completed", outcome: "Back." });
    expect([session.receipts("limited").at(-1), model.timesSeen("Limited")]).toEqual(["consumed", 1]);
  });

  it("calls Runwarden's tools unasked, with the token on no command line, and takes a slash as text", async () => {
    const server = await startToolServer();
    onTestFinished(server.close);
    const { model, open } = await engineUnderTest(name, { asks: true });
    const ping = (who) => ({ mcp: "ping", input: { who } });
    model.on("Ping", ping("a"), ping("a"), ping("b"));
    const session = await open({ tools: server.tools });

    expect((await session.turn("Ping")).ending.status).toBe("completed");
    expect([model.timesSeen("pong a"), model.timesSeen("pong b")]).toEqual([2, 1]);
    const [first, repeat, other] = session.all("activity").flatMap(({ fingerprint }) => fingerprint ?? []);
    expect([repeat === first, other === first]).toEqual([true, false]);
    expect(execFileSync("ps", ["-eww", "-o", "args"], { encoding: "utf8" }).includes(server.tools.token)).toBe(false);

    await session.turn("/compact is a word");
    expect(model.timesSeen("/compact is a word")).toBe(1);
    expect(model.timesSeen("pong b")).toBe(1);
  });

  it("says why it cannot resume a conversation that is gone", async () => {
    const { open } = await engineUnderTest(name);
    await expect(open({ resume: "00000000-0000-4000-8000-000000000000" })).rejects.toThrow(
      /no .*found|could not resume/i,
    );
  });
});

describe.each(["codex", "claude"])("%s at a usage limit", (name) => {
  it("neither loses nor repeats a message that was waiting when the turn failed", async () => {
    const { model, open } = await engineUnderTest(name, { subscription: true });
    const limit = { limitUntil: inAnHour() };
    model.on("Limited", async () => {
      model.on("Limited", limit);
      await session.send("aside", "Mind the gap");
      await session.next("receipt", ({ message }) => message === "aside");
      return limit;
    });
    model.on("Recovered", { say: "Back." });
    const session = await open();
    expect((await session.turn("Limited")).ending.status).toBe("usage-limit");
    await session.next("receipt", ({ message, state }) => message === "aside" && state === "consumed");
    await session.send("recovered", "Recovered");
    await session.next("said");
    expect(model.timesSeen("Mind the gap")).toBe(1);
  });
});

describe("Codex's sandbox", () => {
  it("is as strict as its command line says", async () => {
    const { model, dir, open } = await engineUnderTest("codex", { args: ["--sandbox", "read-only"] });
    model.on("Write", { shell: "touch made.txt" });
    await (await open()).turn("Write");
    expect(model.requests.at(-1).at(-1).role).toBe("tool");
    expect(existsSync(join(dir, "made.txt"))).toBe(false);
  });

  it("is not loosened by resuming a conversation from before it was tightened", async () => {
    const { home, open } = await engineUnderTest("codex");
    const first = await open();
    await first.turn("Hello");
    await first.close(5_000);
    const path = join(home, ".codex/config.toml");
    writeFileSync(path, readFileSync(path, "utf8").replace("danger-full-access", "workspace-write"));
    await expect(open({ resume: first.all("resumable")[0].token })).rejects.toThrow("permission settings have changed");

    const second = await open();
    await second.turn("Hello");
    await second.close(5_000);
    expect((await (await open({ resume: second.all("resumable")[0].token })).turn("Again")).ending.status).toBe(
      "completed",
    );
  });
});
