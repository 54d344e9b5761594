/** The terminal tiers under a real runner and hub, set up as a person would. */
import { expect, it } from "vitest";
import { bin } from "../e2e/fixture.ts";
import { fleet, gate, shell, soon } from "../e2e/fleet.ts";
import { linkSystemPrograms } from "./engines/isolation.ts";
import { makeRig } from "./terminal/rig.ts";

async function terminals(agents = {}) {
  const rig = makeRig();
  linkSystemPrograms(`${rig.root}/bin`);
  const f = await fleet(agents, { env: { PATH: `${rig.root}/bin` }, delivery: { queuedOverdueMs: 1_000 } });
  const addInPane = async (name, engine, pane, ...program) => {
    await rig.shows(pane, ">");
    await f.far.ok(
      "agent",
      "add",
      name,
      "--engine",
      engine,
      "--pane",
      pane,
      "--tmux-socket",
      rig.tmuxSocket,
      ...program,
    );
    await f.box.ok("agent", "set", name, "--hint", "supervisor");
  };
  const typed = (...texts) =>
    soon(() => expect(rig.submitted()).toEqual(texts.map((text) => expect.stringMatching(text))));
  return { f, rig, addInPane, typed };
}

it("falls from a stale supervisor hint to tmux, says that it cannot confirm, and obeys --via", async () => {
  const { f, rig, addInPane, typed } = await terminals();
  await addInPane("ada", "pty", rig.start(rig.promptProgram), "--", ...rig.promptProgram);
  const strict = await f.box.cli(["send", "ada", "never", "--via", "supervisor", "--wait"]);
  expect(strict).toMatchObject({ code: 5, stdout: expect.stringContaining("supervisor is not available") });
  const sent = await f.box.cli(["send", "ada", "!hello", "--wait"]);
  expect(sent).toMatchObject({ code: 8, stdout: expect.stringMatching(/cannot confirm.*tmux/s) });
  await typed(/^\[Runwarden message m-\w+\] !hello/);
});

it("holds a message until the wrapper is started, and then types it there", async () => {
  const { f, rig, typed } = await terminals();
  await f.far.ok("agent", "add", "ada", "--engine", "pty", "--", ...rig.promptProgram);
  const id = await f.send("ada", "hello");
  await f.marks([{ cause: "message_overdue", message: expect.stringContaining("wrap") }]);
  rig.start([`RUNWARDEN_HOME=${f.far.home}`, process.execPath, bin, "wrap", "ada"]);
  const { attempts } = await f.message(id, { state: "sent", confirms: false });
  expect(attempts.at(-1).tier).toBe("supervisor");
  await typed("hello");
  await f.marks([]);
});

it("types a review's verdict to its worker, and raises a mark instead once the pane is gone", async () => {
  const { f, rig, addInPane, typed } = await terminals({ reviewer: shell });
  const pane = rig.start(rig.promptProgram);
  await addInPane("worker", "tmux", pane);
  await f.box.ok("agent", "set", "reviewer", "--lead", "worker");
  await f.api.putAgent({ agent: "worker", role: "lead" });
  const worker = await f.as("worker");
  await worker.delegate({ agent: "reviewer", text: "echo looks-$((1 + 1))-good" });
  await typed("looks-2-good");

  await worker.delegate({ agent: "reviewer", text: gate });
  rig.tmux("kill-pane", "-t", pane);
  f.touch("reviewer");
  await f.marks([{ cause: "message_overdue", agent: "worker", message: expect.stringContaining(pane) }]);
});
