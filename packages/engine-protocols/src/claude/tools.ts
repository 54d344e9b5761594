/** Claude Code's tool calls in words. Codex's hooks name their tools in the same way. */
import { budgetOf } from "../stream/actions.ts";
import { type Fields, fields, list, stringify, text } from "../stream/json.ts";
import type { OperationEnd, OperationStart } from "../stream/operations.ts";
import { type Part, wordsQuestion } from "../stream/words.ts";

const isShell = (tool: string): boolean => tool === "Bash" || tool === "PowerShell";

export const operationName = (tool: string): string => (tool === "Task" || tool === "Agent" ? "sub-agent" : tool);

/** The command, the path, or whatever else tells one call of a tool from another. */
export const detailOf = (input: unknown): string | undefined => {
  const { command, file_path, notebook_path, url, pattern, query, description } = fields(input);
  return [command, file_path, notebook_path, url, pattern, query, description].map(text).find(Boolean);
};

export const startOf = (tool: string, input: unknown): OperationStart => ({
  budgetMs: budgetOf(tool, input),
  detail: detailOf(input),
  command: isShell(tool),
});

/** Only a failure names its exit code. A success need not be a 0: `grep` that finds nothing is one too. */
export const failureOf = (tool: string, error: unknown): OperationEnd => {
  const code = isShell(tool) ? /^Exit code (\d{1,10})\b/.exec(text(error) ?? "")?.[1] : undefined;
  return { failed: true, exitCode: code === undefined ? undefined : Number(code) };
};

/** `body` is the bulk of a request, and `rest` is every argument that it does not show. */
interface Shown {
  readonly body: unknown;
  readonly rest: Fields;
}

const marked = (sign: string, lines: string): string => sign + lines.replaceAll("\n", `\n${sign}`);

/** The `description` is the model's own account of the command, which must not stand in for reading it. */
const showCommand = ({ command, description: _, ...rest }: Fields): Shown => ({ body: command, rest });

const showEdit = ({ old_string: before, new_string: after, replace_all, ...rest }: Fields): Shown => ({
  body: typeof before === "string" && typeof after === "string" && `@@\n${marked("-", before)}\n${marked("+", after)}`,
  rest: replace_all === false ? rest : { ...rest, replace_all },
});

const layouts = new Map<string, (input: Fields) => Shown>([
  ["Bash", showCommand],
  ["PowerShell", showCommand],
  ["apply_patch", showCommand],
  ["Edit", showEdit],
  ["Write", ({ content, ...rest }) => ({ body: content, rest })],
  ["NotebookEdit", ({ new_source, ...rest }) => ({ body: new_source, rest })],
  ["ExitPlanMode", ({ plan, ...rest }) => ({ body: plan, rest })],
]);

const plainPath = /^[\w./@+-]+$/;

/** One line, so that nothing in it can pass for the body that follows. */
const headingOf = (tool: string, rest: Fields): string | undefined => {
  const { file_path: path, ...others } = rest;
  const showsPath = plainPath.test(text(path) ?? "");
  const more = stringify(showsPath ? others : rest);
  return more && [tool, ...(showsPath ? [path] : []), ...(more === "{}" ? [] : [more])].join(" ");
};

/** All that the call would do. Undefined for arguments that are nested too deeply to be written out. */
export const approvalText = (tool: string, input: unknown): string | undefined => {
  const { body, rest } = layouts.get(tool)?.(fields(input)) ?? { rest: {} };
  if (typeof body !== "string") {
    const whole = stringify(input ?? {});
    return whole && `${tool}: ${whole}`;
  }
  const heading = headingOf(tool, rest);
  return heading && `${heading}:${body.includes("\n") ? "\n" : " "}${body}`;
};

/** The questions that a call of AskUserQuestion holds. Any other call has none. */
export const partsOf = (tool: string, input: unknown): ReadonlyArray<Part> =>
  list(tool === "AskUserQuestion" ? fields(input).questions : []).map((part) => ({
    question: text(fields(part).question) ?? "",
    options: list(fields(part).options).map((option) => ({
      label: text(fields(option).label) ?? "",
      description: text(fields(option).description),
    })),
  }));

/** The fields of the `question` event for a call that waits for a person. */
export const questionAbout = (
  tool: string,
  input: unknown,
): { readonly text: string; readonly kind?: "words"; readonly options?: ReadonlyArray<string> } => {
  const parts = partsOf(tool, input);
  if (parts.length > 0) return { kind: "words", ...wordsQuestion(parts) };
  return { text: approvalText(tool, input) ?? `${tool}, with arguments that cannot be shown` };
};
