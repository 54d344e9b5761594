/** Events of runs that ended while their hub was away, kept in the home until it takes them. */
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { unlink } from "node:fs/promises";
import { join } from "node:path";
import type { Client } from "@runwarden/client";
import type { Input } from "@runwarden/protocol";
import type { ReportedEvent } from "@runwarden/protocol/internal";
import { hasCode, messageOf } from "../command-line/failure.ts";
import { readIfPresent, writePrivately } from "../home/home.ts";

/** `at` is on this machine's clock. */
export type HeldEvent = ReportedEvent & { readonly at: number };

/** An age is right whatever the hub's clock says. */
export const withAges = (events: ReadonlyArray<HeldEvent>, now: number): Array<ReportedEvent> =>
  events.map((event) => ({ ...event, ageMs: Math.max(0, now - event.at) }));

const eventsInBatch = 100;

/** Each is well within a request's limits, and a repeat of one does no harm. */
export const inBatches = (events: ReadonlyArray<HeldEvent>): Array<ReadonlyArray<HeldEvent>> =>
  Array.from({ length: Math.ceil(events.length / eventsInBatch) }, (_, n) =>
    events.slice(n * eventsInBatch, (n + 1) * eventsInBatch),
  );

/** `remote` is the hub's address, or undefined for the home's own. */
const folderFor = (home: string, remote: string | undefined): string =>
  join(home, "undelivered", remote === undefined ? "own" : encodeURIComponent(remote));

interface Kept {
  readonly run: string;
  readonly events: ReadonlyArray<HeldEvent>;
  readonly usage?: Input<"reportUsage"> | undefined;
}

export const keep = (home: string, remote: string | undefined, { run, events, usage }: Kept): void => {
  const file = join(folderFor(home, remote), `${run}.json`);
  if (usage) writePrivately(`${file}.usage`, JSON.stringify(usage));
  writePrivately(file, JSON.stringify(events));
};

/** A repeat would count twice, so only the process that removes the file reports it. */
const deliverUsage = async (file: string, hub: Pick<Client, "reportUsage">): Promise<void> => {
  const text = readIfPresent(file);
  if (text === undefined) return;
  const isOurs = await unlink(file).then(
    () => true,
    () => false,
  );
  if (isOurs) await hub.reportUsage(JSON.parse(text));
};

/** A file that can never be delivered is set aside and named in the rejection, so it holds up no other for long. */
export const deliverKept = async (
  home: string,
  remote: string | undefined,
  hub: Pick<Client, "report" | "reportUsage">,
): Promise<void> => {
  const folder = folderFor(home, remote);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const file = join(folder, name);
    const text = name.endsWith(".json") ? readIfPresent(file) : undefined;
    if (text === undefined) continue;
    try {
      for (const batch of inBatches(JSON.parse(text))) await hub.report({ events: withAges(batch, Date.now()) });
      await deliverUsage(`${file}.usage`, hub);
      rmSync(file, { force: true });
    } catch (error) {
      if (hasCode(error, "unavailable", "unreachable", "unauthorized")) throw error;
      renameSync(file, `${file}.refused`);
      throw new Error(`A run's ending was set aside as ${file}.refused: ${messageOf(error)}`);
    }
  }
};
