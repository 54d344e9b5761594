/** The issues that agents file, and the consent that publishes them. */
import type { Output } from "@runwarden/protocol";
import type { FilingView } from "@runwarden/protocol/internal";
import { visible } from "@runwarden/work-report/plain";
import type { VNode } from "preact";
import { useQueuedReading, useReading } from "../live.ts";
import type { Look } from "../looks.ts";
import { call } from "../session.ts";
import { state } from "../state.ts";
import { counted, facts, matches, since } from "../words.ts";
import { Action, Confirmation } from "./controls.tsx";
import { Badge, Fault, LongText, Paged, Section } from "./parts.tsx";

type Draft = Output<"getFiling">["draft"];

const states: Record<FilingView["state"], { readonly look: Look; readonly word: string }> = {
  pending: { look: "waiting", word: "Not filed yet" },
  "needs-consent": { look: "attention", word: "Needs consent" },
  filed: { look: "completed", word: "Filed" },
  failed: { look: "failed", word: "Failed" },
  dropped: { look: "cancelled", word: "Dropped" },
};

const labelsOf = ({ labels, assignees }: Draft): string =>
  visible(facts(`Labels: ${labels.join(", ") || "none"}`, `Assignees: ${assignees.join(", ") || "none"}`));

export const DraftText = ({ draft }: { draft: Draft }): VNode => (
  <>
    <LongText label="The issue's text" text={visible(draft.body)} />
    <p class="meta">{labelsOf(draft)}</p>
  </>
);

/** The hub says what a consent would publish, and refuses it if by then that is more than was shown. */
const Consent = ({ filing: { agent, repository } }: { filing: FilingView }): VNode => {
  const consent = { agent, connector: "github", repository };
  const { value: issues, fault } = useReading(async () => {
    const { released } = await call("setConsent", { ...consent, preview: true });
    return Promise.all(released.map(({ id }) => call("getFiling", { filing: id })));
  });
  const only = issues?.map(({ id }) => id) ?? [];
  return (
    <Confirmation title={`Let ${agent} write to ${repository}?`}>
      <Fault text={fault} />
      {issues && (
        <>
          <p>
            This publishes {counted(issues.length, "issue")} on GitHub now. From then on, {agent} writes there without
            asking.
          </p>
          <ul class="list">
            {issues.map(({ id, draft }) => (
              <li key={id} class="item">
                <h3>{visible(draft.title)}</h3>
                <blockquote class="text">{visible(draft.body)}</blockquote>
                <p class="meta">{labelsOf(draft)}</p>
              </li>
            ))}
          </ul>
          <div class="actions">
            <Action
              subject={`consent ${only.join(" ")}`}
              label={`Consent, and publish ${counted(issues.length, "issue")}`}
              kind="primary"
              perform={() => call("setConsent", { ...consent, only })}
            />
          </div>
        </>
      )}
    </Confirmation>
  );
};

export const GiveConsent = ({ filing }: { filing: FilingView }): VNode => (
  <Action subject={filing.id} label="Give consent" kind="primary" confirmation={() => <Consent filing={filing} />} />
);

export const RetryFiling = ({ filing: { id } }: { filing: FilingView }): VNode => (
  <Action subject={id} label="Retry" perform={() => call("retryFiling", { filing: id })} />
);

export const DropFiling = ({ filing: { id } }: { filing: FilingView }): VNode => (
  <Action subject={id} label="Drop" perform={() => call("dropFiling", { filing: id })} />
);

/** The address comes from another server, so only a web address becomes a link. */
const IssueLink = ({ filing: { repository, number, url } }: { filing: FilingView }): VNode => (
  <a href={url && /^https?:\/\//.test(url) ? url : undefined} target="_blank" rel="noreferrer">
    {repository}#{number}
  </a>
);

const Filing = ({ filing }: { filing: FilingView }): VNode => {
  const { id, agent, repository } = filing;
  const draft = useQueuedReading(() => call("getFiling", { filing: id }), filing.state).value?.draft;
  return (
    <li class="item filing">
      <div class="row">
        <Badge {...states[filing.state]} />
        <span class="age">{since(filing.createdAt)} ago</span>
      </div>
      <h3>{draft ? visible(draft.title) : filing.title}</h3>
      <p class="why">
        From {agent} to {filing.number === null ? repository : <IssueLink filing={filing} />}
      </p>
      {draft && <DraftText draft={draft} />}
      <p class="why">{filing.sentence}</p>
      <div class="actions">
        {filing.state === "needs-consent" && <GiveConsent filing={filing} />}
        {filing.state !== "filed" && <RetryFiling filing={filing} />}
        {filing.state !== "filed" && filing.state !== "dropped" && <DropFiling filing={filing} />}
      </div>
    </li>
  );
};

export const Filings = (): VNode => {
  const { value, fault } = useReading(() => call("listFilings", { all: true }));
  const filings = value
    ?.filter((each) =>
      matches(state.filter, each.agent, each.repository, states[each.state].word, each.title, each.sentence),
    )
    .reverse();
  return (
    <Section id="filings" title="Filings" amount={filings?.length}>
      <Fault text={fault} />
      {filings?.length === 0 && <p class="none">No filings.</p>}
      <Paged size={20} items={filings ?? []}>
        {(filing) => <Filing key={filing.id} filing={filing} />}
      </Paged>
    </Section>
  );
};
