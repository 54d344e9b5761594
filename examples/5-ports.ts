// A tracker and a notifier of your own, as Layers. The lead files an issue, and you are told that it needs consent.
import * as Console from "effect/Console";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { layerHub } from "runwarden";
import * as Sqlite from "runwarden/store/sqlite";
import { IssueTracker, Notifier, owner, Runners, Supervisor, TrackerError, type Written } from "runwarden/supervisor";

const told = Deferred.makeUnsafe<string>();
const filed = Deferred.makeUnsafe<string>();

const MyNotifier = Layer.succeed(Notifier, {
  notify: ({ mark }) => Effect.asVoid(Deferred.succeed(told, mark.message)),
});

const tickets = new Map<string, Written>();
const unsupported = () => Effect.fail(new TrackerError({ outcome: "refused", message: "This tracker only files." }));

const MyTracker = Layer.succeed(IssueTracker, {
  // Keep the marker with the ticket. After a lost answer, the hub asks `findIssue` for it before it files again.
  createIssue: (repository, { title }, marker) => {
    const number = tickets.size + 1;
    const ticket = { number, url: `https://tickets.example/${repository}/${number}`, dropped: [] };
    tickets.set(marker, ticket);
    return Effect.as(Deferred.succeed(filed, `${ticket.url} ${title}`), ticket);
  },
  findIssue: (_repository, marker) => Effect.succeed(tickets.get(marker)),
  listIssues: unsupported,
  getIssue: unsupported,
  listPulls: unsupported,
  getPull: unsupported,
  listWorkflowRuns: unsupported,
  comment: unsupported,
  updateIssue: unsupported,
});

const HubLayer = layerHub().pipe(
  Layer.provide([Sqlite.layer({ path: ":memory:" }), Runners.layerNone, MyTracker, MyNotifier]),
);

const program = Effect.gen(function* () {
  const { call } = yield* Supervisor;
  yield* call("putAgent", owner, { agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
  const input = { title: "The login test is flaky", body: "It fails one run in ten." };
  yield* call("callTool", owner, { agent: "lead", tool: "github_create_issue", input });
  yield* Console.log(`Told: ${yield* Deferred.await(told)}`);
  yield* call("setConsent", owner, { agent: "lead", connector: "github", repository: "acme/app" });
  yield* Console.log(`Filed: ${yield* Deferred.await(filed)}`);
});

await Effect.runPromise(Effect.provide(program, HubLayer));
