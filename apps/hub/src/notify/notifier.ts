/** Tells a person of a mark: through a webhook, a command or the host's callback. */
import { spawn } from "node:child_process";
import { type Notification, Notifier, NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { NotifyCallback, NotifyTarget } from "./options.ts";
import { postWebhook } from "./webhook.ts";

const defaultTimeoutMs = 10_000;

/** Slack reads `<…>` as a mention or a link. Servers that copy its webhook also read a bare `@channel`. */
const forSlack = (text: string): string =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/(?<![\p{L}\d])@/gu, "＠");

/** One body for every receiver: Slack reads `text`, ntfy `topic`, `title` and `message`, and a program `mark`. */
const payloadOf = (notification: Notification, topic?: string): string => {
  const { mark, reminder } = notification;
  const title = `${mark.agent ?? "Runwarden"} ${reminder ? "still needs" : "needs"} you`;
  const message = `${mark.message}\nRun: ${mark.remedy}`;
  const slack = { text: forSlack(`${title}\n${message}`), mrkdwn: false, unfurl_links: false, unfurl_media: false };
  return JSON.stringify({ ...notification, topic, title, message, ...slack });
};

/** What the hub reaches its database and GitHub with. A command that prints its environment must not print these. */
const hubsOwnSecrets: ReadonlySet<string> = new Set(["RUNWARDEN_DB", "PGPASSWORD", "RUNWARDEN_GITHUB_TOKEN"]);

/** The mark goes on stdin and nowhere else, so nothing that an agent wrote can become an argument. */
const runCommand = (
  [program, ...args]: readonly [string, ...Array<string>],
  input: string,
): Effect.Effect<void, NotifyError> =>
  Effect.tryPromise({
    try: (signal) =>
      new Promise<void>((resolve, reject) => {
        const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !hubsOwnSecrets.has(name)));
        const child = spawn(program, args, {
          env,
          stdio: ["pipe", "ignore", "inherit"],
          signal,
          killSignal: "SIGKILL",
        });
        child.on("error", reject);
        child.on("exit", (code, killed) => (code === 0 ? resolve() : reject(`it ended with ${code ?? killed}`)));
        // A command need not read its input.
        child.stdin.on("error", () => {}).end(`${input}\n`);
      }),
    catch: (error) => new NotifyError({ outcome: "retry", message: `The command ${program} failed: ${error}.` }),
  });

const send = (to: NotifyTarget | NotifyCallback, notification: Notification): Effect.Effect<unknown, NotifyError> => {
  if (typeof to === "function") {
    return Effect.tryPromise({
      try: async () => to(structuredClone(notification)),
      catch: (error) => new NotifyError({ outcome: "retry", message: `The notify callback failed: ${error}` }),
    });
  }
  const payload = payloadOf(notification, to.topic);
  return to.command ? runCommand(to.command, payload) : postWebhook(to.webhook ?? "", to.headers, payload);
};

export const layerNotifier = (to: NotifyTarget | NotifyCallback): Layer.Layer<Notifier> => {
  const duration = (typeof to === "function" ? undefined : to.timeoutMs) ?? defaultTimeoutMs;
  const orElse = (): Effect.Effect<never, NotifyError> =>
    Effect.fail(new NotifyError({ outcome: "unknown", message: `The receiver did not answer in ${duration} ms.` }));
  return Layer.succeed(Notifier, {
    notify: (notification) => Effect.asVoid(Effect.timeoutOrElse(send(to, notification), { duration, orElse })),
  });
};
