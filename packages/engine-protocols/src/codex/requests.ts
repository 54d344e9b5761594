/** What Codex asks of its client. It waits for ever on a request, so each one is put to a person or answered at once. */

import { denial } from "../stream/driver.ts";
import { type Fields, fields, list, phrase, stringify, text } from "../stream/json.ts";

export interface Question {
  readonly text: string;
  /** Grants what was asked, once. Absent when a yes cannot answer the question. */
  readonly allow?: object;
  readonly deny: object;
}

const decisions = { allow: { decision: "accept" }, deny: { decision: "decline" } };
const legacyDecisions = { allow: { decision: "approved" }, deny: { decision: { denied: { rejection: denial() } } } };

const because = (params: Fields): string | undefined => text(params.reason) && `(${params.reason})`;
const writesUnder = (params: Fields): string | undefined =>
  text(params.grantRoot) && `and write under ${params.grantRoot} from now on`;

/** `subject` describes the item that the request is about. */
const questions = new Map<unknown, (params: Fields, subject: string | undefined) => Question | undefined>([
  [
    "item/commandExecution/requestApproval",
    (params, subject) => {
      const host = text(fields(params.networkApprovalContext).host);
      const verb = params.kind === "writeStdin" ? "Type into" : "Run";
      const command = text(params.command) ?? subject ?? "a command";
      return { text: phrase(verb, command, host && `with access to ${host}`, because(params)), ...decisions };
    },
  ],
  [
    "item/fileChange/requestApproval",
    (params, subject) => ({
      text: phrase("Change", subject ?? "files", writesUnder(params), because(params)),
      ...decisions,
    }),
  ],
  [
    "item/permissions/requestApproval",
    (params) => {
      const asked = Object.fromEntries(Object.entries(fields(params.permissions)).filter(([, value]) => value));
      return {
        text: phrase("Grant for this turn", stringify(asked), because(params)),
        allow: { permissions: asked, scope: "turn" },
        deny: { permissions: {}, scope: "turn" },
      };
    },
  ],
  [
    "mcpServer/elicitation/request",
    (params) => ({
      text: phrase("The MCP server", params.serverName, "asks:", params.message, params.url),
      ...(list(fields(params.requestedSchema).required).length === 0 && {
        allow: { action: "accept", content: params.mode === "url" ? null : {}, _meta: null },
      }),
      deny: { action: "decline", content: null, _meta: null },
    }),
  ],
  [
    "item/tool/requestUserInput",
    (params) =>
      params.isBlocking === false
        ? undefined
        : {
            text: phrase("Answer:", ...list(params.questions).map((asked) => fields(asked).question)),
            deny: { answers: {} },
          },
  ],
  [
    "execCommandApproval",
    (params) => ({ text: phrase("Run", ...list(params.command), because(params)), ...legacyDecisions }),
  ],
  [
    "applyPatchApproval",
    (params) => ({
      text: phrase("Change", Object.keys(fields(params.fileChanges)).join(", "), writesUnder(params), because(params)),
      ...legacyDecisions,
    }),
  ],
]);

export const questionIn = (request: Fields, subject?: string): Question | undefined =>
  questions.get(request.method)?.(fields(request.params), subject);

/** The reply to a request that is no question. */
export const refusalOf = ({ id, method }: Fields): Fields =>
  method === "item/tool/requestUserInput"
    ? { id, result: { answers: {} } }
    : { id, error: { code: -32601, message: "Runwarden does not handle this request." } };
