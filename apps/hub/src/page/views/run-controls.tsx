/** What the owner can do to a run. The hub says which of these it would take. */
import type { Output } from "@runwarden/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { openRun } from "../address.ts";
import { call, randomHex } from "../session.ts";
import { type Card, state } from "../state.ts";
import { Action, Confirmation } from "./controls.tsx";

type Kind = "primary" | "plain";

export const CancelRun = ({ run, kind }: { run: Pick<Card, "id" | "title">; kind?: Kind }): VNode => {
  const confirmation = (): VNode => (
    <Confirmation title="Cancel this run?">
      <p>
        <strong>{run.title ?? run.id}</strong> will be stopped, with its processes. What it has changed stays as it is.
      </p>
      <div class="actions">
        <Action subject={run.id} label="Stop it" kind="primary" perform={() => call("cancel", { run: run.id })} />
      </div>
    </Confirmation>
  );
  return <Action subject={run.id} label="Cancel run" kind={kind} confirmation={confirmation} />;
};

/** From a run's own view, the page goes on to the new run. */
export const RetryRun = ({ run, kind, goOn = false }: { run: string; kind?: Kind; goOn?: boolean }): VNode => {
  const perform = async (): Promise<Output<"retry">> => {
    const next = await call("retry", { run, continue: goOn });
    if (state.openRun === run) openRun(next.run);
    return next;
  };
  return <Action subject={run} label={goOn ? "Continue" : "Retry"} kind={kind} perform={perform} />;
};

const draftOf = (text: string) => ({ text, key: randomHex(8) });

/** A draft keeps its key until it changes, so sending it again after a lost reply delivers it once. */
export const MessageBox = ({ to }: { to: string }): VNode => {
  const [draft, setDraft] = useState(() => draftOf(""));
  const perform = async (): Promise<Output<"send">> => {
    const sent = await call("send", { to, ...draft });
    setDraft((now) => (now === draft ? draftOf("") : now));
    return sent;
  };
  return (
    <div class="compose">
      <textarea
        aria-label={`Message to ${to}`}
        placeholder={`Message to ${to}`}
        rows={2}
        value={draft.text}
        onInput={({ currentTarget }) => setDraft(draftOf(currentTarget.value))}
      />
      <Action subject={`send ${to}`} label="Send" off={!draft.text.trim()} perform={perform} />
    </div>
  );
};
