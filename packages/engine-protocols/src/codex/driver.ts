/** Drives `codex app-server`. Its approval policy and sandbox are its owner's to set. */

import { type Driver, toolServer, type Wire } from "../stream/driver.ts";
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
  // By default Codex waits only a moment for its servers, and then begins the turn without their tools.
  mcp_optional_startup_grace_ms: 10_000,
  [`mcp_servers.${toolServer.name}`]: {
    url,
    bearer_token_env_var: toolServer.tokenVariable,
    default_tools_approval_mode: "approve",
    // For a model that it does not know, Codex cuts the middle out of any result past 10 kB, which a page exceeds.
    tools: { read_result: { output_token_limit: 25_000 } },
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

  /** The turns that have been told to stop. Undefined unless a stop is under way. */
  let stopping: Set<string> | undefined;

  /** A turn that is yet to start, for a message, a goal or a sub-agent, is stopped as soon as it does. */
  const stopTurns = (): void => {
    if (!translator.busy() && !translator.hasLiveWork()) stopping = undefined;
    for (const turn of translator.turns()) {
      if (stopping === undefined || stopping.has(turn.turnId)) continue;
      stopping.add(turn.turnId);
      // It is refused when the turn has just ended, which is what was wanted.
      client.call("turn/interrupt", turn).catch(() => {});
    }
  };

  const interrupt: Driver["interrupt"] = (purpose) => {
    // Left standing, the goal of a cancelled run would be taken up again in the next one.
    if (purpose !== "recovery" && translator.hasGoal()) client.call("thread/goal/clear", { threadId }).catch(() => {});
    stopping = new Set();
    stopTurns();
  };

  return {
    received: (line) => {
      wire.emit(translator.received(line));
      stopTurns();
      client.received(line);
      const isRequest = line.method !== undefined && rpcId(line.id) !== undefined;
      if (isRequest && questionIn(line) === undefined) write(refusalOf(line));
    },
    lineLost: translator.lineLost,
    greet: async () => {
      await client.greet();
      threadId = await openThread(client, options);
    },
    send: (message) => {
      stopping = undefined;
      return startTurn(client, threadId, message).then(() => ({ result: "accepted" }), unsent);
    },
    interrupt,
    answer: (id, decision, words) => {
      const question = translator.question(id);
      if (question === undefined) return false;
      const reply = decision === "deny" ? { result: question.deny } : question.allow(words);
      if ("refused" in reply) return reply;
      write({ id: question.request.id, result: reply.result });
      return true;
    },
    busy: translator.busy,
  };
};
