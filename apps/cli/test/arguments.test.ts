import { afterEach, expect, it, vi } from "vitest";
import { commands } from "../src/catalogue.ts";
import { nameFromHost } from "../src/home/identity.ts";
import { main } from "../src/index.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function call(line) {
  vi.stubEnv("RUNWARDEN_HOME", "/dev/null/home");
  const [out, err] = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  const code = await main({ args: line.split(" "), command: "npm start --", self: [] });
  return { code, stdout: out.mock.lastCall?.at(-1), stderr: err.mock.lastCall?.at(-1) };
}

it.each([...commands.keys()])("explains %s, spelled as it was launched", async (name) => {
  expect(await call(`${name} --help`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Usage: npm start -- ${name} `),
  });
});

it("lists every command under a heading, and a family of commands under its own alone", async () => {
  const listed = async (line) => (await call(line)).stdout.match(/(?<=^ {2})\S+( \S+)?(?= {2})/gm);
  expect(await listed("--help")).toEqual([...commands.keys()]);
  expect((await call("token --help")).stdout).toMatch(/\]\n\nUpkeep\n( {2}token .*\n){3}\nEach/);
});

it.each([
  ["stauts", 'Unknown command "stauts"'],
  ["agent", "agent add, agent set, agent list, agent remove"],
  ["status --jsno", "Unknown flag --jsno"],
  ["status --constructor", "Unknown flag --constructor"],
  ["status --json=yes", "--json takes no value"],
  ["up --port", "--port needs a value"],
  ["up --port --json", "--port needs a value"],
  ["up --port 80a", "--port must be a number"],
  ["delegate coder", "Missing TEXT"],
  ["delegate coder fix the bug", 'Unexpected "the". Put quotes'],
  ["run --title x", "Missing the command"],
  ["run -- ", "Missing the command"],
  ["answer r1 yes", "one of allow, deny"],
  ["answer r1", "Missing the answer"],
  ["delegate coder go --tree", "needs --wait"],
  ["runs --status done", "one of queued, running"],
  ["runs --limit 0", "from 1 to"],
  ["show r1 --answer --json", "not both"],
  ["agent add a --engine gpt", "one of codex, claude"],
  ["agent add a --engine codex --spend-ceiling $5", "plain number"],
  ["agent add a --engine codex --enforce", "--enforce needs"],
  ["check - --now yesterday", "--now"],
  ["up postgres://me:hunter2@db/x", 'Unexpected "postgres://me:***@db/x"'],
  ["up --db postgres:/me:hunter2@db/x", "--db must be a SQLite path, or a URL"],
  ["up --db=password=hunter2", "--db must be a SQLite path, or a URL"],
  ["copy-db", "in RUNWARDEN_DB"],
  ["runner --hub ftp://hub", "--hub must be an http"],
])("refuses `%s`, and says why", async (line, cause) => {
  expect(await call(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

it.each([
  ["Zoë’s MacBook.local", "Zo-s-MacBook"],
  ["_build.example.com", "build.example.com"],
  ["主机", "local"],
  ["x".repeat(80), "x".repeat(64)],
])("makes the host name %s a runner's name", (host, name) => {
  expect(nameFromHost(host)).toBe(name);
});
