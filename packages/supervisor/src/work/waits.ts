import { awaitsOf, type Run } from "@runwarden/agent-work";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { claimOf } from "../agents/standing.ts";
import type { Reader, Steps } from "../kernel/transaction.ts";

/**
 * The agents through which `from` already waits for `target`, if it does. New work for `from` queues behind the run
 * that has its claim, so `target` could then wait for that work for ever.
 */
export const waitsFor = Effect.fnUntraced(function* (
  read: Reader,
  from: string,
  target: string,
): Steps<ReadonlyArray<string> | undefined> {
  const paths = new Map([[from, [from]]]);
  for (const [agent, path] of paths) {
    if (agent === target) return path;
    const { run } = yield* claimOf(read, agent);
    const holder = run === null ? undefined : yield* read.get("runs", run);
    for (const id of holder && isOpen(holder.facts.status) ? awaitsOf(holder) : []) {
      const peer: Run | undefined = yield* read.get("runs", id);
      if (peer?.agent && isOpen(peer.facts.status) && !paths.has(peer.agent))
        paths.set(peer.agent, [...path, peer.agent]);
    }
  }
  return undefined;
});
