/** Pieces that several views share. */
import { duration } from "@runwarden/work-report/plain";
import { type Action, act } from "../actions.ts";
import { type Child, element, h, type View } from "../dom.ts";
import { type Card, change, hubNow, isLost, state } from "../state.ts";

export const count = (amount: number): string => amount.toLocaleString("en");

export const clock = (at: number): string =>
  new Date(at).toLocaleString(undefined, {
    timeStyle: "medium",
    dateStyle: new Date(at).toDateString() === new Date().toDateString() ? undefined : "medium",
  });

export const since = (at: number): string => duration(hubNow() - at);

export const facts = (...parts: Array<string | false | null | undefined>): string => parts.filter(Boolean).join(" · ");

export const button = (selector: string, label: string, click: () => void): View =>
  element(selector, { attributes: { type: "button" }, on: { click } }, label);

export const runLink = (place: string, run: string, ...children: Array<Child>): View =>
  element("a.run-link", { attributes: { id: `${place}-${run}`, href: `#${new URLSearchParams({ run })}` } }, children);

/** `aria-disabled`, because `disabled` would drop the keyboard's focus. */
export const actionButton = (subject: string, action: Action, kind = "plain"): View => {
  const off = isLost() || state.acting.includes(subject);
  const click = (): void => void (off || act(subject, action));
  const attributes = { type: "button", "aria-disabled": off };
  return element(`button.${kind}`, { key: `${subject} ${action.label}`, attributes, on: { click } }, action.label);
};

export const section = (id: string, title: string, amount: number, ...children: Array<Child>): View =>
  element(
    "section",
    { key: id, attributes: { id, tabindex: -1, "aria-label": title } },
    h("h2", title, " ", h("span.count", count(amount))),
    children,
  );

/** The first page of a list, and a button for more, so that the document stays small however large the team is. */
export const paged = <Item>(
  name: string,
  size: number,
  items: ReadonlyArray<Item>,
  view: (item: Item) => View,
): Child => {
  const limit = size + (state.extra[name] ?? 0);
  const more = (): void => change({ extra: { ...state.extra, [name]: 2 * limit - size } });
  return [
    items.length > 0 && h("ul.list", items.slice(0, limit).map(view)),
    items.length > limit && button("button.more", `Show more (${count(items.length - limit)} left)`, more),
  ];
};

/** A report's first sentence, or an outcome, without the opening word that a badge beside it already says. */
export const gist = ({ outcome, report }: Card): string =>
  (outcome ?? report.split(/\. (?=[A-Z])/)[0] ?? "").replace(/^\w+: (.)/, (_, first: string) => first.toUpperCase());
