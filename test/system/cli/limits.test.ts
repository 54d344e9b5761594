import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { Command, limits } from "@runwarden/protocol";
import { defaultConnectivityPolicy } from "@runwarden/subordinate-connectivity/plain";
import * as Schema from "effect/Schema";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { event, serve, started, token } from "../../../apps/hub/test/fixture.ts";

// A thousand sockets take a while on a busy machine.
vi.setConfig({ testTimeout: 180_000 });

const all = { ...limits, maxQueuedRuns: defaultConnectivityPolicy.maxQueued };
const text = (length) => "x".repeat(length);
const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
const refusalOf = (call) =>
  call.then(
    () => "accepted",
    (error) => error.message,
  );

const hello = { type: "hello", protocol: 1, name: "box", version: "1", instance: "i", spool: "s", resumed: false };
const offer = (n) => ({ agent: `a${n}`, engine: "codex", engineState: "ready", hasSession: false, input: "turns" });

/** Sends the frames after a hello, and gives how the hub closed the connection, or "accepted" once it has acknowledged. */
async function relay({ url, client }, frame) {
  const { token } = await client.createToken({ kind: "runner", name: "box" });
  const socket = new WebSocket(`${url}/v1/relay`, { headers: { authorization: `Bearer ${token}` } });
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  for (const one of [{ ...hello, force: false, offers: [], runs: [] }, frame, { type: "reports", reports: [] }])
    socket.send(typeof one === "string" ? one : JSON.stringify(one));
  return new Promise((resolve) => {
    socket.on("message", (data) => JSON.parse(data).type === "ack" && resolve("accepted"));
    socket.on("close", (_, reason) => resolve(`${reason}`));
  });
}

const reports = (list) => ({ type: "reports", reports: list.map((report, at) => ({ seq: at + 1, ageMs: 0, report })) });
const progress = (length) => ({ type: "progress", run: "r", text: text(length) });
const fileIssue = ({ client }, input) =>
  refusalOf(
    client.callTool({ agent: "reader", tool: "github_create_issue", input: { title: "t", body: "b", ...input } }),
  );

/** Requests whose bodies never finish arriving, so that they stay under way. */
async function hold({ url }, count, bytes) {
  const head = `POST /v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${bytes}\r\nExpect: 100-continue\r\n\r\n`;
  const sockets = [];
  const release = () => sockets.map((socket) => socket.destroy());
  onTestFinished(() => void release());
  while (sockets.length < count) {
    const batch = many(Math.min(100, count - sockets.length), () => connect(new URL(url).port, "127.0.0.1"));
    sockets.push(...batch);
    await Promise.all(batch.map((socket) => socket.write(head) && once(socket, "data")));
  }
  return release;
}

/** Each tries a size, and gives "accepted" or the refusal. */
const attempts = {
  bodyBytes: async ({ ask }, n) =>
    (await ask("POST", "/v1/events", '{"events":[]}'.padEnd(n))).json.message ?? "accepted",
  frameBytes: (hub, n) => relay(hub, '{"type":"pong","ping":0}'.padEnd(n)),
  eventsPerRequest: ({ client }, n) => refusalOf(client.report(many(n, (seq) => event(seq, { type: "heartbeat" })))),
  eventDistanceMs: ({ client }, n) => refusalOf(client.report([{ ...started, ageMs: n }])),
  optionsPerQuestion: async ({ client }, n) => {
    await client.report([started]);
    return refusalOf(
      client.ask({ run: started.run, question: "q", kind: "words", text: "Which?", options: many(n, String) }),
    );
  },
  questionsPerRun: async ({ warden }, n) => {
    const ask = () => warden.callTool({ agent: "reader", tool: "ask_lead", input: { question: "Which?" } });
    await warden.report({ ...started, agent: "reader" });
    if (n === all.questionsPerRun) for (let at = 1; at < n; at++) await ask();
    return refusalOf(ask());
  },
  reportsPerFrame: (hub, n) => relay(hub, reports(many(n, () => progress(1)))),
  attemptsPerResult: (hub, n) => {
    const result = { outcome: "retry", attempts: many(n, () => ({ tier: "tmux", result: "refused" })) };
    return relay(hub, { type: "result", request: 1, result });
  },
  agentsPerRunner: (hub, n) => relay(hub, { type: "offers", offers: many(n, offer) }),
  progressCharacters: (hub, n) => relay(hub, reports([progress(n)])),
  nameCharacters: ({ client }, n) => refusalOf(client.putAgent({ agent: text(n), engine: "none" })),
  idCharacters: ({ client }, n) => refusalOf(client.report([{ ...started, run: text(n) }])),
  messageCharacters: ({ client }, n) => refusalOf(client.send({ to: "reader", text: text(n) })),
  commandCharacters: (_, n) =>
    refusalOf(Schema.decodePromise(Command)({ type: "start", id: "r", agent: "a", run: "r", text: text(n) })),
  unfiledPerAgent: async (hub, n) => {
    const file = (at) => fileIssue({ client: hub.warden }, { title: String(at) });
    if (n === all.unfiledPerAgent) await Promise.all(many(n - 1, file));
    return file(n);
  },
  noteCharacters: ({ client }, n) => refusalOf(client.putAgent({ agent: "reader", direction: text(n) })),
  titleCharacters: ({ client }, n) => refusalOf(client.send({ to: "reader", text: "hello", key: text(n) })),
  issueTitleCharacters: (hub, n) => fileIssue(hub, { title: text(n) }),
  issueBodyCharacters: (hub, n) => fileIssue(hub, { body: text(n) }),
  queuedMessagesPerAgent: async ({ warden }, n) => {
    const send = (at) => warden.send({ to: "reader", text: "hello", key: String(at) });
    if (n === all.queuedMessagesPerAgent) for (let at = 1; at < n; at++) await send(at);
    return refusalOf(send(n));
  },
  maxQueuedRuns: async ({ warden }, n) => {
    const delegate = (at) => warden.delegate({ agent: "busy", text: "work", key: String(at) });
    if (n === all.maxQueuedRuns) await Promise.all(many(n, delegate));
    return refusalOf(delegate(n));
  },
  requestsPerToken: async (hub, n) => {
    await hold(hub, n === all.requestsPerToken ? n - 1 : 1, 1);
    return refusalOf(hub.client.status());
  },
  bodyBytesPerToken: async (hub, n) => {
    const body = '{"events":[]}'.padEnd(100 + n - all.bodyBytesPerToken);
    if (n === all.bodyBytesPerToken) {
      await hold(hub, n / all.bodyBytes - 1, all.bodyBytes);
      await hold(hub, 1, all.bodyBytes - 100);
    }
    return (await hub.ask("POST", "/v1/events", body)).json.message ?? "accepted";
  },
};

