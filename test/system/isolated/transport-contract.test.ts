import { register, transportContract } from "@runwarden/testkit";
import { describe, it } from "vitest";
import { engineUnderTest } from "../engines/engine-session.ts";
import { engineNames } from "../engines/install.ts";

describe.each(engineNames)("%s", (name) => {
  const open = async (emit) => {
    const { model, engine, children } = await engineUnderTest(name);
    const session = await engine.open({ emit });
    // Each request resends the history, so the longest holds all that the model was given.
    const longest = () => model.requests.toSorted((a, b) => a.length - b.length).at(-1) ?? [];
    return {
      child: children[0],
      transport: session.transports()[0],
      received: () => longest().flatMap(({ role, text }) => (role === "model" ? [] : [text])),
      close: () => session.close(0),
    };
  };
  const loseAcknowledgements = ({ child }) => child.stdout.removeAllListeners("data").resume();
  const stopReading = ({ child }) => {
    process.kill(-child.pid, "SIGSTOP");
    // Codex's send would wait half a minute for a reply, which the check before this one has already sat through.
    setTimeout(() => child.stop(0), 2_000);
  };
  register(it, transportContract({ open, loseAcknowledgements, stopReading, patienceMs: 90_000 }));
});
