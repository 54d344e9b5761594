/** What a person can do from the page. Each action resolves to the hub's own words on what it did. */
import { call, Refusal } from "./api.ts";
import { refresh } from "./live.ts";
import { storedToken } from "./session.ts";
import { type Card, change, type Mark, state } from "./state.ts";

export interface Action {
  readonly label: string;
  /** Asked first, for what cannot be undone. */
  readonly confirm?: string;
  readonly perform: (token: string) => Promise<string>;
}

const noticeMs = 8_000;

export const act = async (subject: string, action: Action): Promise<void> => {
  if (state.acting.includes(subject) || (action.confirm && !confirm(action.confirm))) return;
  change({ acting: [...state.acting, subject] });
  const notice = await action.perform(storedToken() ?? "").then(
    (text) => ({ text, failed: false }),
    (error: unknown) => ({
      text: error instanceof Refusal ? error.message : "The hub did not answer, so this may or may not have been done.",
      failed: true,
    }),
  );
  change({ notice, acting: state.acting.filter((other) => other !== subject) });
  refresh();
  if (!notice.failed) setTimeout(() => state.notice === notice && change({ notice: undefined }), noticeMs);
};

/** Answers the question that was on screen, by its id, and no other that has come since. */
const answer = ({ id: run, question: read }: Card, decision: "allow" | "deny", label: string): Action => ({
  label,
  perform: async (token) => {
    const { card, facts } = await call(token, "getRun", { run });
    if (card.question !== read) throw new Refusal(409, "The question has changed, so nothing was answered.");
    return (await call(token, "answer", { run, decision, question: facts.waitingIds?.at(-1) })).message;
  },
});

export const answers = (card: Card): Array<Action> => [answer(card, "allow", "Allow"), answer(card, "deny", "Deny")];

export const cancel = (run: string): Action => ({
  label: "Cancel run",
  confirm: `Cancel run ${run}? Its process will be stopped.`,
  perform: async (token) => (await call(token, "cancel", { run })).message,
});

export const retry = (message: string): Action => ({
  label: "Retry",
  perform: async (token) => (await call(token, "retryMessage", { message })).sentence,
});

const retryFiling = (filing: string): Action => ({
  label: "Retry",
  perform: async (token) => (await call(token, "retryFiling", { filing })).sentence,
});

const unstick = (agent: string): Action => ({
  label: "Unstick",
  perform: async (token) => (await call(token, "unstick", { agent })).message,
});

/** Consent covers more than this one issue, and publishes its text, so both are shown first. */
const consent = (filing: string): Action => ({
  label: "Give consent",
  perform: async (token) => {
    const { agent, repository, draft } = await call(token, "getFiling", { filing });
    const question = `Let ${agent} write to ${repository} on GitHub from now on? This issue will be filed:`;
    if (!confirm([question, draft.title, draft.body].join("\n\n"))) return "No consent was given.";
    return (await call(token, "setConsent", { agent, connector: "github", repository })).message;
  },
});

export const dismiss = (mark: Mark): Action => ({
  label: "Dismiss",
  perform: async (token) => (await call(token, "dismiss", { mark: mark.key })).message,
});

/** What settles a mark, beside dismissing it. `card` is its run's, if it is about one. */
export const settling: Record<Mark["action"], (mark: Mark, card: Card | undefined) => Array<Action>> = {
  answer: (_, card) => (card ? answers(card) : []),
  cancel: ({ subject }) => [cancel(subject.id)],
  retry: ({ subject }) => [subject.kind === "filing" ? retryFiling(subject.id) : retry(subject.id)],
  consent: ({ subject }) => [consent(subject.id)],
  unstick: ({ agent }) => (agent ? [unstick(agent)] : []),
  dismiss: () => [],
};
