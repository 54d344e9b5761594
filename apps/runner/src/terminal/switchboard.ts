/** Receives the hooks of one home, and hands each to the agent whose session fired it. */
import { mkdirSync } from "node:fs";
import { type Hook, hookEngines, readHook } from "@runwarden/runner-core/terminal";
import * as Schema from "effect/Schema";
import { locate, type Origin } from "./origin.ts";
import { hookSocket, servePrivately } from "./private-socket.ts";

export interface Line {
  readonly name: string;
  readonly attached: boolean;
  readonly origin: () => Origin | undefined;
  /** Whether there is evidence that this session runs in the agent's terminal. */
  readonly claims: (origin: Origin, hook: Hook) => Promise<boolean>;
  readonly follow: (origin: Origin | undefined) => void;
  readonly hear: (hook: Hook) => Promise<void>;
}

/** Offered each session that no agent claims. It may give it a line. */
export type Operator = (origin: Origin, hook: Hook) => Promise<Line | undefined>;

interface Board {
  readonly members: Set<Line | Operator>;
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

const route = async (members: Board["members"], hook: Hook, from: Origin, agent: string | undefined): Promise<void> => {
  const lines = [...members].filter((member) => typeof member !== "function");
  const current = lines.find((line) => line.origin()?.session === hook.session_id);
  const announces = ["SessionStart", "UserPromptSubmit"].includes(hook.hook_event_name);
  if (current && !announces) return current.hear(hook);
  if (hook.hook_event_name === "SessionEnd") return;

  const origin = await locate(from);
  const claimant = async (attached: boolean): Promise<Line | undefined> => {
    const asked = lines.filter((line) => line.attached === attached);
    const answers = await Promise.all(asked.map((line) => line.claims(origin, hook).catch(() => false)));
    return answers.filter(Boolean).length === 1 ? asked[answers.indexOf(true)] : undefined;
  };
  // An agent that a person added takes a session over from the one that was made for it.
  const stays =
    current?.attached === false && current.origin()?.process?.pid === origin.process?.pid ? current : undefined;
  let line = lines.find(({ name }) => name === agent) ?? stays ?? (await claimant(false)) ?? current;
  line ??= await claimant(true);
  for (const member of members) if (typeof member === "function") line ??= await member(origin, hook);
  if (current !== line) current?.follow(undefined);
  line?.follow(origin);
  await line?.hear(hook);
};

const listen = async (home: string, members: Board["members"]): Promise<() => void> => {
  const queues = new Map<string, Promise<void>>();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return servePrivately(hookSocket(home), `another runner is receiving the hooks of ${home}`, async (request) => {
    const { engine, agent, variables, payload } = decode(request);
    const hook = readHook(payload);
    if (hook === undefined) return;
    const session = hook.session_id;
    const origin = { engine, session, dir: hook.cwd ?? "", variables };
    // The engine is answered at once, and its hooks are dealt with in the order in which they came.
    const done = (queues.get(session) ?? Promise.resolve())
      .then(() => route(members, hook, origin, agent))
      .catch((error: unknown) => process.emitWarning(`A ${hook.hook_event_name} hook was lost: ${error}`))
      .finally(() => queues.get(session) === done && queues.delete(session));
    queues.set(session, done);
  });
};

const boards = new Map<string, Board>();

/** The socket is open while the home has a member. Returns how to leave. */
export const joinSwitchboard = async (home: string, member: Line | Operator): Promise<() => void> => {
  const members = boards.get(home)?.members ?? new Set();
  const board = boards.get(home) ?? { members, listening: listen(home, members) };
  boards.set(home, board);
  members.add(member);
  const stop = await board.listening.catch((error: unknown) => {
    boards.delete(home);
    throw error;
  });
  return () => {
    if (!members.delete(member) || members.size > 0) return;
    boards.delete(home);
    stop();
  };
};
