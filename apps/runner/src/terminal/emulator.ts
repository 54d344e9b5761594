/** A terminal without a display: it is given a program's output, and says what a person would see. */
import type { Screen } from "@runwarden/engine-protocols/terminal";
import type { IBufferLine, Terminal } from "@xterm/headless";

export const makeEmulator = async (cols: number, rows: number): Promise<Terminal> => {
  const { default: xterm } = await import("@xterm/headless");
  return new xterm.Terminal({ cols, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" });
};

/** Claude Code draws its cursor by inverting a placeholder's first letter, which is then not faint. */
const withoutFaint = (line: IBufferLine): string => {
  let text = "";
  for (let x = 0; x < line.length; x++) {
    const cell = line.getCell(x);
    const faint = cell?.isDim() || (cell?.isInverse() && line.getCell(x + 1)?.isDim());
    const pointer = x === 0;
    if (cell?.getWidth()) text += (faint && !pointer ? "" : cell.getChars()) || " ";
  }
  return text.trimEnd();
};

/** The screen once `output`, and all that was written before it, has been drawn. */
export const screenOf = async (terminal: Terminal, output = ""): Promise<Screen> => {
  await new Promise<void>((resolve) => terminal.write(output, resolve));
  const { active } = terminal.buffer;
  const lines = Array.from({ length: terminal.rows }, (_, row) => active.getLine(active.baseY + row));
  const cursorLine = lines[active.cursorY];
  return {
    rows: lines.map((line) => line?.translateToString(true) ?? ""),
    cursorRow: active.cursorY,
    cursorColumn: active.cursorX,
    cursorText: cursorLine ? withoutFaint(cursorLine) : "",
  };
};
