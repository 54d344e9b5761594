/** Keeps a status up to date: in place on a terminal, and on a pipe by printing it again when there is news. */
import { setTimeout as delay } from "node:timers/promises";
import type { Status } from "@runwarden/protocol";
import { isPassing, messageOf } from "../command-line/failure.ts";
import { type Line, render, show, write } from "./output.ts";

const refreshMs = 1_000;

/** Lines are cut to the window, so that what needs you stays at its top. */
const redraw = (lines: ReadonlyArray<Line>): void => {
  const room = (process.stdout.rows || 24) - 1;
  const shown =
    lines.length > room ? [...lines.slice(0, room - 1), [`… ${lines.length - room + 1} more lines`]] : lines;
  write(`\x1b[?7l\x1b[H${shown.map((line) => `\x1b[2K${render(line)}\n`).join("")}\x1b[J\x1b[?7h`);
};

/** These hold an age or a heartbeat's time, which is no news to a pipe. */
const ticking: ReadonlySet<string> = new Set(["now", "report", "lastSeenAt"]);

export const newsIn = (seen: object): string =>
  JSON.stringify(seen, (key, value: unknown) => (ticking.has(key) ? undefined : value));

/** A lost hub replaces the picture: an old one would go on saying "working". */
export const watch = async (
  read: () => Promise<Status>,
  asJson: boolean,
  draw: (status: Status) => Array<Line>,
): Promise<never> => {
  for (let last = ""; ; await delay(refreshMs)) {
    const seen = await read().catch((error: unknown) => {
      if (!isPassing(error)) throw error;
      return { error: messageOf(error) };
    });
    const lines: Array<Line> = "error" in seen ? [[["red", "Status unknown. "], seen.error]] : draw(seen);
    const picture = newsIn(seen);
    if (process.stdout.isTTY && !asJson) redraw(lines);
    else if (picture !== last) show(asJson, seen, [...lines, []]);
    last = picture;
  }
};