it("lists every limit in the manual, with the value that the code has", () => {
  const manual = readFileSync(new URL("../../../docs/limits.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\| `(\w+)` +\| ([\d,]+)( MiB)? +\|/gm)];
  const listed = rows.map(([, name, digits, mib]) => [name, Number(digits.replaceAll(",", "")) * (mib ? 2 ** 20 : 1)]);
  expect(Object.fromEntries(listed)).toEqual(all);
});

it.each(Object.keys(all))("takes exactly %s, refuses one more by name, and goes on serving", async (name) => {
  const hub = await serve({
    db: ":memory:",
    engines: { busy: () => new Promise(() => {}) },
    timings: { filingWaitMs: 1 },
  });
  await hub.warden.putAgent({ agent: "reader", engine: "none", role: "lead", repository: "acme/app" });
  await hub.warden.setConsent({ agent: "reader", connector: "github", repository: "acme/app" });
  expect(await attempts[name](hub, all[name])).toBe("accepted");
  expect(await attempts[name](hub, all[name] + 1)).toContain(`limit ${name}`);
  expect((await hub.warden.status()).agents.length).toBeGreaterThan(0);
});

describe("a flood", () => {
  it("from one token keeps no other token waiting, and is forgotten when its sockets close", async () => {
    const hub = await serve({ db: ":memory:" });
    const other = await hub.client.createToken({ kind: "owner", name: "other" });
    const release = await hold(hub, all.bodyBytesPerToken / all.bodyBytes, all.bodyBytes);
    const report = (headers) => hub.ask("POST", "/v1/events", JSON.stringify(started), headers);
    expect(await report()).toMatchObject({ status: 503, json: { code: "unavailable" } });
    expect((await report({ authorization: `Bearer ${other.token}` })).status).toBe(200);
    release();
    await eventually(async () => expect((await report()).status).toBe(200));
  });

  it("of event streams counts each for as long as it is open", async () => {
    const hub = await serve({ db: ":memory:" });
    const stream = request(`${hub.url}/v1/changes`, { headers: { authorization: `Bearer ${token}` } }).end();
    const [response] = await once(stream, "response");
    await once(response, "data");
    await hold(hub, all.requestsPerToken - 1, 1);
    expect(await refusalOf(hub.client.status())).toContain("limit requestsPerToken");
    stream.destroy();
    await eventually(() => hub.client.status());
  });
});

it("keeps one set of names for a reader of the event stream who has stopped reading", async () => {
  const { warden } = await serve({ db: ":memory:" });
  const headers = { authorization: `Bearer ${token}` };
  const reader = (await warden.handler(new Request("http://localhost/v1/changes", { headers }))).body.getReader();
  onTestFinished(() => reader.cancel());
  const next = async () => Buffer.from((await reader.read()).value).toString();
  await next();
  // A reader who keeps up is told of each of these changes on its own.
  const prompt = (await warden.handler(new Request("http://localhost/v1/changes", { headers }))).body.getReader();
  for (let seq = 0; seq < 8; seq++) {
    await warden.report([event(seq, { type: "heartbeat" })]);
    await prompt.read();
  }
  await prompt.cancel();
  await warden.putAgent({ agent: "last", engine: "none" });
  let backlog = 1;
  while (!(await next()).includes("agents")) backlog++;
  expect(backlog).toBeLessThanOrEqual(4);
});
