import { makeCodexClient } from "@runwarden/engine-protocols/driving";
import { fateInThread, interruptThread, listThread, sendToThread } from "@runwarden/engine-protocols/terminal";
import { expect, it } from "vitest";

const daemon = ({ loaded = ["t"], status = { type: "idle" }, turns = [] }) => {
  const asked = {};
  const results = {
    "thread/loaded/list": { data: loaded },
    "thread/read": { thread: { status } },
    "thread/turns/list": { data: turns },
    "turn/start": { turn: { id: "u" } },
  };
  const client = makeCodexClient(({ id, method, params }) => {
    asked[method] = params;
    client.received({ id, result: results[method] });
  });
  return { client, asked };
};
const asking = { type: "active", activeFlags: ["waitingOnApproval"] };

it.each([
  [{ loaded: ["other"] }, "absent"],
  [{ status: { type: "notLoaded" } }, "absent"],
  [{}, "idle"],
  [{ status: { type: "systemError" } }, "failed"],
  [{ status: { type: "active" } }, "working"],
  [{ status: asking }, "asking"],
])("lists %j as %s", async (state, listed) => expect(await listThread(daemon(state).client, "t")).toBe(listed));

it("takes a listing of an unknown shape for a failed look, not for an absent session", async () => {
  await expect(listThread(daemon({ loaded: null }).client, "t")).rejects.toThrow();
});

it.each([
  [{ loaded: [] }, { result: "refused", why: "Codex's daemon does not hold this session" }],
  [{ status: asking }, { result: "held", why: "a dialog is open" }],
  [{}, { result: "accepted", turn: "u" }],
])("writes a labelled message only where it can be taken: %j", async (state, sent) => {
  const { client, asked } = daemon(state);
  let writes = 0;
  expect(await sendToThread(client, "t", { id: "m", text: "hi" }, () => writes++)).toEqual(sent);
  expect([writes, asked["turn/start"]?.input[0].text]).toEqual(
    sent.turn ? [1, "[Runwarden message m] hi"] : [0, undefined],
  );
});

const turn = (id, status, ...clientIds) => ({ id, status, items: clientIds.map((clientId) => ({ clientId })) });

it.each([
  [[turn("v", "inProgress"), turn("u", "interrupted", null, "m")], "consumed"],
  [[turn("u", "interrupted", "other")], "dropped"],
  [[turn("u", "inProgress")], undefined],
  [[turn("v", "interrupted")], undefined],
  [[], undefined],
])("reads a message's fate from %j", async (turns, fate) => {
  const { client, asked } = daemon({ turns });
  expect(await fateInThread(client, "t", "m", "u")).toBe(fate);
  expect(asked["thread/turns/list"]).toEqual({ threadId: "t", limit: 3, sortDirection: "desc", itemsView: "full" });
});

it.each([
  [[turn("u", "inProgress")], { threadId: "t", turnId: "u" }],
  [[turn("u", "completed")], undefined],
  [[], undefined],
])("interrupts only a running turn: %j", async (turns, params) => {
  const { client, asked } = daemon({ turns });
  await interruptThread(client, "t");
  expect(asked["turn/interrupt"]).toEqual(params);
});
