import { limits } from "@runwarden/protocol";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openRecords } from "../src/spool/records.ts";
import { openResults, resultCharactersKept, withReply } from "../src/spool/results.ts";
import { makeMemorySpool } from "../src/spool/spool.ts";
import { operation, receipt, scriptedEngine, stage, turnEnded, working } from "./stage.ts";

const secret = `ghp_${"a1B2".repeat(9)}`;
const review = `${"  if (a < b) return `ok`;\n".repeat(4_000)}VERDICT: do not merge.`;
const texts = (reports) => reports.map(({ text }) => text);

describe("a run's replies", () => {
  it("are each reported whole, and a later one never takes a verdict's place in the outcome", async () => {
    const s = await working();
    await s.deliver("m1");
    await s.engine.emit(turnEnded("completed", { outcome: review }), receipt("m1"), { type: "turn_started" });
    await s.engine.emit(turnEnded("completed", { outcome: `OK, noted ${secret}` }));
    expect(s.reports("reply")).toMatchObject([
      { turn: 1, text: review },
      { turn: 2, text: "OK, noted [redacted]" },
    ]);
    const { outcome } = s.events().at(-1);
    expect(outcome).toMatch(/^if \(a < b\).*….*VERDICT: do not merge\.\n\nOK, noted \[redacted\]$/s);
    expect(outcome.length).toBeLessThanOrEqual(limits.noteCharacters);
  });

  it.each(["completed", "failed"])("hold the output of a command that %s, apart from its outcome", async (status) => {
    const s = await working({ engine: scriptedEngine({ input: "objective" }) });
    await s.engine.emit(turnEnded(status, { outcome: "The command exited." }, { reply: review }));
    expect([texts(s.reports("reply")), s.facts().outcome]).toEqual([[review], "The command exited."]);
  });

  it("do not hold the cause of a failure", async () => {
    const s = await working();
    await s.engine.emit(turnEnded("failed", { outcome: "500" }));
    expect([s.reports("reply"), s.facts().outcome]).toEqual([[], "500"]);
  });

  it("outlast a long outage with its questions and evidence, in frames that the hub will take", async () => {
    const s = await working();
    s.hub.up = false;
    await s.hangUp();
    const worst = "\u0001".repeat(limits.messageCharacters);
    for (let n = 0; n < 4; n++) {
      const chatter = Array.from({ length: 300 }, (_, each) => operation(`${n}-${each}`, "Read")).flat();
      await s.engine.emit({ type: "turn_started" }, { type: "question", id: `q${n}`, text: worst }, ...chatter);
      await s.engine.emit(turnEnded("completed", { outcome: "語".repeat(250_000) }));
    }
    s.hub.up = true;
    await s.advance(5_000);
    expect(["question", "reply", "evidence"].map((type) => s.reports(type).length)).toEqual([4, 4, 4]);
    const bytes = s.of("reports").map((frame) => Buffer.byteLength(JSON.stringify(frame)));
    expect(Math.max(...bytes)).toBeLessThan(limits.frameBytes);
  });

  it("keep their first and last in the spool, within its limit", async () => {
    await fc.assert(
      fc.property(fc.array(fc.nat(256_000), { minLength: 1, maxLength: 150, size: "max" }), (lengths) => {
        const kept = lengths.reduce((all, length, turn) => withReply(all, { turn, text: "x".repeat(length) }), []);
        expect([kept[0].turn, kept.at(-1).turn]).toEqual([0, lengths.length - 1]);
        expect(kept.reduce((sum, { text }) => sum + text.length, 0)).toBeLessThanOrEqual(512_000);
      }),
    );
  });

  it("leave the spool oldest first, but never those of an agent's newest run", () => {
    const results = openResults(openRecords(makeMemorySpool(), () => {}));
    const replies = [{ turn: 1, text: "x".repeat(250_000) }];
    results.update("waiting", "lead", { replies });
    const runs = Array.from({ length: 50 }, (_, n) => `r${n}`);
    for (const run of runs) results.update(run, "dev", { replies });
    const kept = ["waiting", ...runs].filter((run) => results.of(run).replies.length > 0);
    expect(kept).toEqual(["waiting", ...runs.slice(2 - resultCharactersKept / 250_000)]);
  });
});

describe("a run's log", () => {
  it("has words and operations in order, masked", async () => {
    const s = await working();
    await s.engine.emit(
      { type: "said", text: "First\n  the tests." },
      ...operation("a", "Bash", { detail: `curl -u ${secret}`, command: true }, { exitCode: 22 }),
      { type: "activity", fingerprint: "f", label: `curl -u ${secret}` },
      { type: "said", text: review },
    );
    expect(s.events().slice(2)).toEqual([
      { type: "said", text: "First\n  the tests." },
      { type: "operation_started", id: "a", name: "Bash", detail: "curl -u [redacted]" },
      { type: "operation_ended", id: "a", name: "Bash", failed: true, exitCode: 22 },
      { type: "activity", fingerprint: "f", label: "curl -u [redacted]" },
      { type: "said", text: expect.stringMatching(/….*do not merge\.$/s) },
    ]);
  });

  it("joins a flood of lines into few events, and keeps their order", async () => {
    const s = await working();
    const lines = Array.from({ length: 200 }, (_, n) => `line ${n}`);
    await s.engine.emit(...lines.map((text) => ({ type: "said", text })));
    await s.advance(2_000);
    const said = s.events().filter(({ type }) => type === "said");
    expect([said.length, texts(said).join("\n")]).toEqual([21, lines.join("\n")]);
  });

  it("gives each run its usage, even when that comes after its end, and the conversation's id", async () => {
    const s = await working();
    await s.engine.emit({ type: "session", id: "abc" }, turnEnded(), { type: "usage", tokens: 1 });
    await s.start("r2");
    await s.engine.emit({ type: "session", id: "abc" }, { type: "usage", tokens: 2 });
    expect(s.reports("usage")).toMatchObject([{ run: "r1" }, { run: "r2" }]);
    expect(s.reports("session")).toMatchObject([
      { run: "r1", id: "abc" },
      { run: "r2", id: "abc" },
    ]);
  });
});

