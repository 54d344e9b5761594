/** What became of each message that was written to Claude Code. */
import { type Events, receipt } from "../stream/events.ts";
import { type Fields, fields, text } from "../stream/json.ts";

export interface Receipts {
  readonly written: (uuid: string, message: string) => void;
  /** `begin` opens the turn, if the message starts one. */
  readonly lifecycle: (line: Fields, begin: () => Events) => Events;
  /** The hooks have let through whatever has started. */
  readonly passed: () => Events;
  readonly blocked: (why: string) => Events;
  readonly anyOpen: () => boolean;
}

/** The hook's reason, from the notice that the stream or the session log gives. The prompt that it quotes is left out. */
export const blockReason = (notice: Fields): string =>
  text(fields(notice.prompt_submit_outcome ?? fields(notice.promptSubmitEnding).ending).reason) ??
  text(text(notice.content)?.split("\nOriginal prompt:")[0])?.trim() ??
  "The hook gave no reason.";

/** A message is `started` before the owner's hooks have seen it, so it is consumed only when the turn goes on. */
export const makeReceipts = (): Receipts => {
  /** `withdrawn`: completed before any request to the model, as one that is blocked in mid-turn is. */
  type Stage = "written" | "started" | "withdrawn";
  const open = new Map<unknown, { readonly message: string; stage: Stage }>();

  const take = (...stages: ReadonlyArray<Stage>): ReadonlyArray<string> => {
    const taken = [...open].filter(([, { stage }]) => stages.includes(stage));
    for (const [uuid] of taken) open.delete(uuid);
    return taken.map(([, { message }]) => message);
  };

  return {
    written: (uuid, message) => void open.set(uuid, { message, stage: "written" }),
    lifecycle: ({ command_uuid: uuid, state }, begin) => {
      const entry = open.get(uuid);
      if (entry?.stage === "started" && state === "completed") entry.stage = "withdrawn";
      if (entry?.stage !== "written") return [];
      if (state === "queued") return [receipt(entry.message, "accepted")];
      if (state === "started") {
        entry.stage = "started";
        return begin();
      }
      if (state !== "cancelled") return [];
      open.delete(uuid);
      return [receipt(entry.message, "dropped")];
    },
    passed: () => take("started", "withdrawn").map((message) => receipt(message, "consumed")),
    blocked: (why) => {
      const withdrawn = take("withdrawn");
      // Messages that start a turn together are one prompt, and are blocked together.
      return (withdrawn.length > 0 ? withdrawn : take("started")).map((message) => ({ type: "blocked", message, why }));
    },
    anyOpen: () => open.size > 0,
  };
};
