import { register, transportContract } from "@runwarden/testkit";
import { describe, it } from "vitest";
import { engineUnderTest } from "../engines/engine-session.ts";

describe.each(["codex", "claude", "opencode"])("%s", (name) => {
  const open = async (emit) => {
    const { model, engine } = await engineUnderTest(name);
    const session = await engine.open({ emit });
    // Each request resends the history, so the longest holds all that the model was given.
    const longest = () => model.requests.toSorted((a, b) => a.length - b.length).at(-1) ?? [];
    return {
      transport: session.transports()[0],
      received: () => longest().flatMap(({ role, text }) => (role === "model" ? [] : [text])),
      close: () => session.close(0),
    };
  };
  register(it, transportContract({ open, patienceMs: 90_000 }));
});
