import type { Input, Output } from "@runwarden/protocol";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, requireOwner } from "../access.ts";
import { currentMarks } from "../marks/current.ts";
import { dismissMark } from "../marks/episodes.ts";
import type { Principal } from "../principal.ts";
import { advanceQueue } from "../runs/claim.ts";
import { retire } from "../runs/lifecycle.ts";
import { verdictOf } from "../runs/views.ts";
import { scanDocuments, transact, type UseCase } from "../store/transaction.ts";
import { standingOf } from "./standing.ts";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** It kills nothing, and leaves the claim of a run that is working or waiting. */
export const unstick = (principal: Principal, input: Input<"unstick">): UseCase<Output<"unstick">> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "unstick an agent");
    const { name, said } = yield* transact(
      Effect.fnUntraced(function* (tx) {
        const agent = yield* findAgent(tx, principal, input.agent);
        const { driver, connectivity } = yield* standingOf(tx, agent);
        const said: Array<string> = [];
        if (driver) {
          const { health } = verdictOf(tx, driver);
          const neverStarted = driver.facts.status === "queued" && !connectivity.canWork;
          if (health === "stalled" || health === "unknown" || neverStarted) {
            yield* retire(tx, driver, "Its claim was released by unstick.");
            said.push(`Released the claim of run ${driver.id}, now interrupted. Nothing was killed.`);
          } else said.push(`Left run ${driver.id} alone: it is ${health}.`);
        }
        let held = 0;
        let obstacle: string | undefined;
        for (const { id, work } of yield* scanDocuments(tx.hub, "outbox", "all")) {
          const mine = work.kind === "command" ? work.command.agent : "agent" in work && work.agent;
          const row = mine === agent.name ? yield* tx.get("outbox", id) : undefined;
          if (!row) continue;
          held += 1;
          obstacle ??= row.why;
          tx.put("outbox", id, { ...row, dueAt: tx.now });
        }
        if (held > 0) said.push(`Retrying ${counted(held, "held item")} in the outbox.`);
        if (obstacle) said.push(`What held it last: ${quote(obstacle, 300)}.`);
        yield* advanceQueue(tx, agent.name);
        if (!connectivity.canWork) said.push(`It still cannot take work. ${connectivity.message}`);
        return { name: agent.name, said };
      }),
    );
    const marks = (yield* currentMarks).filter((mark) => mark.agent === name);
    yield* Effect.forEach(marks, dismissMark, { concurrency: 100, discard: true });
    if (marks.length > 0) said.unshift(`Cleared ${counted(marks.length, "mark")}.`);
    return { message: said.join(" ") || `Nothing was stuck for ${name}.` };
  });
