import type { RunStatus } from "@runwarden/run-health/plain";
import { isBlank, Refusal, shown } from "./refusal.ts";

/** From a host's status, in lower case, to ours. */
export type StatusMap = ReadonlyMap<string, RunStatus>;

const statuses: ReadonlyArray<RunStatus> = ["queued", "running", "completed", "failed", "cancelled", "interrupted"];
const choices = `TO is one of ${statuses.join(", ")}.`;

const normal = (text: string): string => text.trim().toLowerCase();
const ours = (text: string): RunStatus | undefined => statuses.find((status) => status === text);

/** The values of every `--status FROM=TO`. Throws an Error that names the fix. */
export const parseStatusMap = (pairs: ReadonlyArray<string>): StatusMap => {
  const map = new Map<string, RunStatus>();
  for (const pair of pairs) {
    const [, from = "", target = ""] = /^(.*)=(.*)$/.exec(pair)?.map(normal) ?? [];
    const to = ours(target);
    if (!from || !to) throw new Refusal(`--status ${shown(pair)} must be FROM=TO, where ${choices}`);
    if ((map.get(from) ?? to) !== to) throw new Refusal(`--status maps ${shown(from)} twice. Keep one of them.`);
    map.set(from, to);
  }
  return map;
};

export const readStatus = (value: unknown, statusMap: StatusMap): RunStatus => {
  if (isBlank(value) || typeof value === "object") {
    throw new Refusal(`every run needs one of ${statuses.join(", ")}. Export it under the key "status".`);
  }
  const text = normal(String(value));
  const status = statusMap.get(text) ?? ours(text);
  if (status) return status;
  const from = /^\w[\w.-]{0,79}$/.test(text) ? text : "FROM";
  throw new Refusal(`${shown(value)} is not a known status. Pass --status ${from}=TO, where ${choices}`);
};
