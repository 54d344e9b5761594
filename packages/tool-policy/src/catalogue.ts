export interface CatalogueTool {
  readonly name: string;
  /** Every agent has a base tool without declaring it. */
  readonly base?: boolean;
  /** The connector that the tool writes through. Such a call needs the owner's consent for its repository. */
  readonly writes?: { readonly connector: string };
  /** Tools without which this one makes little sense. Only the lint reads it. */
  readonly needs?: ReadonlyArray<string>;
}

export type Catalogue = ReadonlyArray<CatalogueTool>;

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

/** Runwarden's own tools. A host adds its own with `[...toolCatalogue, mine]`. */
export const toolCatalogue: Catalogue = [
  { name: "report_progress", base: true },
  { name: "read_messages", base: true },
  { name: "acknowledge_message", base: true },
  { name: "send_message", base: true },
  ...leading,
  ...readingGitHub,
  ...filing,
  { name: "github_update_issue", writes, needs: ["github_get_issue"] },
];

export type Role = "lead" | "coder";

/** What a new agent of each role should declare. A role grants nothing by itself. */
export const roleTools: Readonly<Record<Role, ReadonlyArray<string>>> = {
  lead: [...leading, ...readingGitHub, ...filing].map(({ name }) => name),
  coder: readingGitHub.map(({ name }) => name),
};

export interface CatalogueOption {
  /** Defaults to `toolCatalogue`. */
  readonly catalogue?: Catalogue;
}

export const catalogueOf = (options: CatalogueOption | undefined): Catalogue => options?.catalogue ?? toolCatalogue;

export const findTool = (name: string, options: CatalogueOption | undefined): CatalogueTool | undefined =>
  catalogueOf(options).find((tool) => tool.name === name);

export const noSuchTool = (name: string): string => `There is no tool named ${JSON.stringify(name)}.`;
