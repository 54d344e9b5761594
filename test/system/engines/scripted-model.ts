/** A local model that answers by what a conversation holds, because engines also send requests of their own. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import {
  type Entry,
  generateContent,
  inCodeMode,
  messages,
  type Refusal,
  type Reply,
  responses,
} from "./model-apis.ts";

export type Step =
  | Reply
  /** Opens the stream and sends no more. */
  | { hang: true }
  /** A 429 that resets at this time, in epoch milliseconds. */
  | { limitUntil: number }
  | { unauthorized: true }
  | { refuse: Refusal };

/** An error of OpenAI's API. */
export const refuse = (status: number, code: string): Step => ({
  refuse: { status, body: { error: { type: code, code, message: "No." } } },
});

/** A function may await something, to hold the turn at that point. */
type Scripted = Step | ((conversation: Entry[]) => Step | Promise<Step>);

const apis = {
  "/v1/responses": responses,
  "/v1/messages": messages,
  "/v1beta/models/gemini-2.5-flash:streamGenerateContent": generateContent,
};

const refusalIn = (step: Step, api): Refusal | undefined => {
  if ("limitUntil" in step) return api.limit(step.limitUntil);
  if ("unauthorized" in step) return api.unauthorized();
  return "refuse" in step ? step.refuse : undefined;
};

export const startModel = async () => {
  const scripts = new Map<string, Scripted[]>();
  const requests: Entry[][] = [];
  const hanging = new Set<unknown>();

  const stepFor = (conversation: Entry[]): Step | Promise<Step> => {
    let replies = 0;
    for (const { role, text } of conversation.toReversed()) {
      if (role === "model") replies += 1;
      const script = role === "user" ? [...scripts].findLast(([cue]) => text.includes(cue)) : undefined;
      if (script === undefined) continue;
      const step = script[1][replies] ?? { say: "done" };
      return typeof step === "function" ? step(conversation) : step;
    }
    return { say: "done" };
  };

  const server = createServer(async (request, response) => {
    const api = apis[new URL(request.url ?? "", "http://model").pathname];
    const body = await json(request).catch(() => undefined);
    if (api === undefined || body === undefined) return response.writeHead(404).end();

    // A request that offers no tools asks for a title or a summary, and is no part of the conversation.
    const aside = !body.tools?.length && !inCodeMode(body);
    if (!aside) requests.push(api.conversation(body));
    const step = aside ? { say: "Title" } : await stepFor(api.conversation(body));

    const refusal = refusalIn(step, api);
    if (refusal) {
      response.writeHead(refusal.status, { "content-type": "application/json", ...refusal.headers });
      return response.end(JSON.stringify(refusal.body));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    const events = "hang" in step ? api.events({ say: "" }, body).slice(0, 1) : api.events(step, body);
    for (const event of events)
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    if (!("hang" in step)) return response.end();
    hanging.add(response);
    response.once("close", () => hanging.delete(response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The conversation that each request carried, oldest first. */
    requests,
    /** How many hung streams an engine still has open. */
    hanging: (): number => hanging.size,
    /**
     * After the newest user text that contains a cue, the model's replies are that cue's steps, and then "done". A
     * refusal or a hang is no reply, so it repeats until the cue is scripted anew or a newer cue arrives.
     */
    on: (cue: string, ...steps: Scripted[]): void => void scripts.set(cue, steps),
    /** The most copies of a text that one request gave the model. History is resent, so once is 1 in any turn. */
    timesSeen: (text: string): number => {
      const copies = (entry: Entry) => (entry.role === "model" ? 0 : entry.text.split(text).length - 1);
      return Math.max(0, ...requests.map((entries) => entries.reduce((sum, entry) => sum + copies(entry), 0)));
    },
    close: async (): Promise<void> => {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
};

export type ScriptedModel = Awaited<ReturnType<typeof startModel>>;
