import type { Input, Operation, Output } from "@runwarden/protocol";
import { putAgent, removeAgent, reportUsage } from "./agents/roster.ts";
import { unstick } from "./agents/unstick.ts";
import { listFeedback } from "./filings/feedback.ts";
import { dropFiling, getFiling, listFilings, retryFiling } from "./filings/operations.ts";
import { dismiss } from "./marks/episodes.ts";
import { getMessage, listMessages } from "./messages/reading.ts";
import { dropMessage, retryMessage, send } from "./messages/sending.ts";
import type { Principal } from "./principal.ts";
import { delegate } from "./runs/delegate.ts";
import { getRun, getRunLog, getRunTimeline, listRuns } from "./runs/reading.ts";
import { report, setProgress } from "./runs/reporting.ts";
import { answer, cancel } from "./runs/steering.ts";
import { status } from "./status.ts";
import type { UseCase } from "./store/transaction.ts";
import { createToken, listTokens, revokeToken } from "./tokens.ts";
import { checkClaims } from "./tools/claims.ts";
import { callTool, listTools } from "./tools/gate.ts";
import { grantTool, revokeTool, setConsent } from "./tools/grants.ts";
import { takeForChannel } from "./tools/inbox.ts";
import { toolVerdicts } from "./tools/verdicts.ts";

/** Each authorises its own principal. */
export const useCases: { readonly [O in Operation]: (principal: Principal, input: Input<O>) => UseCase<Output<O>> } = {
  report,
  setProgress,
  listRuns,
  getRun,
  getRunLog,
  getRunTimeline,
  status,
  dismiss,
  putAgent,
  removeAgent,
  reportUsage,
  delegate,
  cancel,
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
};
