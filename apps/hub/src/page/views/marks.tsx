/** What needs a person, each with what it is about and the buttons that settle it. */
import type { MessageView } from "@runwarden/protocol/internal";
import type { ComponentChildren, VNode } from "preact";
import { every, useQueuedReading } from "../live.ts";
import type { Asker, Need, Picture } from "../picture.ts";
import { call } from "../session.ts";
import { isLost, type Mark } from "../state.ts";
import { causeInWords, gist, since } from "../words.ts";
import { Action, Confirmation } from "./controls.tsx";
import { DraftText, DropFiling, GiveConsent, RetryFiling } from "./filings.tsx";
import { dropping, MessageActions, parties } from "./messages.tsx";
import { Badge, LongText, Paged, RunLink, Section } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { CancelRun, RetryRun } from "./run-controls.tsx";

const subjectEveryMs = 2_000;

/** A message that is still queued goes out whatever becomes of its mark, so dismissing that mark asks first. */
const Dismiss = ({ mark, message }: { mark: Mark; message?: MessageView | undefined }): VNode => {
  const subject = mark.key;
  if (mark.dismissedAt !== null) {
    return <Action subject={subject} label="Bring back" perform={() => call("undismiss", { mark: mark.key })} />;
  }
  const dismissing = { subject, perform: () => call("dismiss", { mark: mark.key }) };
  if (message?.state !== "queued") {
    return <Action label="Dismiss" kind="quiet" off={mark.subject.kind === "message" && !message} {...dismissing} />;
  }
  const confirmation = (): VNode => (
    <Confirmation title="It will still be sent">
      <p>
        Dismissing only hides this reminder. Unless you drop the message, {message.to} gets it as soon as it can take
        it: {message.excerpt}
      </p>
      <div class="actions">
        <Action label="Drop the message" kind="primary" {...dropping(message)} />
        <Action label="Dismiss, and still send it" {...dismissing} />
      </div>
    </Confirmation>
  );
  return <Action subject={subject} label="Dismiss" kind="quiet" confirmation={confirmation} />;
};

const MarkRow = ({
  need,
  actions,
  children,
}: {
  need: Need;
  actions: ComponentChildren;
  children: ComponentChildren;
}): VNode => {
  const { mark } = need;
  const pressing = mark.cause === "stalled" ? "stalled" : "attention";
  const look = mark.dismissedAt === null ? pressing : "waiting";
  return (
    <li class={`mark ${look}`}>
      <div class="cause">
        <Badge look={look} word={causeInWords(mark.cause)} />
        <span class="age">for {since(mark.since)}</span>
      </div>
      <div class="what">
        <h3>
          {mark.agent && <strong>{mark.agent}</strong>}{" "}
          {mark.subject.kind === "run" && (
            <RunLink place={mark.key} run={need.card ?? { id: mark.subject.id, title: null }} />
          )}
        </h3>
        {children}
      </div>
      <div class="actions">{actions}</div>
    </li>
  );
};

const MessageMark = ({ need }: { need: Need }): VNode => {
  const { mark } = need;
  const read = () => call("getMessage", { message: mark.subject.id });
  const message = useQueuedReading(read, every(subjectEveryMs)).value;
  const actions = (
    <>
      {message && <MessageActions message={message} />}
      <Dismiss mark={mark} message={message} />
    </>
  );
  return (
    <MarkRow need={need} actions={actions}>
      {message && <LongText label="Its text" text={message.text} />}
      <p>{message ? `${parties(message)}. ${message.sentence}` : mark.message}</p>
      {message?.state === "queued" && <p>It will still be sent, unless you drop it.</p>}
    </MarkRow>
  );
};

const FilingMark = ({ need }: { need: Need }): VNode => {
  const { mark } = need;
  const read = () => call("getFiling", { filing: mark.subject.id });
  const filing = useQueuedReading(read, mark.message).value;
  const actions = (
    <>
      {filing && mark.action === "consent" && mark.dismissedAt === null && <GiveConsent filing={filing} />}
      {filing && mark.action === "retry" && <RetryFiling filing={filing} />}
      {filing && <DropFiling filing={filing} />}
      <Dismiss mark={mark} />
    </>
  );
  return (
    <MarkRow need={need} actions={actions}>
      <p>{mark.message}</p>
      {filing && <DraftText draft={filing.draft} />}
    </MarkRow>
  );
};

const WorkMark = ({ need }: { need: Need }): VNode => {
  const { mark, card, questions } = need;
  const { action, agent, subject } = mark;
  const actions = (
    <>
      {action === "retry" && <RetryRun run={subject.id} kind="primary" />}
      {(action === "cancel" || action === "retry") && (
        <CancelRun run={card ?? { id: subject.id, title: null }} kind={action === "cancel" ? "primary" : "plain"} />
      )}
      {action === "unstick" && agent && (
        <Action subject={mark.key} label="Unstick" kind="primary" perform={() => call("unstick", { agent })} />
      )}
      <Dismiss mark={mark} />
    </>
  );
  const words = (mark.cause === "stalled" && card && gist(card)) || mark.message;
  return (
    <MarkRow need={need} actions={actions}>
      {questions.length > 0 ? <Questions questions={questions} /> : <p>{words}</p>}
    </MarkRow>
  );
};

const views: Record<Mark["subject"]["kind"], (props: { need: Need }) => VNode> = {
  message: MessageMark,
  filing: FilingMark,
  run: WorkMark,
  command: WorkMark,
  agent: WorkMark,
};

/** Each further question makes a new mark. Its row stays, and with it the answer that is being typed. */
const rowKey = ({ key, cause, subject }: Mark): string => (cause === "person" ? `person ${subject.id}` : key);

const Needs = ({ id, title, needs }: { id: string; title: string; needs: ReadonlyArray<Need> }): VNode | null =>
  needs.length === 0 ? null : (
    <Section id={id} title={title} amount={needs.length}>
      <Paged size={8} items={needs}>
        {(need) => {
          const View = views[need.mark.subject.kind];
          return <View key={rowKey(need.mark)} need={need} />;
        }}
      </Paged>
    </Section>
  );

const AskerRow = ({ card, questions }: Asker): VNode => (
  <li class="mark waiting">
    <div class="cause">
      <Badge look="waiting" word="Has asked" />
    </div>
    <div class="what">
      <h3>
        {card.agent && <strong>{card.agent}</strong>} <RunLink place="asker" run={card} />
      </h3>
      <Questions questions={questions} />
    </div>
  </li>
);

export const Marks = ({ picture: { needs, askers, dismissed } }: { picture: Picture }): VNode => (
  <>
    <Needs id="marks" title={isLost() ? "Needed you when last heard" : "Needs you"} needs={needs} />
    {askers.length > 0 && (
      <Section id="askers" title="Other open questions" amount={askers.length}>
        <Paged size={8} items={askers}>
          {(asker) => <AskerRow key={asker.card.id} {...asker} />}
        </Paged>
      </Section>
    )}
    <Needs id="dismissed" title="Dismissed, and still so" needs={dismissed} />
  </>
);
