/** The honesty check, as a hook over the control protocol: it needs no settings, so it displaces none of the owner's. */
import { makeClient } from "@runwarden/client";
import type { SessionOptions } from "@runwarden/runner-core";
import { type Fields, fields } from "../stdio/json.ts";
import { answerStopHook } from "./stop-answer.ts";

const callback = "runwarden-stop";
const hubTimeoutMs = 5_000;

/** For the `initialize` request. */
export const stopHooks: Fields = { hooks: { Stop: [{ hookCallbackIds: [callback] }] } };

export const isStopHook = (line: Fields): boolean =>
  line.type === "control_request" && fields(line.request).callback_id === callback;

/** It never rejects: a hub that cannot be asked must not hold a turn open. */
export const stopHookReply = async (line: Fields, tools: NonNullable<SessionOptions["tools"]>): Promise<Fields> => {
  const response = await answerStopHook(fields(line.request).input, (text) =>
    makeClient({ url: new URL(".", tools.url).href, token: tools.token, timeoutMs: hubTimeoutMs }).checkClaims({
      text,
    }),
  ).catch(() => ({}));
  return { type: "control_response", response: { subtype: "success", request_id: line.request_id, response } };
};
