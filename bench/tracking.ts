/** What a host pays for having its own stream watched. */
import { join } from "node:path";
import { createWarden } from "runwarden";
import { elapsedMs, inLoops, type Row, type Side, scratchFolder } from "./row.ts";

const deltas = 10_000;
const streamsPerSample = 10;
const words = ["The ", "login ", "test ", "fails ", "when ", "the ", "session ", "has ", "expired.\n"];

/** One reply as the Vercel AI SDK streams it, with no wait for a model to hide the cost behind. */
async function* reply(): AsyncGenerator<{ readonly type: string; readonly [field: string]: unknown }> {
  yield { type: "start" };
  for (let n = 0; n < deltas; n++) yield { type: "text-delta", id: "0", text: words[n % words.length] };
  yield { type: "text-end", id: "0" };
  yield { type: "finish", finishReason: "stop" };
}

const readReply = async (observe?: (part: unknown) => void): Promise<void> => {
  let seen = 0;
  for await (const part of reply()) {
    observe?.(part);
    if (part.type === "text-delta") seen++;
  }
  if (seen !== deltas) throw new Error("The stream was not read to its end.");
};

const microsPerDelta =
  (read: () => Promise<void>): Side =>
  async () =>
    ((await elapsedMs(() => inLoops(1, streamsPerSample, read))) * 1_000) / (streamsPerSample * deltas);

/** The tracked side is the whole call, which also waits for the run's start, answer and ending to reach the disk. */
export const trackingRow: Row = {
  work: "A tracked stream of 10,000 text deltas, for each",
  against: "iterating it untracked",
  measures: "cost",
  unit: "µs",
  by: "difference",
  target: 5,
  setUp: async (resources) => {
    const warden = resources.use(await createWarden({ db: join(scratchFolder(resources), "hub.db") }));
    const tracked = (): Promise<void> =>
      warden.track({ agent: "chat" }, (run) => readReply((part) => run.observe("ai-sdk", part)));
    return [microsPerDelta(tracked), microsPerDelta(() => readReply())];
  },
};
