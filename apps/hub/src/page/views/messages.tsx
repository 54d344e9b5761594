/** Messages: their text, sender and state, and what can be done about one that has not arrived. */
import type { MessageView } from "@runwarden/protocol/internal";
import type { VNode } from "preact";
import { useQueuedReading, useReading } from "../live.ts";
import type { Look } from "../looks.ts";
import { call } from "../session.ts";
import { state } from "../state.ts";
import { clock, facts, inWords, matches, since } from "../words.ts";
import { Action, Confirmation } from "./controls.tsx";
import { Badge, Fault, LongText, Paged, RunLink, Section } from "./parts.tsx";

const stateLooks: Record<MessageView["state"], Look> = {
  queued: "waiting",
  sent: "unknown",
  accepted: "waiting",
  consumed: "completed",
  failed: "failed",
  expired: "failed",
};

const stateInWords = ({ state, dropped }: MessageView): string => {
  if (state === "consumed") return "Delivered";
  return dropped ? "Dropped" : inWords(state);
};

export const parties = ({ from, byOwner, to }: MessageView): string =>
  from || byOwner ? `From ${from ?? "you"} to ${to}` : `To ${to}, through Runwarden`;

export const dropping = ({ id }: MessageView) => ({ subject: id, perform: () => call("dropMessage", { message: id }) });

const Retry = ({ message }: { message: MessageView }): VNode => {
  const retrying = { subject: message.id, perform: () => call("retryMessage", { message: message.id }) };
  if (!message.mayHaveArrived) return <Action label="Retry" {...retrying} />;
  const confirmation = (): VNode => (
    <Confirmation title="Send a second copy?">
      <p>
        The first may have reached {message.to}, which would then get this twice: {message.excerpt}
      </p>
      <div class="actions">
        <Action label="Send it again" kind="primary" {...retrying} />
      </div>
    </Confirmation>
  );
  return <Action label="Retry" subject={message.id} confirmation={confirmation} />;
};

export const MessageActions = ({ message }: { message: MessageView }): VNode => (
  <>
    {message.canRetry && <Retry message={message} />}
    {message.canDrop && <Action label="Drop" {...dropping(message)} />}
  </>
);

export const Message = ({ message }: { message: MessageView }): VNode => {
  const { id, run, attempts } = message;
  const whole = useQueuedReading(() => call("getMessage", { message: id }), id);
  return (
    <li class="item message">
      <div class="row">
        <Badge look={message.dropped ? "cancelled" : stateLooks[message.state]} word={stateInWords(message)} />
        <span class="age">{since(message.queuedAt)} ago</span>
      </div>
      <h3>{parties(message)}</h3>
      <LongText label="Its text" text={whole.value?.text ?? message.excerpt} />
      <p class="why">{message.sentence}</p>
      {attempts.map(({ at, tier, result, why }) => (
        <p key={`${at} ${tier} ${result}`} class="meta">
          {facts(clock(at), tier, inWords(result), why)}
        </p>
      ))}
      {run && run !== state.openRun && (
        <p class="meta">
          In run <RunLink place={id} run={{ id: run, title: null }} />
        </p>
      )}
      <div class="actions">
        <MessageActions message={message} />
      </div>
    </li>
  );
};

export const Messages = (): VNode => {
  const { value, fault } = useReading(() => call("listMessages", { all: true }));
  const messages = value
    ?.filter((each) => matches(state.filter, each.id, parties(each), stateInWords(each), each.excerpt, each.sentence))
    .reverse();
  return (
    <Section id="messages" title="Messages" amount={messages?.length}>
      <Fault text={fault} />
      {messages?.length === 0 && <p class="none">No messages.</p>}
      <Paged size={20} items={messages ?? []}>
        {(message) => <Message key={message.id} message={message} />}
      </Paged>
    </Section>
  );
};
