import { generateKeyPairSync } from "node:crypto";
import { expect, it, onTestFinished, vi } from "vitest";
import { commandEngine } from "../src/engines/command.ts";
import { makeLauncher } from "../src/launch.ts";
import { alive, scratchFolder, shell } from "./scratch.ts";

const start = async (script, text = "the objective") => {
  const options = { home: scratchFolder(), env: { PATH: process.env.PATH } };
  const config = { name: "dev", engine: "command", dir: options.home, command: shell(script) };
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
    { ending: { status: "completed", outcome: "The command exited with code 0.\n$(echo no) größe" }, stillRunning: [] },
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
