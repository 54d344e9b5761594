/** An ACP tool call as its owner must see it before allowing it. A title alone may leave out most of what would run. */
import { signed } from "../stream/diff-lines.ts";
import { type Fields, fields, list, phrase, stringify, text } from "../stream/json.ts";

const diffText = ({ path, oldText, newText }: Fields): string => {
  const name = text(path) ?? "";
  const added = signed("+", typeof newText === "string" ? newText : "");
  if (typeof oldText !== "string") return `--- /dev/null\n+++ ${name}\n${added}`;
  return `--- ${name}\n+++ ${name}\n${signed("-", oldText)}\n${added}`;
};

const contentText = (part: Fields): string | undefined =>
  part.type === "diff" ? diffText(part) : text(fields(part.content).text);

/** Every argument stands on one line, and the command last, so that no text of the model's can pass for a part of it. */
export const approvalText = ({ title, rawInput, content }: Fields): string => {
  const { command, ...others } = fields(rawInput);
  const line = text(command);
  const input = line === undefined ? rawInput : others;
  const heading = line === undefined || line !== title ? phrase("Allow", text(title) ?? "a tool") : "Allow a command";
  const parts = [
    heading,
    Object.keys(fields(input)).length > 0 || text(input) ? stringify(input) : undefined,
    ...list(content).map(fields).map(contentText),
    line && `Run:\n${line}`,
  ];
  return parts.filter(text).join("\n");
};
