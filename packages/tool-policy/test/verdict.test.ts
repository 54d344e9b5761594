import { consentKey, lintTools, listedTools, toolVerdict } from "@runwarden/tool-policy/plain";
import { describe, expect, it } from "vitest";

const agent = (more) => ({ declared: [], disabled: [], consents: [], ...more });
const consents = [{ connector: "github", repository: "Acme/App" }];
const comment = "github_comment";
const base = ["report_progress", "send_message"];
const catalogue = [
  ...base.map((name) => ({ name, base: true })),
  { name: "check_work" },
  { name: comment, writes: { connector: "github" }, needs: ["check_work", "send_message"] },
  { name: "hand_over", writes: { connector: "chat" } },
];
const commenter = agent({ declared: [comment], consents });

describe("toolVerdict", () => {
  it.each([
    ["send_message", {}, "ok", "n/a"],
    ["send_message", { disabled: ["send_message"] }, "disabled_by_owner", "n/a"],
    ["check_work", { role: "lead" }, "not_declared", "n/a"],
    ["check_work", { declared: ["check_work"] }, "ok", "n/a"],
    ["check_work", { disabled: ["check_work"] }, "disabled_by_owner", "n/a"],
    ["constructor", { declared: ["constructor"] }, "not_declared", "n/a"],
    [comment, {}, "not_declared", "required"],
    [comment, { consents }, "not_declared", "granted"],
    [comment, { declared: [comment] }, "needs_consent", "required"],
    [
      comment,
      { declared: [comment], consents: [{ connector: "gitlab", repository: "acme/app" }] },
      "needs_consent",
      "required",
    ],
    [
      comment,
      { declared: [comment], consents: [{ connector: "github", repository: "a/b" }, ...consents] },
      "ok",
      "granted",
    ],
    [comment, { declared: [comment], disabled: [comment], consents }, "disabled_by_owner", "granted"],
  ])("%s for %j is %s", (tool, facts, reason, writeConsent) => {
    expect(toolVerdict(agent(facts), tool, { catalogue, repository: " aCME/app " })).toEqual({
      allowed: reason === "ok",
      reason,
      writeConsent,
    });
  });

  it.each([undefined, null, "", "acme/app2", "acme/ap", "other/app", "acme/app/../other"])(
    "does not stretch consent to %j",
    (repository) => {
      expect(toolVerdict(commenter, comment, { catalogue, repository }).reason).toBe("needs_consent");
    },
  );

  it.each(["", "*", "acme/*"])("ignores a stored consent for %j", (repository) => {
    const facts = { ...commenter, consents: [{ connector: "github", repository }] };
    expect(toolVerdict(facts, comment, { catalogue, repository }).allowed).toBe(false);
    expect(toolVerdict(facts, comment, { catalogue, repository: "acme/app" }).allowed).toBe(false);
  });

  it("puts any connector through the same gate", () => {
    const facts = agent({ declared: ["hand_over"], consents: [{ connector: "chat", repository: "support" }] });
    expect(toolVerdict(facts, "hand_over", { catalogue, repository: "support" }).allowed).toBe(true);
    expect(toolVerdict(facts, "hand_over", { catalogue, repository: "sales" }).reason).toBe("needs_consent");
    expect(toolVerdict(facts, "hand_over", { catalogue }).reason).toBe("needs_consent");
  });
});

describe("listedTools", () => {
  it("is the base tools for an agent that declares none", () => {
    expect(listedTools(agent(), catalogue)).toEqual(base);
  });

  it("keeps a tool that lacks only consent, and hides disabled and unknown ones", () => {
    expect(listedTools(agent({ declared: [comment, "typo"], disabled: ["report_progress"] }), catalogue)).toEqual([
      ...base.slice(1),
      comment,
    ]);
  });
});

describe("consentKey", () => {
  const keyOf = (repository, connector = "github") => consentKey({ connector, repository });

  it.each(["my-org/my_app.js", "o/.github", "o/x.github.io", "o/..x", "o/x."])(
    "is one for %s, however typed",
    (name) => {
      expect(keyOf(` ${name.toUpperCase()}\n`)).toBe(`github ${name}`);
    },
  );

  it.each([
    "",
    "app",
    "acme/",
    "/app",
    "acme/*",
    "a/b/c",
    "a/.",
    "a/..",
    "-a/b",
    "a b/c",
    "acme/app.git",
    "https://github.com/acme/app",
  ])("is null for %j on GitHub", (name) => expect(keyOf(name)).toBeNull());

  it.each([
    ["support", true],
    ["7", true],
    ["team-a/inbox", true],
    ["", false],
    ["*", false],
    ["a*", false],
    ["a b", false],
    ["--withdraw", false],
  ])("for a host's connector, takes %j: %s", (name, taken) => expect(keyOf(name, "chat") !== null).toBe(taken));
});

describe("lintTools", () => {
  it("finds nothing wrong with a whole set", () => {
    const declared = [comment, "check_work"];
    expect(lintTools(agent({ role: "triager", declared }), catalogue, declared)).toEqual([]);
  });

  it("reports unknown names, incoherent sets and gaps against the role", () => {
    const facts = agent({ role: "triager", declared: ["typo", comment, "hand_over"], disabled: ["hand_over"] });
    expect(lintTools(facts, catalogue, [comment, "hand_over"])).toEqual([
      { kind: "unknown_tool", tool: "typo", message: 'There is no tool named "typo".' },
      { kind: "incoherent", tool: "check_work", message: "github_comment needs check_work, which this agent lacks." },
      { kind: "role_gap", tool: "hand_over", message: "The triager role needs hand_over, which this agent lacks." },
    ]);
  });
});
