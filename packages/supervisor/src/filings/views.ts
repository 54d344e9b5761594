import type { FilingView } from "@runwarden/protocol/internal";
import { sentence } from "@runwarden/work-report/internal";
import { quote } from "@runwarden/work-report/plain";
import { marksFor } from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import type { Hub } from "../kernel/hub.ts";
import type { Reader, Step } from "../kernel/transaction.ts";
import type { Filing } from "../ports/documents.ts";
import type { Written } from "../ports/issue-tracker.ts";

export const leftOut = ({ dropped }: Written): string =>
  dropped.length > 0 ? ` GitHub left out ${quote(dropped.join(", "), 300)}, as it does without push access.` : "";

const sentenceOf = ({ settings }: Hub, { id, agent, repository, state, issue, why, doubt }: Filing): string => {
  if (issue) return `Filed as ${repository}#${issue.number}: ${issue.url}${leftOut(issue)}`;
  const cause = why ? ` ${sentence(`The cause: ${quote(why, 400)}`)}` : "";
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

/** The owner has dismissed its request for consent, so it waits for a retry, whatever consent is given later. */
export const isSetAside = (read: Reader, filing: Filing): Step<boolean> => {
  const { id, agent, repository, draft, state, queuedAt: since } = filing;
  if (state !== "needs-consent") return Effect.succeed(false);
  const [mark] = marksFor(
    { filings: [{ id, agent, repository, title: draft.title, state, since, why: null }] },
    read.now,
  );
  return Effect.map(read.get("marks", mark?.key ?? ""), (stored) => typeof stored?.dismissedAt === "number");
};

/** As `filingView`, for a filing that the owner may have set aside. */
export const readFilingView = (read: Reader, filing: Filing): Step<FilingView> =>
  Effect.map(isSetAside(read, filing), (setAside) => {
    const view = filingView(read.hub, filing);
    const retry = `${read.hub.settings.command} filings retry ${filing.id}`;
    return setAside
      ? { ...view, sentence: `Nothing is filed. The owner set it aside, and can still run: ${retry}` }
      : view;
  });
