import { expect, it } from "vitest";
import { withConsent, withoutConsent, withoutTool, withTool } from "../src/admin/tool-changes.ts";
import { toolCatalogue } from "../src/agents/catalogue.ts";

const github = (repository) => ({ connector: "github", repository });
const agent = Object.freeze({
  id: "ada",
  declared: ["check_work", "retired"],
  disabled: ["cancel_run", "send_message"],
  consents: [github("a/b"), github("Acme/App")],
});
const [grantTool, revokeTool, giveConsent, withdrawConsent] = [withTool, withoutTool, withConsent, withoutConsent].map(
  (decide) =>
    (facts, what, catalogue = toolCatalogue) => ({ ...facts, ...decide(facts, what, catalogue) }),
);
const changed = (change) => ({ ...agent, ...change });
const refused = (refusal) => ({ ...agent, refusal: expect.stringMatching(refusal) });

it("grants one tool, and keeps everything else", () => {
  expect(grantTool(agent, "cancel_run")).toEqual(
    changed({ declared: ["check_work", "retired", "cancel_run"], disabled: ["send_message"] }),
  );
  expect(grantTool(agent, "check_work")).toEqual(changed());
});

it("revokes one tool, and keeps everything else", () => {
  expect(revokeTool(agent, "check_work")).toEqual(
    changed({ declared: ["retired"], disabled: ["cancel_run", "send_message", "check_work"] }),
  );
  expect(revokeTool(agent, "send_message")).toEqual(changed());
});

it("removes a declared tool that has left the catalogue", () => {
  expect(revokeTool(agent, "retired")).toEqual(changed({ declared: ["check_work"] }));
});

it.each([grantTool, revokeTool])("refuses a mistyped tool, and lists the real ones", (change) => {
  expect(change(agent, "check_wrok")).toEqual(
    refused(/no tool named "check_wrok"\. Tools: report_progress, read_messages/),
  );
});

it("keeps one consent for a repository, however it is typed", () => {
  expect(giveConsent(agent, github(" acme/APP\n"))).toEqual(changed({ consents: [github("a/b"), github("acme/APP")] }));
});

it.each(["my-org/my_app.js", "o/.github", "o/x.github.io", "o/..x"])("accepts the repository %s", (repository) => {
  expect(giveConsent(agent, github(repository))).toEqual(
    changed({ consents: [...agent.consents, github(repository)] }),
  );
});

it("withdraws one consent, in any letter case, and is safe to repeat", () => {
  expect(withdrawConsent(agent, github("ACME/app"))).toEqual(changed({ consents: [github("a/b")] }));
  expect(withdrawConsent(agent, github("c/d"))).toEqual(changed());
});

it("withdraws a consent whose connector has left the catalogue", () => {
  expect(withdrawConsent(agent, github("a/b"), [])).toEqual(changed({ consents: [github("Acme/App")] }));
});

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
])("refuses %j as a repository, and gives the form", (repository) => {
  for (const change of [giveConsent, withdrawConsent])
    expect(change(agent, github(repository))).toEqual(refused(/OWNER\/REPO/));
});

const catalogue = [...toolCatalogue, { name: "hand_over", writes: { connector: "chat" } }];

it("refuses a connector that no tool writes through", () => {
  for (const change of [giveConsent, withdrawConsent])
    expect(change(agent, { connector: "gihtub", repository: "a/b" }, catalogue)).toEqual(
      refused(/"gihtub"\. Connectors: github, chat\.$/),
    );
});

it.each([
  ["support", true],
  ["7", true],
  ["team-a/inbox", true],
  ["", false],
  ["*", false],
  ["a*", false],
  ["a b", false],
  ["--withdraw", false],
])("for a host's connector, takes %j: %s", (repository, ok) => {
  expect(giveConsent(agent, { connector: "chat", repository }, catalogue).refusal === undefined).toBe(ok);
});
