import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { expect, it, onTestFinished, vi } from "vitest";
import { event, open, scratch, serve } from "./fixture.ts";

const detail = "May I ping <!channel> & @here *now* $(touch x)?";
const asking = event(1, { type: "parked", reason: "human", detail }, { agent: "coder" });
const quick = { timings: { retryBaseMs: 5 }, logLevel: "none" };
const eventually = (look) => vi.waitUntil(look, { timeout: 30_000, interval: 10 });

async function receiver() {
  const server = await startGitHubStandIn();
  onTestFinished(server.close);
  return server;
}

it("posts a body for Slack and ntfy, in which an agent's words are no mention, until it is taken", async () => {
  const server = await receiver();
  server.answer = () => ({ status: server.requests.length === 1 ? 503 : 200 });
  const notify = { webhook: server.url, topic: "agents", headers: { Authorization: "Bearer tk" } };
  const warden = await open({ notify, ...quick });
  await warden.report(asking);
  const { body, headers } = await eventually(() => server.requests[1]);
  const [mark] = (await warden.status()).marks;
  expect(body).toEqual(server.requests[0].body);
  expect(headers).toMatchObject({ authorization: "Bearer tk", "content-type": "application/json" });
  expect(body).toMatchObject({ mark, topic: "agents", title: "coder needs you", mrkdwn: false });
  expect(body.message).toContain(mark.remedy);
  expect(body.text).toContain("&amp; ＠here");
  expect(body.text).not.toMatch(/[<>@]/);
});

it("follows no redirect, and keeps the webhook's URL out of the log", async () => {
  const [server, other] = [await receiver(), await receiver()];
  server.answer = () => ({ status: 307, headers: { location: other.url } });
  const log = [];
  const warden = await open({ notify: { webhook: `${server.url}/hunter2` }, logger: (entry) => log.push(entry) });
  await warden.report(asking);
  await eventually(() => JSON.stringify(log).includes("answered 307"));
  expect(JSON.stringify(log)).not.toContain("hunter2");
  expect(other.requests).toEqual([]);
});

it("gives a command the mark on stdin, and runs it again if it fails", async () => {
  const file = join(scratch(), "told");
  const source = `const first = !fs.existsSync(process.argv[1]);
    fs.appendFileSync(process.argv[1], fs.readFileSync(0)); process.exit(first ? 1 : 0)`;
  const warden = await open({ notify: { command: [process.execPath, "-e", source, file] }, ...quick });
  await warden.report(asking);
  const lines = () => (existsSync(file) ? readFileSync(file, "utf8").split("\n") : []);
  await eventually(() => lines().length === 3);
  expect(JSON.parse(lines()[1]).mark.message).toContain("$(touch x)");
});

it("calls a callback again if it throws", async () => {
  const notify = vi.fn().mockRejectedValueOnce(new Error("Down"));
  const warden = await open({ notify, ...quick });
  await warden.report(asking);
  await eventually(() => notify.mock.calls.length === 2);
  expect(notify.mock.calls[1][0]).toMatchObject({ reminder: false, mark: { agent: "coder" } });
});

it.each([
  [{}, "either webhook"],
  [{ webhook: "http://127.0.0.1:1/hunter2", command: ["cat"] }, "either webhook"],
  [{ webhook: "hooks/hunter2" }, "notify.webhook"],
  [{ command: "cat" }, "notify.command"],
  [{ webhook: "http://127.0.0.1:1", headers: { a: "hunter2\n" } }, "notify.headers"],
])("refuses the notify options %j without repeating a secret", async (notify, words) => {
  const { message } = await open({ notify }).catch((error) => error);
  expect(message).toContain(words);
  expect(message).not.toContain("hunter2");
});

it("shows the backlog and the sweep's time as metrics", async () => {
  const { warden, ask } = await serve();
  await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
  const { id } = await warden.as("lead").callTool({ tool: "github_create_issue", input: { title: "Slow" } });
  await warden.sweep();
  const before = (await ask("GET", "/metrics")).text;
  expect(before).toContain('runwarden_outbox_rows{kind="filing"} 1');
  expect(before).toContain('runwarden_filings{state="needs-consent"} 1');
  expect(before).toMatch(/^runwarden_sweep_duration_milliseconds_count\S* [1-9]/m);
  await warden.dropFiling({ filing: id });
  const after = (await ask("GET", "/metrics")).text;
  expect(after).toContain('runwarden_outbox_rows{kind="filing"} 0');
  expect(after).toContain('runwarden_messages{state="queued"} 1');
});
