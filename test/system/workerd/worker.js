// A host on Cloudflare Workers, as docs/embedding.md shows one, and an object that runs the Store's contract.
import { DurableObject } from "cloudflare:workers";
import { createWarden } from "runwarden";
import * as ObjectStore from "runwarden/store/durable-object";
import { storeContract } from "runwarden/testkit";

/** The timers that are pending, any of which would keep an object from sleeping. */
const timers = new Set();
const { setTimeout, setInterval, clearTimeout } = globalThis;
const remember = (timer) => {
  timers.add(timer);
  return timer;
};
globalThis.setInterval = (...args) => remember(setInterval(...args));
globalThis.setTimeout = (ring, ms, ...args) => {
  const timer = setTimeout(() => {
    timers.delete(timer);
    ring(...args);
  }, ms);
  return remember(timer);
};
globalThis.clearInterval = globalThis.clearTimeout = (timer) => {
  timers.delete(timer);
  clearTimeout(timer);
};

export class Hub extends DurableObject {
  warden = createWarden({
    db: ObjectStore.layer({ storage: this.ctx.storage }),
    alarm: (at) => this.ctx.storage.setAlarm(at),
    notify: ({ mark }) => console.log("notified", mark.cause, mark.subject.id),
    policy: { stalledAfterMs: 5_000, quietAfterMs: 1_000 },
    // Each pause between sweeps outlasts a lease, so a hub that took it for a gap would never find a stall.
    timings: { sweepEveryMs: 1_000, leaseEveryMs: 10 },
  }).then(async (warden) => {
    await warden.adoptToken(this.env.TOKEN, "owner", "test");
    return warden;
  });

  async fetch(request) {
    const warden = await this.warden;
    const { pathname } = new URL(request.url);
    if (pathname === "/timers") {
      await warden.sweep();
      return Response.json(timers.size);
    }
    if (pathname === "/track") {
      const hang = (run) =>
        new Promise((_, reject) => run.signal.addEventListener("abort", () => reject(run.signal.reason)));
      const done = await warden.track({ agent: "chat" }, (run) => run.operation("search", async () => "found"));
      const hung = await warden.track({ agent: "chat", streams: true }, hang).catch(({ name }) => name);
      return Response.json([done, hung]);
    }
    if (pathname === "/engine") {
      await warden.addEngine("coder", async (objective) => `Finished: ${objective}`);
      const { run } = await warden.delegate({ agent: "coder", text: "the fix" });
      return Response.json(await warden.untilEnded(run));
    }
    return warden.handler(request);
  }

  async alarm() {
    await (await this.warden).sweep();
  }
}

export class Contract extends DurableObject {
  async fetch(request) {
    const { pathname, searchParams } = new URL(request.url);
    const { storage } = this.ctx;
    if (searchParams.has("table")) storage.sql.exec(`CREATE TABLE ${searchParams.get("table")} (text)`);
    const check = storeContract(ObjectStore.layer({ storage }))[pathname.split("/")[2]];
    try {
      await check.run();
      return Response.json({ passed: check.name });
    } catch (error) {
      return Response.json({ failed: `${check.name}: ${error}` });
    }
  }
}

export default {
  fetch: (request, { HUB, CONTRACT }) =>
    (request.url.includes("/contract/") ? CONTRACT.getByName(request.url) : HUB.getByName("hub")).fetch(request),
};
