import { layerGitHub } from "@runwarden/github";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { IssueTracker } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, it, onTestFinished } from "vitest";

const repo = "acme/app";
const draft = { title: "Login is slow", body: "It takes a minute.", labels: [], assignees: [] };
const open = { state: "open", limit: 10 } as const;

async function standIn() {
  const server = await startGitHubStandIn();
  onTestFinished(server.close);
  return server;
}

/** Runs on a virtual clock that starts at 0, against a stand-in of its own. */
async function scripted(body, options = {}) {
  const server = await standIn();
  const layer = layerGitHub({ token: "t0ken", writeGapMs: 0, ...options, baseUrl: server.url });
  const test = IssueTracker.use((github) => Effect.gen(() => body(github, server)));
  await Effect.runPromise(test.pipe(Effect.provide(layer), Effect.provide(TestClock.layer())) as Effect.Effect<void>);
}

const refuse =
  (status, message = "No", headers = {}) =>
  () => ({ status, headers, body: { message } });
const create = (github, fields = {}) => github.createIssue(repo, { ...draft, ...fields }, "f-1");
const faultOf = (call) => Effect.flip(call);

describe("a request", () => {
  it("pins the API version, names itself, and asks the provider for a token each time", () => {
    let issued = 0;
    return scripted(
      function* (github, server) {
        yield* github.listIssues(repo, open);
        yield* create(github);
        expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer t1", "Bearer t2"]);
        for (const { headers } of server.requests) {
          expect(headers["x-github-api-version"]).toBe("2026-03-10");
          expect(headers["user-agent"]).toMatch(/^runwarden/);
        }
      },
      { token: async () => `t${++issued}\r\n` },
    );
  });

  it("is not sent, and leaks nothing, when the provider gives a broken token", () =>
    scripted(
      function* (github, server) {
        const fault = yield* faultOf(create(github));
        expect(fault.outcome).toBe("retry");
        expect(fault.message).not.toContain("sec");
        expect(server.requests).toEqual([]);
      },
      { token: () => "sec\nret" },
    ));

  it("is refused before it is sent if the title, or the body with its marker, is too long", () =>
    scripted(function* (github, server) {
      expect((yield* faultOf(create(github, { title: "x".repeat(257) }))).message).toContain("256");
      expect((yield* faultOf(create(github, { body: "x".repeat(65_536) }))).outcome).toBe("refused");
      expect((yield* faultOf(github.listIssues("acme/../user", open))).outcome).toBe("refused");
      expect(server.requests).toEqual([]);
      yield* create(github, { title: "x".repeat(256), body: "x".repeat(65_000) });
      expect(server.issues).toHaveLength(1);
    }));

  it("keeps what looks like a URL template as text", () =>
    scripted(function* (github, server) {
      server.answer = () => ({ status: 200, body: { workflow_runs: [] } });
      yield* github.listWorkflowRuns(repo, { branch: "fix/{a}&b=:c#d", limit: 5 });
      expect(Object.fromEntries(server.requests[0].url.searchParams)).toEqual({
        branch: "fix/{a}&b=:c#d",
        per_page: "5",
      });
    }));
});

describe("a create that fails", () => {
  it.each([
    [502, "unknown", /502/],
    [401, "retry", /credentials/],
    [403, "refused", /permission/],
    [404, "refused", /does not exist, or it is private/],
    [410, "refused", /issues are disabled/],
    [422, "refused", /invalid/],
  ])("with %i is %s, and is not repeated", (status, outcome, words) =>
    scripted(function* (github, server) {
      server.answer = refuse(status);
      expect(yield* faultOf(create(github))).toMatchObject({ outcome, message: expect.stringMatching(words) });
      expect(server.requests).toHaveLength(1);
    }),
  );

  it.each([
    ["is cut off", () => "hang-up"],
    ["is answered with something else", () => ({ status: 200, body: "<html>" })],
  ])("because it %s is unknown, where a read is safe to retry", (_, answer) =>
    scripted(function* (github, server) {
      server.answer = answer;
      expect((yield* faultOf(create(github))).outcome).toBe("unknown");
      expect((yield* faultOf(github.findIssue(repo, "f-1", 0))).outcome).toBe("retry");
    }),
  );

  it("by timing out is unknown", () =>
    scripted(function* (github, server) {
      const arrived = new Promise((resolve) => {
        server.answer = () => new Promise(() => resolve(undefined));
      });
      const call = yield* Effect.forkChild(faultOf(create(github)));
      yield* Effect.promise(() => arrived);
      yield* TestClock.adjust(15_000);
      expect(yield* Fiber.join(call)).toMatchObject({ outcome: "unknown" });
    }));

  it("to connect is safe to retry", () =>
    scripted(function* (github, server) {
      yield* Effect.promise(server.close);
      expect((yield* faultOf(create(github))).outcome).toBe("retry");
    }));
});

