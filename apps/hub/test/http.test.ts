import { readFileSync } from "node:fs";
import { makeClient } from "@runwarden/client";
import { limits, operations } from "@runwarden/protocol";
import { pathFields, routes } from "@runwarden/protocol/routes";
import { describe, expect, it } from "vitest";
import { event, open, serve, started, token } from "./fixture.ts";

const json = JSON.stringify;

describe("a pipeline that reports over HTTP", () => {
  it("appears in status, and a late progress line cannot reopen its card", async () => {
    const { ask, client } = await serve();
    const first = json({ ...started, kind: "pipeline", title: "Deploy" });
    expect((await ask("POST", "/v1/events", first)).json).toMatchObject({ stored: 1, repeated: 0 });
    expect((await ask("POST", "/v1/events", first)).json).toMatchObject({ stored: 0, repeated: 1 });
    await client.setProgress({ run: "deploy", text: "Uploading" });
    expect((await client.status()).runs).toMatchObject([
      { kind: "pipeline", title: "Deploy", health: "working", progress: expect.stringContaining("Uploading") },
    ]);

    await Promise.all([
      client.report([event(2, { type: "ended", status: "completed" })]),
      client.setProgress({ run: "deploy", text: "Racing" }),
    ]);
    await client.setProgress({ run: "deploy", text: "Late" });
    expect((await client.status()).runs).toMatchObject([{ health: "ended", status: "completed", progress: null }]);
  });

  it("is not offered an answer that no runner could carry", async () => {
    const { client } = await serve({ db: ":memory:" });
    await client.report([event(1, { type: "parked", reason: "human", detail: "Ship it?" })]);
    expect((await client.status()).marks).toMatchObject([
      { cause: "person", action: "dismiss", message: expect.stringContaining("Ship it?") },
    ]);
  });

  it.each([
    ["a byte order mark and CRLF", `\ufeff${json(started, null, 2).replaceAll("\n", "\r\n")}\r\n`, {}],
    ["the Content-Type of curl -d", json(started), { "content-type": "application/x-www-form-urlencoded" }],
    ["an offer to upgrade to HTTP/2", json(started), { connection: "Upgrade", upgrade: "h2c" }],
  ])("is understood with %s", async (_, body, headers) => {
    const { ask } = await serve();
    expect((await ask("POST", "/v1/events", body, headers)).json).toMatchObject({ stored: 1, repeated: 0 });
  });
});

