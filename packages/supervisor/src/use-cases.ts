import type { Input, Operation, Output } from "@runwarden/protocol";
import { grantTool, revokeTool, setConsent } from "./admin/grants.ts";
import { putAgent, removeAgent } from "./admin/roster.ts";
import { createToken, listTokens, revokeToken, signOut } from "./admin/tokens.ts";
import { listFeedback } from "./filings/feedback.ts";
import { dropFiling, getFiling, listFilings, retryFiling } from "./filings/operations.ts";
import type { Dispatcher } from "./kernel/dispatcher.ts";
import type { UseCase } from "./kernel/transaction.ts";
import { dismiss, undismiss } from "./marks/episodes.ts";
import type { Principal } from "./ports/principal.ts";
import { countRuns, listRuns } from "./status/history.ts";
import { getResult, getRunTree } from "./status/result.ts";
import { getRun, getRunLog, getRunTimeline } from "./status/runs.ts";
import { status } from "./status/status.ts";
import { checkClaims } from "./tools/check-claims.ts";
import { callTool, listTools } from "./tools/gate.ts";
import { takeForChannel } from "./tools/inbox.ts";
import { toolVerdicts } from "./tools/verdicts.ts";
import { delegate, retry } from "./work/delegation.ts";
import { getMessage, listMessages } from "./work/message-views.ts";
import { answer, ask } from "./work/questions.ts";
import { report, reportUsage, setProgress } from "./work/reporting.ts";
import { dropMessage, retryMessage, send } from "./work/sending.ts";
import { cancel, unstick } from "./work/steering.ts";

/** Each authorises its own principal. */
export const useCases: {
  readonly [O in Operation]: (principal: Principal, input: Input<O>) => UseCase<Output<O>, Dispatcher>;
} = {
  report,
  setProgress,
  listRuns,
  getRun,
  countRuns,
  getResult,
  getRunTree,
  getRunLog,
  getRunTimeline,
  status,
  dismiss,
  undismiss,
  putAgent,
  removeAgent,
  reportUsage,
  delegate,
  retry,
  cancel,
  ask,
  answer,
  unstick,
  send,
  getMessage,
  listMessages,
  retryMessage,
  dropMessage,
  listFilings,
  getFiling,
  retryFiling,
  dropFiling,
  listFeedback,

  listTools,
  callTool,
  toolVerdicts,
  grantTool,
  revokeTool,
  setConsent,
  checkClaims,
  takeForChannel,
  createToken,
  listTokens,
  revokeToken,
  signOut,
};
