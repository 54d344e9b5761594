import { execFileSync } from "node:child_process";
import {
  lintTools,
  listedTools,
  roleTools,
  toolCatalogue,
  toolCommand,
  toolRefusal,
  toolVerdict,
} from "@runwarden/tool-policy/plain";
import { describe, expect, it } from "vitest";

const agent = (more) => ({ declared: [], disabled: [], consents: [], ...more });
const consents = [{ connector: "github", repository: "Acme/App" }];
const base = ["report_progress", "read_messages", "acknowledge_message", "send_message"];
const reads = [
  "github_list_issues",
  "github_get_issue",
  "github_list_pulls",
  "github_get_pull",
  "github_list_workflow_runs",
];
const comment = "github_comment";
const commenter = agent({ declared: [comment], consents });

describe("the catalogue", () => {
  it("gives a lead its tools, filing and commenting, but not updating or closing", () => {
    expect(roleTools.lead).toEqual([
      "list_subordinates",
      "subordinate_status",
      "delegate_goal",
      "check_delegation",
      "check_work",
      "cancel_run",
      "set_direction",
      "record_feedback",
      ...reads,
      "github_create_issue",
      comment,
    ]);
  });

  it("lets a coder read GitHub", () => {
    expect(roleTools.coder).toEqual(reads);
  });

  it("holds those, the base tools and updating, of which three write", () => {
    expect(toolCatalogue.map(({ name }) => name)).toEqual([...base, ...roleTools.lead, "github_update_issue"]);
    expect(toolCatalogue.filter(({ writes }) => writes).map(({ name }) => name)).toEqual([
      "github_create_issue",
      comment,
      "github_update_issue",
    ]);
  });
});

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
    expect(toolVerdict(agent(facts), tool, { repository: " aCME/app " })).toEqual({
      allowed: reason === "ok",
      reason,
      writeConsent,
    });
  });

  it.each([undefined, null, "", "acme/app2", "acme/ap", "other/app", "acme/app/../other"])(
    "does not stretch consent to %j",
    (repository) => {
      expect(toolVerdict(commenter, comment, { repository }).reason).toBe("needs_consent");
    },
  );

  it.each(["", "*", "acme/*"])("ignores a stored consent for %j", (repository) => {
    const facts = { ...commenter, consents: [{ connector: "github", repository }] };
    expect(toolVerdict(facts, comment, { repository }).allowed).toBe(false);
    expect(toolVerdict(facts, comment, { repository: "acme/app" }).allowed).toBe(false);
  });

  it("puts a host's tool through the same gate", () => {
    const catalogue = [...toolCatalogue, { name: "hand_over", writes: { connector: "chat" } }];
    const facts = agent({ declared: ["hand_over"], consents: [{ connector: "chat", repository: "support" }] });
    expect(toolVerdict(facts, "hand_over", { catalogue, repository: "support" }).allowed).toBe(true);
    expect(toolVerdict(facts, "hand_over", { catalogue, repository: "sales" }).reason).toBe("needs_consent");
    expect(toolVerdict(facts, "hand_over", { catalogue }).reason).toBe("needs_consent");
  });
});

describe("listedTools", () => {
  it("is the base tools for an agent that declares none", () => {
    expect(listedTools(agent())).toEqual(base);
  });

  it("keeps a tool that lacks only consent, and hides disabled and unknown ones", () => {
    expect(listedTools(agent({ declared: [comment, "typo"], disabled: ["report_progress"] }))).toEqual([
      ...base.slice(1),
      comment,
    ]);
  });
});

describe("toolCommand and toolRefusal", () => {
  const options = { prefix: "npm start --", name: "ada", repository: " acme/app" };

  it.each([
    ["check_work", agent(), "grant ada check_work", "is not granted to this agent"],
    [comment, agent(), "grant ada github_comment", "is not granted to this agent"],
    ["send_message", agent({ disabled: ["send_message"] }), "grant ada send_message", "was switched off by the owner"],
    [
      comment,
      agent({ declared: [comment] }),
      "consent ada github acme/app",
      "needs the owner's consent for the repository",
    ],
    ["send_message", agent(), "revoke ada send_message", null],
    [comment, commenter, "consent ada github acme/app --withdraw", null],
  ])("changes %s for %j by: %s", (tool, facts, command, cause) => {
    expect(toolCommand(facts, tool, options)).toBe(`npm start -- ${command}`);
    expect(toolRefusal(facts, tool, options)).toBe(
      cause && `${tool} ${cause}. Ask the owner to run: npm start -- ${command}`,
    );
  });

  it("offers no command for a tool that does not exist", () => {
    expect(toolCommand(agent(), "typo", options)).toBeNull();
    expect(toolRefusal(agent(), "typo", options)).toBe('There is no tool named "typo".');
  });

  it.each([undefined, "a/b; echo hi"])("prints a placeholder for a repository of %j", (repository) => {
    expect(toolCommand(commenter, comment, { ...options, repository })).toBe(
      "npm start -- consent ada github OWNER/REPO",
    );
  });

  it.each(["Ada's $HOME `echo hi`", "two words", ""])("keeps the name %j one word in a real shell", (name) => {
    const command = toolCommand(agent(), "check_work", { prefix: "printf '%s\\n'", name });
    expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(`grant\n${name}\ncheck_work\n`);
  });
});

describe("lintTools", () => {
  it.each(Object.entries(roleTools))("finds nothing wrong with the %s set", (role, declared) => {
    expect(lintTools(agent({ role, declared }))).toEqual([]);
  });

  it.each([
    ["github_create_issue", ["github_list_issues", comment]],
    [comment, ["github_get_issue"]],
    ["github_update_issue", ["github_get_issue"]],
    ["delegate_goal", ["subordinate_status", "check_delegation"]],
    ["cancel_run", ["check_work"]],
  ])("reports %s without %j", (tool, missing) => {
    expect(lintTools(agent({ declared: [tool] }))).toEqual(
      missing.map((need) => ({
        kind: "incoherent",
        tool: need,
        message: `${tool} needs ${need}, which this agent lacks.`,
      })),
    );
  });

  it("reports a lead that cannot file", () => {
    expect(lintTools(agent({ role: "lead", declared: roleTools.lead, disabled: ["github_create_issue"] }))).toEqual([
      {
        kind: "role_gap",
        tool: "github_create_issue",
        message: "The lead role needs github_create_issue, which this agent lacks.",
      },
    ]);
  });

  it("reports a declared name that is no tool", () => {
    expect(lintTools(agent({ role: "toString", declared: ["typo"] }))).toEqual([
      { kind: "unknown_tool", tool: "typo", message: 'There is no tool named "typo".' },
    ]);
  });

  it("takes a host's roles", () => {
    expect(lintTools(agent({ role: "triager" }), { roles: { triager: [comment] } })).toMatchObject([
      { kind: "role_gap", tool: comment },
    ]);
  });
});