describe("a question", () => {
  const outlasting = { type: "question", id: "q", kind: "words", text: "Which port?", outlastsTurn: true };

  it("is exact if it is an approval, and masked if it wants words", async () => {
    const s = await working();
    const text = `cat <<EOF\n${secret}\u202e\nEOF\nrm -rf .`;
    await s.engine.emit(
      { type: "question", id: "a", text },
      { type: "question", id: "b", kind: "words", text: `Use ${secret}?`, options: ["yes", secret] },
    );
    expect(s.reports("question")).toMatchObject([
      { id: "a", kind: "approval", text, whole: true },
      { id: "b", kind: "words", text: "Use [redacted]?", options: ["yes", "[redacted]"] },
    ]);
    await s.answer("b", "allow", { text: "the other one" });
    expect([s.engine.calls, s.facts().waitingIds]).toEqual([["allow b the other one"], ["a"]]);
  });

  it("can only be denied if it cannot be shown whole", async () => {
    const s = await working();
    await s.engine.emit({ type: "question", id: "q", text: "x ".repeat(limits.messageCharacters) });
    expect(s.reports("question")[0].whole).toBe(false);
    expect([(await s.answer("q", "allow")).outcome, (await s.answer("q", "deny")).outcome]).toEqual([
      "refused",
      "done",
    ]);
    expect(s.engine.calls).toEqual(["deny q"]);
  });

  it.each([["x".repeat(5_000)], [" padded "], [""]])(
    "is answered under an id that the hub could not hold",
    async (id) => {
      const s = await working();
      await s.engine.emit({ type: "question", id, text: "One?" }, { type: "question", id: `${id} `, text: "Two?" });
      const [first, second] = s.facts().waitingIds;
      await s.answer(first, "allow");
      expect([s.engine.calls[0].trim(), s.facts().waitingIds]).toEqual([`allow ${id}`.trim(), [second]]);
    },
  );

  it("takes a repeat of its answer as done, also after the run and a restart, and no other answer", async () => {
    const s = await working();
    await s.engine.emit({ type: "question", id: "q", text: "May I?" });
    await s.answer("q", "deny");
    await s.crash();
    await s.boot();
    expect([(await s.answer("q", "deny")).outcome, (await s.answer("q", "allow")).outcome]).toEqual([
      "done",
      "refused",
    ]);
    expect(s.engine.calls.filter((call) => call.endsWith(" q"))).toEqual(["deny q"]);
  });

  it("is answered anew when its engine uses the id again", async () => {
    const s = await working();
    for (const text of ["One?", "Two?"]) {
      await s.engine.emit({ type: "question", id: "q", text });
      await s.answer("q", "allow");
    }
    expect(s.engine.calls).toEqual(["allow q", "allow q"]);
  });

  it("that outlasts its turn keeps the run open through other turns, and is answered by a message", async () => {
    const s = await working();
    await s.engine.emit(outlasting, turnEnded());
    await s.advance(3_600_000);
    expect((await s.deliver("m1")).outcome).toBe("done");
    await s.engine.emit(receipt("m1"), turnEnded());
    expect(s.facts()).toMatchObject({ status: "running", waitingIds: ["q"] });
    await s.answer("q", "allow", { text: "8080" });
    const { id, text } = s.engine.sent.at(-1);
    expect(text).toMatch(/^8080\n.*Which port\?/s);
    await s.engine.emit(receipt(id), turnEnded());
    expect([s.facts().status, s.facts().instruction, s.engine.calls]).toEqual(["completed", 3, []]);
  });

  it("is open again when the message with its answer is dropped", async () => {
    const s = await working();
    await s.engine.emit(outlasting);
    await s.answer("q", "allow", { text: "8080" });
    await s.engine.emit(receipt(s.engine.sent.at(-1).id, "dropped"), turnEnded());
    expect(s.facts()).toMatchObject({ status: "running", waitingIds: ["q"] });
    await s.answer("q", "allow", { text: "8080" });
    expect(s.engine.sent).toHaveLength(3);
  });
});

describe("a fresh start", () => {
  it("has a new conversation, which later runs go on with", async () => {
    const s = await working();
    await s.engine.emit({ type: "resumable", token: "old" }, turnEnded());
    await s.start("r2", { fresh: true });
    await s.engine.emit(receipt("r2-go"), { type: "resumable", token: "new" }, turnEnded());
    await s.engine.emit({ type: "closed", why: "exit 0" });
    await s.start("r3");
    expect(s.engine.opens.map(({ resume }) => resume)).toEqual([undefined, undefined, "new"]);
  });

  it("is refused in a terminal, which is never closed", async () => {
    const s = await stage({ engine: scriptedEngine({ input: "terminal" }) });
    expect([(await s.start("r1", { fresh: true })).outcome, s.engine.calls]).toEqual(["refused", []]);
  });
});
