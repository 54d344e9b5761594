import { IssueTracker, TrackerError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { describe, expect, it } from "vitest";
import { asAgent, hour, minute, startWorld } from "./fixture.ts";

const repository = "acme/app";
const issue = { title: "Login is slow", body: "It takes a minute." };
const fault = (outcome, more = {}) =>
  Effect.fail(new TrackerError({ outcome, message: `It was ${outcome}.`, ...more }));

/** `github.create` and `github.find` may be replaced, and are given what would have happened. */
const startFiling = async ({ consent = true, tracker = true } = {}) => {
  const github = { issues: [], creates: 0, looks: 0, create: (make) => make(), find: (look) => look() };
  const service = {
    createIssue: (repository, draft, marker) => {
      github.creates++;
      return github.create(() => {
        const number = github.issues.length + 1;
        github.issues.push({ repository, draft, marker, number, url: `https://hub.test/${number}`, dropped: [] });
        return Effect.succeed(github.issues.at(-1));
      });
    },
    findIssue: (_, marker) => {
      github.looks++;
      return github.find(() => Effect.succeed(github.issues.find((each) => each.marker === marker)));
    },
  };
  const world = await startWorld(tracker ? { ports: Layer.mock(IssueTracker, service) } : {});
  await world.call("putAgent", { agent: "lead", engine: "none", role: "lead", repository });
  const setConsent = (more = {}) =>
    world.call("setConsent", { agent: "lead", connector: "github", repository, ...more });
  if (consent) await setConsent();
  const use = (tool, input) => world.call("callTool", { tool, input }, asAgent("lead"));
  return {
    ...world,
    github,
    setConsent,
    use,
    file: (more = {}) => use("github_create_issue", { ...issue, ...more }),
    filing: ({ id }) => world.call("getFiling", { filing: id }),
    told: async () => (await world.run(world.store.scan("messages", "all"))).map(({ document }) => document.text),
    causes: async () => (await world.marks()).map(({ cause }) => cause).filter((cause) => cause.startsWith("filing")),
    settle: () => world.pass(0),
  };
};

describe("a filing", () => {
  it("is filed at once in a busy subordinate's repository, though its runner has gone", async () => {
    const world = await startFiling();
    await world.addAgent("coder", { lead: "lead" });
    const runner = await world.connect("box", ["coder"], { offer: { repository: "acme/api" } });
    await world.call("delegate", { agent: "coder", text: "Work" });
    await runner.close();
    await world.setConsent({ repository: "acme/api" });
    expect(await world.file({ agent: "CODER" })).toMatchObject({
      state: "filed",
      number: 1,
      url: "https://hub.test/1",
    });
    expect(world.github.issues).toMatchObject([{ repository: "acme/api" }]);
    expect([await world.told(), await world.causes()]).toEqual([[], []]);
  });

  it("waits for consent under a mark, and the lead is told once it is filed", async () => {
    const world = await startFiling({ consent: false });
    const filing = await world.file();
    expect(filing).toMatchObject({ state: "needs-consent", url: null });
    expect(filing.sentence).toMatch(/^Nothing is filed yet\..*runwarden consent lead github acme\/app$/);
    await world.call("retryFiling", { filing: filing.id });
    await world.setConsent({ repository: "acme/other" });
    await world.pass(hour);
    expect([world.github.creates, await world.causes()]).toEqual([0, ["filing_consent"]]);

    expect((await world.setConsent({ repository: "ACME/App" })).released).toMatchObject([{ id: filing.id }]);
    expect(await world.told()).toEqual([expect.stringContaining("Filed as acme/app#1: https://hub.test/1")]);
    expect(await world.causes()).toEqual([]);
  });

  it("raises no new mark when it is retried and still lacks consent", async () => {
    const world = await startFiling({ consent: false });
    const { id } = await world.file();
    await world.sweep();
    const before = await world.marks();
    expect(before).toMatchObject([{ remedy: "runwarden consent lead github acme/app" }]);
    await world.pass(minute);
    await world.call("retryFiling", { filing: id });
    expect(await world.marks()).toEqual(before);
  });

  it.each(["retry", "refused"])(
    "is marked with the command that retries it after GitHub answers %s",
    async (outcome) => {
      const world = await startFiling();
      world.github.create = () => fault(outcome);
      const { id } = await world.file();
      expect(await world.marks()).toMatchObject([{ action: "retry", remedy: `runwarden filings retry ${id}` }]);
    },
  );

  it("tells its agent of its age and its feedback's in words", async () => {
    const world = await startFiling();
    const ask = async () => [await world.file(), await world.use("record_feedback", { text: "Slow" })];
    await ask();
    await world.pass(3 * minute);
    const results = [...(await ask()), ...(await world.use("record_feedback", { text: "Ugly" })).earlier];
    expect(results.map(({ created }) => created)).toEqual(Array(3).fill("3 min ago"));
    expect(JSON.stringify(results)).not.toContain("createdAt");
  });

  it("is kept by a hub that has no tracker", async () => {
    const world = await startFiling({ tracker: false });
    expect((await world.file()).sentence).toMatch(/^Nothing is filed yet\..*no GitHub credentials/);
    expect(await world.causes()).toEqual(["filing_pending"]);
  });

  it("answers after five seconds when GitHub is slow, and by message later", async () => {
    const world = await startFiling();
    world.github.create = (make) => Effect.delay(Effect.suspend(make), 9_000);
    const answer = world.file();
    await world.settle();
    await world.pass(5_000);
    expect(await answer).toMatchObject({ state: "pending", sentence: expect.stringMatching(/^Nothing is filed yet/) });
    await world.pass(4_000);
    expect(await world.told()).toEqual([expect.stringContaining("Filed as")]);
  });

  it("waits out a rate limit, and is not sent if consent was withdrawn meanwhile", async () => {
    const world = await startFiling();
    world.github.create = () => fault("retry", { retryAfterMs: 30 * minute });
    const filing = await world.file();
    await world.pass(29 * minute);
    await world.setConsent({ withdraw: true });
    await world.pass(hour);
    expect([world.github.creates, (await world.filing(filing)).state]).toEqual([1, "needs-consent"]);
  });

  it("fails, and the lead is told, if the tool is revoked before it is sent", async () => {
    const world = await startFiling({ consent: false });
    await world.file();
    await world.call("revokeTool", { agent: "lead", tool: "github_create_issue" });
    await world.sweep();
    expect(await world.told()).toEqual([expect.stringMatching(/failed.*runwarden grant lead github_create_issue/)]);
  });

  it("is refused whole when too long, and is published without secrets", async () => {
    const world = await startFiling();
    await expect(world.file({ title: "x".repeat(257) })).rejects.toThrow("issueTitleCharacters");
    await expect(world.file({ body: "x".repeat(65_001) })).rejects.toThrow("issueBodyCharacters");
    await expect(world.file({ title: " \n" })).rejects.toThrow("empty");
    await expect(world.file({ repository: "https://hub.test/a/b" })).rejects.toThrow("OWNER/REPO");
    expect(await world.call("listFilings", { all: true })).toEqual([]);
    await world.file({ body: `Key:\n\n    ghp_${"a1".repeat(18)}` });
    expect(world.github.issues[0].draft.body).toMatch(/^Key:\n\n {4}\S*redacted/i);
  });
});

describe("a create that went unanswered", () => {
  const lose = (world) => {
    world.github.create = (make) => Effect.andThen(make(), fault("unknown"));
  };

  it("is looked for after the listing has caught up, whatever anyone retries", async () => {
    const world = await startFiling();
    lose(world);
    const filing = await world.file();
    await world.file();
    await world.call("retryFiling", { filing: filing.id });
    await world.pass(minute - 1);
    expect(world.github.looks).toBe(0);
    await world.pass(1);
    expect([(await world.filing(filing)).number, world.github.creates]).toEqual([1, 1]);
  });

  it("is sent again only after a look has succeeded and found nothing", async () => {
    const world = await startFiling();
    Object.assign(world.github, { create: () => fault("unknown"), find: () => fault("retry") });
    const filing = await world.file();
    await world.pass(10 * minute);
    expect(world.github.creates).toBe(1);
    Object.assign(world.github, { create: (make) => make(), find: (look) => look() });
    await world.pass(10 * minute);
    expect([(await world.filing(filing)).state, world.github.issues.length]).toEqual(["filed", 1]);
  });

  it("is still looked for after it has failed, been dropped and been retried", async () => {
    const world = await startFiling();
    lose(world);
    world.github.find = () => fault("refused");
    const { id } = await world.file();
    await world.pass(minute);
    expect((await world.filing({ id })).sentence).toMatch(/failed.*may exist/);
    await world.call("dropFiling", { filing: id });
    world.github.find = (look) => look();
    await world.call("retryFiling", { filing: id });
    expect([(await world.filing({ id })).state, world.github.creates]).toEqual(["filed", 1]);
  });

  it("because the hub stopped is found by the next, which tells the lead", async () => {
    const world = await startFiling({ consent: false });
    world.github.create = (make) => Effect.andThen(make(), Effect.never);
    await world.file();
    await world.setConsent();
    await world.stop();
    await world.start();
    await world.pass(minute);
    expect([await world.told(), world.github.creates]).toEqual([[expect.stringContaining("Filed as")], 1]);
  });
});

describe("repeats", () => {
  it("of the text or of a key make one issue, even at once", async () => {
    const world = await startFiling();
    const same = await Promise.all([world.file({ key: "k" }), world.file(), world.file({ repository: "Acme/App" })]);
    same.push(await world.file({ key: "k", title: "Slow login" }), await world.file({ body: `${issue.body}\r\n` }));
    expect(same.map(({ number }) => number)).toEqual([1, 1, 1, 1, 1]);
    expect((await world.file({ body: "Another." })).number).toBe(2);
  });

  it("with other words say that those were not filed", async () => {
    const world = await startFiling();
    await world.file({ key: "k", title: "Slow login" });
    expect((await world.file({ key: "k", title: "Slow login" })).sentence).not.toContain("NOT filed");
    for (const other of [{ title: "Crash on save" }, { title: "Slow login", body: "It also crashes." }]) {
      const { sentence } = await world.file({ key: "k", ...other });
      expect(sentence).toContain("earlier filing, “Slow login”: the text that you gave now was NOT filed");
    }
    expect(world.github.issues).toHaveLength(1);
  });

  it("of one feedback make one issue, which is stamped on it", async () => {
    const world = await startFiling();
    const { id } = await world.use("record_feedback", { text: "Too slow" });
    await world.file({ feedback: id });
    expect((await world.file({ feedback: id, title: "Other words" })).number).toBe(1);
    expect(await world.use("record_feedback", { text: "Too slow " })).toMatchObject({
      id,
      issueUrl: "https://hub.test/1",
    });
    const other = await world.use("record_feedback", { text: "Still slow" });
    await world.file({ feedback: other.id });
    expect((await world.call("listFeedback")).map(({ issueUrl }) => issueUrl)).toEqual(
      Array(2).fill("https://hub.test/1"),
    );
    await expect(world.file({ feedback: "fb-0" })).rejects.toThrow("no feedback fb-0");
  });

  it("of feedback whose filing was dropped make a new filing", async () => {
    const world = await startFiling({ consent: false });
    const { id: feedback } = await world.use("record_feedback", { text: "Too slow" });
    const dropped = await world.file({ feedback });
    await world.call("dropFiling", { filing: dropped.id });
    const again = await world.file({ feedback, title: "Other words" });
    expect(again.state).toBe("needs-consent");
    expect(await world.call("listFeedback")).toMatchObject([{ filing: again.id }]);
  });

  it("correct a filing that GitHub refused, but do not revive one that the owner dropped", async () => {
    const world = await startFiling();
    world.github.create = () => fault("refused");
    const [failed, dropped] = [await world.file({ assignees: ["nobody"] }), await world.file({ title: "Unwanted" })];
    expect([failed.state, await world.causes()]).toEqual(["failed", ["filing_failed", "filing_failed"]]);
    await expect(world.call("dropFiling", { filing: dropped.id }, asAgent("lead"))).rejects.toThrow("Only the owner");
    await world.call("dropFiling", { filing: dropped.id });
    world.github.create = (make) => make();
    expect(await world.file()).toMatchObject({ id: failed.id, state: "filed" });
    expect((await world.file({ title: "Unwanted" })).state).toBe("dropped");
    expect(world.github.issues).toMatchObject([{ draft: { assignees: [] } }]);
    expect([await world.call("listFilings"), await world.causes()]).toEqual([[], []]);
  });
});

it("shows an agent no filing or feedback from outside its reach", async () => {
  const world = await startFiling({ consent: false });
  await world.call("putAgent", { agent: "other", engine: "none", role: "lead" });
  const { id } = await world.file({ feedback: (await world.use("record_feedback", { text: "Slow" })).id });
  expect(await world.call("listFilings", { all: true }, asAgent("other"))).toEqual([]);
  expect(await world.call("listFeedback", {}, asAgent("other"))).toEqual([]);
  await expect(world.call("getFiling", { filing: id }, asAgent("other"))).rejects.toThrow("no filing");
});

it("refuses a new filing by name while too many wait, and still answers a repeat", async () => {
  const world = await startFiling({ consent: false });
  await Promise.all(Array.from({ length: 200 }, (_, index) => world.file({ title: `Issue ${index}` })));
  await expect(world.file()).rejects.toThrow("unfiledPerAgent");
  expect((await world.file({ title: "Issue 0" })).state).toBe("needs-consent");
});
