import type { Status } from "@runwarden/protocol";
import type { Context } from "../command.ts";
import { hasCode, isPassing, messageOf } from "../failure.ts";
import { connect, remoteHub } from "../hub-address.ts";
import { type Finding, fault, fine } from "./finding.ts";

export const checkHub = async (context: Context): Promise<{ status?: Status; findings: Array<Finding> }> => {
  const { command, env } = context;
  try {
    const status = await connect(context, 5_000).status({});
    return { status, findings: [fine("hub", "It answers."), fine("tokens", "The hub accepts this token.")] };
  } catch (error) {
    if (hasCode(error, "forbidden")) return { findings: [fine("tokens", "The hub knows this token.")] };
    if (hasCode(error, "usage"))
      return { findings: [fault("hub", messageOf(error), "Correct or unset RUNWARDEN_URL.")] };
    if (isPassing(error))
      return { findings: [fault("hub", messageOf(error), remoteHub(context) ? "Start that hub." : `${command} up`)] };
    const fix =
      env.RUNWARDEN_TOKEN || env.RUNWARDEN_URL
        ? `Set RUNWARDEN_TOKEN to a new token, made on the hub's machine: ${command} token create owner NAME`
        : "Restart the hub, which adopts the token in its home.";
    return { findings: [fault("tokens", messageOf(error), fix)] };
  }
};
