/** Every call of every tool comes through here, and is judged by the agent's facts as they are stored now. */

import type { Input } from "@runwarden/protocol";
import { listedTools, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { callerOf, catalogueOf, policyOptions, toolRefusal } from "../agents/permissions.ts";
import type { Hub } from "../kernel/hub.ts";
import { reader } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { githubTools } from "./github-tools.ts";
import { inboxTools } from "./inbox.ts";
import { reportProgress } from "./report-progress.ts";
import { resultTools } from "./result-tools.ts";
import { statusTools } from "./status-tools.ts";
import { steeringTools } from "./steering-tools.ts";
import type { Tool } from "./tool.ts";

const ownTools: ReadonlyArray<Tool> = [
  ...statusTools,
  ...steeringTools,
  ...inboxTools,
  reportProgress,
  ...resultTools,
  ...githubTools,
];

export const toolsOf = ({ settings }: Hub): ReadonlyArray<Tool> => [...ownTools, ...settings.tools];

const listedFor = (hub: Hub, caller: Agent): ReadonlyArray<Tool> => {
  const listed = listedTools(caller, catalogueOf(hub));
  return toolsOf(hub).filter(({ name }) => listed.includes(name));
};

export const listTools = Effect.fn("listTools")(function* (principal: Principal, input: Input<"listTools">) {
  const read = yield* reader;
  return listedFor(read.hub, yield* callerOf(read, principal, input.agent)).map((tool) => tool.listing());
});

export const callTool = Effect.fn("callTool")(function* (principal: Principal, request: Input<"callTool">) {
  const read = yield* reader;
  const { hub } = read;
  const caller = yield* callerOf(read, principal, request.agent);
  const listed = listedFor(hub, caller);
  const tool = listed.find(({ name }) => name === request.tool);
  if (!tool) {
    const exists = toolsOf(hub).some(({ name }) => name === request.tool);
    const refusal = exists && toolRefusal(caller, request.tool, policyOptions(hub, caller.name));
    if (refusal) return yield* fail("forbidden", refusal);
    const names = listed.map(({ name }) => name).join(", ");
    return yield* fail("not-found", `There is no tool named ${request.tool}. Yours are: ${names}.`);
  }
  const call = yield* tool.prepare(caller, request.input ?? {});
  const options = policyOptions(hub, caller.name, yield* call.repository);
  const refusal = toolRefusal(caller, tool.name, options);
  const handled = tool.handlesMissingConsent && toolVerdict(caller, tool.name, options).reason === "needs_consent";
  if (refusal !== undefined && !handled) return yield* fail("forbidden", refusal);
  return yield* call.run(refusal);
});
