import { describe, expect, it } from "vitest";
import { receipt, turnEnded, working } from "./stage.ts";

const never = () => new Promise(() => {});

describe("a runner that stops", () => {
  it("withdraws its offers, and then tells its hub how its runs ended", async () => {
    const interrupted = [];
    const s = await working({ onStopping: (runs) => interrupted.push(...runs) });
    await s.stop();
    expect(interrupted).toEqual([{ run: "r1", agent: "dev" }]);
    expect(s.hub.frames.slice(-2)).toMatchObject([{ type: "offers", offers: [] }, { type: "reports" }]);
    expect(s.facts()).toMatchObject({ status: "interrupted", outcome: "The runner was stopped during this run." });
    expect(s.hasExited()).toBe(true);
  });

  it("waits 5 s for a hub that acknowledges nothing, and keeps the ending for its next start", async () => {
    const s = await working();
    s.hub.acks = false;
    await s.engine.emit({ type: "activity" });
    await s.stop();
    await s.advance(4_999);
    expect(s.hasExited()).toBe(false);
    await s.advance(1);
    expect([s.hasExited(), s.facts().status]).toEqual([true, "running"]);
    s.hub.acks = true;
    await s.boot();
    expect(s.facts().status).toBe("interrupted");
  });

  it("does not wait for a hub that is away", async () => {
    const s = await working();
    s.hub.up = false;
    await s.hangUp();
    await s.stop();
    expect(s.hasExited()).toBe(true);
  });

  it("begins nothing new, and still says truly what it wrote", async () => {
    const s = await working();
    s.engine.onClose = never;
    await s.stop();
    const answers = [await s.deliver("m1"), await s.cancel(), await s.start(), await s.lookup("r1-go")];
    expect(answers.map(({ outcome }) => outcome)).toEqual(["retry", "retry", "done", "done"]);
    await s.advance(12_000);
    expect(s.facts()).toMatchObject({ status: "interrupted", outcome: expect.stringContaining("did not close") });
    expect(s.engine.sent).toHaveLength(1);
  });
});

describe("a session whose close never resolves", () => {
  it("is kept while its engine says that it works, and is then abandoned and ignored", async () => {
    const s = await working();
    s.engine.onClose = never;
    await s.cancel();
    for (let step = 0; step < 6; step++) await s.advance(11_000);
    expect([s.facts().status, (await s.start("r2")).outcome]).toEqual(["running", "retry"]);
    s.engine.seen = "idle";
    for (let step = 0; step < 2; step++) await s.advance(11_000);
    expect(s.facts()).toMatchObject({
      status: "cancelled",
      outcome: "Left running: its session, which did not close. It did not stop within the grace.",
    });
    expect((await s.start("r2")).outcome).toBe("done");
    await s.engine.emit(receipt("r2-go"));
    s.engine.opens[0].emit(turnEnded("failed"));
    await s.engine.emit(turnEnded());
    expect(s.facts("r2").status).toBe("completed");
  });

  it("does not hold up the next run once it has said that it closed", async () => {
    const s = await working();
    s.engine.onClose = never;
    await s.engine.emit({ type: "closed", why: "exit 1" });
    await s.advance(12_000);
    expect((await s.start("r2")).outcome).toBe("done");
  });
});