describe("a rate limit", () => {
  it.each([
    ["retry-after", refuse(403, "No", { "retry-after": "7", "x-ratelimit-remaining": "0" }), 7_000],
    ["the reset", refuse(403, "No", { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "900" }), 900_000],
    ["a minute", refuse(403, "You have exceeded a secondary rate limit", { "x-ratelimit-reset": "900" }), 60_000],
    ["a minute, for a bare 429", refuse(429), 60_000],
  ])("holds every request until %s", (_, answer, waitMs) =>
    scripted(function* (github, server) {
      server.answer = answer;
      expect(yield* faultOf(create(github))).toMatchObject({ outcome: "retry", retryAfterMs: waitMs });
      server.answer = (_, serve) => serve();
      yield* TestClock.adjust(waitMs - 1);
      expect((yield* faultOf(github.listIssues(repo, open))).retryAfterMs).toBe(1);
      expect(server.requests).toHaveLength(1);
      yield* TestClock.adjust(1);
      expect((yield* create(github)).number).toBe(1);
    }),
  );

  it("that comes again doubles the wait", () =>
    scripted(function* (github, server) {
      server.answer = refuse(429);
      for (const waitMs of [60_000, 120_000, 240_000]) {
        expect((yield* faultOf(create(github))).retryAfterMs).toBe(waitMs);
        yield* TestClock.adjust(waitMs);
      }
    }));

  it("is avoided by a second between writes, which holds up no read", () =>
    scripted(
      function* (github, server) {
        yield* create(github);
        const second = yield* Effect.forkChild(create(github), { startImmediately: true });
        const third = yield* Effect.forkChild(create(github), { startImmediately: true });
        yield* TestClock.adjust(999);
        expect(yield* github.listIssues(repo, open)).toHaveLength(1);
        yield* TestClock.adjust(1);
        yield* Fiber.join(second);
        expect(yield* github.listIssues(repo, open)).toHaveLength(2);
        yield* TestClock.adjust(1_000);
        yield* Fiber.join(third);
        expect(server.issues).toHaveLength(3);
      },
      { writeGapMs: undefined },
    ));

  it("is avoided by 500 writes an hour at most", { timeout: 60_000 }, () =>
    scripted(function* (github, server) {
      for (let count = 0; count < 500; count++) yield* create(github);
      expect(yield* faultOf(create(github))).toMatchObject({ outcome: "retry", retryAfterMs: 3_600_000 });
      expect(server.requests).toHaveLength(500);
    }),
  );
});

describe("a redirect", () => {
  it.each([301, 307])("%i to a renamed repository keeps the method, the body and the token", (status) =>
    scripted(function* (github, server) {
      server.answer = ({ url }, serve) =>
        url.pathname.includes(repo)
          ? { status, headers: { location: `/repos/acme/new/issues${url.search}` } }
          : serve();
      yield* create(github);
      expect(server.issues).toMatchObject([{ repository: "acme/new", title: draft.title }]);
      expect(server.requests[1].headers.authorization).toBe("Bearer t0ken");
      expect((yield* github.findIssue(repo, "f-1", 0)).number).toBe(1);
    }),
  );

  it("to another origin is refused, and nothing arrives there", async () => {
    const other = await standIn();
    await scripted(function* (github, server) {
      server.answer = ({ url }) => ({ status: 307, headers: { location: `${other.url}${url.pathname}` } });
      expect((yield* faultOf(create(github))).outcome).toBe("refused");
      expect((yield* faultOf(github.listIssues(repo, open))).message).toContain("not followed");
    });
    expect(other.requests).toEqual([]);
  });
});

describe("reading", () => {
  it("finds a marker in a closed issue on a later page, and never in a pull request", () =>
    scripted(function* (github, server) {
      yield* create(github);
      const [first] = server.issues;
      first.state = "closed";
      for (let number = 2; number <= 230; number++) server.issues.push({ ...first, number, state: "open", body: null });
      server.issues.push({ ...first, number: 231, state: "open", pull_request: {} });
      expect((yield* github.findIssue(repo, "f-1", Date.now())).number).toBe(1);
      expect(yield* github.findIssue(repo, "f-", Date.now())).toBeUndefined();
      expect((yield* github.listIssues(repo, { state: "open", limit: 2 })).map(({ number }) => number)).toEqual([
        230, 229,
      ]);
    }));

  it("stops looking for a marker at issues that are older than the attempt", () =>
    scripted(function* (github, server) {
      yield* create(github);
      const old = { ...server.issues.pop(), body: "", created_at: "2020-01-01T00:00:00Z" };
      for (let number = 1; number <= 300; number++) server.issues.push({ ...old, number });
      expect(yield* github.findIssue(repo, "f-1", Date.now())).toBeUndefined();
      expect(server.requests.filter(({ method }) => method === "GET")).toHaveLength(1);
    }));

  it("gives workflow runs for a commit", () =>
    scripted(function* (github, server) {
      const run = { html_url: "u", name: "CI", head_branch: "main", head_sha: "abc", status: "completed" };
      const workflow_runs = [{ ...run, conclusion: "failure", updated_at: "1970-01-01T00:00:01Z" }];
      server.answer = () => ({ status: 200, body: { workflow_runs } });
      expect(yield* github.listWorkflowRuns(repo, { commit: "abc", limit: 5 })).toEqual([
        {
          url: "u",
          name: "CI",
          branch: "main",
          commit: "abc",
          status: "completed",
          conclusion: "failure",
          updatedAt: 1_000,
        },
      ]);
      expect(server.requests[0].url.href).toBe(`${server.url}/repos/acme/app/actions/runs?head_sha=abc&per_page=5`);
    }));
});

it("reports labels and assignees that GitHub dropped in silence", () =>
  scripted(function* (github, server) {
    server.answer = (_, serve) => ({
      status: 201,
      body: { ...serve().body, labels: [{ name: "Bug" }], assignees: [] },
    });
    const { dropped } = yield* create(github, { labels: ["bug", "urgent"], assignees: ["ada"] });
    expect(dropped).toEqual(["label urgent", "assignee ada"]);
  }));
