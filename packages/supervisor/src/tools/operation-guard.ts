/** An agent's token gets no further with a plain operation than with the tool that does the same. */
import type { Operation } from "@runwarden/protocol";
import { listedTools, type ToolFacts } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { fail } from "../failures.ts";
import { Instance } from "../instance.ts";
import type { Principal } from "../principal.ts";
import type { UseCase } from "../store/transaction.ts";
import { toolCatalogue } from "./catalogue.ts";
import { policyOptions } from "./policy.ts";
import { toolRefusal } from "./remedy.ts";

/** Null where no tool does the same. Every operation is listed, so that a new one cannot slip past the policy. */
const matchingTool: Record<Operation, string | null> = {
  report: "report_progress",
  setProgress: "report_progress",
  status: "subordinate_status",
  listRuns: "check_work",
  getRunLog: "check_work",
  getRunTimeline: "check_work",
  getRun: "check_delegation",
  delegate: "delegate_goal",
  cancel: "cancel_run",
  send: "send_message",
  getMessage: "send_message",
  listMessages: "read_messages",
  listFilings: "github_create_issue",
  getFiling: "github_create_issue",
  listFeedback: "record_feedback",
  dismiss: null,
  putAgent: null,
  removeAgent: null,
  reportUsage: null,
  answer: null,
  unstick: null,
  retryMessage: null,
  dropMessage: null,
  retryFiling: null,
  dropFiling: null,
  listTools: null,
  callTool: null,
  toolVerdicts: null,
  grantTool: null,
  revokeTool: null,
  setConsent: null,
  checkClaims: null,
  takeForChannel: null,
  createToken: null,
  listTokens: null,
  revokeToken: null,
};

/** A host may report under a name that it never registered. */
const baseToolsOnly: ToolFacts = { declared: [], disabled: [], consents: [] };

export const guarded = <A>(operation: Operation, principal: Principal, useCase: UseCase<A>): UseCase<A> => {
  const tool = matchingTool[operation];
  if (principal.kind !== "agent" || tool === null) return useCase;
  return Instance.use((hub) =>
    Effect.flatMap(hub.store.get("agents", principal.name), (stored): UseCase<A> => {
      const facts = stored?.document ?? baseToolsOnly;
      // None of these writes through a connector, so none needs consent.
      if (listedTools(facts, toolCatalogue).includes(tool)) return useCase;
      if (!stored) return fail("not-found", `There is no agent ${principal.name}.`);
      return fail("forbidden", toolRefusal(facts, tool, policyOptions(hub, principal.name)) ?? "");
    }),
  );
};
