import type { Status } from "@runwarden/protocol";
import { defineCommand, json, toggle } from "../command.ts";
import { exitCodes, misuse } from "../failure.ts";
import { connect } from "../hub-address.ts";
import { type Line, show } from "../terminal/output.ts";
import { statusLines } from "../terminal/status-lines.ts";
import { watch } from "../terminal/watch.ts";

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