describe("bad input", () => {
  const huge = json({ ...started, title: "x".repeat(limits.bodyBytes) });
  const post = (body, headers = {}) => ["POST", "/v1/events", body, headers];
  const good = json(started);

  it.each([
    ["malformed JSON", post(good.slice(0, -1)), 400, /not valid JSON.*position/],
    ["bytes that are not UTF-8", post(Buffer.from(json({ ...started, title: "é" }), "latin1")), 400, /utf-8/],
    ["a body that is no object", post("null"), 400, /Expected object, got null/],
    ["one wrong field in a batch", post(json([started, { ...started, seq: "2" }])), 400, /events\[1\]\.seq.*"2"/],
    ["a missing field", post(json(event(1, { type: "ended" }))), 400, /event\.status: required/],
    ["an unknown event type", post(json(event(1, { type: "begun" }))), 400, /"started".*"ended".*begun/],
    ["a time in seconds", post(json({ ...started, at: 1_790_000_000 })), 400, /at: 1790000000 .*milliseconds/],
    [
      "a deadline in seconds",
      post(json([started, event(2, { type: "parked", reason: "engine_limit", until: 1.79e9 })])),
      400,
      /event\.until.*seconds/,
    ],
    ["a gap in seconds", post(json(event(1, { type: "observer_gap", from: 1.79e9 }))), 400, /event\.from.*seconds/],
    ["an unknown key", post(json({ ...started, titel: "x" })), 400, /titel: unknown key/],
    ["too many events", post(json(Array(limits.eventsPerRequest + 1).fill(started))), 400, /eventsPerRequest/],
    ["an oversized body", post(huge), 413, /limit bodyBytes/],
    ["an oversized chunked body", post(huge, { "transfer-encoding": "chunked" }), 413, /limit bodyBytes/],
    ["no token", post(good, { authorization: "" }), 401, /Authorization: Bearer/],
    ["a wrong token", post(good, { authorization: "Bearer wrong" }), 401, /token/],
    ["a foreign Host", post(good, { host: "elsewhere.test" }), 403, /Host "elsewhere.test".*allowedHosts/],
    ["a foreign Origin", post(good, { origin: "https://elsewhere.test" }), 403, /Origin/],
    ["a page on another local port", post(good, { origin: "http://127.0.0.1:1" }), 403, /Origin/],
    ["a sandboxed page", post(good, { origin: "null" }), 403, /Origin/],
    ["an unknown route", ["POST", "/v1/event", good], 404, /no POST \/v1\/event\b/],
    ["an unknown run", ["GET", "/v1/runs/nothing"], 404, /nothing/],
    ["an overlong id", ["GET", `/v1/runs/${"a".repeat(200)}`], 400, /run: Expected 1 to 128/],
    ["a wrong query value", ["GET", "/v1/runs?limit=many"], 400, /limit.*many/],
    ["an unknown query key", ["GET", "/v1/runs?limt=1"], 400, /limt: unknown key/],
    ["a query where none is taken", ["GET", "/v1/tokens?kind=owner"], 400, /kind: unknown key/],
    ["a repeated query key", ["GET", "/v1/runs?limit=1&limit=2"], 400, /limit: given more than once/],
    ["a body field in the query", ["PUT", "/v1/agents/a?lead=b", '{"engine":"none"}'], 400, /lead: goes in the JSON/],
    ["a body at odds with its path", ["PUT", "/v1/agents/a", '{"agent":"b","engine":"none"}'], 400, /agent: differs/],
  ])("names the cause of %s, and changes nothing", async (_, request, status, cause) => {
    const { ask, client } = await serve({ db: ":memory:" });
    const answer = await ask(...request);
    const code = { 401: "unauthorized", 403: "forbidden", 404: "not-found" }[status] ?? "invalid";
    expect([answer.status, answer.json]).toEqual([status, { code, message: expect.stringMatching(cause) }]);
    expect(answer.text.length).toBeLessThan(1_000);
    expect(await client.status()).toMatchObject({ runs: [], agents: [] });
  });

  it("is limited in size through the handler too", async () => {
    const { warden } = await serve();
    const init = { method: "POST", headers: { authorization: `Bearer ${token}` }, duplex: "half" };
    const body = new Blob([huge]).stream();
    expect((await warden.handler(new Request("http://localhost/v1/events", { ...init, body }))).status).toBe(413);
  });
});

describe("access", () => {
  it("wants a token on every route but health and the OpenAPI document", async () => {
    const { ask } = await serve();
    const anonymously = async (method, path) => (await ask(method, path, undefined, { authorization: "" })).status;
    const others = ["/v1/changes", "/metrics"].map((path) => ({ method: "GET", path }));
    for (const { method, path } of [...Object.values(routes), ...others]) {
      expect(await anonymously(method, path.replace(/:\w+/g, "x")), path).toBe(401);
    }
    expect([await anonymously("GET", "/health"), await anonymously("GET", "/v1/openapi.json")]).toEqual([200, 200]);
  });

  it("keeps changes, metrics and tokens from an agent", async () => {
    const { ask, warden } = await serve();
    await warden.putAgent({ agent: "coder", engine: "none", role: "lead" });
    const authorization = `Bearer ${(await warden.createToken({ kind: "agent", name: "coder" })).token}`;
    for (const path of ["/v1/changes", "/metrics", "/v1/tokens"]) {
      expect((await ask("GET", path, undefined, { authorization })).status, path).toBe(403);
    }
    expect((await ask("GET", "/v1/status", undefined, { authorization })).status).toBe(200);
  });

  it("answers to loopback names, its own page and allowed hosts", async () => {
    const { ask, url } = await serve({ listen: { port: 0, allowedHosts: ["https://Hub.Example.test/"] } });
    for (const headers of [
      { host: "localhost:1" },
      { host: "[::1]" },
      { origin: url },
      { host: "hub.example.test", origin: "https://hub.example.test" },
      { origin: "https://hub.example.test" },
    ]) {
      expect((await ask("GET", "/health", undefined, headers)).status, json(headers)).toBe(200);
    }
    expect((await ask("GET", "/health", undefined, { host: "localhost.elsewhere.test" })).status).toBe(403);
  });

  it("checks Host and Origin on the relay's upgrade", async () => {
    const { ask } = await serve();
    const upgrade = { connection: "Upgrade", upgrade: "websocket", authorization: "" };
    const statusWith = async (headers) => (await ask("GET", "/v1/relay", undefined, { ...upgrade, ...headers })).status;
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ host: "elsewhere.test" })).toBe(403);
    expect(await statusWith({ origin: "https://elsewhere.test" })).toBe(403);
  });

  it("checks the URL's host in the handler", async () => {
    const warden = await open({ allowedHosts: ["app.test"] });
    const statusAt = async (host) => (await warden.handler(new Request(`https://${host}/health`))).status;
    expect([await statusAt("app.test"), await statusAt("other.test")]).toEqual([200, 403]);
  });
});

