/** Every call of every tool comes through here, and is judged by the agent's facts as they are stored now. */

import type { Input, Output } from "@runwarden/protocol";
import { listedTools, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { fail } from "../failures.ts";
import type { Hub } from "../instance.ts";
import type { Principal } from "../principal.ts";
import type { Agent } from "../store/documents.ts";
import { reader, type UseCase } from "../store/transaction.ts";
import { callerOf, catalogueOf, policyOptions } from "./policy.ts";
import { toolRefusal } from "./remedy.ts";
import type { Tool } from "./tool.ts";
import { toolsOf } from "./toolbox.ts";

const listedFor = (hub: Hub, caller: Agent): ReadonlyArray<Tool> => {
  const listed = listedTools(caller, catalogueOf(hub));
  return toolsOf(hub).filter(({ name }) => listed.includes(name));
};

export const listTools = (principal: Principal, input: Input<"listTools">): UseCase<Output<"listTools">> =>
  Effect.gen(function* () {
    const read = yield* reader;
    return listedFor(read.hub, yield* callerOf(read, principal, input.agent)).map((tool) => tool.listing());
  });

export const callTool = (principal: Principal, request: Input<"callTool">): UseCase<Output<"callTool">> =>
  Effect.gen(function* () {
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
