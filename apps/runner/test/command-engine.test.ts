import { generateKeyPairSync } from "node:crypto";
import { expect, it, onTestFinished, vi } from "vitest";
import { commandEngine } from "../src/engines/command.ts";
import { makeLauncher } from "../src/launch.ts";
import { alive, scratchFolder, shell } from "./scratch.ts";

const start = async (script, text = "the objective", more = {}) => {
  const options = { home: scratchFolder(), env: { PATH: process.env.PATH } };
  const config = { name: "dev", engine: "command", dir: options.home, command: shell(script), ...more };
  const events = [];
  const session = await commandEngine(config, makeLauncher(options)).open({ emit: (event) => events.push(event) });
  onTestFinished(() => session.close(0));
  const sent = await session.transports()[0].send({ id: "m1", text });
  const next = (type) =>
    vi.waitUntil(() => events.find((event) => event.type === type), { timeout: 20_000, interval: 5 });
  return { session, sent, events, next, leftover: () => makeLauncher(options).leftover(config) };
};

it("gives the objective as text on stdin, and reports what the program says", async () => {
  const { sent, next, events } = await start('read -r line; printf "%s\\n" "$line"', "$(echo no) größe");
  await next("closed");
  expect(sent.result).toBe("consumed");
  expect(events).toMatchObject([
    { type: "said", text: "$(echo no) größe" },
    { ending: { status: "completed", outcome: "$(echo no) größe" }, stillRunning: [] },
    { type: "closed" },
  ]);
});

it("fails with the exit code and the end of the output, though the input was never read", async () => {
  const { next } = await start("seq 1 100000; echo broken >&2; exit 2", "x".repeat(256_000));
  const { ending } = await next("turn_ended");
  expect(ending.status).toBe("failed");
  expect(ending.outcome).toMatch(/^The command exited with code 2\.\n…\n(\d{5}\n){100,200}100000\nbroken$/);
});

const pem = generateKeyPairSync("rsa", { modulusLength: 3072 }).privateKey.export({ type: "pkcs8", format: "pem" });

it.each([
  ["at once", "cat; echo done"],
  ["line by line", 'while read -r line; do echo "$line"; sleep 0.005; done; echo done'],
  ["without its footer", "head -n 30; echo done"],
  ["to stderr", "cat >&2; echo done >&2; exit 1"],
])("reports no line of a private key that is printed %s", async (_, script) => {
  const { next, events } = await start(script, pem);
  const { ending } = await next("turn_ended");
  expect(ending.outcome).toMatch(/\[redacted\]\ndone$/);
  expect(pem.split("\n").filter((line) => /^\S{16,}$/.test(line) && JSON.stringify(events).includes(line))).toEqual([]);
});

it("names what a finished program left running, and neither kills it nor waits for it", async () => {
  const { next, session, leftover } = await start("sleep 60 & echo $!");
  const pid = Number((await next("said")).text);
  onTestFinished(() => void process.kill(pid));
  expect((await next("turn_ended")).stillRunning).toEqual([expect.stringContaining(`(pid ${pid})`)]);
  await session.close(0);
  expect([await alive(pid), await leftover()]).toEqual([[pid], undefined]);
});

it("leaves nothing after an interrupt and a close, though a grandchild ignores SIGTERM", async () => {
  const { next, session } = await start(`sh -c 'trap "" TERM; echo $$; exec sleep 60' & wait`);
  const pid = Number((await next("said")).text);
  const interrupted = session.interrupt();
  await next("turn_ended");
  expect(await alive(pid)).toEqual([pid]);
  await Promise.all([session.close(0), interrupted]);
  expect(await alive(pid)).toEqual([]);
});

it("answers with its whole output, and with its errors too when it fails", async () => {
  const review = "  if (a < b) {\n\treturn `no`;\n  }\n".repeat(3_000);
  const replyOf = async (script) => (await (await start(script, review)).next("turn_ended")).reply;
  expect(await replyOf("cat; echo warning >&2")).toBe(review);
  expect(await replyOf("cat; echo broken >&2; exit 1")).toBe(`${review}broken\n`);
  expect(await replyOf("cat >&2")).toBe(review);
});

it("keeps both ends of output without end, and counts all the rest", async () => {
  const { reply } = await (await start("seq 1 600000")).next("turn_ended");
  const [head, count, tail] = reply.split(/\[… (\d+) characters left out …\]/);
  expect([head.slice(0, 4), tail.slice(-7)]).toEqual(["1\n2\n", "600000\n"]);
  expect(head.length + Number(count) + tail.length - 2).toBe(4_088_895);
});

it("counts errors that it prints as activity, and looks at its processes", async () => {
  const { next, session } = await start("sleep 0.1; echo building >&2; exec sleep 60");
  await next("activity");
  const quiet = process.platform === "linux" ? "asleep" : "unknown";
  await expect.poll(session.processes).toBe(quiet);
});

const result = [
  '{"type":"turn.started"}',
  '{"type":"item.completed","item":{"id":"i","type":"agent_message","text":"Done."}}',
  '{"type":"turn.completed"}',
].join("\n");

it("with a format, answers with the engine's reply, and ends only with the process", async () => {
  const { next, events, session } = await start("cat; echo retrying >&2; exec sleep 60", result, { format: "codex" });
  expect(await next("said")).toEqual({ type: "said", text: "Done." });
  expect([events.at(-1).type, await session.look()]).toEqual(["said", "working"]);
  const ended = await (await start('printf %s "$(cat)"', result, { format: "codex" })).next("turn_ended");
  expect(ended).toMatchObject({ ending: { status: "completed" }, reply: "Done." });
});

it("with a format, fails when the output is not in it, and keeps that output", async () => {
  const { ending, reply } = await (await start("echo plain", "x", { format: "codex" })).next("turn_ended");
  expect([ending.status, ending.outcome, reply]).toEqual(["failed", expect.stringContaining("--json"), "plain\n"]);
});
