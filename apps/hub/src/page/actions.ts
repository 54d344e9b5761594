/** Carrying out what a person asks for, and telling them what came of it. */
import { Refusal } from "./api.ts";
import { refresh } from "./live.ts";
import { change, state } from "./state.ts";

/** The hub's own words on what it did. */
export type Outcome = { readonly message: string } | { readonly sentence: string };

const noticeMs = 8_000;

/** A subject takes one action at a time. */
export const act = async (subject: string, perform: () => Promise<Outcome>): Promise<void> => {
  if (state.acting.includes(subject)) return;
  change({ acting: [...state.acting, subject], confirmation: undefined });
  const notice = await perform().then(
    (outcome) => ({ text: "message" in outcome ? outcome.message : outcome.sentence, failed: false }),
    (error: unknown) => ({
      text: error instanceof Refusal ? error.message : "The hub did not answer, so this may or may not have been done.",
      failed: true,
    }),
  );
  change({ notice, acting: state.acting.filter((other) => other !== subject) });
  refresh();
  if (!notice.failed) setTimeout(() => state.notice === notice && change({ notice: undefined }), noticeMs);
};
