/** What tool-policy is told of Runwarden's own tools and roles. */
import type { Catalogue } from "@runwarden/tool-policy/plain";

const writes = { connector: "github" };

const leading: Catalogue = [
  { name: "list_subordinates" },
  { name: "subordinate_status" },
  { name: "delegate_goal", needs: ["subordinate_status", "check_delegation"] },
  { name: "check_delegation" },
  { name: "check_work" },
  { name: "cancel_run", needs: ["check_work"] },
  { name: "set_direction" },
  { name: "record_feedback" },
];

const readingGitHub: Catalogue = [
  { name: "github_list_issues" },
  { name: "github_get_issue" },
  { name: "github_list_pulls" },
  { name: "github_get_pull" },
  { name: "github_list_workflow_runs" },
];

const filing: Catalogue = [
  { name: "github_create_issue", writes, needs: ["github_list_issues", "github_comment"] },
  { name: "github_comment", writes, needs: ["github_get_issue"] },
];

export const toolCatalogue: Catalogue = [
  { name: "report_progress", base: true },
  { name: "read_messages", base: true },
  { name: "acknowledge_message", base: true },
  { name: "send_message", base: true },
  { name: "read_result", base: true },
  { name: "ask_lead", base: true },
  { name: "answer_question", base: true },
  ...leading,
  ...readingGitHub,
  ...filing,
  { name: "github_update_issue", writes, needs: ["github_get_issue"] },
];

/** What a new agent of each role should declare. A role grants nothing by itself. */
export const roleTools: Readonly<Record<"lead" | "coder", ReadonlyArray<string>>> = {
  lead: [...leading, ...readingGitHub, ...filing].map(({ name }) => name),
  coder: readingGitHub.map(({ name }) => name),
};

/** What an agent needs to delegate to a peer. */
export const askingTools: ReadonlyArray<string> = ["delegate_goal", "subordinate_status", "check_delegation"];
