/** Receives the hooks of one home, and hands each to the agent whose session fired it. */
import { mkdirSync } from "node:fs";
import { type Adopter, type Follower, hookEngines, readHook, routeHook } from "@runwarden/engine-protocols/terminal";
import * as Schema from "effect/Schema";
import { locate } from "./origin.ts";
import { hookSocket, servePrivately } from "./private-socket.ts";

type Member = Follower | Adopter;

interface Receiver {
  readonly members: Set<Member>;
  readonly listening: Promise<() => void>;
}

const decode = Schema.decodeUnknownSync(
  Schema.fromJsonString(
    Schema.Struct({
      engine: Schema.Literals(hookEngines),
      agent: Schema.optionalKey(Schema.String),
      variables: Schema.Record(Schema.String, Schema.String),
      payload: Schema.String,
    }),
  ),
);

const listen = async (home: string, members: Set<Member>): Promise<() => void> => {
  const queues = new Map<string, Promise<void>>();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return servePrivately(hookSocket(home), `another runner is receiving the hooks of ${home}`, async (request) => {
    const { engine, agent, variables, payload } = decode(request);
    const hook = readHook(payload);
    if (hook === undefined) return;
    const session = hook.session_id;
    const origin = { engine, session, dir: hook.cwd ?? "", variables };
    const route = (): Promise<void> => {
      const followers = [...members].filter((member) => typeof member !== "function");
      const adopters = [...members].filter((member) => typeof member === "function");
      return routeHook(hook, { followers, adopters, named: agent }, () => locate(origin));
    };
    // The engine is answered at once, and its hooks are dealt with in the order in which they came.
    const done = (queues.get(session) ?? Promise.resolve())
      .then(route)
      .catch((error: unknown) => process.emitWarning(`A ${hook.hook_event_name} hook was lost: ${error}`))
      .finally(() => {
        if (queues.get(session) === done) queues.delete(session);
      });
    queues.set(session, done);
  });
};

const receivers = new Map<string, Receiver>();

/** The socket is open while the home has a member. Returns how to leave. */
export const receiveHooks = async (home: string, member: Member): Promise<() => void> => {
  const members = receivers.get(home)?.members ?? new Set();
  const receiver = receivers.get(home) ?? { members, listening: listen(home, members) };
  receivers.set(home, receiver);
  members.add(member);
  const stop = await receiver.listening.catch((error: unknown) => {
    receivers.delete(home);
    throw error;
  });
  return () => {
    if (!members.delete(member) || members.size > 0) return;
    receivers.delete(home);
    stop();
  };
};
