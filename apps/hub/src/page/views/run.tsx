/** One run, whole: its verdict and questions, what came of it, its log, the runs around it, and its messages. */
import type { Output } from "@runwarden/protocol";
import { keepEnds } from "@runwarden/work-report/internal";
import type { VNode } from "preact";
import { closeRun } from "../address.ts";
import { every, useReading } from "../live.ts";
import { lookOf } from "../looks.ts";
import { call } from "../session.ts";
import { isLost } from "../state.ts";
import {
  clock,
  facts,
  gist,
  probeInWords,
  processesInWords,
  reasonInWords,
  recoveryInWords,
  since,
  waitInWords,
} from "../words.ts";
import { Dialog, Notices } from "./controls.tsx";
import { Log } from "./log.tsx";
import { Message } from "./messages.tsx";
import { Badge, Fault, Paged, Rows, RunLink, Section } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { costOf, ResultView } from "./result.tsx";
import { CancelRun, MessageBox, RetryRun } from "./run-controls.tsx";
import { Timeline } from "./timeline.tsx";

type Detail = Output<"getRun">;

/** An answer may be 256,000 characters long, and a tree 500 runs. */
const largeEveryMs = 3_000;

const moment = (at: number | null | undefined): string | undefined =>
  typeof at === "number" ? `${since(at)} ago, at ${clock(at)}` : undefined;

const Facts = ({
  detail: { card, facts: run, position },
  session,
}: {
  detail: Detail;
  session: string | null | undefined;
}): VNode => {
  const open = card.health !== "ended";
  return (
    <Section id="facts" title="Facts">
      <Rows
        rows={[
          ["Why this verdict", open && reasonInWords(card.reason)],
          ["Started", moment(card.startedAt)],
          ["Place in the queue", position],
          ["Last sign of life", moment(run.lastAliveAt)],
          ["Last activity", moment(run.lastActivityAt)],
          ["Last instruction", moment(run.lastProgressAt)],
          ["Open operations", open && run.operations?.map(({ name }) => `“${name}”`).join(", ")],
          ["Last look", run.probe && facts(probeInWords(run.probe), moment(run.probedAt))],
          ["Its processes", open && run.processes && facts(processesInWords(run.processes), moment(run.processesAt))],
          ["Waiting for", open && run.waitingReason && facts(waitInWords(run.waitingReason), moment(run.waitingSince))],
          ["Waiting until", open && typeof run.waitingUntil === "number" && clock(run.waitingUntil)],
          ["Recovery", run.recoveries?.map(recoveryInWords).join(" → ")],
          ["Cancel asked for", moment(run.cancelRequestedAt)],
          ["Ended", facts(moment(card.endedAt), run.inferred && "inferred, not reported")],
          ["Engine's session", session],
        ]}
      />
    </Section>
  );
};

const deepestIndent = 8;

const Tree = ({ run }: { run: string }): VNode | null => {
  const tree = useReading(() => call("getRunTree", { run }), every(largeEveryMs)).value;
  const cards = tree ? [...tree.ancestors, ...tree.runs] : [];
  if (cards.length < 2) return null;
  const depths = new Map<string | null, number>();
  for (const { id, parent } of cards) depths.set(id, (depths.get(parent) ?? -1) + 1);
  return (
    <Section id="tree" title="Tree of runs" amount={cards.length}>
      <Paged size={20} items={cards}>
        {(card) => (
          <li
            key={card.id}
            class="row"
            aria-current={card.id === run}
            style={{ paddingLeft: `${Math.min(depths.get(card.id) ?? 0, deepestIndent)}rem` }}
          >
            <p>
              {card.id === run ? <strong>{card.title ?? card.id}</strong> : <RunLink place="tree" run={card} />}{" "}
              <span class="meta">{card.agent}</span>
            </p>
            <Badge look={lookOf(card)} />
          </li>
        )}
      </Paged>
      {tree?.more && <p class="meta">There are more. Open one of these to see those below it.</p>}
    </Section>
  );
};

const Run = ({ detail }: { detail: Detail }): VNode => {
  const { card, can, questions, messages } = detail;
  const run = card.id;
  const hasEnded = card.health === "ended";
  const result = useReading(() => call("getResult", { run }), hasEnded ? card.outcome : every(largeEveryMs));
  const cost = result.value && costOf(result.value);
  // The whole answer is below, so the verdict quotes only the cause of a failure.
  const verdict = hasEnded ? keepEnds(gist(card).replace(/ It said: “.*/s, ""), 500) : card.report;
  return (
    <>
      <div class={`verdict ${lookOf(card)}`}>
        <div class="row">
          <Badge look={lookOf(card)} />
          {cost && <span class="meta">{cost}</span>}
        </div>
        <p>{verdict}</p>
        {card.progress && <p class="why">{card.progress}</p>}
      </div>
      <Questions questions={questions} />
      <div class="actions">
        {can.continue && <RetryRun run={run} goOn />}
        {can.retry && <RetryRun run={run} />}
        {can.cancel && <CancelRun run={card} />}
      </div>
      {can.message && card.agent && <MessageBox to={card.agent} />}
      <Fault text={result.fault} />
      {result.value && <ResultView result={result.value} />}
      <Log run={run} />
      <Tree run={run} />
      {messages.length > 0 && (
        <Section id="run-messages" title="Messages" amount={messages.length}>
          <Paged size={5} items={messages.toReversed()}>
            {(message) => <Message key={message.id} message={message} />}
          </Paged>
        </Section>
      )}
      <Section id="timeline" title="Timeline">
        <Timeline card={card} />
      </Section>
      <Facts detail={detail} session={result.value?.session} />
    </>
  );
};

export const RunSheet = ({ run }: { run: string }): VNode => {
  const { value: detail, fault } = useReading(() => call("getRun", { run }));
  const card = detail?.card;
  const doubt = isLost() ? "The hub is not answering." : fault;
  return (
    <Dialog kind="sheet" title={card?.title ?? run} subtitle={facts(card?.agent, card?.kind, run)} close={closeRun}>
      {doubt && (
        <div class="verdict unknown">
          <Badge look="unknown" />
          <p>{doubt}</p>
        </div>
      )}
      {/* Hidden, not removed, so that what a person has typed outlasts a lost hub. */}
      <div class="run" hidden={Boolean(doubt)}>
        {detail ? <Run detail={detail} /> : <p class="meta">Reading…</p>}
      </div>
      <Notices shown />
    </Dialog>
  );
};
