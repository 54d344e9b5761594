import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { limits } from "@runwarden/protocol";
import { describe, expect, it } from "vitest";
import { machine } from "../e2e/fixture.ts";
import { configure, fleet, gate, shell, soon, standIn } from "../e2e/fleet.ts";

const completed = (words) => ({ status: "completed", outcome: expect.stringContaining(words) });
const living = (pids) =>
  execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" })
    .split("\n")
    .map((row) => row.trim().split(/\s+/))
    .filter(([pid, state]) => pids.includes(pid) && !state.startsWith("Z"));

describe("delegation", { timeout: 180_000 }, () => {
  it("runs fifty concurrent objectives one at a time, in order, across a hub restart", async () => {
    const f = await fleet({ coder: shell });
    const script = (n) => `echo begin ${n} >> log; ${gate}; echo end ${n} >> log`;
    const replies = await Promise.all(
      Array.from({ length: 50 }, async (_, n) => ({
        n,
        ...(await f.api.delegate({ agent: "coder", text: script(n) })),
      })),
    );
    replies.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
    expect(replies.map(({ position }) => position)).toEqual(replies.map((_, index) => index || null));
    expect(await f.box.ok("delegate", "coder", "true")).toContain("position 50");

    f.touch("coder");
    await soon(() => expect(f.lines("coder", "log").length).toBeGreaterThan(10));
    await f.restartHub();
    await f.agent("coder", { busy: false, queued: 0 });
    expect(f.lines("coder", "log")).toEqual(replies.flatMap(({ n }) => [`begin ${n}`, `end ${n}`]));
    const runs = await f.api.listRuns({ agent: "coder", limit: 100 });
    expect(runs.map(({ status }) => status)).toEqual(Array(51).fill("completed"));
  });

  it("is stopping until a whole process group that ignores SIGTERM is gone", async () => {
    const f = await fleet({ coder: shell }, { timings: { stopGraceMs: 1_000 } });
    const run = await f.delegate("coder", `trap '' TERM; (${gate}) & echo $! >> pids; echo $$ >> pids; ${gate}`);
    await soon(() => expect(living(f.lines("coder", "pids"))).toHaveLength(2));
    const [dropped, next] = [await f.delegate("coder", "echo > never"), await f.delegate("coder", "echo next")];
    await f.box.ok("cancel", dropped);
    expect((await f.api.getRun({ run: next })).position).toBe(1);

    f.runner.signal("SIGSTOP");
    expect((await f.api.cancel({ run })).message).toContain("stopping");
    await f.card(run, { status: "running", stopping: true });
    f.runner.signal("SIGCONT");
    await f.card(run, { status: "cancelled", outcome: expect.stringContaining("grace") });
    expect(living(f.lines("coder", "pids"))).toEqual([]);
    await f.card(next, completed("next"));
    expect(f.lines("coder", "never")).toEqual([]);
  });

  it("starts no second driver while a dead runner's process lives, and says how to end that one", async () => {
    const f = await fleet({ coder: shell }, { timings: { commandOverdueMs: 300 } });
    const run = await f.delegate("coder", gate);
    await f.card(run, { health: "working" });
    const pid = await f.pid("coder");
    const next = await f.delegate("coder", "echo next");
    await f.runner.stop("SIGKILL");
    await f.card(run, { health: "unknown" });
    expect(await f.box.ok("unstick", "coder")).toMatch(/Released the claim.*Nothing was killed.*cannot take work/s);
    await f.card(run, { status: "interrupted" });

    await f.restartRunner();
    const held = { cause: "command_held", message: expect.stringMatching(`\\b${pid}\\b.*cancel run ${run}`) };
    await f.marks(expect.arrayContaining([expect.objectContaining(held)]));
    await f.card(next, { status: "queued" });
    await f.box.ok("cancel", run);
    await f.card(next, completed("next"));
    expect(living([pid])).toEqual([]);
    await f.marks([{ cause: "interrupted", subject: { id: run } }]);
  });

  it("keeps a pinned agent off every other machine", async () => {
    const f = await fleet({ coder: shell });
    const spare = machine();
    configure(spare, { coder: shell });
    await spare.runner(f.hub, await f.api.createToken({ kind: "runner", name: "spare" }));
    await f.box.ok("agent", "set", "coder", "--pin", "spare");
    await f.card(await f.delegate("coder", "pwd"), completed(spare.dir));
    await f.api.putAgent({ agent: "coder", pin: "far" });
    await f.card(await f.delegate("coder", "pwd"), completed(f.far.dir));

    await f.runner.stop();
    await f.agent("coder", { connectivity: { state: "pinned-machine-offline", remedy: null } });
    await expect(f.delegate("coder", "pwd")).rejects.toThrow(/pinned to far.*spare/);
    await f.box.ok("agent", "set", "coder", "--pin", "");
    await f.card(await f.delegate("coder", "pwd"), completed(spare.dir));
  });

  it("refuses for each blocker in the words of status, and takes work once it is gone", async () => {
    const budget = { tokenCeiling: 100, enforced: false };
    const agents = {
      spender: { ...standIn, settings: { budget } },
      absent: { engine: "command", command: ["no-such-program"] },
      homeless: { ...shell, dir: join(machine().dir, "gone") },
      unknown: shell,
    };
    const f = await fleet(agents);
    const { unknown: _, ...offered } = agents;
    configure(f.far, offered);
    await f.card(await f.delegate("spender", "tokens:150"), { status: "completed" });
    await f.agent("spender", { connectivity: { canWork: true }, usage: { tokens: 150 } });
    await f.box.ok("agent", "set", "spender", "--token-ceiling", "100", "--enforce");

    const causes = {
      spender: "150 of 100",
      absent: "no-such-program was not found on far",
      homeless: agents.homeless.dir,
      unknown: "far is not set up",
    };
    for (const [agent, cause] of Object.entries(causes)) {
      const { connectivity } = await f.agent(agent, {
        connectivity: { state: "attached", canWork: false, message: expect.stringContaining(cause) },
        admission: { action: "refuse" },
      });
      await expect(f.delegate(agent, "true")).rejects.toThrow(connectivity.message);
    }

    mkdirSync(agents.homeless.dir);
    configure(f.far, { ...agents, absent: shell });
    await f.api.putAgent({ agent: "spender", budget: { tokenCeiling: 1_000, enforced: true } });
    for (const agent of Object.keys(causes)) {
      await f.agent(agent, { admission: { action: "start" } });
      await f.card(await f.delegate(agent, "true"), { status: "completed" });
    }
  });

  it("carries the longest objective and message whole, behind what the hub adds to them", async () => {
    const direction = "d".repeat(limits.noteCharacters);
    const f = await fleet({ lead: standIn, coder: { ...standIn, settings: { direction, lead: "lead" } } });
    const text = `${"\u0001é".repeat(limits.messageCharacters / 2 - 2)}last`;
    await f.card(await f.delegate("coder", text), completed("last"));
    await f.message((await (await f.as("lead")).send({ to: "coder", text })).id, { state: "consumed" });
    const [objective, message] = f.lines("coder", "consumed").map((line) => JSON.parse(line));
    expect(objective.endsWith(text)).toBe(true);
    // An agent's words come in blocks, and without control characters.
    expect(message.match(/é+(last)?/g).join("")).toBe(text.replaceAll("\u0001", ""));
  });
});
