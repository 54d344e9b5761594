import { generateKeyPairSync } from "node:crypto";
import dns from "node:dns";
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { layerGitHub } from "@runwarden/github";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { IssueTracker } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { postWebhook } from "../src/notify/webhook.ts";

beforeEach(() => {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    vi.stubEnv(name, "");
    vi.stubEnv(name.toUpperCase(), "");
  }
  // Every name is this machine's, so a request that goes round the proxy still stays here.
  const { lookup } = dns;
  vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A stand-in for the far end, and a proxy that passes plain requests on to it and refuses tunnels. */
async function network() {
  const far = await startGitHubStandIn();
  onTestFinished(far.close);
  const seen = [];
  const proxy = createServer((request, response) => {
    seen.push(`${request.method} ${request.url}`);
    const { pathname, search } = new URL(request.url);
    const onward = httpRequest(far.url + pathname + search, { method: request.method, headers: request.headers });
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(onward);
  });
  proxy.on("connect", ({ url, headers }, socket) => {
    seen.push(`CONNECT ${url} ${headers["proxy-authorization"]}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const named = far.url.replace("127.0.0.1", "far.test");
  return { far, named, seen, proxy: `127.0.0.1:${proxy.address().port}` };
}

const draft = { title: "t", body: "b", labels: [], assignees: [] };
const file = (options) =>
  Effect.provide(
    IssueTracker.use((github) => github.createIssue("acme/app", draft, "f-1")),
    layerGitHub(options),
  );
const notify = (url) => postWebhook(url, undefined, "{}");
const faultOf = (call) => Effect.runPromise(Effect.flip(call));

it.each(["HTTP_PROXY", "http_proxy"])("files an App's issue through %s, its token request included", async (name) => {
  const { far, named, seen, proxy } = await network();
  vi.stubEnv(name, proxy);
  const token = { token: "ghs_1", expires_at: "2999-01-01T00:00:00Z", permissions: {} };
  far.answer = ({ url }, serve) => (url.pathname.endsWith("access_tokens") ? { status: 201, body: token } : serve());
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const app = { appId: 1, installationId: 2, privateKey: privateKey.export({ type: "pkcs8", format: "pem" }) };
  await Effect.runPromise(file({ app, baseUrl: named }));
  expect(seen).toEqual([`POST ${named}/app/installations/2/access_tokens`, `POST ${named}/repos/acme/app/issues`]);
  expect(far.issues).toHaveLength(1);
});

it.each(["HTTPS_PROXY", "https_proxy"])(
  "asks %s for a tunnel, and knows that a refused one sent nothing",
  async (name) => {
    const { seen, proxy } = await network();
    vi.stubEnv(name, `http://me:hunter2@${proxy}`);
    for (const call of [file({ token: "t", baseUrl: "https://far.test" }), notify("https://far.test/hook")]) {
      const fault = await faultOf(call);
      expect(fault).toMatchObject({ outcome: "retry", message: expect.stringContaining("the proxy answered 403") });
      expect(fault.message).not.toContain("hunter2");
    }
    expect(seen).toEqual(Array(2).fill(`CONNECT far.test:443 Basic ${btoa("me:hunter2")}`));
  },
);

it("goes straight to loopback and to a host in NO_PROXY", async () => {
  const { far, named, seen, proxy } = await network();
  far.answer = () => ({ status: 200 });
  vi.stubEnv("HTTP_PROXY", proxy);
  vi.stubEnv("NO_PROXY", "other.test, .far.test");
  const near = named.replace("far.test", "near.test");
  for (const url of [far.url, far.url.replace("127.0.0.1", "localhost"), named, near])
    await Effect.runPromise(notify(url));
  expect([far.requests.length, seen]).toEqual([4, [`POST ${near}/`]]);
});

it("names a proxy variable that is no address, without repeating it", async () => {
  vi.stubEnv("HTTPS_PROXY", "ftp://me:hunter2@127.0.0.1");
  const { message } = await faultOf(notify("https://far.test"));
  expect(message).toContain("HTTPS_PROXY must be an http or https address");
  expect(message).not.toContain("hunter2");
});
