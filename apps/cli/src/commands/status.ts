/** Looking at a hub: its agents, runs and marks. */
import type { Client } from "@runwarden/client";
import type { Status } from "@runwarden/protocol";
import { defineCommand, json, toggle } from "../command-line/command.ts";
import { exitCodes, hasCode, messageOf, misuse } from "../command-line/failure.ts";
import { connect, findHub, signInLink } from "../hub/address.ts";
import { type Line, show, showDone } from "../terminal/output.ts";
import { agentRows, statusLines } from "../terminal/status-lines.ts";
import { headings, table } from "../terminal/table.ts";
import { watch } from "../terminal/watch.ts";

const statusOfRun = async (hub: Client, run: string): Promise<Status> => {
  const { card, questions } = await hub.getRun({ run });
  const all = await hub.status(card.agent === null ? {} : { agent: card.agent });
  const isOnRun = ({ subject }: Status["marks"][number]): boolean => subject.kind === "run" && subject.id === card.id;
  const marks = { marks: all.marks.filter(isOnRun), dismissed: all.dismissed.filter(isOnRun) };
  return { ...all, ...marks, agents: [], runs: [card], questions };
};

/** An agent comes first. With neither, the refusal is the one that lists the agents. */
const statusOf = (hub: Client, name: string): Promise<Status> =>
  hub.status({ agent: name }).catch(async (noAgent: unknown) => {
    if (!hasCode(noAgent, "not-found")) throw noAgent;
    return statusOfRun(hub, name).catch((noRun: unknown) => {
      if (!hasCode(noRun, "not-found", "invalid")) throw noRun;
      throw new Error(`${messageOf(noAgent)} No run has that id either.`);
    });
  });

export const statusCommand = defineCommand({
  operands: ["[NAME|RUN]"],
  flags: {
    watch: toggle("Keep it up to date. When piped, print it again whenever it changes."),
    check: toggle(`Exit with ${exitCodes.needsYou} if something needs you.`),
    json,
  },
  run: async ({ flags, operands: [name] }, context) => {
    if (flags.watch && flags.check) throw misuse("--watch never exits, so it cannot be combined with --check.");
    const read = async (): Promise<Status> => {
      const hub = connect(context, flags.watch ? 5_000 : undefined);
      return name === undefined ? hub.status({}) : statusOf(hub, name);
    };
    const draw = (status: Status): Array<Line> => statusLines(status, context.command, name);
    if (flags.watch) return watch(read, flags.json ?? false, draw);
    const status = await read();
    show(flags.json, status, draw(status));
    return flags.check && status.marks.length > 0 ? exitCodes.needsYou : exitCodes.ok;
  },
});

export const agentListCommand = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const { agents } = await connect(context).status({});
    const lines = table([headings("STATE", "NAME", "ENGINE", "MACHINE"), ...agentRows(agents)]);
    const none = `No agents. Add one: ${context.command} agent add NAME --engine claude`;
    return show(flags.json, agents, agents.length > 0 ? lines : none);
  },
});

export const pageCommand = defineCommand({
  flags: { json },
  details: "The link works once, within an hour. Whoever opens it acts as the owner.",
  run: async ({ flags }, context) => {
    const page = await signInLink(findHub(context).url, connect(context));
    return show(flags.json, { page }, page);
  },
});

export const dismissCommand = defineCommand({
  operands: ["MARK"],
  flags: { json },
  details: "MARK is the key that status prints under each mark.",
  run: async ({ flags, operands: [mark = ""] }, context) =>
    showDone(flags.json, await connect(context).dismiss({ mark })),
});
