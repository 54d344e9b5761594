import { makeClient } from "@runwarden/client";
import { expect, it, onTestFinished, vi } from "vitest";
import { serve } from "./fixture.ts";

async function withLink() {
  const hub = await serve();
  const { token } = await hub.warden.createToken({ kind: "owner", name: "link", signIn: true });
  const names = async () => (await hub.warden.listTokens()).map(({ name }) => name).sort();
  return { names, trade: () => makeClient({ url: hub.url, token }).createToken({ kind: "owner", name: "browser" }) };
}

it("trades a link for one token, however many ask at once", async () => {
  const { names, trade } = await withLink();
  const results = await Promise.allSettled([trade(), trade(), trade()]);
  expect(results.map((result) => result.reason?.code).sort()).toEqual(["unauthorized", "unauthorized", undefined]);
  expect(await names()).toEqual(["browser", "test"]);
});

it("refuses a link that is over an hour old", async () => {
  const { names, trade } = await withLink();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  await expect(trade()).rejects.toMatchObject({ code: "unauthorized", message: "That sign-in link has expired." });
  expect(await names()).toEqual(["test"]);
});
