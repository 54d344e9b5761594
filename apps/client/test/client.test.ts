import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { HubError, makeClient } from "@runwarden/client";
import { expect, it, onTestFinished } from "vitest";

async function serverThat(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}

const echo = async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  response.end(JSON.stringify([request.method, request.url, body, request.headers.authorization]));
};

it("keeps text as text in the path, the query and the body, under a proxy's prefix", async () => {
  const client = makeClient({ url: `${(await serverThat(echo)).url}/warden/`, token: "secret\r\n" });
  expect(await client.dismiss({ mark: "a/b?c#$&" })).toEqual([
    "POST",
    "/warden/v1/marks/a%2Fb%3Fc%23%24%26/dismiss",
    "{}",
    "Bearer secret",
  ]);
  expect((await client.listRuns({ agent: "a&b", limit: 2, state: undefined }))[1]).toBe(
    "/warden/v1/runs?agent=a%26b&limit=2",
  );
  expect((await client.delegate({ agent: "coder", text: "é 🙂" }))[2]).toBe('{"text":"é 🙂"}');
  await expect(client.getRun({ run: "" })).rejects.toMatchObject({ code: "invalid" });
  await expect(client.cancel({ run: ".." })).rejects.toMatchObject({ code: "invalid" });
});

it("passes on the hub's refusal", async () => {
  const refusal = { code: "refused", message: "coder is offline." };
  const { url } = await serverThat((_, response) => response.writeHead(409).end(JSON.stringify(refusal)));
  const client = makeClient({ url, token: "t" });
  await expect(client.status()).rejects.toMatchObject(refusal);
  await expect(client.changes().next()).rejects.toMatchObject(refusal);
});

it.each([
  ["says nothing", () => {}, /said nothing for 0.05 s/, 50],
  ["stops halfway", (_, response) => response.write("{"), /said nothing for 0.05 s/, 50],
  ["hangs up", (request) => request.socket.destroy(), /connection was cut/, undefined],
  ["is not a hub", (_, response) => response.writeHead(502).end("<html>"), /HTTP 502.*not a Runwarden/, undefined],
])("is unreachable when the server %s", async (_, respond, cause, timeoutMs) => {
  const { url } = await serverThat(respond);
  const error = await makeClient({ url, token: "t", timeoutMs })
    .status()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HubError);
  expect(error).toMatchObject({ code: "unreachable", message: expect.stringMatching(cause) });
});

it("names the address where nothing listens", async () => {
  const { url, stop } = await serverThat(echo);
  await stop();
  await expect(makeClient({ url, token: "t" }).status()).rejects.toThrow(`${url}: nothing is listening there`);
});

it("refuses a URL or a token that cannot work", () => {
  expect(() => makeClient({ url: "localhost:80", token: "t" })).toThrow(/must start with http/);
  expect(() => makeClient({ url: "http://localhost", token: " " })).toThrow(/token is empty/);
});

it("reads changes that are split anywhere, and says when the stream ends", async () => {
  const { url } = await serverThat((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const character of ': keep-alive\n\ndata: {"collections":["runs"]}\n\n') response.write(character);
    response.end();
  });
  const changes = makeClient({ url, token: "t" }).changes();
  expect((await changes.next()).value).toEqual(["runs"]);
  await expect(changes.next()).rejects.toMatchObject({ code: "unreachable" });
});

it("loads no package but its own and the route table", () => {
  const script = `
    import { registerHooks } from "node:module";
    registerHooks({ resolve: (name, context, next) => (/^[.]|^file:/.test(name) || console.log(name), next(name, context)) });
    await import(${JSON.stringify(new URL("../src/index.ts", import.meta.url))});`;
  const flags = ["--conditions=@runwarden/source", "--input-type=module", "-e", script];
  const loaded = execFileSync(process.execPath, flags, { encoding: "utf8" }).trim().split("\n");
  expect([...new Set(loaded)]).toEqual(["@runwarden/protocol/routes"]);
});
