/** Claude Code's tool calls: their names, their fingerprints and the approvals that they ask for. */
import { type Fields, fields, list, phrase, stringify, text } from "../stdio/json.ts";
import { denial } from "../stdio/turn.ts";

export const operationName = (tool: unknown): string =>
  tool === "Task" || tool === "Agent" ? "sub-agent" : (text(tool) ?? "tool");

/** The model words a `description` afresh for each try of one command. */
export const actionIn = (input: unknown): Fields => ({ ...fields(input), description: undefined });

export const describeCall = (tool: unknown, input: unknown): string => {
  const { command, file_path, url, plan, questions } = fields(input);
  const asked = phrase(...list(questions).map((question) => fields(question).question));
  return phrase(`${text(tool) ?? "Tool"}:`, [command, file_path, url, plan, asked].find(text) ?? stringify(input));
};

/** The reply to a `can_use_tool` request. An allow is for this call alone. */
export const replyTo = (id: string, request: Fields, decision: "allow" | "deny"): Fields => {
  const response =
    decision === "allow"
      ? { behavior: "allow", updatedInput: fields(request.input) }
      : { behavior: "deny", message: denial };
  return { type: "control_response", response: { subtype: "success", request_id: id, response } };
};

/** Claude Code waits on every control request, so one that is no approval is refused at once. */
export const refusalOf = (line: Fields): Fields | undefined => {
  const request_id = text(line.request_id);
  if (line.type !== "control_request" || !request_id || fields(line.request).subtype === "can_use_tool")
    return undefined;
  const response = { subtype: "error", request_id, error: "Runwarden does not handle this request." };
  return { type: "control_response", response };
};