describe("the stream of changes", () => {
  it("names everything first, then merges a burst, and ends quietly on abort", async () => {
    const { client, warden } = await serve();
    const stop = new AbortController();
    const changes = client.changes(stop.signal);
    expect((await changes.next()).value).toEqual(expect.arrayContaining(["runs", "agents", "marks"]));
    await Promise.all(Array.from({ length: 100 }, (_, i) => warden.report({ ...started, run: `run-${i}` })));
    await warden.putAgent({ agent: "last", engine: "none" });
    const seen = [];
    for await (const collections of changes) {
      seen.push(collections);
      if (collections.includes("agents")) stop.abort();
    }
    expect(seen.flat()).toContain("runs");
    expect(seen.flat()).not.toContain("messages");
    expect(seen.length).toBeLessThan(50);
  });

  it("ends when its token is revoked", async () => {
    const { url, warden } = await serve();
    const made = await warden.createToken({ kind: "owner", name: "page" });
    const changes = makeClient({ url, token: made.token }).changes();
    await changes.next();
    await warden.revokeToken({ id: made.id });
    await expect(Array.fromAsync(changes)).rejects.toThrow(/closed the stream/);
  });
});

it("counts verdicts and calls for Prometheus, for each hub alone", async () => {
  const [one, other] = [await serve(), await serve()];
  await one.client.report(started);
  await one.ask("POST", "/v1/events", "{}");
  const lines = (await one.ask("GET", "/metrics")).text.split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      'runwarden_open_runs{health="working"} 1',
      'runwarden_open_runs{health="stalled"} 0',
      'runwarden_operations_total{operation="report",result="ok"} 1',
      'runwarden_operations_total{operation="report",result="invalid"} 1',
      "runwarden_marks 0",
    ]),
  );
  const { text } = await other.ask("GET", "/metrics");
  expect(text).toContain('runwarden_open_runs{health="working"} 0');
  expect(text).not.toContain('operation="report"');
});

it("describes every operation and field in OpenAPI 3.1, and lists it in the manual", async () => {
  const spec = (await (await serve()).ask("GET", "/v1/openapi.json")).json;
  const manual = readFileSync(new URL("../../../docs/http-api.md", import.meta.url), "utf8");
  expect(spec.openapi).toMatch(/^3\.1\./);
  expect(spec.paths["/v1/reload"].post).toMatchObject({ operationId: "reload", security: [{ token: [] }] });
  for (const [name, route] of Object.entries(routes)) {
    const described = spec.paths[route.path.replace(/:(\w+)/g, "{$1}")][route.method.toLowerCase()];
    expect(described).toMatchObject({ operationId: name, security: [{ token: [] }] });
    const body = described.requestBody?.content["application/json"].schema;
    const fields = [
      ...described.parameters.map((p) => p.name),
      ...Object.keys((body?.anyOf?.at(-1) ?? body)?.properties ?? {}),
    ];
    expect(fields.sort(), name).toEqual(Object.keys(operations[name].input.fields).sort());
    expect(fields).toEqual(expect.arrayContaining(pathFields(route)));
    expect(manual.replace(/ +/g, " ")).toContain(`| \`${name}\` | \`${route.method} ${route.path}\` |`);
  }
});
