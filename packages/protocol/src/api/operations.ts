/** Each operation once: the supervisor implements this table, and HTTP, `createWarden` and the client follow it. */
import { Card } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import * as Agents from "./agents.ts";
import * as Filings from "./filings.ts";
import * as Messages from "./messages.ts";
import * as Runs from "./runs.ts";
import * as Tools from "./tools.ts";

/** What was done, in words. */
const Done = Schema.Struct({ message: Schema.String });

const Nothing = Schema.Struct({});

/** Every operation of a hub, by name, with the Schemas of its input and output. */
export const operations = {
  report: { summary: "Report run events. Safe to repeat.", input: Runs.EventBatch, output: Runs.EventReceipt },
  setProgress: { summary: "Set a run's progress line.", input: Runs.ProgressLine, output: Card },
  listRuns: { summary: "List runs as cards.", input: Runs.RunQuery, output: Schema.Array(Card) },
  getRun: { summary: "Read one run.", input: Runs.RunRef, output: Runs.RunDetail },
  countRuns: { summary: "Count runs.", input: Runs.RunFilters, output: Runs.RunCount },
  getResult: {
    summary: "Read a run's objective, whole answer and evidence.",
    input: Runs.RunRef,
    output: Runs.RunResult,
  },
  getRunTree: { summary: "Read the runs above and below one.", input: Runs.RunRef, output: Runs.RunTree },
  getRunLog: { summary: "Read a run's events.", input: Runs.LogQuery, output: Runs.RunLog },
  getRunTimeline: { summary: "Read a run's verdicts over time.", input: Runs.RunRef, output: Runs.RunTimeline },
  status: { summary: "Read agents, runs and marks.", input: Agents.StatusQuery, output: Agents.Status },
  dismiss: { summary: "Dismiss a mark for its episode.", input: Agents.MarkRef, output: Done },
  undismiss: { summary: "Bring a dismissed mark back.", input: Agents.MarkRef, output: Done },

  putAgent: { summary: "Add or change an agent.", input: Agents.AgentSettings, output: Done },
  removeAgent: { summary: "Remove an agent that has no open run.", input: Agents.AgentRef, output: Done },
  reportUsage: { summary: "Add to an agent's 24 h usage.", input: Agents.UsageReport, output: Done },
  delegate: { summary: "Give an agent an objective.", input: Runs.Delegation, output: Runs.Delegated },
  retry: {
    summary: "Start a held run, or give an ended one's objective anew.",
    input: Runs.Retry,
    output: Runs.Delegated,
  },
  cancel: { summary: "Ask a run to stop.", input: Runs.RunRef, output: Done },
  ask: { summary: "Park a reporting run on a question.", input: Runs.Asking, output: Done },
  answer: { summary: "Answer a run's question.", input: Runs.Answer, output: Done },
  unstick: { summary: "Release a dead claim, and retry what is held.", input: Agents.AgentRef, output: Done },

  send: { summary: "Store a message and deliver it.", input: Messages.Sending, output: Messages.MessageView },
  getMessage: {
    summary: "Read one message, with its text.",
    input: Messages.MessageRef,
    output: Messages.MessageDetail,
  },
  listMessages: { summary: "List messages.", input: Messages.MessageQuery, output: Schema.Array(Messages.MessageView) },
  retryMessage: { summary: "Send a message again.", input: Messages.MessageRef, output: Messages.MessageView },
  dropMessage: { summary: "Give a message up.", input: Messages.MessageRef, output: Messages.MessageView },

  listFilings: { summary: "List filings.", input: Filings.FilingQuery, output: Schema.Array(Filings.FilingView) },
  getFiling: { summary: "Read one filing, with its text.", input: Filings.FilingRef, output: Filings.FilingDetail },
  retryFiling: { summary: "Try a filing again now.", input: Filings.FilingRef, output: Filings.FilingView },
  dropFiling: { summary: "Give a filing up.", input: Filings.FilingRef, output: Filings.FilingView },
  listFeedback: { summary: "List recorded feedback.", input: Nothing, output: Schema.Array(Filings.FeedbackView) },

  listTools: { summary: "List an agent's tools.", input: Tools.Caller, output: Schema.Array(Tools.ToolListing) },
  callTool: { summary: "Call a tool as an agent.", input: Tools.ToolCall, output: Tools.ToolResult },
  toolVerdicts: { summary: "Read each tool's verdict.", input: Tools.VerdictQuery, output: Tools.ToolVerdicts },
  grantTool: { summary: "Give an agent one tool.", input: Tools.ToolRef, output: Done },
  revokeTool: { summary: "Take one tool from an agent.", input: Tools.ToolRef, output: Done },
  setConsent: { summary: "Give or withdraw a consent.", input: Tools.ConsentChange, output: Tools.ConsentChanged },
  checkClaims: { summary: "Find the false claims in a draft.", input: Tools.Draft, output: Tools.FalseClaims },
  takeForChannel: { summary: "Take messages to push.", input: Tools.Caller, output: Schema.Array(Tools.Letter) },

  createToken: { summary: "Create a token. It is shown once.", input: Agents.TokenRequest, output: Agents.NewToken },
  listTokens: { summary: "List tokens.", input: Nothing, output: Schema.Array(Agents.TokenView) },
  revokeToken: { summary: "Revoke a token.", input: Agents.TokenRef, output: Done },
  signOut: { summary: "Revoke the caller's own token.", input: Nothing, output: Done },
} as const;

export type Operation = keyof typeof operations;
export type Input<O extends Operation> = (typeof operations)[O]["input"]["Type"];
export type Output<O extends Operation> = (typeof operations)[O]["output"]["Type"];
