// The whole supervisor inside your process, behind Promises. No port is opened.
import { createWarden } from "runwarden";

const warden = await createWarden({
  db: ":memory:",
  engines: {
    coder: async (objective, { progress }) => {
      progress("Reading the code");
      return `Finished: ${objective}`;
    },
  },
});

const { run } = await warden.delegate({ agent: "coder", text: "fix the flaky test" });
console.log((await warden.untilEnded(run)).outcome);

// A message to an idle agent opens a run of its own.
const message = await warden.send({ to: "coder", text: "add a changelog entry", key: "changelog" });
console.log(message.sentence);

// Work that Runwarden did not start gets the same card.
await warden.report({ run: "deploy-7", source: "ci", seq: 1, kind: "pipeline", event: { type: "started" } });

// The HTTP API is a function, for your own server to call.
const { token } = await warden.createToken({ kind: "owner", name: "dashboard" });
const headers = { authorization: `Bearer ${token}` };
const response = await warden.handler(new Request("http://localhost/v1/runs/deploy-7", { headers }));
const { card } = await response.json();
console.log(`${card.id} is ${card.health}.`);

await warden.close();
