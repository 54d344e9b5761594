/** An agent's token gets no further with a plain operation than with the tool that does the same. */
import type { Operation } from "@runwarden/protocol";
import { listedTools, type ToolFacts } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { toolCatalogue } from "../agents/catalogue.ts";
import { policyOptions, toolRefusal } from "../agents/permissions.ts";
import type { Dispatcher } from "../kernel/dispatcher.ts";
import { ThisHub } from "../kernel/hub.ts";
import type { UseCase } from "../kernel/transaction.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";

/** Null where no tool does the same. Every operation is listed, so that a new one cannot slip past the policy. */
const matchingTool: Record<Operation, string | null> = {
  report: "report_progress",
  setProgress: "report_progress",
  status: "subordinate_status",
  listRuns: "check_work",
  countRuns: "check_work",
  getResult: "read_result",
  getRunTree: "check_delegation",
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
  ask: "report_progress",
  answer: "answer_question",
  undismiss: null,
  signOut: null,
  retry: null,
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

export const guarded = <A>(
  operation: Operation,
  principal: Principal,
  useCase: UseCase<A, Dispatcher>,
): UseCase<A, Dispatcher> => {
  const tool = matchingTool[operation];
  if (principal.kind !== "agent" || tool === null) return useCase;
  return ThisHub.use((hub) =>
    Effect.flatMap(hub.store.get("agents", principal.name), (stored): UseCase<A, Dispatcher> => {
      const facts = stored?.document ?? baseToolsOnly;
      // None of these writes through a connector, so none needs consent.
      if (listedTools(facts, toolCatalogue).includes(tool)) return useCase;
      if (!stored) return fail("not-found", `There is no agent ${principal.name}.`);
      return fail("forbidden", toolRefusal(facts, tool, policyOptions(hub, principal.name)) ?? "");
    }),
  );
};
