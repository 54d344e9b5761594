import type { FilingView } from "@runwarden/protocol";
import { quote } from "@runwarden/work-report/plain";
import type { Hub } from "../instance.ts";
import type { Written } from "../ports/issue-tracker.ts";
import type { Filing } from "../store/documents.ts";

export const leftOut = ({ dropped }: Written): string =>
  dropped.length > 0 ? ` GitHub left out ${quote(dropped.join(", "), 300)}, as it does without push access.` : "";

const sentenceOf = ({ settings }: Hub, { id, agent, repository, state, issue, why, doubt }: Filing): string => {
  if (issue) return `Filed as ${repository}#${issue.number}: ${issue.url}${leftOut(issue)}`;
  const cause = why ? ` The cause: ${quote(why, 400)}.` : "";
  const unsure = doubt ? " An attempt went unanswered, so the issue may exist." : "";
  if (state === "dropped") return `The owner dropped filing ${id}, so it will not be filed.${unsure}`;
  if (state === "failed") {
    return `Filing ${id} failed.${cause}${unsure || " Nothing is filed."} The owner can run: ${settings.command} filings retry ${id}`;
  }
  if (state === "needs-consent") {
    return `Nothing is filed yet. It is stored as filing ${id}, and is filed once the owner runs: ${settings.command} consent ${agent} github ${repository}`;
  }
  return doubt
    ? `Nothing is filed yet, as far as is known: GitHub has not confirmed it. It is stored as filing ${id}, and is looked for before it is sent again.${cause}`
    : `Nothing is filed yet. It is stored as filing ${id}, and is tried until it is filed.${cause}`;
};

export const filingView = (hub: Hub, filing: Filing): FilingView => ({
  id: filing.id,
  agent: filing.agent,
  repository: filing.repository,
  title: quote(filing.draft.title, 256),
  state: filing.state,
  sentence: sentenceOf(hub, filing),
  number: filing.issue?.number ?? null,
  url: filing.issue?.url ?? null,
  createdAt: filing.createdAt,
});
