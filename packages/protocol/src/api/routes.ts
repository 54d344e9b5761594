/** Where each operation lives on HTTP. This module loads nothing, so that a client starts fast. */
import type { Operation } from "./operations.ts";

export interface Route {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Each `:name` is the input field of that name. */
  readonly path: `/v1/${string}`;
}

export const routes: Readonly<Record<Operation, Route>> = {
  report: { method: "POST", path: "/v1/events" },
  setProgress: { method: "PUT", path: "/v1/runs/:run/progress" },
  listRuns: { method: "GET", path: "/v1/runs" },
  getRun: { method: "GET", path: "/v1/runs/:run" },
  countRuns: { method: "GET", path: "/v1/run-count" },
  getResult: { method: "GET", path: "/v1/runs/:run/result" },
  getRunTree: { method: "GET", path: "/v1/runs/:run/tree" },
  getRunLog: { method: "GET", path: "/v1/runs/:run/events" },
  getRunTimeline: { method: "GET", path: "/v1/runs/:run/timeline" },
  status: { method: "GET", path: "/v1/status" },
  dismiss: { method: "POST", path: "/v1/marks/:mark/dismiss" },
  undismiss: { method: "DELETE", path: "/v1/marks/:mark/dismiss" },

  putAgent: { method: "PUT", path: "/v1/agents/:agent" },
  removeAgent: { method: "DELETE", path: "/v1/agents/:agent" },
  reportUsage: { method: "POST", path: "/v1/agents/:agent/usage" },
  delegate: { method: "POST", path: "/v1/agents/:agent/runs" },
  retry: { method: "POST", path: "/v1/runs/:run/retry" },
  cancel: { method: "POST", path: "/v1/runs/:run/cancel" },
  ask: { method: "POST", path: "/v1/runs/:run/questions" },
  answer: { method: "POST", path: "/v1/runs/:run/answer" },
  unstick: { method: "POST", path: "/v1/agents/:agent/unstick" },

  send: { method: "POST", path: "/v1/messages" },
  getMessage: { method: "GET", path: "/v1/messages/:message" },
  listMessages: { method: "GET", path: "/v1/messages" },
  retryMessage: { method: "POST", path: "/v1/messages/:message/retry" },
  dropMessage: { method: "POST", path: "/v1/messages/:message/drop" },

  listFilings: { method: "GET", path: "/v1/filings" },
  getFiling: { method: "GET", path: "/v1/filings/:filing" },
  retryFiling: { method: "POST", path: "/v1/filings/:filing/retry" },
  dropFiling: { method: "POST", path: "/v1/filings/:filing/drop" },
  listFeedback: { method: "GET", path: "/v1/feedback" },

  listTools: { method: "GET", path: "/v1/tools" },
  callTool: { method: "POST", path: "/v1/tools/:tool" },
  toolVerdicts: { method: "GET", path: "/v1/agents/:agent/tools" },
  grantTool: { method: "PUT", path: "/v1/agents/:agent/tools/:tool" },
  revokeTool: { method: "DELETE", path: "/v1/agents/:agent/tools/:tool" },
  setConsent: { method: "POST", path: "/v1/agents/:agent/consents" },
  checkClaims: { method: "POST", path: "/v1/claims/check" },
  takeForChannel: { method: "POST", path: "/v1/channel" },

  createToken: { method: "POST", path: "/v1/tokens" },
  listTokens: { method: "GET", path: "/v1/tokens" },
  revokeToken: { method: "DELETE", path: "/v1/tokens/:id" },
  signOut: { method: "POST", path: "/v1/sign-out" },
};

/** Server-sent events, each with `{collections}` as its data. */
export const changesPath = "/v1/changes";

/** Has the hub read its settings again. It answers `{needRestart}`. */
export const reloadPath = "/v1/reload";

/** A stream of changes is never silent for longer than this, so a reader can tell a quiet hub from a lost one. */
export const keepAliveMs = 10_000;

export const pathFields = (route: Route): ReadonlyArray<string> =>
  route.path.split("/").flatMap((part) => (part.startsWith(":") ? [part.slice(1)] : []));

/** Whether the fields that are not in the path go in a JSON body, and not in the query. */
export const hasBody = (route: Route): boolean => route.method !== "GET" && route.method !== "DELETE";

/** One function for each operation, made by `make`. The caller says what type the whole has. */
export const forEachOperation = <Methods extends Record<Operation, unknown>>(
  make: (operation: Operation) => unknown,
): Methods =>
  // A loop cannot show the checker that each key gets its own operation's signature.
  Object.fromEntries((Object.keys(routes) as Array<Operation>).map((name) => [name, make(name)])) as Methods;
