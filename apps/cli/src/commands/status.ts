import { setTimeout as delay } from "node:timers/promises";
import type { Status } from "@runwarden/protocol";
import { defineCommand, json, toggle } from "../command.ts";
import { exitCodes, isPassing, messageOf, misuse } from "../failure.ts";
import { connect } from "../hub-address.ts";
import { type Line, render, show, write } from "../terminal/output.ts";
import { statusLines } from "../terminal/status-lines.ts";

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
const watch = async (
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

export const command = defineCommand({
  operands: ["[NAME]"],
  flags: {
    watch: toggle("Keep it up to date. When piped, print it again whenever it changes."),
    check: toggle(`Exit with ${exitCodes.needsYou} if something needs you.`),
    json,
  },
  run: async ({ flags, operands: [agent] }, context) => {
    if (flags.watch && flags.check) throw misuse("--watch never exits, so it cannot be combined with --check.");
    const read = async (): Promise<Status> =>
      connect(context, flags.watch ? 5_000 : undefined).status(agent === undefined ? {} : { agent });
    const draw = (status: Status): Array<Line> => statusLines(status, context.command, agent);
    if (flags.watch) return watch(read, flags.json ?? false, draw);
    const status = await read();
    show(flags.json, status, draw(status));
    return flags.check && status.marks.length > 0 ? exitCodes.needsYou : exitCodes.ok;
  },
});
