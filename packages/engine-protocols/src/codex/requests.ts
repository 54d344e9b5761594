/** What Codex asks of its client. It waits for ever on a request, so each one is put to a person or answered at once. */

import { signed } from "../stream/diff-lines.ts";
import { denial, needsWords } from "../stream/driver.ts";
import { elicitationQuestion, elicitationResult } from "../stream/elicitation.ts";
import { type Fields, fields, list, phrase, stringify, text } from "../stream/json.ts";
import { answersTo, type Part, wordsQuestion } from "../stream/words.ts";

type Allowed = { readonly result: object } | { readonly refused: string };

export interface Question {
  readonly text: string;
  readonly kind?: "words";
  readonly options?: ReadonlyArray<string>;
  /** Grants what was asked, once, or answers it with the words. */
  readonly allow: (words: string | undefined) => Allowed;
  readonly deny: object;
}

type Replies = Pick<Question, "allow" | "deny">;

const replies = (result: object, deny: object): Replies => ({ allow: () => ({ result }), deny });
const decisions = replies({ decision: "accept" }, { decision: "decline" });
const legacyDecisions = replies({ decision: "approved" }, { decision: { denied: { rejection: denial() } } });
const unseen = { refused: "Codex did not show what it would do, so this can only be denied" };

/** The model writes the reason, so it is kept to one line, above what would really happen. */
const approval = (heading: string, params: Fields, content: string | undefined, how: Replies): Question => {
  const reason = text(params.reason)?.replace(/\s+/g, " ");
  const root = text(params.grantRoot) && `and write under ${params.grantRoot} from now on`;
  const opening = phrase(heading, root, reason && `(${reason})`);
  if (content === undefined) return { text: opening, allow: () => unseen, deny: how.deny };
  return { text: `${opening}:\n${content}`, ...how };
};

const folderIn = ({ cwd }: Fields): string | undefined => text(cwd) && `in ${cwd}`;

const quoted = /'([^']*)'|"((?:[^"\\$`]|\\[\\"$`])*)"|\\(.)|([\w./=:@+,-]+)/gy;

/** Codex wraps a script as one quoted word for a shell, which buries it in escapes. Any other command stays as it is. */
const unwrapped = (command: string): { readonly shell?: string; readonly script: string } => {
  const [, shell, word = ""] = /^([\w/]*\b(?:ba|z)?sh -l?c) (.+)$/s.exec(command) ?? [];
  const pieces = [...word.matchAll(quoted)];
  if (shell === undefined || pieces.map(([piece]) => piece).join("") !== word) return { script: command };
  const plain = pieces.map(
    ([, single, double, escaped, bare]) => single ?? double?.replace(/\\(.)/g, "$1") ?? escaped ?? bare,
  );
  return { shell, script: plain.join("") };
};

const commandApproval = (params: Fields, item: Fields): Question => {
  const host = text(fields(params.networkApprovalContext).host);
  const more = params.additionalPermissions ? `with ${stringify(params.additionalPermissions)}` : undefined;
  const command = text(params.command) ?? text(item.command);
  if (command === undefined && host !== undefined) return approval("Connect to", params, host, decisions);
  const verb = params.kind === "writeStdin" ? "Type into a command" : "Run";
  const { shell, script } = command === undefined ? {} : unwrapped(command);
  const heading = phrase(verb, folderIn(params), shell && `by ${shell}`, host && `with access to ${host}`, more);
  return approval(heading, params, script, decisions);
};

