import type { Context } from "../command.ts";
import type { Line } from "./output.ts";
import { table } from "./table.ts";

export const greeting = (url: string, page: string, runner: string | null, { home, command }: Context): Array<Line> => [
  [["green", "Runwarden is up"], ` at ${url}`],
  ...table(
    [
      { cells: ["page", page] },
      { cells: ["", `This link signs you in once, within an hour. For another: ${command} page`] },
      { cells: ["home", home] },
      { cells: ["runner", runner ?? `none; start one: ${command} runner --hub ${url}`] },
    ],
    "  ",
  ),
  [],
  ["Try, in another terminal:"],
  ...["run -- sleep 30", "status", "agent add echo --engine command -- cat", 'delegate echo "hello" --wait'].map(
    (words) => [`  ${command} ${words}`],
  ),
];
