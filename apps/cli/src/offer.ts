import { setTimeout as delay } from "node:timers/promises";
import type { Client } from "@runwarden/client";
import { isLive, readRecord } from "./home/records.ts";

const offerWithinMs = 5_000;
/** The offer of a changed agent looks like its old one, so the runner is given time to read its file again. */
const rereadMs = 300;

/** Waits briefly for this machine's runner to take up an agent, so that the next command finds it ready. */
export const awaitOffer = async (hub: Client, home: string, agent: string, changed: boolean): Promise<void> => {
  const own = readRecord(home, "hub");
  if (!(own?.runner && isLive(own)) && !isLive(readRecord(home, "runner"))) return;
  if (changed) await delay(rereadMs);
  for (const deadline = performance.now() + offerWithinMs; performance.now() < deadline; await delay(50)) {
    if ((await hub.status({ agent })).agents[0]?.offered) return;
  }
};
