import { createWarden } from "@runwarden/hub";
import { afterAll, beforeAll, expect, it } from "vitest";
import { crashMidRun, ended, open } from "../../apps/hub/test/fixture.ts";
import { password, startPostgres } from "./postgres-server.ts";

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.remove());

const timings = { leaseEveryMs: 1_000 };
const engines = { coder: async (text) => `did ${text}` };

it("delegates from one warden to the engine of another, and tells the first of the outcome", async () => {
  const db = await server.createDatabase();
  await open({ db, engines });
  const other = await open({ db });
  const { run } = await other.delegate({ agent: "coder", text: "it" });
  expect((await ended(other, run)).outcome).toContain("did it");
});

it("refuses a second warden's engines under a runner name that is in use", async () => {
  const db = await server.createDatabase();
  await open({ db, engines });
  await expect(createWarden({ db, engines, timings })).rejects.toMatchObject({
    code: "refused",
    message: expect.stringContaining("its own runnerName"),
  });
  const named = await open({ db, engines: { tester: engines.coder }, runnerName: "second" });
  expect((await named.status()).agents.map(({ connectivity }) => connectivity.node).sort()).toEqual([
    "embedded",
    "second",
  ]);
});

it("starts again straight after a crash, and ends the run that was lost", async () => {
  const db = await server.createDatabase();
  const lost = crashMidRun({ db, timings });
  const warden = await open({ db, engines, timings });
  expect(await ended(warden, lost)).toMatchObject({ status: "interrupted" });
});

it("names a wrong password without repeating it", async () => {
  const db = (await server.createDatabase()).replace(password, "not-the-password");
  const error = await createWarden({ db }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "unavailable", message: expect.stringMatching(/password/) });
  expect(error.message).not.toContain("not-the-password");
});
