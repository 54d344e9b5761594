import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeClient } from "@runwarden/client";
import { createWarden } from "@runwarden/hub";
import { onTestFinished } from "vitest";

export const token = "the-owners-token-in-a-test-0123456789";

export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "runwarden-hub-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export async function open(options = {}) {
  const warden = await createWarden({ db: ":memory:", ...options });
  onTestFinished(warden.close);
  return warden;
}

/** A hub on a SQLite file and a real port. `ask` sends exactly the headers and bytes that it is given. */
export async function serve(options = {}) {
  const warden = await open({ db: join(scratch(), "hub.db"), listen: { port: 0 }, ...options });
  await warden.adoptToken(token, "owner", "test");
  const url = warden.url;
  const ask = (method, path, body = undefined, headers = {}) =>
    new Promise<{ status; headers; text; json }>((resolve, reject) => {
      const all = Object.entries({ authorization: `Bearer ${token}`, ...headers }).filter(([, value]) => value);
      request(url, { method, path, headers: Object.fromEntries(all), agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const json = response.headers["content-type"]?.includes("json") ? JSON.parse(text) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, text, json });
      })
        .on("error", reject)
        .end(body);
    });
  return { warden, url, ask, client: makeClient({ url, token }) };
}

export const event = (seq, body, more = {}) => ({ run: "deploy", source: "ci", seq, event: body, ...more });
export const started = event(1, { type: "started" });

/** Resolves to the first truthy answer of `look`, which is asked now and after each change. */
export const until = (warden, look) =>
  new Promise((resolve, reject) => {
    const check = () =>
      look().then((found) => {
        if (!found) return;
        stop();
        resolve(found);
      }, reject);
    const stop = warden.subscribe(check);
    check();
  });

export const cardWhen = (warden, run, holds) =>
  until(warden, async () => {
    const { card } = await warden.getRun({ run });
    return holds(card) && card;
  });

export const ended = (warden, run) => warden.untilEnded(run);

/** Runs a host that is killed with SIGKILL while its `coder` works, and gives that run's id. */
export function crashMidRun(options) {
  const script = `
    import { createWarden } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
    const warden = await createWarden({ ...${JSON.stringify(options)}, engines: { coder: () => new Promise(() => {}) } });
    const { run } = await warden.delegate({ agent: "coder", text: "work" });
    while ((await warden.getRun({ run })).card.health !== "working") await new Promise((go) => setTimeout(go, 10));
    process.stdout.write(run, () => process.kill(process.pid, "SIGKILL"));`;
  const flags = ["--conditions=@runwarden/source", "--input-type=module", "-e", script];
  const { signal, stdout, stderr } = spawnSync(process.execPath, flags, { encoding: "utf8", timeout: 50_000 });
  if (signal !== "SIGKILL") throw new Error(`The host did not get as far as its crash: ${stderr}`);
  return stdout;
}
