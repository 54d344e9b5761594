import { parseNow, parseStatusMap } from "@runwarden/exported-runs";
import { defineCommand, option, repeated, toggle } from "../command-line/command.ts";
import { messageOf, misuse } from "../command-line/failure.ts";
import { configFlag, loadConfig } from "../home/config.ts";
import { check } from "../terminal/verdicts.ts";

const asFlag = <A>(read: () => A, prefix = ""): A => {
  try {
    return read();
  } catch (error) {
    throw misuse(prefix + messageOf(error));
  }
};

export const checkCommand = defineCommand({
  operands: ["FILE|-"],
  flags: {
    now: option("TIME", "Judge at this time: ISO text with a zone, or epoch seconds or milliseconds."),
    "assume-utc": toggle("Read a time that has no zone as UTC."),
    status: repeated("FROM=TO", "Read one of your statuses as one of ours."),
    config: configFlag,
    json: toggle("Print one JSON object for each run."),
  },
  details: "FILE holds CSV or TSV with a header row, a JSON array or JSON Lines.",
  run: async ({ flags, operands: [input = ""] }, { home }) => {
    const assumeUtc = flags["assume-utc"] ?? false;
    const now = asFlag(() => (flags.now === undefined ? Date.now() : parseNow(flags.now, assumeUtc)), "--now: ");
    const statusMap = asFlag(() => parseStatusMap(flags.status ?? []));
    const { policy = {}, agents = {} } = await loadConfig(home, flags.config);
    const policies = new Map(Object.entries(agents).map(([name, own]) => [name, { ...policy, ...own.policy }]));
    const policyFor = (agent = ""): typeof policy => policies.get(agent) ?? policy;
    return check({ input, now, assumeUtc, statusMap, json: flags.json ?? false, policyFor }, process);
  },
});
