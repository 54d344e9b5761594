import { lintTools, toolVerdict } from "@runwarden/tool-policy/plain";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withConsent, withoutConsent, withoutTool, withTool } from "../src/admin/tool-changes.ts";
import { roleTools, toolCatalogue } from "../src/agents/catalogue.ts";
import { toolCommand, toolRefusal } from "../src/agents/permissions.ts";

const agent = (more) => ({ declared: [], disabled: [], consents: [], ...more });
const consents = [{ connector: "github", repository: "Acme/App" }];
const base = [
  "report_progress",
  "read_messages",
  "acknowledge_message",
  "send_message",
  "read_result",
  "ask_lead",
  "answer_question",
];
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

describe("toolCommand and toolRefusal", () => {
  const options = { catalogue: toolCatalogue, prefix: "npm start --", name: "ada", repository: " acme/app" };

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
    ["send_message", agent(), "revoke ada send_message", undefined],
    [comment, commenter, "consent ada github acme/app --withdraw", undefined],
  ])("changes %s for %j by: %s", (tool, facts, command, cause) => {
    expect(toolCommand(facts, tool, options)).toBe(`npm start -- ${command}`);
    expect(toolRefusal(facts, tool, options)).toBe(
      cause && `${tool} ${cause}. Ask the owner to run: npm start -- ${command}`,
    );
  });

  it.each([undefined, "a/b; echo hi"])("prints a placeholder for a repository of %j", (repository) => {
    expect(toolCommand(commenter, comment, { ...options, repository })).toBe(
      "npm start -- consent ada github OWNER/REPO",
    );
  });
});

describe("the catalogue's lint", () => {
  it.each(Object.entries(roleTools))("finds nothing wrong with the %s set", (role, declared) => {
    expect(lintTools(agent({ role, declared }), toolCatalogue, declared)).toEqual([]);
  });

  it.each([
    ["github_create_issue", ["github_list_issues", comment]],
    [comment, ["github_get_issue"]],
    ["github_update_issue", ["github_get_issue"]],
    ["delegate_goal", ["subordinate_status", "check_delegation"]],
    ["cancel_run", ["check_work"]],
  ])("reports %s without %j", (tool, missing) => {
    expect(lintTools(agent({ declared: [tool] }), toolCatalogue)).toEqual(
      missing.map((need) => ({
        kind: "incoherent",
        tool: need,
        message: `${tool} needs ${need}, which this agent lacks.`,
      })),
    );
  });
});

describe("any agent", () => {
  const catalogue = [...toolCatalogue, { name: "hand_over", writes: { connector: "chat" } }];
  const names = catalogue.map(({ name }) => name);
  const tool = fc.oneof(fc.constantFrom(...names), fc.constantFrom("github_comment", "hand_over"));
  const repository = fc.constantFrom("a/b", "A/B", "c/d");
  const consent = fc.record({ connector: fc.constantFrom("github", "chat"), repository });
  const agents = fc.record({
    role: fc.constantFrom("lead", "coder", null),
    declared: fc.subarray(names),
    disabled: fc.subarray(names, { maxLength: 4 }),
    consents: fc.array(consent, { maxLength: 3 }),
  });
  const call = fc.record({ repository }).map((call) => ({ ...call, catalogue, prefix: "rw", name: "ada" }));
  const holds = (law) => fc.assert(fc.property(agents, tool, call, law), { seed: 1, numRuns: 150 });

  const obey = (facts, command) => {
    const [, verb, , subject, repository, withdraw] = command.split(" ");
    if (verb !== "consent")
      return { ...facts, ...(verb === "grant" ? withTool : withoutTool)(facts, subject, catalogue) };
    return {
      ...facts,
      ...(withdraw ? withoutConsent : withConsent)(facts, { connector: subject, repository }, catalogue),
    };
  };

  it("prints a command that really changes the verdict", async () => {
    await holds((facts, name, options) => {
      const after = obey(facts, toolCommand(facts, name, options));
      expect(toolVerdict(after, name, options).reason).not.toBe(toolVerdict(facts, name, options).reason);
    });
  });

  it("changes no other tool's verdict when it grants or revokes one", async () => {
    await holds((facts, name, options) => {
      const others = (of) => names.filter((other) => other !== name).map((other) => toolVerdict(of, other, options));
      for (const change of [withTool, withoutTool])
        expect(others({ ...facts, ...change(facts, name, catalogue) })).toEqual(others(facts));
    });
  });
});
