/** A runner on the real relay and the real spool, whose agents only listen. It tells its parent once it is connected. */
import { hash, randomUUID } from "node:crypto";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { makeRelayLink } from "runwarden/relay";
import { serveAgents } from "runwarden/runner-core";
import { openDiskSpool } from "../apps/runner/src/disk-spool.ts";
import { listener } from "./listener.ts";

const [hub = "", token = "", spoolFile = "", ...agents] = process.argv.slice(2);

const runner = Effect.flatMap(openDiskSpool(spoolFile), (spool) =>
  serveAgents({
    name: "bench",
    version: "bench",
    link: makeRelayLink({ hubs: [hub], token }),
    spool,
    agents: Stream.make(new Map(agents.map((agent) => [agent, listener]))),
    randomId: randomUUID,
    sha256: (secret) => hash("sha256", secret),
    onConnected: () => process.send?.("connected"),
  }),
);

process.once("disconnect", () => process.exit());
await Effect.runPromise(Effect.scoped(runner));
