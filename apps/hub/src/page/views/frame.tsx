/** The page from top to bottom. */
import type { Status } from "@runwarden/protocol";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { addressOf } from "../address.ts";
import { type Look, looks } from "../looks.ts";
import { filtered, type Member, pictureOf } from "../picture.ts";
import { changes, isLost, type Mark, state, type Tab, tabs } from "../state.ts";
import { clock, count, counted, inWords, since } from "../words.ts";
import { Agents, FirstAgent } from "./agents.tsx";
import { Board } from "./board.tsx";
import { Notices } from "./controls.tsx";
import { Filings } from "./filings.tsx";
import { History } from "./history.tsx";
import { Marks } from "./marks.tsx";
import { Messages } from "./messages.tsx";
import { Badge, FilterBox, Icon } from "./parts.tsx";
import { RunSheet } from "./run.tsx";
import { SignIn, SignOut } from "./sign-in.tsx";

/** A dismissal does not end a wait for a person. */
const stillWaiting = ({ dismissed }: Status): Array<Mark> => dismissed.filter(({ cause }) => cause === "person");

const headline = (): string => {
  if (isLost()) return "The hub is not answering";
  if (!state.status) return "Connecting…";
  const [marks, waits] = [state.status.marks.length, stillWaiting(state.status).length];
  if (marks > 0) return marks === 1 ? "1 thing needs you" : `${count(marks)} things need you`;
  if (waits > 0) return waits === 1 ? "1 run still waits for you" : `${count(waits)} runs still wait for you`;
  return "Nothing needs you";
};

const title = (): string => {
  if (!state.signedIn) return "Sign in · Runwarden";
  return state.status || isLost() ? `${headline()} · Runwarden` : "Runwarden";
};

const TopBar = ({ status }: { status: Status | undefined }): VNode => (
  <header class="top">
    <span class="brand">
      <img src="icon.svg" alt="" />
      Runwarden
    </span>
    {status && (
      <>
        {isLost() ? <Badge look="offline" word="Not live" /> : <Badge look="ready" word="Live" />}
        <nav>
          {tabs.map((tab) => (
            <a key={tab} href={addressOf(tab)} aria-current={tab === state.tab && "page"}>
              {inWords(tab)}
              {tab === "now" && status.marks.length > 0 && <span class="pill">{count(status.marks.length)}</span>}
            </a>
          ))}
        </nav>
        {state.tab !== "history" && <FilterBox label="Filter" />}
        <SignOut />
      </>
    )}
  </header>
);

const Tally = ({ members }: { members: ReadonlyArray<Member> }): VNode => {
  const words = (look: Look, amount: number): string =>
    `${count(amount)} ${look === "attention" && amount > 1 ? "need you" : looks[look].word.toLowerCase()}`;
  return (
    <p class="tally">
      {counted(members.length, "agent")}
      {[...Map.groupBy(members, ({ look }) => look)].map(([look, { length }]) => (
        <Badge key={look} look={look} word={words(look, length)} />
      ))}
    </p>
  );
};

const Lost = ({ status }: { status: Status | undefined }): VNode => (
  <div class="summary lost" role="alert">
    <h1>
      <Icon look="offline" />
      {headline()}
    </h1>
    <p aria-live="off">
      {status && `Last heard ${since(status.now)} ago, at ${clock(status.now)}. Nothing is known of any agent since. `}
      Trying again…
    </p>
  </div>
);

const Now = ({ status }: { status: Status }): VNode => {
  const lost = isLost();
  const whole = useMemo(() => pictureOf(status, lost), [status, lost]);
  const picture = useMemo(() => filtered(whole, state.filter), [whole, state.filter]);
  const isEmpty = Object.values(picture).every(({ length }) => length === 0);
  return (
    <>
      {!lost && (
        <div class="summary">
          <h1 aria-live="polite">
            {status.marks.length + stillWaiting(status).length === 0 && <Icon look="ready" />}
            {headline()}
          </h1>
          {whole.members.length > 0 && <Tally members={whole.members} />}
        </div>
      )}
      <Marks picture={picture} />
      {status.agents.length === 0 ? <FirstAgent command={status.command} /> : <Agents members={picture.members} />}
      <Board cards={picture.cards} />
      {isEmpty && picture !== whole && <p class="none">Nothing matches “{state.filter.trim()}”.</p>}
    </>
  );
};

const views: Record<Tab, (props: { status: Status }) => VNode> = {
  now: Now,
  history: History,
  messages: Messages,
  filings: Filings,
};

const SignedIn = ({ status }: { status: Status | undefined }): VNode => {
  const View = views[state.tab];
  return (
    <>
      {isLost() && <Lost status={status} />}
      {status ? <View status={status} /> : !isLost() && <h1>{headline()}</h1>}
    </>
  );
};

/** Drawn anew on each change of state, so that every view can read `state` as it is. */
export const Page = (): VNode => {
  const [, setDrawn] = useState(state);
  useLayoutEffect(() => changes.addEventListener("change", () => setDrawn(state)), []);
  useLayoutEffect(() => {
    document.title = title();
  });
  const { signedIn, status, confirmation } = state;
  const run = status && state.openRun;
  return (
    <>
      <TopBar status={status} />
      <main tabIndex={-1}>{signedIn ? <SignedIn status={status} /> : <SignIn />}</main>
      {run && <RunSheet key={run} run={run} />}
      {confirmation?.()}
      <Notices shown={!run} />
    </>
  );
};
