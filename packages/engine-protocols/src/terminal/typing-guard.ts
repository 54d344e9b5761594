/** Whether text, and then Enter, may be typed into a terminal. Each answer is a reason not to, or undefined. */
import { endsWithTyped, inputBox, type Screen, showsDialog, showsDraft } from "./screen.ts";

export interface TerminalView {
  /** The name of the program in the foreground, and how long it has run. */
  readonly program: string;
  readonly ageMs: number;
  readonly dead: boolean;
  /** Copy mode, or another in which keys do not reach the program. */
  readonly inMode: boolean;
  /** `lines`: the kernel edits and buffers each line. `secret`: the same, without echo. */
  readonly input: "raw" | "lines" | "secret";
  /** Whether the program has asked for bracketed paste, where that can be seen. */
  readonly takesPaste: boolean;
  readonly personTyping: boolean;
  readonly screen: Screen;
}

export interface Recipient {
  readonly program: string | undefined;
  /** Claude Code or Codex, which are typed into only while their input box has the cursor. */
  readonly hasInputBox: boolean;
  /** A hook or the engine's listing says that a dialog is open. */
  readonly asking: boolean;
  /** The last text that was pasted here, if it may never have been submitted, or a hook has blocked it. */
  readonly unsent?: string | undefined;
}

const shells =
  "sh bash dash ash zsh ksh mksh pdksh csh tcsh rbash yash fish xonsh elvish pwsh osh ysh nu powershell busybox";
/** A login shell's name starts with a dash, and some end with a version, as `ksh93` does. */
const shellName = new RegExp(`^-?(${shells.replaceAll(" ", "|")})[\\d.-]*(\\.exe)?$`);
const shellCarriers = /^(ssh|mosh(-client)?|telnet|su|sudo|doas|login|screen|tmux(:.*)?|zellij)$/;

/** A shell, or a program whose usual job is to show one. */
export const isShell = (program: string): boolean => {
  const name = program.slice(program.lastIndexOf("/") + 1);
  return shellName.test(name) || shellCarriers.test(name);
};

const startingMs = 2_000;
const blankStartingMs = 10_000;
const dialogOpen = "a dialog is open";

/** On macOS, Claude Code's own installer names the program by its version, which each update changes. */
export const programName = (program: string): string => (/^\d+\.\d+\.\d+$/.test(program) ? "claude" : program);

/** Why the agent is not in its terminal. `registered` is the program that was recorded for it. */
export const whyAbsent = (
  { dead, program }: Pick<TerminalView, "dead" | "program">,
  registered: string | undefined,
): string | undefined => {
  if (dead) return "the pane is dead";
  if (isShell(program)) return `the terminal shows a shell (${program}), which would execute the message`;
  if (registered === undefined || programName(program) === programName(registered)) return undefined;
  return `the pane runs ${program}, but was registered with ${registered}`;
};

/** What forbids any key at all. */
export const whyNoKeys = (view: TerminalView, recipient: Recipient): string | undefined =>
  whyAbsent(view, recipient.program) ?? (view.inMode ? "the pane is in copy mode, or its input is off" : undefined);

/**
 * The flags of tmux's `paste-buffer`, given the usage line that its server prints. From 3.7 it spells out control
 * characters, so that Esc arrives as `^[`, unless it gets `-S`, which older versions refuse.
 */
export const pasteFlags = (usage: string, bracketed: boolean): string =>
  `-dr${bracketed ? "p" : ""}${/\[-[a-zA-Z]*S/.test(usage) ? "S" : ""}`;

const textAtCursor = ({ screen }: TerminalView, recipient: Recipient): string | undefined =>
  recipient.hasInputBox ? inputBox(screen) : screen.rows.slice(0, screen.cursorRow + 1).join("");

/** Whether `typed` is where the next Enter would submit it. Once submitted, it is only an echo above the cursor. */
export const awaitsEnter = (view: TerminalView, recipient: Recipient, typed: string): boolean => {
  if (view.input !== "raw" || (!recipient.hasInputBox && !showsDraft(view.screen))) return false;
  return endsWithTyped(textAtCursor(view, recipient) ?? "", typed);
};

const isStarting = ({ ageMs, screen }: TerminalView): boolean =>
  ageMs < (screen.rows.every((row) => row.trim() === "") ? blankStartingMs : startingMs);

/** What forbids a paste now, and may pass. */
export const whyNotType = (view: TerminalView, recipient: Recipient): string | undefined => {
  const barred = whyNoKeys(view, recipient);
  if (barred !== undefined) return barred;
  if (recipient.asking || view.input === "secret") return dialogOpen;
  if (isStarting(view)) return `${view.program} is still starting`;
  const box = inputBox(view.screen);
  if (!recipient.hasInputBox && showsDialog(view.screen)) return dialogOpen;
  if (recipient.hasInputBox && (box === undefined || view.input !== "raw")) {
    return showsDialog(view.screen) ? dialogOpen : `${view.program} is starting, or is not showing its input box`;
  }
  if (recipient.unsent !== undefined && awaitsEnter(view, recipient, recipient.unsent)) {
    return "an earlier message is still in the input box; press Enter there, or clear it";
  }
  const drafting = recipient.hasInputBox ? box !== "" : showsDraft(view.screen);
  return drafting || view.personTyping ? "a person has an unfinished draft" : undefined;
};

/** In line mode the kernel drops, without a word, whatever does not fit its buffer. `platform` is Node's name for it. */
export const whyTooLong = (view: TerminalView, typed: string, platform: string): string | undefined => {
  const lineBytes = platform === "linux" ? 4_095 : 1_023;
  if (view.input !== "lines" || new TextEncoder().encode(typed).length <= lineBytes) return undefined;
  return `${view.program} reads lines of at most ${lineBytes} bytes`;
};

/** The one reason of `whyNotSubmit` that passes by itself. */
export const notShownYet = "the input box does not show the message";

/** Enter approves whatever a dialog offers, so it is pressed only where it would submit `typed`. */
export const whyNotSubmit = (view: TerminalView, recipient: Recipient, typed: string): string | undefined => {
  const barred = whyNoKeys(view, recipient);
  if (barred !== undefined) return barred;
  if (recipient.asking || view.input === "secret") return dialogOpen;
  const { screen } = view;
  const shown = textAtCursor(view, recipient);
  if (shown !== undefined && endsWithTyped(shown, typed)) return undefined;
  if (!recipient.hasInputBox) return showsDialog(screen) ? dialogOpen : undefined;
  return shown === undefined && showsDialog(screen) ? dialogOpen : notShownYet;
};
