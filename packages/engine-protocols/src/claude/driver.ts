/** Drives Claude Code over stream-json. Its permission mode and rules are left to its own settings. */

import {
  asPlainText,
  type Driver,
  denial,
  makeInterrupter,
  needsWords,
  toolServer,
  type Wire,
} from "../stream/driver.ts";
import { elicitationResult } from "../stream/elicitation.ts";
import { type Fields, fields, list, phrase, text } from "../stream/json.ts";
import { answersTo } from "../stream/words.ts";
import { approvalText, partsOf } from "./tools.ts";
import { elicitationIn, makeClaudeTranslator, toolOf } from "./translator.ts";

/** Gives the claims in a reply that the hub's records contradict. */
type CheckClaims = (
  text: string,
) => Promise<{ readonly claims: ReadonlyArray<{ readonly quote: string; readonly correction: string }> }>;

interface ClaudeOptions {
  readonly randomUuid: () => string;
  /** The process was started with `--resume`. */
  readonly resumed?: boolean;
  /** With it, each final reply is checked, by a hook that needs no settings and so displaces none of the owner's. */
  readonly checkClaims?: CheckClaims | undefined;
}

const stopCallback = "runwarden-stop";
const correctionsShown = 10;

const protocolArguments = [
  ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  // Without the first, a long reply looks like silence. Without the second, an approval is denied unasked.
  ...["--include-partial-messages", "--permission-prompt-tool", "stdio"],
];

/** Claude Code expands the variable itself. */
const toolArguments = (url: string): Array<string> => {
  const server = { type: "http", url, headers: { Authorization: `Bearer \${${toolServer.tokenVariable}}` } };
  const mcpConfig = JSON.stringify({ mcpServers: { [toolServer.name]: server } });
  return ["--mcp-config", mcpConfig, "--allowedTools", `mcp__${toolServer.name}`];
};

/** What Runwarden adds to the owner's own arguments. */
export const claudeArguments = (resume: string | undefined, toolsUrl: string | undefined): Array<string> => [
  ...protocolArguments,
  ...(toolsUrl === undefined ? [] : toolArguments(toolsUrl)),
  ...(resume === undefined ? [] : [`--resume=${resume}`]),
];

/**
 * The answer to Claude Code's Stop hook: a reply with a false claim is sent back with the correction, and any other
 * gets `{}`. A reply that follows a block is not checked, so a wrong correction costs one turn and cannot loop.
 */
export const answerStopHook = async (
  payload: unknown,
  check: CheckClaims,
): Promise<{ readonly decision?: "block"; readonly reason?: string }> => {
  const { stop_hook_active: again, last_assistant_message: text } = fields(payload);
  if (again === true || typeof text !== "string") return {};
  const { claims } = await check(text);
  if (claims.length === 0) return {};
  const corrections = claims
    .slice(0, correctionsShown)
    .map(({ quote, correction }) => `- You wrote “${quote}” ${correction}`);
  const advice = "Correct your reply. If you meant something else, say what.";
  return {
    decision: "block",
    reason: ["Runwarden's records contradict your reply.", ...corrections, advice].join("\n"),
  };
};

/** The rules that the request suggests are left out, so an allow is for this call alone. */
const permissionResult = (asked: Fields, decision: "allow" | "deny", words: string | undefined): Fields => {
  if (decision === "deny") return { behavior: "deny", message: denial(words) };
  const [tool, input] = [toolOf(asked.tool_name), fields(asked.input)];
  if (approvalText(tool, input) === undefined)
    return { refused: "its arguments cannot be shown, so it can only be denied" };
  const parts = partsOf(tool, input);
  if (parts.length === 0) return { behavior: "allow", updatedInput: input };
  if (words === undefined) return needsWords;
  const given = answersTo(parts, words);
  const answers = Object.fromEntries(parts.map(({ question }, at) => [question, given[at]]));
  return { behavior: "allow", updatedInput: { ...input, answers } };
};

/** A driver of one conversation. */
export const makeClaudeDriver = (wire: Wire, { randomUuid, resumed, checkClaims }: ClaudeOptions): Driver => {
  const translator = makeClaudeTranslator(resumed);
  let greeting:
    | { readonly id: string; readonly resolve: () => void; readonly reject: (error: Error) => void }
    | undefined;

  const write = (line: Fields, message?: string): void => {
    const events = translator.sent(line, message);
    wire.write(line);
    wire.emit(events);
  };
  const request = (id: string, request: Fields): void => write({ type: "control_request", request_id: id, request });
  const respond = (id: string, response: Fields): void =>
    write({ type: "control_response", response: { subtype: "success", request_id: id, response } });

  // Queued messages would otherwise start the next turn at once. It stops background sub-agents too.
  const { interrupt, check } = makeInterrupter(translator, () =>
    request(randomUuid(), { subtype: "interrupt", cancel_queued: true }),
  );

  /** Claude Code waits on every control request, so one that is not for a person is answered here. */
  const serve = (id: string, asked: Fields): void => {
    if (checkClaims && asked.callback_id === stopCallback) {
      // A hub that cannot be asked must not hold a turn open.
      answerStopHook(asked.input, checkClaims).then(
        (answer) => respond(id, answer),
        () => respond(id, {}),
      );
    } else if (translator.question(id) === undefined) {
      const response = { subtype: "error", request_id: id, error: "Runwarden does not handle this request." };
      write({ type: "control_response", response });
    }
  };

  return {
    received: (line) => {
      wire.emit(translator.received(line));
      check();
      const id = text(line.request_id);
      if (line.type === "control_request" && id !== undefined) serve(id, fields(line.request));
      if (greeting === undefined) return;
      if (fields(line.response).request_id === greeting.id) greeting.resolve();
      // A result before the greeting's answer says why it cannot start, such as a conversation that is gone.
      if (line.type === "result")
        greeting.reject(new Error(phrase("Claude Code did not start:", ...list(line.errors))));
    },
    greet: () =>
      new Promise((resolve, reject) => {
        greeting = { id: randomUuid(), resolve, reject };
        const hooks = checkClaims && { hooks: { Stop: [{ hookCallbackIds: [stopCallback] }] } };
        request(greeting.id, { subtype: "initialize", ...hooks });
      }),
    send: async ({ id, text }) => {
      const message = { role: "user", content: asPlainText(text) };
      // Each attempt has its own uuid: Claude Code discards one that it has seen, and gives no receipt for it.
      write({ type: "user", uuid: randomUuid(), message, parent_tool_use_id: null }, id);
      return { result: "sent" };
    },
    interrupt,
    answer: (id, decision, words) => {
      const asked = translator.question(id);
      if (asked === undefined) return false;
      const result: Fields =
        asked.subtype === "elicitation"
          ? elicitationResult(elicitationIn(asked), decision, words)
          : permissionResult(asked, decision, words);
      if (typeof result.refused === "string") return { refused: result.refused };
      respond(id, result);
      return true;
    },
    busy: translator.busy,
  };
};
