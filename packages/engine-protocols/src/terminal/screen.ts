/** What a terminal's screen says about where typed text would go. */
import { messagesIn } from "./message-text.ts";

export interface Screen {
  readonly rows: ReadonlyArray<string>;
  readonly cursorRow: number;
  /** A wrapper that was started before an upgrade does not give it. */
  readonly cursorColumn?: number;
  /** The cursor's row without its faint text, which is a placeholder or a suggestion and not a draft. */
  readonly cursorText: string;
}

const pointer = /^[❯›](\s|$)/;
const chosenOption = /^[\s│┃]*[❯›>▶●]\s*\d+[.)]\s/;
const border = /^(\s*$|[─━]{3})/;

/** What is written in the input box of Claude Code or Codex. Undefined when the cursor is not in one. */
export const inputBox = ({ rows, cursorRow, cursorText }: Screen): string | undefined => {
  const top = rows.findLastIndex((row, index) => index <= cursorRow && /^ ?\S/.test(row));
  const first = rows[top] ?? "";
  if (!pointer.test(first) || chosenOption.test(first) || !border.test(rows[top - 1] ?? "")) return undefined;
  const below = rows.slice(cursorRow + 1);
  const end = below.findIndex((row) => /^[─━]{3}/.test(row));
  return [...rows.slice(top, cursorRow), cursorText, ...below.slice(0, Math.max(end, 0))].join("\n").slice(1).trim();
};

const anyOf = (...patterns: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const arrowPrompt = /^[^>❯›»]*[>❯›»]+$/;
const labelPrompt = /^[^>❯›»]*:$/;
const signPrompt = /^\S*[$#%)\]]$/;
const barePrompt = anyOf(arrowPrompt, labelPrompt, signPrompt);

const yesOrNo = /[([](y(es)?\/no?|y\/n\/)\S*[)\]]|\(y\)es\b/;
const password = /\b(password|passphrase)\b[^:]*:$/;
const pager = /--more--|^\(end\)$/;
const question = anyOf(yesOrNo, password, pager);
const keyHint = /\b(press (enter|return|any key)|(enter|esc) (to )?(confirm|cancel|select|continue))\b/i;

const unboxed = (row: string): string => row.replace(/^[\s│┃]+|[\s│┃]+$/g, "");

/** For any other program. A prompt that is waiting outweighs a menu that has scrolled above it. */
export const showsDialog = ({ rows, cursorText }: Screen): boolean => {
  const line = unboxed(cursorText);
  const written = rows.map(unboxed).filter((row) => row !== "" && messagesIn(row).length === 0);
  if (question.test(line || (written.at(-1) ?? ""))) return true;
  if (arrowPrompt.test(line)) return false;
  return written.slice(-8).some((row) => chosenOption.test(row)) || written.slice(-2).some((row) => keyHint.test(row));
};

export const showsDraft = ({ cursorText }: Screen): boolean =>
  unboxed(cursorText) !== "" && !barePrompt.test(unboxed(cursorText));

/** Terminals wrap, pad and restyle text, so only its ASCII letters and digits are compared. */
const essence = (text: string): string => text.replace(/[^A-Za-z0-9]/g, "");

/** Whether `shown` ends with what was typed, or with the stand-in that an engine shows for a long paste. */
export const endsWithTyped = (shown: string, typed: string): boolean =>
  /\[Pasted\s[^\]]*\](\s+#\d+)?$/.test(shown.trimEnd()) || essence(shown).endsWith(essence(typed).slice(-16));

/** Whether `prompt` is the newest one in the conversation on the screen. */
export const showsPrompt = ({ rows, cursorRow }: Screen, prompt: string): boolean => {
  const shown = rows.slice(0, cursorRow).findLast((row) => pointer.test(row)) ?? "";
  const [start, whole] = [shown.slice(1).replace(/\s/g, ""), prompt.replace(/\s/g, "")];
  const firstLine = (prompt.trim().split("\n")[0] ?? "").replace(/\s/g, "");
  return start !== "" && whole.startsWith(start) && start.length >= Math.min(firstLine.length, 20);
};

/** The reason that Codex shows under the newest prompt that a hook blocked. */
export const blockReasonOn = ({ rows }: Screen): string | undefined => {
  const at = rows.lastIndexOf("• Blocked by hook");
  if (at === -1) return undefined;
  return /^ +└ (.+(?:\n {4}\S.*)*)/.exec(rows.slice(at + 1).join("\n"))?.[1]?.replace(/\n +/g, " ");
};
