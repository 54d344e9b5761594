/** Drives `codex app-server`. Its approval policy and sandbox are its owner's to set. */

import { type Driver, makeInterrupter, needsWords, toolServer, type Wire } from "../stream/driver.ts";
import { type Fields, fields, rpcId, stringify } from "../stream/json.ts";
import { type CodexClient, makeCodexClient, startTurn, unsent } from "./client.ts";
import { questionIn, refusalOf } from "./requests.ts";
import { makeCodexTranslator } from "./translator.ts";

interface CodexOptions {
  /** The thread's settings: its folder, and those of the owner's flags. */
  readonly settings: Fields;
  readonly resume?: string | undefined;
  readonly toolsUrl?: string | undefined;
}

const toolConfig = (url: string): Fields => ({
  [`mcp_servers.${toolServer.name}`]: {
    url,
    bearer_token_env_var: toolServer.tokenVariable,
    default_tools_approval_mode: "approve",
  },
});

const permissionsOf = (opened: Fields): string | undefined =>
  stringify([opened.sandbox, opened.approvalPolicy, opened.approvalsReviewer, opened.activePermissionProfile]);

/**
 * Starts or resumes a thread, and gives its id. A resumed thread keeps the permissions that it began with, however the
 * owner has tightened them since, so it is taken only if a new one would have the same.
 */
const openThread = async ({ call }: CodexClient, options: CodexOptions): Promise<unknown> => {
  const { resume, toolsUrl } = options;
  const settings = toolsUrl === undefined ? options.settings : { ...options.settings, config: toolConfig(toolsUrl) };
  if (resume === undefined) return fields((await call("thread/start", settings)).thread).id;
  const sample = await call("thread/start", { ...settings, ephemeral: true });
  await call("thread/unsubscribe", { threadId: fields(sample.thread).id });
  const resumed = await call("thread/resume", { ...settings, threadId: resume, excludeTurns: true });
  if (permissionsOf(resumed) === permissionsOf(sample)) return fields(resumed.thread).id;
  throw new Error("Codex's permission settings have changed, and the earlier conversation would keep the old ones.");
};

/** A driver of one thread. */
export const makeCodexDriver = (wire: Wire, options: CodexOptions): Driver => {
  const translator = makeCodexTranslator();
  let threadId: unknown;

  const write = (line: Fields): void => {
    const events = translator.sent(line);
    wire.write(line);
    wire.emit(events);
  };
  const client = makeCodexClient(write);

  const { interrupt, check } = makeInterrupter(translator, () => {
    // It is refused when the turn has just ended, which is what was wanted.
    client.call("turn/interrupt", { threadId, turnId: translator.turn() }).catch(() => {});
  });

  return {
    received: (line) => {
      wire.emit(translator.received(line));
      check();
      client.received(line);
      const isRequest = line.method !== undefined && rpcId(line.id) !== undefined;
      if (isRequest && questionIn(line) === undefined) write(refusalOf(line));
    },
    lineLost: translator.lineLost,
    greet: async () => {
      await client.greet();
      threadId = await openThread(client, options);
    },
    send: (message) => startTurn(client, threadId, message).then(() => ({ result: "accepted" }), unsent),
    interrupt,
    answer: (id, decision) => {
      const question = translator.question(id);
      if (question === undefined) return false;
      const result = question[decision];
      if (result === undefined) return needsWords;
      write({ id: question.request.id, result });
      return true;
    },
    busy: translator.busy,
  };
};
