import type { MessageView } from "@runwarden/protocol";
import type { Line } from "./output.ts";
import { table } from "./table.ts";

/** A message's id and state, then each attempt with why it was refused. */
export const messageLines = ({ id, sentence, attempts }: MessageView): Array<Line> => [
  [["bold", id], "  ", sentence],
  ...table(
    attempts.map(({ tier, result, why }) => ({ cells: [tier, result, why ?? ""] })),
    "  ",
  ),
];
