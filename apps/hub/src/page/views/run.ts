/** One run: its verdict, its timeline, the evidence and its messages' receipts. */
import type { MessageView, Output } from "@runwarden/protocol";
import { answers, cancel, retry } from "../actions.ts";
import { type Child, element, h, type View } from "../dom.ts";
import { badge, type Look, lookOf } from "../looks.ts";
import { isLost, state } from "../state.ts";
import { actionButton, clock, facts, since } from "./parts.ts";
import { timelineView } from "./timeline.ts";

type Detail = Output<"getRun">;

const moment = (at: number | null | undefined): string | undefined =>
  typeof at === "number" ? `${since(at)} ago, at ${clock(at)}` : undefined;

const evidence = ({ card, facts: run, position }: Detail): View => {
  const open = card.health !== "ended";
  const rows: Array<readonly [string, string | false | null | undefined]> = [
    ["Rule", card.reason],
    ["Started", moment(card.startedAt)],
    ["Place in the queue", position?.toString()],
    ["Last sign of life", moment(run.lastAliveAt)],
    ["Last activity", moment(run.lastActivityAt)],
    ["Last instruction", moment(run.lastProgressAt)],
    ["Open operations", open && run.operations?.map(({ name }) => `“${name}”`).join(", ")],
    ["Last look", run.probe && facts(run.probe, moment(run.probedAt))],
    ["Waiting for", open && run.waitingReason && facts(run.waitingReason, moment(run.waitingSince))],
    ["Waiting until", open && typeof run.waitingUntil === "number" && clock(run.waitingUntil)],
    ["Cancel asked for", moment(run.cancelRequestedAt)],
    ["Ended", facts(moment(card.endedAt), run.inferred && "inferred, not reported")],
  ];
  return h(
    "dl.evidence",
    rows.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );
};

const receipts: Record<MessageView["state"], Look> = {
  queued: "waiting",
  sent: "unknown",
  accepted: "waiting",
  consumed: "completed",
  failed: "failed",
  expired: "failed",
};

const messageView = (message: MessageView): View =>
  element(
    "li.message",
    { key: message.id },
    h("div.row", badge(receipts[message.state], message.state), h("span.age", `${since(message.queuedAt)} ago`)),
    h("p", message.excerpt),
    h("p.meta", message.sentence),
    message.attempts.map(({ at, tier, result, why }) => h("p.meta", facts(clock(at), tier, result, why))),
    message.needsYou && actionButton(message.id, retry(message.id)),
  );

const body = (detail: Detail): Child => {
  const { card, messages } = detail;
  const asks = card.question !== null && detail.facts.waitingReason === "human";
  const question = `${card.id} ${detail.facts.waitingIds?.at(-1)}`;
  return [
    h(`div.verdict.${lookOf(card)}`, badge(lookOf(card)), h("p", card.report)),
    (card.question ?? card.progress) && h("blockquote", card.question ?? card.progress),
    h(
      "div.actions",
      asks && answers(card).map((action, index) => actionButton(question, action, index === 0 ? "primary" : "plain")),
      card.health !== "ended" && actionButton(card.id, cancel(card.id)),
    ),
    h("h3", "Timeline"),
    timelineView(card),
    h("h3", "Evidence"),
    evidence(detail),
    h("h3", "Messages"),
    messages.length > 0 ? h("ul.list", messages.map(messageView)) : h("p.meta", "None were sent to this run."),
  ];
};

const content = (): Child => {
  if (isLost()) return h("div.verdict.unknown", badge("unknown"), h("p", "The hub is not answering."));
  return state.detail ? body(state.detail) : h("p.meta", state.detailFault ?? "Reading…");
};

export const runView = (run: string, close: () => void): Child => {
  const card = state.detail?.card;
  return [
    h(
      "header.row",
      h(
        "div",
        element("h2", { attributes: { id: "run-title" } }, card?.title ?? run),
        h("p.meta", facts(card?.agent, card?.kind, run)),
      ),
      element("button.plain", { attributes: { type: "button", autofocus: true }, on: { click: close } }, "Close"),
    ),
    content(),
  ];
};
