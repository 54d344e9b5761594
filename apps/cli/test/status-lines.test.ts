import { createWarden } from "@runwarden/hub";
import { expect, it, onTestFinished } from "vitest";
import { render } from "../src/terminal/output.ts";
import { statusLines } from "../src/terminal/status-lines.ts";

async function hubWithStall() {
  const warden = await createWarden({ db: ":memory:" });
  onTestFinished(() => warden.close());
  await warden.putAgent({ agent: "coder", engine: "none" });
  await warden.report({
    run: "r",
    source: "ci",
    seq: 1,
    agent: "nightly",
    ageMs: 3_600_000,
    event: { type: "started" },
  });
  const printed = async (agent = undefined) =>
    statusLines(await warden.status({ agent }), "runwarden", agent)
      .map((line) => render(line))
      .join("\n");
  return { warden, printed };
}

it("prints a command that dismisses a mark whose remedy is another", async () => {
  const { warden, printed } = await hubWithStall();
  const text = await printed();
  expect(text).toContain("runwarden cancel r");
  await warden.dismiss({ mark: /runwarden dismiss ([\w-]+)/.exec(text)[1] });
  expect(await printed()).not.toContain("Needs you (");
});

it("does not call the hub empty in the status of one name", async () => {
  const { printed } = await hubWithStall();
  expect(await printed("nightly")).toContain("stalled");
  expect(await printed("nightly")).not.toContain("Add one");
  expect(await printed("coder")).not.toContain("Supervise a command");
});
