import { dismiss, settling } from "../actions.ts";
import { type Child, element, h, type View } from "../dom.ts";
import { badge } from "../looks.ts";
import type { Picture } from "../picture.ts";
import { isLost } from "../state.ts";
import { actionButton, gist, paged, runLink, section, since } from "./parts.ts";

const causes = new Map([
  ["stalled", "Stalled"],
  ["person", "Waiting for you"],
  ["unreadable", "Cannot be read"],
  ["unreachable", "Cannot be reached"],
  ["cancel_unconfirmed", "Cancel not confirmed"],
  ["distant_deadline", "Long wait ahead"],
  ["long_park", "Waiting too long"],
  ["long_queue", "Queued too long"],
  ["repeating", "Repeating itself"],
  ["long_quiet", "Nothing to show"],
  ["resume_failed", "Cannot resume"],
  ["interrupted", "Interrupted"],
  ["message_failed", "Message failed"],
  ["message_expired", "Message expired"],
  ["message_overdue", "Message overdue"],
  ["filing_pending", "Issue not filed yet"],
  ["filing_consent", "Needs consent"],
  ["filing_failed", "Issue not filed"],
  ["command_held", "Order not taken"],
]);

const markView = ({ mark, card }: Picture["marks"][number]): View => {
  const look = mark.cause === "stalled" ? "stalled" : "attention";
  const actions = settling[mark.action](mark, card);
  const question = mark.action === "answer" && card?.question;
  const evidence = mark.cause === "stalled" && card && gist(card);
  return element(
    `li.mark.${look}`,
    { key: mark.key },
    h("div.cause", badge(look, causes.get(mark.cause) ?? mark.cause), h("span.age", `for ${since(mark.since)}`)),
    h(
      "div.what",
      h("h3", mark.agent && h("strong", mark.agent), " ", card && runLink(mark.key, card.id, card.title ?? card.id)),
      question ? h("blockquote", question) : h("p", evidence ? `${evidence}.` : mark.message),
    ),
    h(
      "div.actions",
      actions.map((action, index) => actionButton(mark.key, action, index === 0 ? "primary" : "plain")),
      actionButton(mark.key, dismiss(mark), actions.length > 0 ? "quiet" : "plain"),
    ),
  );
};

export const marksView = ({ marks }: Picture): Child =>
  marks.length > 0 &&
  section(
    "marks",
    isLost() ? "Needed you when last heard" : "Needs you",
    marks.length,
    paged("marks", 8, marks, markView),
  );
