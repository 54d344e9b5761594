import { register, transportContract } from "@runwarden/testkit";
import { describe, expect, it } from "vitest";
import { brokenTransports, hostOf, sound } from "./transports.ts";

describe("a sound transport", () => register(it, transportContract({ ...hostOf(sound), patienceMs: 30_000 })));

describe("a sound transport that labels each text with its id", () => {
  const labelling = ({ id, text }, write) => sound({ text: `[${id}] ${text}` }, write);
  register(it, transportContract({ ...hostOf(labelling), patienceMs: 30_000 }));
});

it.each(Object.entries(brokenTransports))("catches a transport that %s", async (_name, [complaint, send]) => {
  const results = await Promise.allSettled(transportContract(hostOf(send)).map((check) => check.run()));
  expect(results.map(({ reason }) => reason?.message).join("\n")).toMatch(complaint);
});
