import { type Notification, Notifier, NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { runCommand } from "./command.ts";
import type { NotifyCallback, NotifyTarget } from "./options.ts";
import { payloadOf } from "./payload.ts";
import { postWebhook } from "./webhook.ts";

const defaultTimeoutMs = 10_000;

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
