import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { alive } from "../../apps/runner/test/scratch.ts";
import { eventually, machine } from "./fixture.ts";

/** Leaves a daemon, and writes its pid to the file `daemon`. */
const daemonize = `const daemon = require("child_process").spawn("sleep", ["120"], { detached: true, stdio: "ignore" });
  daemon.unref();
  require("fs").writeFileSync("daemon", String(daemon.pid));`;
const leaveDaemon = `require("child_process").execFileSync(process.execPath, ["-e", ${JSON.stringify(daemonize)}]);`;

/** Leaves a daemon at each message, asks a question in words, and stops its turn when asked. */
const claude = `const write = (line) => console.log(JSON.stringify(line));
  require("fs").writeFileSync("engine", String(process.pid));
  require("readline").createInterface(process.stdin).on("line", (line) => {
    const { type, uuid, request_id, request } = JSON.parse(line);
    if (request) write({ type: "control_response", response: { request_id } });
    if (request?.subtype === "interrupt") write({ type: "result", terminal_reason: "aborted_tools" });
    if (type !== "user") return;
    write({ type: "command_lifecycle", command_uuid: uuid, state: "started" });
    ${leaveDaemon}
    const input = { questions: [{ question: "Which database?", options: [{ label: "SQLite" }, { label: "PostgreSQL" }] }] };
    write({ type: "control_request", request_id: "q", request: { subtype: "can_use_tool", tool_name: "AskUserQuestion", input } });
  });`;

const pidIn = (box, file) => {
  const path = join(box.dir, file);
  return eventually(() => existsSync(path) && Number(readFileSync(path, "utf8")));
};

const working = async (engine, source) => {
  const box = machine();
  const hub = await box.up();
  onTestFinished(() => hub.stop());
  writeFileSync(join(box.dir, "agent.cjs"), source);
  await box.ok("agent", "add", "dev", "--engine", engine, "--", process.execPath, "agent.cjs");
  await box.ok("delegate", "dev", "Work");
  const { id } = await box.until((status) => status.runs[0]);
  const cancel = async () => {
    await box.ok("cancel", id);
    await box.until((status) => status.runs[0].status === "cancelled");
  };
  return { box, id, cancel, daemon: await pidIn(box, "daemon") };
};

it("confirms the cancel of a command only once its daemon is gone", async () => {
  const { cancel, daemon } = await working("command", `${leaveDaemon} setInterval(() => {}, 1000);`);
  await cancel();
  expect(await alive(daemon)).toEqual([]);
});

it("tells the owner why an allow cannot answer, and ends the daemon of a cancelled run whose session is kept", async () => {
  const { box, id, cancel, daemon } = await working("claude", claude);
  await box.until((status) => status.runs[0].question);
  expect(await box.cli(["answer", id, "allow"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("wants words"),
  });
  await cancel();
  const engine = await pidIn(box, "engine");
  expect(await alive(daemon, engine)).toEqual([engine]);
});
