import { generateKeyPairSync } from "node:crypto";
import { layerGitHub } from "@runwarden/github";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { IssueTracker } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { createEmulator } from "emulate";
import { afterAll, expect, it } from "vitest";

const repo = "ada/app";
const draft = { title: "Login is slow", body: "It takes a minute.", labels: ["bug"], assignees: ["ada"] };
// The form in which GitHub hands out an App's key.
const privateKey = generateKeyPairSync("rsa", { modulusLength: 2048 })
  .privateKey.export({ type: "pkcs1", format: "pem" })
  .toString();

const emulator = await createEmulator({
  service: "github",
  port: 0,
  seed: {
    tokens: { t0ken: { login: "ada", scopes: ["repo"] } },
    github: {
      users: [{ login: "ada" }],
      repos: ["app", "pulls", "bot"].map((name) => ({ owner: "ada", name, auto_init: true })),
      apps: [
        {
          app_id: 7,
          slug: "warden",
          name: "Warden",
          private_key: privateKey,
          permissions: { issues: "write" },
          installations: [{ installation_id: 9, account: "ada", repository_selection: "all" }],
        },
      ],
    },
  },
});
afterAll(() => emulator.close());

const run = (body, credentials: object = { token: "t0ken" }) =>
  Effect.runPromise(
    Effect.provide(
      IssueTracker.use((github) => Effect.gen(() => body(github))),
      layerGitHub({ ...credentials, writeGapMs: 0, baseUrl: `${emulator.url}/` }),
    ) as Effect.Effect<void>,
  );

const rest = async (method, path, body = undefined) => {
  const init = { method, headers: { authorization: "Bearer t0ken" }, body: JSON.stringify(body) };
  return (await fetch(`${emulator.url}/repos/ada/pulls${path}`, init)).json();
};

it("creates, comments on, closes and finds an issue", () =>
  run(function* (github) {
    const since = Date.now();
    const { number, url, dropped } = yield* github.createIssue(repo, draft, "f-1");
    expect(dropped).toEqual([]);
    expect(yield* github.listIssues(repo, { state: "open", limit: 5 })).toMatchObject([{ url, labels: ["bug"] }]);
    for (let count = 1; count <= 12; count++) yield* github.comment(repo, number, `Comment ${count}`);
    yield* github.updateIssue(repo, number, { state: "closed" });

    const issue = yield* github.getIssue(repo, number);
    expect(issue).toMatchObject({ state: "closed", title: draft.title, author: "ada" });
    expect(issue.comments.map(({ body }) => Number(body.slice(8)))).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    expect(yield* github.listIssues(repo, { state: "open", limit: 5 })).toEqual([]);
    expect(yield* github.findIssue(repo, "f-1", since)).toMatchObject({ number, url });
    expect(yield* github.findIssue(repo, "f-2", since)).toBeUndefined();
    expect(yield* Effect.flip(github.getIssue("ada/none", 1))).toMatchObject({ outcome: "refused" });
  }));

it("reads pull requests", async () => {
  const { object } = await rest("GET", "/git/ref/heads/main");
  await rest("POST", "/git/refs", { ref: "refs/heads/fix", sha: object.sha });
  const { number } = await rest("POST", "/pulls", { title: "Fix", body: "Why.", head: "fix", base: "main" });
  await run(function* (github) {
    const pull = { number, branch: "fix", commit: object.sha, merged: false, draft: false };
    expect(yield* github.listPulls("ada/pulls", { state: "all", limit: 5 })).toMatchObject([pull]);
    expect(yield* github.getPull("ada/pulls", number)).toMatchObject({ ...pull, body: "Why." });
  });
});

it("files as a GitHub App, whose key may have Windows line endings", () =>
  run(
    function* (github) {
      expect((yield* github.createIssue("ada/bot", draft, "f-3")).number).toBe(1);
    },
    { app: { appId: 7, installationId: "9", privateKey: privateKey.replaceAll("\n", "\r\n") } },
  ));

it("sends an App's signed request to no other origin either", async () => {
  await using other = await startGitHubStandIn();
  await using server = await startGitHubStandIn();
  server.answer = () => ({ status: 307, headers: { location: other.url } });
  const layer = layerGitHub({ app: { appId: 7, installationId: 9, privateKey }, baseUrl: server.url });
  const create = IssueTracker.use((github) => Effect.flip(github.createIssue(repo, draft, "f-4")));
  expect(await Effect.runPromise(Effect.provide(create, layer))).toMatchObject({ outcome: "retry" });
  expect(server.requests.map(({ url }) => url.pathname)).toEqual(["/app/installations/9/access_tokens"]);
  expect(other.requests).toEqual([]);
});