/** As a shell would need them, so that one word with a space cannot pass for two. */
const shellWords = (words: unknown): string | undefined =>
  text(
    list(words)
      .map((word) => (typeof word === "string" ? word : ""))
      .map((word) => (/^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
      .join(" "),
  );

/** Codex gives a diff for an update, and the file's whole text when it is added or deleted. */
const changeText = (path: unknown, { type, move_path }: Fields, given: unknown): string => {
  const [name, content] = [text(path) ?? "", typeof given === "string" ? given : ""];
  if (type === "add") return `--- /dev/null\n+++ ${name}\n${signed("+", content)}`;
  if (type === "delete") return `--- ${name}\n+++ /dev/null\n${signed("-", content)}`;
  return `--- ${name}\n+++ ${text(move_path) ?? name}\n${content}`;
};

const editApproval = (params: Fields, { changes }: Fields): Question => {
  const each = list(changes)
    .map(fields)
    .map(({ path, kind, diff }) => changeText(path, fields(kind), diff));
  return approval("Change files", params, text(each.join("\n")), decisions);
};

const legacyEditApproval = (params: Fields): Question => {
  const each = Object.entries(fields(params.fileChanges)).map(([path, change]) =>
    changeText(path, fields(change), fields(change).unified_diff ?? fields(change).content),
  );
  return approval("Change files", params, text(each.join("\n")), legacyDecisions);
};

const permissionsApproval = (params: Fields): Question => {
  const asked = Object.fromEntries(Object.entries(fields(params.permissions)).filter(([, value]) => value));
  const how = replies({ permissions: asked, scope: "turn" }, { permissions: {}, scope: "turn" });
  return approval(phrase("Grant for this turn", folderIn(params)), params, stringify(asked), how);
};

/** Codex asks for leave to call an MCP tool in this way too, with an empty form and the arguments beside it. */
const elicitation = (params: Fields): Question => {
  const { serverName: server, message = params.title, requestedSchema: schema, url, mode } = params;
  const asked = { server, message: phrase(message, stringify(fields(params._meta).tool_params)), schema, url };
  const allow: Question["allow"] = (words) => {
    // It wants a signed proof, which only Codex's own interface can give.
    if (mode === "openai/userVerification") return { refused: "this can only be denied from here" };
    const reply = elicitationResult(asked, "allow", words);
    if ("refused" in reply) return reply;
    return { result: { ...reply, ...(mode === "url" && { content: null }), _meta: null } };
  };
  return { ...elicitationQuestion(asked), allow, deny: { action: "decline", content: null, _meta: null } };
};

const partOf = (question: unknown, options: ReadonlyArray<Fields>): Part => ({
  question: text(question) ?? "",
  options: options.flatMap(({ label, description }) =>
    typeof label === "string" ? { label, description: text(description) } : [],
  ),
});

/** Codex waits for the reply even when it calls the request not blocking. */
const userInput = (params: Fields): Question => {
  const asked = list(params.questions).map(fields);
  const parts = asked.map(({ question, options }) => partOf(question, list(options).map(fields)));
  const allow: Question["allow"] = (words) => {
    if (words === undefined) return needsWords;
    const answers = answersTo(parts, words).map((answer, at) => [text(asked[at]?.id), { answers: [answer] }]);
    return { result: { answers: Object.fromEntries(answers) } };
  };
  return { ...wordsQuestion(parts), kind: "words", allow, deny: { answers: {} } };
};

/** `item` is the one that the request is about. */
const questions = new Map<unknown, (params: Fields, item: Fields) => Question>([
  ["item/commandExecution/requestApproval", commandApproval],
  ["item/fileChange/requestApproval", editApproval],
  ["item/permissions/requestApproval", permissionsApproval],
  ["mcpServer/elicitation/request", elicitation],
  ["item/tool/requestUserInput", userInput],
  [
    "execCommandApproval",
    (params) => approval(phrase("Run", folderIn(params)), params, shellWords(params.command), legacyDecisions),
  ],
  ["applyPatchApproval", legacyEditApproval],
]);

export const questionIn = (request: Fields, item: Fields = {}): Question | undefined =>
  questions.get(request.method)?.(fields(request.params), item);

/**
 * What a message asks of a person while Codex works on. Its tool for a plain message also carries findings, which
 * nobody would answer, so such a message is a question only if it has a question mark.
 */
export const asyncQuestionIn = (item: Fields): ReturnType<typeof wordsQuestion> | undefined => {
  if (item.delivery !== "async") return undefined;
  const parts = list(item.questions)
    .map(fields)
    .map(({ title, options }) =>
      partOf(
        title,
        list(options).map((label) => ({ label })),
      ),
    );
  if (parts.length > 0) return wordsQuestion(parts);
  const words = text(item.text) ?? "";
  return /\?(?![\w.?])|[？؟]/.test(words) ? { text: words } : undefined;
};

/** The reply to a request that is no question. */
export const refusalOf = ({ id }: Fields): Fields => ({
  id,
  error: { code: -32601, message: "Runwarden does not handle this request." },
});
