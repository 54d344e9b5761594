import { changesPath, keepAliveMs } from "@runwarden/protocol/routes";
import { type Hub, open, readAnswer, strangeAnswer, unreachable } from "./exchange.ts";

export async function* changes(hub: Hub, signal: AbortSignal | undefined): AsyncGenerator<ReadonlyArray<string>, void> {
  try {
    const response = await open(hub, { method: "GET", path: changesPath, silenceMs: 3 * keepAliveMs, signal });
    if (!response.headers["content-type"]?.startsWith("text/event-stream")) {
      await readAnswer(response);
      throw strangeAnswer(response);
    }
    let unfinished = "";
    for await (const text of response) {
      const lines = `${unfinished}${text}`.split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length)).collections;
    }
    throw new Error("it closed the stream of changes");
  } catch (error) {
    if (!signal?.aborted) throw unreachable(hub, error);
  }
}
